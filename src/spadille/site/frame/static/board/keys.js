// Playing by keyboard.
import { $, all } from "../dom.js";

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
