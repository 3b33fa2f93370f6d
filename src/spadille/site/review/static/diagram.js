// A diagram of one position of a reviewed hand, and what the coach makes of its move.
/** @import { Deck } from "../../frame/static/deck.js" */
/** @import { Decision, Frame, Place, Review } from "./types" */
import { actionName, lossInWords, rankedActions } from "../../frame/static/advice.js";
import { $, make } from "../../frame/static/dom.js";
import { bidName, count, plain } from "../../frame/static/words.js";

/** @type {(review: Review, hand: number, move: number) => Decision | undefined} */
export const decisionAt = (review, hand, move) =>
  review.decisions.find((one) => one.hand === hand && one.move === move);

/** @type {(review: Review, place: Place, deck: Deck) => void} */
export function paintDiagram(review, place, deck) {
  const { frames, scores } = review.hands[place.hand - 1];
  const frame = frames[place.move - 1];
  const blind = frames[0].action === "blind" ? frames[0].seat : null;
  /** @param {number} seat */
  const visible = (seat) => place.open || seat === place.seat;

  for (const seat of [0, 1]) {
    const bid = frame.bids[seat] === null ? "" : `bid ${bidName(frame.bids[seat], blind === seat)} · `;
    const kept = frame.draws[seat].filter((choice) => choice === "keep").length;
    const facts = `${bid}took ${frame.tricks[seat]} · score ${plain(scores[seat])} · drew with ${count(kept, "keep")}`;
    // The card that is played shows in the middle.
    const held = frame.held[seat].filter((card) => card !== frame.action);
    const cards = deck.sorted(held).map((card) => deck.element(visible(seat) ? card : "back"));
    const discards = visible(seat) && frame.discards[seat].length ? frame.discards[seat] : null;
    $(seat === place.seat ? "#near" : "#far").replaceChildren(
      make("p.run-on", make("b", review.names[seat]), make("small", facts)),
      make("div.cards", ...cards),
      make("p.run-on", ...(discards ? [make("small", "Threw away"), ...deck.holdings(discards)] : [])),
    );
  }

  $("#middle").replaceChildren(...middle(frame, visible(frame.seat), deck));
  const decision = visible(frame.seat) ? decisionAt(review, place.hand, place.move) : undefined;
  $("#diagram .advice").replaceChildren(
    ...judgement(frame, review.names[frame.seat], visible(frame.seat), deck, decision),
  );
  $("#retry").hidden = !decision;
  $("#analyze").hidden = !frame.analysis || !visible(frame.seat);
  $("#analyze").setAttribute("href", frame.analysis ?? "");
}

/** @type {(frame: Frame, visible: boolean, deck: Deck) => HTMLElement[]} */
function middle({ action, offer, led }, visible, deck) {
  /** @type {(card: string, caption: string) => HTMLElement} */
  const captioned = (card, caption) => make("div", deck.element(card), make("small", caption));
  if (!action) return [make("p", "The end of the hand")];
  if (offer) return [captioned(visible ? offer : "back", action === "keep" ? "Kept" : "Refused")];
  if (!deck.cards.includes(action)) return [make("p", actionName(action, deck))];
  return led ? [captioned(led, "Led"), captioned(action, "Played")] : [captioned(action, "Led")];
}

/** @type {(frame: Frame, name: string, visible: boolean, deck: Deck, decision?: Decision) => HTMLElement[]} */
function judgement({ action, by_clock, automatic, helped }, name, visible, deck, decision) {
  if (!action) return [];
  const heading = make("h3", make("bdi", name), `: ${actionName(action, deck)}`);
  /** @param {string} text */
  const note = (text) => make("p.hint", text);
  if (by_clock) return [heading, note("The clock made this move.")];
  if (automatic) return [heading, note("This move was made automatically, so the coach doesn’t judge it.")];
  if (!visible) return [heading, note("Show both hands to see what the coach makes of it.")];
  if (!decision) return [heading, note("There was no other choice.")];
  const { best, loss, mistake, reason, worth } = decision;
  const better = actionName(best, deck);
  const fair = loss > 0.02 ? "It’s too close to call" : "That’s fine";
  const verdict = mistake
    ? make("b.bad", `It cost ${lossInWords(loss, 1)}. ${better} was better. `)
    : make(
        loss > 0.02 ? "b" : "b.good",
        best === action ? "That was the best move. " : `${fair}. The coach’s pick: ${better}. `,
      );
  const ungraded = helped ? [note("This move had a hint or an undo, so it isn’t in the grade.")] : [];
  return [heading, make("p", verdict, reason), ...ungraded, ...rankedActions(deck, worth, best, action)];
}
