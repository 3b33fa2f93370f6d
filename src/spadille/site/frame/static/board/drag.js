// Dragging or flicking a card from the hand, and swiping an offer: left to keep it, right to refuse it.
import { wasSeen } from "../decisions.js";
import { $ } from "../dom.js";

/** @typedef {{card: HTMLElement, from: PointerEvent, at: number, moved: boolean}} Drag */

/** A press that moves fewer pixels than this is a tap. */
const SLACK = 10;
/** In pixels a millisecond. */
const FLICK = 0.5;
/** A card is played only from this many pixels up, and clear of the hand. */
const LIFT = 60;
/** How long a card stays where it was dropped, waiting for its move to be made. */
const STAY = 500;

/**
 * What letting go would do. A quick flick of an offer need not go as far as a slow swipe.
 * @type {(drag: Drag, to: PointerEvent) => string | null}
 */
function actionOf({ card, from, at }, to) {
  const hand = card.closest("#hand");
  if (hand) {
    const clear = to.clientY < Math.min(hand.getBoundingClientRect().top, from.clientY - LIFT);
    return clear ? (card.dataset.piece ?? null) : null;
  }
  const x = to.clientX - from.clientX;
  const enough = Math.abs(x) / (performance.now() - at) > FLICK ? 3 * SLACK : card.offsetWidth * 0.4;
  return Math.abs(x) < enough ? null : x < 0 ? "keep" : "refuse";
}

/**
 * @param {HTMLElement} root
 * @param {object} board
 * @param {(action: string) => boolean} board.mayLift
 * @param {(action: string) => boolean} board.isLegal
 * @param {() => void} board.onDrag
 * @param {(action: string) => void} board.move
 */
export function listenForDrags(root, { mayLift, isLegal, onDrag, move }) {
  /** @type {Drag | null} */
  let drag = null;
  let swallowsClick = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (drag?.from.pointerId !== event.pointerId) return null;
    const { card, from } = drag;
    const [x, y] = [event.clientX - from.clientX, event.clientY - from.clientY];
    drag.moved ||= Math.hypot(x, y) > SLACK;
    if (!drag.moved) return null;
    card.classList.add("dragged");
    Object.assign(card.style, { translate: `${x}px ${y}px`, rotate: `${x / 20}deg` });
    // The clock may have moved meanwhile, and then the drag was for another decision.
    const meant = card.isConnected && wasSeen(card.closest("#offer") ?? $("#near-card", root), from.timeStamp);
    if (meant) onDrag();
    const action = meant ? actionOf(drag, event) : null;
    $(".stage", root).dataset.aim = action ?? "";
    return action;
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (drag?.from.pointerId !== event.pointerId) return;
    const action = event.type === "pointerup" ? follow(event) : null;
    const { card, moved } = drag;
    [drag, swallowsClick] = [null, moved];
    delete $(".stage", root).dataset.aim;
    const goes = action !== null && isLegal(action);
    function putBack() {
      if (drag?.card === card) return;
      card.classList.remove("dragged");
      Object.assign(card.style, { translate: "", rotate: "" });
    }
    setTimeout(putBack, goes ? STAY : 0);
    if (goes) move(action);
  }

  root.addEventListener("pointerdown", (from) => {
    swallowsClick = false;
    const card = /** @type {Element} */ (from.target).closest("#hand button, #offer")?.querySelector(".card");
    if (!(card instanceof HTMLElement) || !from.isPrimary || from.button) return;
    if (mayLift(card.closest("#offer") ? "keep" : (card.dataset.piece ?? ""))) {
      drag = { card, from, at: performance.now(), moved: false };
    }
  });
  addEventListener("pointermove", follow);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  // A mouse clicks after a drag too, and a card that is put back must not be played. A key's click has no detail.
  root.addEventListener("click", (event) => swallowsClick && event.detail && event.stopImmediatePropagation(), true);
}
