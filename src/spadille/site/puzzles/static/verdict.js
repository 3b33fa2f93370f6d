// The end of a puzzle: whether it was solved, why, and how hard it was.
/** @import { Trick } from "../../frame/static/board/types" */
/** @import { Deck } from "../../frame/static/deck.js" */
/** @import { Puzzle, Verdict } from "./types" */
import { rankedActions } from "../../frame/static/advice.js";
import { cardOf } from "../../frame/static/board/stage.js";
import { $, make, svg } from "../../frame/static/dom.js";

const HOUR = 3600;

/** @param {boolean} right */
export const markIcon = (right) => svg("icon", `<use href="#icon-${right ? "tick" : "close"}"/>`);

/** As in "in 5 hours" or "tomorrow". @param {number} seconds */
export function fromNow(seconds) {
  const [hours, format] = [Math.ceil(seconds / HOUR), new Intl.RelativeTimeFormat("en", { numeric: "auto" })];
  return hours < 24 ? format.format(Math.max(1, hours), "hour") : format.format(Math.round(hours / 24), "day");
}

/**
 * A column for each trick, with the winning card ringed.
 * @type {(title: string, tricks: Trick[], seat: number, deck: Deck) => HTMLElement}
 */
export function trickColumns(title, tricks, seat, deck) {
  /** @type {(trick: Trick, side: number) => HTMLElement} */
  function cell(trick, side) {
    const [card, won] = [cardOf(trick, side), trick.winner === side];
    const face = make(won ? "span.won" : "span", ...deck.holdings(card ? [card] : []));
    if (!card) return face;
    face.role = "img";
    const verb = trick.leader === side ? "led" : "played";
    face.ariaLabel = `${side === seat ? "You" : "They"} ${verb} the ${deck.name(card)}${won ? ", and won" : ""}`;
    return face;
  }
  const names = make("div", make("small", "They"), make("small", "You"));
  names.ariaHidden = "true";
  const columns = tricks.map((trick) => make("li", cell(trick, 1 - seat), cell(trick, seat)));
  return make("div.line", make("small", title), names, make("ol", ...columns));
}

/** @param {Verdict} verdict */
function footnote({ rating, solved_by, back_in }) {
  const solvers = Object.entries(solved_by ?? {}).filter(([bot, share]) => bot !== "random" && share > 0.5);
  const bots = new Intl.ListFormat("en").format(solvers.map(([bot]) => $("#verdict").dataset[bot] ?? bot));
  const rated =
    rating === null
      ? ""
      : `This puzzle is rated ${rating}, and ${bots ? `was solved by ${bots}` : "no bot solved it"}. `;
  return rated + (back_in !== null && back_in > 0 ? `It comes back ${fromNow(back_in)}.` : "");
}

/** @param {NonNullable<Verdict["origin"]>} origin */
function originOf({ words, review }) {
  const link = make("a", "See it in the review");
  link.setAttribute("href", review);
  return make("p", `${words} `, link);
}

/** @type {(puzzle: Puzzle, verdict: Verdict, deck: Deck) => HTMLElement[]} */
export function verdictParts({ kind, position }, verdict, deck) {
  const { right, gave_up, sure_line, punishment, worth, answers, chosen } = verdict;
  const words = right ? "Solved" : kind === "sure" ? "Not a sure win" : "Not the best";
  const title = gave_up ? make("h2", "The answer") : make(`h2.${right ? "good" : "bad"}`, markIcon(right), words);
  title.id = "verdict-title";
  const lines = Object.entries({
    "How they stop you": punishment,
    [right ? "How you played it" : "How to win it"]: sure_line,
  })
    .filter(([, tricks]) => tricks.length)
    .map(([name, tricks]) => trickColumns(name, tricks, position.seat ?? 0, deck));
  const worths = kind === "sure" ? [] : [make("div.advice", ...rankedActions(deck, worth, answers[0], chosen ?? ""))];
  const origin = verdict.origin ? [originOf(verdict.origin)] : [];
  return [title, make("p", verdict.explanation), ...lines, ...worths, ...origin, make("small", footnote(verdict))];
}
