// Words for a screen reader.
import { $, make } from "../../frame/static/dom.js";

/** @param {string[]} lines */
export function announce(...lines) {
  const log = $("#log");
  log.append(...lines.filter(Boolean).map((words) => make("p", words)));
  while (log.children.length > 30) log.firstElementChild?.remove();
}
