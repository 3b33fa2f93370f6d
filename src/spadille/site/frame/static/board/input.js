// Playing by drag or by keyboard. A card is dragged up to play it; an offer goes left to keep it, right to refuse it.
import { $, all } from "../dom.js";
import { wasSeen } from "../taps.js";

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

const SECOND_DIGIT_WITHIN = 1500;
/** @type {Record<string, string>} */
const CHOICES = { k: "keep", r: "refuse", b: "blind", p: "pass" };

/** @type {(root: HTMLElement, by: number) => void} */
function moveAlongHand(root, by) {
  const cards = all("#hand button", root);
  const at = cards.findIndex((card) => card.matches(":focus"));
  cards.at(by < 0 ? Math.max(at, 0) - 1 : (at + 1) % cards.length)?.focus();
}

/**
 * @param {HTMLElement} root
 * @param {(action: string, pressedAt: number) => void} choose
 * @returns {(event: KeyboardEvent) => void}
 */
export function keyHandler(root, choose) {
  const bidForm = $("#bid", root);
  // When the last key was a first digit 1, so that a 2 can then mean 12, even where 1 is no bid.
  let oneAt = -Infinity;

  return (event) => {
    const key = event.key.toLowerCase();
    const afterOne = event.timeStamp - oneAt < SECOND_DIGIT_WITHIN;
    oneAt = -Infinity;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "arrowleft" || key === "arrowright") {
      if (!bidForm.matches(":focus-within")) moveAlongHand(root, key === "arrowleft" ? -1 : 1);
    } else if (event.repeat) {
      // A key held down must not answer the next decision too.
      if (key === "enter") event.preventDefault();
    } else if (key in CHOICES) {
      choose(CHOICES[key], event.timeStamp);
    } else if (/^[\dn]$/.test(key) && !bidForm.hidden) {
      const bid = key === "n" ? "0" : afterOne && key <= "3" ? `1${key}` : key;
      if (bid === "1") oneAt = event.timeStamp;
      const input = all(`[value="${bid}"]`, bidForm)[0];
      input?.focus();
      input?.click();
    }
  };
}
