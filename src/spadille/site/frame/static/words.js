// Numbers, names and times, as a page writes them.
import { all } from "./dom.js";

/** @type {(number: number, thing: string) => string} */
export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const plain = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? "+" : "") + plain(number);

/** @param {number | null} bid */
export const bidName = (bid, blind = false) => `${blind ? "blind " : ""}${bid || "nil"}`;

/** @type {(hand: {bids: (number | null)[], blind: number | null}, seat: number) => string} */
export const bidOf = ({ bids, blind }, seat) => bidName(bids[seat], blind === seat);

// No script before U+0590, where Hebrew starts, runs from right to left.
const MAY_RUN_LEFTWARD = /[\u0590-\u{10ffff}]/u;

/**
 * The plain-text form of <bdi>: it stops a right-to-left name from reordering the words and numbers beside it.
 * @param {string} name
 */
export const isolated = (name) => (MAY_RUN_LEFTWARD.test(name) ? `\u2068${name}\u2069` : name);

/** Put the times that the server wrote as numbers into the reader's zone and style. @param {ParentNode} within */
export function showTimes(within) {
  for (const time of all("time[data-at]", within)) {
    const then = new Date(1000 * Number(time.dataset.at));
    const today = then.toDateString() === new Date().toDateString();
    time.textContent = then.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" });
  }
}
