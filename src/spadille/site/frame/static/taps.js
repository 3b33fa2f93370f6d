// Ignoring a tap or a key that lands on something the player did not aim at: a decision that they have not seen,
// or whatever the first half of a double tap has put there. Whatever paints a decision calls `showDecision`.
// A double tap is recognized by its time and place, because iOS reports a click count of 1 for every tap.
import { all } from "./dom.js";
import { recall, remember } from "./storage.js";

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

/**
 * `by` is the key, or "pointer". `at` is by the wall clock, and `pressedAt` by the page's.
 * @typedef {{by: string, at: number, x: number, y: number, pressedAt: number, held?: boolean}} Press
 */
/** @typedef {Press & {control?: Element, label?: string | null, boxes?: Map<Element, DOMRect>}} Tap */

const CONTROLS = "a, button, input, select, summary, label";
// The two halves of a double tap are at most this many milliseconds, and this many pixels, apart.
const LONGEST_GAP = 400;
const FARTHEST = 48;

/** The press that the next click will complete. @type {Press | null} */
let press = null;
/** The last tap that counted, and where the controls were then. @type {Tap | null} */
let first = recall("last tap", "sessionStorage");

/** Wall-clock time, so that the next page can compare it. @param {Event} event */
const timeOf = (event) => Date.now() - performance.now() + event.timeStamp;

/** @param {Event} event */
function controlOf(event) {
  const target = /** @type {Element} */ (event.target);
  return target.closest("label") ?? target.closest(CONTROLS) ?? target;
}

/** @type {(box: DOMRect | undefined, press: Press) => boolean} */
const covers = (box, { x, y }) => !!box && x >= box.left && x < box.right && y >= box.top && y < box.bottom;

/** @param {Element} control */
function isSecondHalf(control) {
  if (!first || press?.by !== first.by) return false;
  const soon = press.held || Math.abs(press.at - first.at) < LONGEST_GAP;
  if (!soon || Math.hypot(press.x - first.x, press.y - first.y) > FARTHEST) return false;
  // The same control may be used again, unless it submits a form or now says something else.
  if (control === first.control) {
    return control.matches("form button:not([type=button])") || control.textContent !== first.label;
  }
  // A tap on a neighbouring control counts, if that control was already there at the first tap.
  const [own, neighbour] = [first.control, control].map((one) => one && first?.boxes?.get(one));
  return press.by !== "pointer" || covers(own, press) || !covers(neighbour, press);
}

/** @param {PointerEvent} event */
function notePointer(event) {
  press = { by: "pointer", at: timeOf(event), x: event.clientX, y: event.clientY, pressedAt: event.timeStamp };
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  if (event.key === "Enter" || event.key === " ") {
    press = { by: event.key, at: timeOf(event), x: 0, y: 0, pressedAt: event.timeStamp, held: event.repeat };
  } else {
    // After any other key, such as Tab, the player has aimed again.
    press = first = null;
  }
}

/** @param {Event} event */
function dropIfStray(event) {
  const control = controlOf(event);
  if (!press || (wasSeen(control, press.pressedAt) && !isSecondHalf(control))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function noteClick(event) {
  dropIfStray(event);
  if (press && !event.defaultPrevented) {
    const control = controlOf(event);
    const reachable = all(CONTROLS, control.closest("dialog") ?? document);
    const boxes = new Map(reachable.map((one) => [one, one.getBoundingClientRect()]));
    first = { ...press, at: timeOf(event), control, label: control.textContent, boxes };
  }
  press = null;
}

addEventListener("pointerdown", notePointer, true);
addEventListener("keydown", noteKey, true);
// A <select> opens, and a field takes the focus, on mousedown.
addEventListener("mousedown", dropIfStray, true);
addEventListener("click", noteClick, true);

// The next page can arrive between the two taps.
addEventListener("pagehide", () => {
  remember("last tap", first && { by: first.by, at: first.at, x: first.x, y: first.y }, "sessionStorage");
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) first = recall("last tap", "sessionStorage");
});
