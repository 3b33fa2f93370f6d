// Playing by keyboard.
import { $, all } from "../dom.js";
import { pickedBid } from "./stage.js";

const SECOND_DIGIT_WITHIN = 1500;

/** @type {(root: HTMLElement, by: number) => void} */
function moveAlongHand(root, by) {
  const cards = all("#hand button", root);
  const at = cards.findIndex((card) => card.matches(":focus"));
  cards.at(by < 0 ? Math.max(at, 0) - 1 : (at + 1) % cards.length)?.focus();
}

/**
 * @param {HTMLElement} root
 * @param {(action: string) => void} choose
 * @returns {(event: KeyboardEvent) => void}
 */
export function keyHandler(root, choose) {
  const bidForm = $("#bid", root);
  // The key before this one, so that 1 and then 2 can mean 12.
  let last = { key: "", at: 0 };

  return (event) => {
    const key = event.key.toLowerCase();
    const afterOne = last.key === "1" && event.timeStamp - last.at < SECOND_DIGIT_WITHIN && pickedBid(root) === "1";
    last = { key, at: event.timeStamp };
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "arrowleft" || key === "arrowright") {
      if (!bidForm.matches(":focus-within")) moveAlongHand(root, key === "arrowleft" ? -1 : 1);
    } else if (event.repeat) {
      // A key held down must not answer the next decision too.
      if (key === "enter") event.preventDefault();
    } else if (key === "k" || key === "r") {
      choose(key === "k" ? "keep" : "refuse");
    } else if (/^[\dn]$/.test(key) && !bidForm.hidden) {
      const bid = key === "n" ? "0" : afterOne && key <= "3" ? `1${key}` : key;
      const input = all(`[value="${bid}"]`, bidForm)[0];
      input?.focus();
      input?.click();
    }
  };
}
