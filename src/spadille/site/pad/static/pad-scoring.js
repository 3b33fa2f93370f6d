// Scoring the pad, which takes the server. A change is stored first, without its scores.
/** @import { Pad } from "./pad.js" */
import { ask } from "../../frame/static/ask.js";

const PATIENCE = 8000;

/** Asks the server. An error names its line, unless that line is new. @type {(pad: Pad, change: Partial<Pad>) => Promise<Pad>} */
export async function scored(pad, { choices = pad.choices, lines = pad.lines }) {
  const sent = lines.map((line) => (pad.lines.includes(line) ? line : { ...line, draft: true }));
  const answer = await ask("/pad", JSON.stringify({ choices, lines: sent }), AbortSignal.timeout(PATIENCE));
  return { choices, lines, ...answer };
}

/** The changed pad, without the scores that the change has put in doubt. @type {(pad: Pad, change: Partial<Pad>) => Pad} */
export function unscored(pad, { choices = pad.choices, lines = pad.lines }) {
  const newRules = Object.keys(choices).some((key) => /^form$|\./.test(key) && choices[key] !== pad.choices[key]);
  if (newRules) {
    const bidding = choices.form !== "honeymoon";
    return { choices, lines, rows: [], bidding, terms: [bidding ? "Duel" : "Honeymoon"], waiting: true };
  }
  const first = pad.lines.findIndex((line, index) => line !== lines[index]);
  return { ...pad, choices, lines, rows: first < 0 ? pad.rows : pad.rows.slice(0, first), waiting: true };
}
