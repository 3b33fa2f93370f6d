// The stage, which is the middle of the board: the draw, the bid or the trick.
/** @import { Position, Trick } from "./types" */
import { cardElement, suitIcon } from "../cards.js";
import { $, all, fill } from "../dom.js";
import { bidName } from "../numbers.js";
import { DEAD, HAND_OF, place, STOCK } from "./motion.js";
import { sideOf } from "./seats.js";

/** @param {HTMLElement} root */
const bidForm = (root) => /** @type {HTMLFormElement} */ ($("#bid", root));

/** @param {HTMLElement} root */
export const pickedBid = (root) => /** @type {string | null} */ (new FormData(bidForm(root)).get("bid"));

/** @type {(trick: Trick, seat: number) => string | null} */
export const cardOf = (trick, seat) => (trick.leader === seat ? trick.lead : trick.reply);

/** @type {(root: HTMLElement, position: Position) => void} */
export function paintStage(root, position) {
  const phase = position.covered ? "" : position.phase;
  $("#draw", root).hidden = phase !== "draw";
  $("#trick", root).hidden = phase !== "play";
  $("#bid", root).hidden = phase !== "bid";
  paintDraw(root, position, phase === "draw");
  paintBid(root, position);
  paintTrick(root, position, phase === "play");
}

/** @type {(root: HTMLElement, position: Position, showing: boolean) => void} */
function paintDraw(root, { moment, mine, draws, seat }, showing) {
  const second = moment?.kind === "second" ? moment : null;
  const card = mine ? (second?.card ?? mine.offer) : "back";
  place($("#offer", root), showing ? card : null, { from: STOCK, to: `${DEAD},${HAND_OF.near}` });
  $("#fate", root).textContent = second ? (second.yours ? "Yours" : "Thrown away") : "";
  $("#fate", root).className = second?.yours ? "yours" : "";
  const turns = draws[0].length + draws[1].length;
  $("#stock small", root).textContent = `Draw ${Math.min(13, draws[seat ?? 0].length + (second ? 0 : 1))} of 13`;
  fill($(STOCK, root), true, () => [cardElement("back")]);
  fill($(DEAD, root), turns > 0, () => (turns ? [cardElement("back")] : []));
  for (const choice of ["keep", "refuse"]) {
    $(`#${choice}`, root).hidden = !mine;
    $(`#${choice}`, root).ariaDisabled = String(!mine?.legal.includes(choice));
  }
}

/**
 * A bid can be picked while the opponent thinks, but confirmed only on the player's own turn.
 * @type {(root: HTMLElement, position: Position) => void}
 */
export function paintBid(root, { phase, mine }) {
  const form = bidForm(root);
  if (phase !== "bid") form.reset();
  else if (pickedBid(root) === null) all(`[value="${mine?.pick}"]`, form)[0]?.click();
  const bid = pickedBid(root);
  const button = $("button", form);
  button.textContent = bid === null ? "Pick a number" : `Bid ${bidName(Number(bid))}`;
  button.ariaDisabled = String(!mine?.legal.includes(bid ?? ""));
}

/** @type {(root: HTMLElement, position: Position, showing: boolean) => void} */
function paintTrick(root, position, showing) {
  const last = position.history.at(-1);
  const trick = showing && last && (position.moment || !last.reply) ? last : null;
  const winner = trick?.winner ?? null;
  const to = winner === null ? "" : `#${sideOf(position, winner)} .tricks`;
  for (const seat of [0, 1]) {
    const side = sideOf(position, seat);
    const slot = $(`#${side}-card`, root);
    place(slot, trick && cardOf(trick, seat), { from: HAND_OF[side], to });
    slot.dataset.name = position.names[seat];
    slot.className = `slot ${winner === null ? "" : winner === seat ? "wins" : "loses"}`;
  }

  const [chip, { rules, broken }] = [$("#broken", root), position];
  const words = !rules.break_spades ? "Spades open" : broken ? "Spades broken" : "Spades unbroken";
  fill(chip, words, () => [suitIcon("S"), words]);
  chip.classList.toggle("open", broken);
}
