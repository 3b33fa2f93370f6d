// Words for a screen reader.
import { $, make } from "../dom.js";

/** @param {string} words */
export function announce(words) {
  if (!words) return;
  const log = $("#log");
  log.append(make("p", words));
  if (log.children.length > 30) log.firstElementChild?.remove();
}
