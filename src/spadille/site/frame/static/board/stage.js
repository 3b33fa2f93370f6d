// The stage, which is the middle of the board: the blind choice, the draw, the bid or the trick.
/** @import { Deck } from "../deck.js" */
/** @import { Position, Trick } from "./types" */
import { cardElement, suitIcon } from "../cards.js";
import { $, all, fill, make } from "../dom.js";
import { bidName, isolated, signed } from "../words.js";
import { DEAD, HAND_OF, place, STOCK } from "./motion.js";
import { sideOf } from "./seats.js";

const TRUMP_PLACES = ["Highest trump", "Second trump", "Third trump", "Fourth trump"];

/** @param {HTMLElement} root */
const bidForm = (root) => /** @type {HTMLFormElement} */ ($("#bid", root));

/** @param {HTMLElement} root */
export const pickedBid = (root) => /** @type {string | null} */ (new FormData(bidForm(root)).get("bid"));

/** @type {(trick: Trick, seat: number) => string | null} */
export const cardOf = (trick, seat) => (trick.leader === seat ? trick.lead : trick.reply);

/** @type {(root: HTMLElement, position: Position, deck: Deck) => void} */
export function paintStage(root, position, deck) {
  const phase = position.covered ? "" : position.phase;
  $("#blind", root).hidden = phase !== "blind";
  $("#draw", root).hidden = phase !== "draw";
  $("#trick", root).hidden = phase !== "play";
  $("#bid", root).hidden = phase !== "bid";
  paintBlind(root, position);
  paintDraw(root, position, deck, phase === "draw");
  paintBid(root, position);
  paintTrick(root, position, deck, phase === "play");
  for (const button of all("[data-choice]", root)) {
    button.ariaDisabled = String(!position.mine?.legal.includes(button.dataset.choice ?? ""));
  }
}

/** Everybody sees the stake, but only the player who is behind has the buttons. @type {(root: HTMLElement, position: Position) => void} */
function paintBlind(root, { scores, names, seat }) {
  const behind = Number(scores[1] < scores[0]);
  const [bid, gap] = [bidName(Number($("#blind", root).dataset.bid), true), scores[1 - behind] - scores[behind]];
  const name = isolated(names[behind]);
  $("#blind h2", root).textContent = behind === seat ? `Bid ${bid}?` : `${name} may bid ${bid}`;
  $("#blind p", root).textContent =
    `${behind === seat ? "You are" : "They are"} ${gap} behind. A bid before the draw counts double.`;
  for (const button of all("#blind button", root)) button.hidden = behind !== seat;
}

/** @type {(root: HTMLElement, position: Position, deck: Deck, showing: boolean) => void} */
function paintDraw(root, { moment, mine, draws, seat }, deck, showing) {
  const second = moment?.kind === "second" ? moment : null;
  const card = mine ? (second?.card ?? mine.offer) : "back";
  place($("#offer", root), showing ? card : null, deck, { from: STOCK, to: `${DEAD},${HAND_OF.near}` });
  const trump = TRUMP_PLACES[deck.promoted.indexOf(card ?? "")] ?? "";
  $("#fate", root).textContent = second ? (second.yours ? "Yours" : "Thrown away") : trump;
  $("#fate", root).className = !second ? "trump" : second.yours ? "yours" : "";
  const turns = draws[0].length + draws[1].length;
  $("#stock small", root).textContent = `Draw ${Math.min(13, draws[seat ?? 0].length + (second ? 0 : 1))} of 13`;
  fill($(STOCK, root), true, () => [cardElement("back")]);
  fill($(DEAD, root), turns > 0, () => (turns ? [cardElement("back")] : []));
  for (const button of all("#draw button", root)) button.hidden = !mine;
}

/**
 * A bid can be picked while the opponent thinks, but confirmed only on the player's own turn.
 * @type {(root: HTMLElement, position: Position) => void}
 */
export function paintBid(root, { phase, mine }) {
  const form = bidForm(root);
  if (phase !== "bid" || !mine) form.reset();
  else if (pickedBid(root) === null) all(`[value="${mine.pick}"]`, form)[0]?.click();
  const bid = pickedBid(root);
  const button = $("button", form);
  fill(button, bid, () => {
    if (bid === null) return ["Pick your bid"];
    const { won, lost } = $(":checked", form).dataset;
    return [`Bid ${bidName(Number(bid))}`, make("small", ` ${signed(Number(won))} or ${signed(Number(lost))}`)];
  });
  button.ariaDisabled = String(!mine?.legal.includes(bid ?? ""));
}

/** @type {(root: HTMLElement, position: Position, deck: Deck, showing: boolean) => void} */
function paintTrick(root, position, deck, showing) {
  const last = position.history.at(-1);
  const trick = showing && last && (position.moment || !last.reply) ? last : null;
  const winner = trick?.winner ?? null;
  const to = winner === null ? "" : `#${sideOf(position, winner)}-won`;
  for (const seat of [0, 1]) {
    const side = sideOf(position, seat);
    const slot = $(`#${side}-card`, root);
    place(slot, trick && cardOf(trick, seat), deck, { from: HAND_OF[side], to });
    slot.dataset.name = position.names[seat];
    slot.className = `slot ${winner === null ? "" : winner === seat ? "wins" : "loses"}`;
  }

  const [chip, { rules, broken }] = [$("#broken", root), position];
  const words = !rules.break_spades ? "" : broken ? "Spades broken" : "Spades unbroken";
  fill(chip, words, () => (words ? [suitIcon("S"), words] : []));
  chip.classList.toggle("open", broken);
}
