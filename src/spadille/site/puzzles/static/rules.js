// Fitting the board's markup to a puzzle's rules, without loading the page again.
/** @import { Puzzle } from "./types" */
import { $, all, make } from "../../frame/static/dom.js";
import { signed } from "../../frame/static/numbers.js";

/**
 * @param {HTMLElement} blank A board that was never mounted, and has every bid.
 * @param {Puzzle} puzzle
 */
export function boardUnder(blank, { stakes, blind }) {
  const root = /** @type {HTMLElement} */ (blank.cloneNode(true));
  for (const label of all("#bid label", root)) {
    const input = /** @type {HTMLInputElement} */ ($("input", label));
    const [bid, [won, lost] = []] = [Number(input.value), stakes[input.value]];
    if (won === undefined) label.remove();
    else if (bid && won !== 10 * bid) $("span", label).append(" ", make("small", String(won)));
    Object.assign(input.dataset, { won, lost });
  }
  if (blind) {
    const { bid, stake } = blind;
    Object.assign($("#blind", root).dataset, blind);
    const ends = [
      [bid ? `${bid}${bid < 13 ? " or more" : ""}` : "No book", signed(stake)],
      [bid ? "Fewer" : "Any book", signed(-stake)],
    ].flat();
    for (const [place, part] of all("#blind :is(dt, dd)", root).entries()) part.textContent = ends[place];
  }
  return root;
}
