// The stored pad, and its earlier matches. The server does the scoring, so a change is stored first, without its scores.
import { ask, Unreachable } from "../../frame/static/ask.js";
import { isSaved, recall, remember } from "../../frame/static/storage.js";

/** @typedef {{id: string, bids?: number[], tricks?: number[], blind?: number, winner?: number, seat?: number, points?: number, note?: string}} Line */
/** @typedef {{points: number[], penalties: number[], standing: {scores: number[], bags: number[]}, hands: number, winner: number | null, counts: boolean, blind?: number | null, remark?: string, may_bid_blind?: number | null}} Row */
/**
 * A pad that an older version stored lacks the optional keys, here and in its rows.
 * One that is `waiting` has changed since the server saw it, and its last lines may have no rows.
 * `at` is the time of its last change, in milliseconds.
 * @typedef {{id?: string, at?: number, choices: Record<string, string>, lines: Line[], rows: Row[], bidding: boolean, terms: string[], objections?: (string | null)[], blind?: {bid: number | null, name: string}, waiting?: boolean}} Pad
 */

/** @type {Pad} */
const BLANK = { choices: {}, lines: [], rows: [], bidding: true, terms: ["Duel to 300"] };
const PATIENCE = 8000;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Every tab shares the pad, so it is read again for each use. @returns {Pad} */
export function storedPad() {
  /** @type {Pad} */
  const pad = recall("pad") ?? BLANK;
  // Version 0.2 stored a match without an id, and 0.1 its lines too.
  const id = pad.id ?? (pad.lines.length ? (pad.lines[0].id ?? JSON.stringify(pad.lines)) : undefined);
  return { ...pad, id, lines: pad.lines.map((line, index) => ({ ...line, id: line.id ?? String(index) })) };
}

/** Asks the server. An error names its line, unless that line is new. @type {(pad: Pad, change: Partial<Pad>) => Promise<Pad>} */
export async function scored(pad, { choices = pad.choices, lines = pad.lines }) {
  const sent = lines.map((line) => (pad.lines.includes(line) ? line : { ...line, draft: true }));
  const answer = await ask("/pad", JSON.stringify({ choices, lines: sent }), AbortSignal.timeout(PATIENCE));
  return { id: pad.id, at: pad.at, choices, lines, ...answer };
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
  const stamp = { id: before.id ?? newId(), at: Date.now() };
  const waiting = { ...unscored(before, change), ...stamp };
  remember("pad", waiting);
  // Several waiting lines may be wrong. Refusing a change for one would stop the others from being mended.
  if (before.waiting) return;
  // Another tab may build on the change meanwhile. Then it stays, and pad.js scores it later.
  try {
    const after = await scored(before, change);
    if (isStored(waiting)) remember("pad", { ...after, ...stamp });
  } catch (error) {
    if (error instanceof Unreachable || !isStored(waiting)) return;
    remember("pad", before);
    throw error;
  }
}

/** The matches that have been put away, latest first. @returns {Pad[]} */
export function earlierPads() {
  const { id } = storedPad();
  return /** @type {Pad[]} */ (recall("past pads") ?? []).filter((pad) => pad.id !== id);
}

/** Every match, the one on the pad first. */
export const savedPads = () => [storedPad(), ...earlierPads()].filter((pad) => pad.lines.length);

/** The same names and rules, with nothing scored. @returns {Pad} */
export const emptyPad = () => ({ ...storedPad(), id: newId(), lines: [], rows: [] });

/** If they do not fit, nothing changes. @param {Pad[]} pads */
function keepEarlier(pads) {
  const before = earlierPads();
  const latestFirst = [...pads].sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  remember("past pads", latestFirst);
  // Where nothing can be saved, the page says so already.
  if (isSaved("past pads") || !isSaved("pad")) return;
  remember("past pads", before);
  throw new Error("This browser has no room to keep another match. Delete one first.");
}

/** Put the match on the pad away, and another in its place. @param {Pad} pad */
export function takeUp(pad) {
  // `pad` stays among them until it is stored in its new place.
  keepEarlier(savedPads());
  remember("pad", pad);
  if (isSaved("pad")) keepEarlier(earlierPads());
}

/** Score the matches that were put away while the server could not be reached. */
export async function scoreEarlier() {
  for (const pad of earlierPads().filter(({ waiting }) => waiting)) {
    const after = await scored(pad, {}).catch(() => pad);
    keepEarlier(earlierPads().map((one) => (one.id === pad.id && one.at === pad.at ? after : one)));
  }
}

/** @type {(value: any) => boolean} */
const isPair = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

/** @type {(value: any, test: (item: any) => boolean) => boolean} */
const isListOf = (value, test) => Array.isArray(value) && value.every((item) => item !== null && test(item));

/** @type {(value: any) => boolean} */
const isText = (value) => typeof value === "string";

/** @type {(pad: any) => boolean} */
const isPad = ({ id, at = 0, choices, terms, lines, rows }) =>
  isText(id) &&
  Number.isFinite(at) &&
  isListOf(choices && Object.values(choices), isText) &&
  isListOf(terms, isText) &&
  isListOf(lines, (line) => isText(line.id) && isText(line.note ?? "")) &&
  isListOf(rows, (row) => [row.points, row.penalties, row.standing?.scores, row.standing?.bags].every(isPair));

/** @param {unknown} pads */
export function checkPads(pads) {
  if (!isListOf(pads, isPad)) throw new Error("The score pad’s matches in this file are damaged.");
}

/**
 * Add what `savedPads` gave. Of two copies of a match, the later stands.
 * @param {Pad[]} pads
 * @returns {number} How many matches are new.
 */
export function restorePads(pads) {
  checkPads(pads);
  const [current, byId] = [storedPad(), new Map(savedPads().map((pad) => [pad.id, pad]))];
  const added = pads.filter(({ id }) => !byId.has(id));
  for (const pad of pads) {
    const known = byId.get(pad.id);
    if (!known || (pad.at ?? 0) > (known.at ?? 0)) byId.set(pad.id, pad);
  }
  const onPad = byId.get(current.id) ?? added[0] ?? current;
  keepEarlier([...byId.values()]);
  takeUp(onPad);
  return added.length;
}
