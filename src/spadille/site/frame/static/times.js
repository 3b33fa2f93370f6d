// Times that the server wrote as numbers, in the reader's own zone and style.
import { all } from "./dom.js";

/** @param {ParentNode} within */
export function showTimes(within) {
  for (const time of all("time[data-at]", within)) {
    const then = new Date(1000 * Number(time.dataset.at));
    const today = then.toDateString() === new Date().toDateString();
    time.textContent = then.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" });
  }
}
