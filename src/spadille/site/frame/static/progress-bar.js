// A progress bar for the coach's work.
import { make } from "./dom.js";

const WHY = "On Spadille’s first run the coach has to warm up, which can take a minute. After that it is quick.";

/**
 * If the wait is longer than usual, the likely reason appears under the bar.
 * @param {number} usual In milliseconds.
 */
export function progressBar(usual) {
  const bar = make("progress");
  bar.ariaLabel = "The coach is working";
  const holder = make("div.loading", bar);
  setTimeout(() => holder.append(make("p.hint", WHY)), usual);
  return holder;
}
