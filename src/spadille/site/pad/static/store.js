// The stored pad. The server does the scoring, so a change is stored first, without its scores.
import { ask, Unreachable } from "../../frame/static/ask.js";
import { recall, remember } from "../../frame/static/storage.js";

/** @typedef {{id: string, bids?: number[], tricks?: number[], blind?: number, winner?: number, seat?: number, points?: number, note?: string}} Line */
/** @typedef {{points: number[], penalties: number[], standing: {scores: number[], bags: number[]}, hands: number, winner: number | null, counts: boolean, blind?: number | null, remark?: string, may_bid_blind?: number | null}} Row */
/**
 * A pad that an older version stored lacks the optional keys, here and in its rows.
 * One that is `waiting` has changed since the server saw it, and its last lines may have no rows.
 * @typedef {{choices: Record<string, string>, lines: Line[], rows: Row[], bidding: boolean, terms: string[], objections?: (string | null)[], blind?: {bid: number | null, name: string}, waiting?: boolean}} Pad
 */

/** @type {Pad} */
const BLANK = { choices: {}, lines: [], rows: [], bidding: true, terms: ["Duel to 300"] };
const PATIENCE = 8000;

/** Every tab shares the pad, so it is read again for each use. @returns {Pad} */
export function storedPad() {
  /** @type {Pad} */
  const pad = recall("pad") ?? BLANK;
  // Version 0.1 stored lines without ids.
  return { ...pad, lines: pad.lines.map((line, index) => ({ ...line, id: line.id ?? String(index) })) };
}

/** Asks the server. An error names its line, unless that line is new. @type {(pad: Pad, change: Partial<Pad>) => Promise<Pad>} */
export async function scored(pad, { choices = pad.choices, lines = pad.lines }) {
  const sent = lines.map((line) => (pad.lines.includes(line) ? line : { ...line, draft: true }));
  const answer = await ask("/pad", JSON.stringify({ choices, lines: sent }), AbortSignal.timeout(PATIENCE));
  return { choices, lines, ...answer };
}

/** The changed pad, without the scores that the change has put in doubt. @type {(pad: Pad, change: Partial<Pad>) => Pad} */
function unscored(pad, { choices = pad.choices, lines = pad.lines }) {
  const newRules = Object.keys(choices).some((key) => /^form$|\./.test(key) && choices[key] !== pad.choices[key]);
  if (newRules) {
    const bidding = choices.form !== "honeymoon";
    return { choices, lines, rows: [], bidding, terms: [bidding ? "Duel" : "Honeymoon"], waiting: true };
  }
  const first = pad.lines.findIndex((line, index) => line !== lines[index]);
  return { ...pad, choices, lines, rows: first < 0 ? pad.rows : pad.rows.slice(0, first), waiting: true };
}

/** @param {Pad} pad */
export const isStored = (pad) => JSON.stringify(pad) === JSON.stringify(storedPad());

/** Stores a change, and then scores it. It is taken back only if it is refused. @type {(before: Pad, change: Partial<Pad>) => Promise<void>} */
export async function keep(before, change) {
  const waiting = unscored(before, change);
  remember("pad", waiting);
  // Several waiting lines may be wrong. Refusing a change for one would stop the others from being mended.
  if (before.waiting) return;
  // Another tab may build on the change meanwhile. Then it stays, and pad.js scores it later.
  try {
    const after = await scored(before, change);
    if (isStored(waiting)) remember("pad", after);
  } catch (error) {
    if (error instanceof Unreachable || !isStored(waiting)) return;
    remember("pad", before);
    throw error;
  }
}
