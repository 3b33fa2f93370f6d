// A tap or a key counts only for the decision that was on the screen when it went down.
// Whatever paints a decision names it here. stray-taps.js drops the clicks that were aimed at an earlier one.

/** Nobody answers what they see in fewer milliseconds than this. */
export const REACTION = 300;

/** What each element asks, and from when a press can be an answer. @type {WeakMap<Element, {key: string, from: number}>} */
const decisions = new WeakMap();

/**
 * @param {Element} holder The control, or an element around the controls.
 * @param {unknown} [decision] The same one again changes nothing. Left out, it is always a new one.
 * @param {number} [wait] In milliseconds.
 */
export function showDecision(holder, decision, wait = REACTION) {
  const key = JSON.stringify(decision);
  if (key && decisions.get(holder)?.key === key) return;
  decisions.set(holder, { key, from: performance.now() + wait });
}

/**
 * Whether the player had seen what this element now asks.
 * @param {Element | null} element
 * @param {number} pressedAt The `timeStamp` of the pointerdown or keydown.
 * @returns {boolean}
 */
export function wasSeen(element, pressedAt) {
  if (!element) return true;
  return pressedAt >= (decisions.get(element)?.from ?? 0) && wasSeen(element.parentElement, pressedAt);
}
