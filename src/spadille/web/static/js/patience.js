// What to show while the coach works, so that a long wait explains itself.
import { make } from "./dom.js";

const WHY = "On Spadille’s first run the coach has to warm up, which can take a minute. After that it is quick.";

/**
 * A moving bar, and the likely reason if it is still there after longer than is usual.
 * @param {number} usual In milliseconds.
 */
export function patience(usual) {
  const bar = make("progress");
  bar.ariaLabel = "The coach is working";
  const holder = make("div.patience", bar);
  setTimeout(() => holder.append(make("p.hint", WHY)), usual);
  return holder;
}
