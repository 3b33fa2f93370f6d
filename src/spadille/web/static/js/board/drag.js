// Dragging or flicking a card from the hand, and swiping an offer: left to keep it, right to refuse it.
import { $ } from "../dom.js";

/** A press that moves fewer pixels than this is a tap. */
const SLACK = 10;
/** In pixels a millisecond. */
const FLICK = 0.5;
/** How long a card stays where it was dropped, waiting for its move to be made. */
const STAY = 500;

/**
 * What letting go would do. A quick flick need not go as far as a drag.
 * @type {(card: HTMLElement, x: number, y: number, milliseconds: number) => string | null}
 */
function actionOf(card, x, y, milliseconds) {
  const isOffer = Boolean(card.closest("#offer"));
  const distance = isOffer ? Math.abs(x) : -y;
  const enough = distance / milliseconds > FLICK ? 3 * SLACK : card.offsetWidth * (isOffer ? 0.4 : 1);
  if (distance < enough) return null;
  return isOffer ? (x < 0 ? "keep" : "refuse") : (card.dataset.piece ?? null);
}

/** @type {(root: HTMLElement, isLegal: (action: string) => boolean, move: (action: string) => void) => void} */
export function listenForDrags(root, isLegal, move) {
  /** @type {{card: HTMLElement, from: PointerEvent, at: number, moved: boolean} | null} */
  let drag = null;
  let swallowsClick = false;

  /** @param {PointerEvent} event */
  function follow({ pointerId, clientX, clientY }) {
    if (drag?.from.pointerId !== pointerId) return null;
    const { card, from, at } = drag;
    const [x, y] = [clientX - from.clientX, clientY - from.clientY];
    drag.moved ||= Math.hypot(x, y) > SLACK;
    if (!drag.moved) return null;
    card.classList.add("dragged");
    Object.assign(card.style, { translate: `${x}px ${y}px`, rotate: `${x / 20}deg` });
    // The clock may have moved meanwhile, and then another card is on offer.
    const action = card.isConnected ? actionOf(card, x, y, performance.now() - at) : null;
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
    if (isLegal(card.closest("#offer") ? "keep" : (card.dataset.piece ?? ""))) {
      drag = { card, from, at: performance.now(), moved: false };
    }
  });
  addEventListener("pointermove", follow);
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  // A mouse clicks after a drag too, and a card that is put back must not be played. A key's click has no detail.
  root.addEventListener("click", (event) => swallowsClick && event.detail && event.stopImmediatePropagation(), true);
}
