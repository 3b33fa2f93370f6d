// What the coach makes of the position: on the moves themselves, in a line, and in full.
/** @import { Deck } from "../../frame/static/deck.js" */
/** @import { Advice, Shown } from "./types" */
import { actionName, percent, rankedActions, trickChart } from "../../frame/static/advice.js";
import { $, all, make } from "../../frame/static/dom.js";
import { progressBar } from "../../frame/static/progress-bar.js";

const USUAL_WAIT = 4000;

/** @param {Advice | null} advice */
function markMoves(advice) {
  for (const control of all("#hand button, [data-choice], #bid label")) {
    const action = control.dataset.card ?? control.dataset.choice ?? $("input", control).getAttribute("value") ?? "";
    const worth = advice?.worth[action];
    all(".worth", control)[0]?.remove();
    if (worth !== undefined)
      control.append(make(action === advice?.action ? "b.worth.best" : "b.worth", percent(worth, 1)));
  }
}

/**
 * @param {Shown} shown
 * @param {Advice | string | null} answer The advice, or why it failed, or null until it comes.
 * @param {Deck} deck
 */
export function paintWorths({ awaited, words, board }, answer, deck) {
  const advice = typeof answer === "string" ? null : answer;
  const best = () => (advice ? [make("b", `Best: ${actionName(advice.action, deck)}. `), advice.reason] : []);
  markMoves(advice);
  if (advice) $("#comment").replaceChildren(make("p", ...best()));
  else if (typeof answer === "string") $("#comment").replaceChildren(make("p.bad", answer));
  else if (board.covered) $("#comment").replaceChildren(make("p", "You choose for the opponent too."));
  else $("#comment").replaceChildren(make("p", make("b", words)), awaited === "move" ? progressBar(USUAL_WAIT) : "");
  for (const holder of all("[data-worths]")) {
    const reason = holder.closest("dialog") ? [make("p", ...best())] : [];
    const chart = advice?.tricks ? trickChart(advice.tricks) : [];
    holder.replaceChildren(
      ...(advice ? [...reason, ...rankedActions(deck, advice.worth, advice.action), ...chart] : []),
    );
  }
  $(".side").hidden = !advice;
}
