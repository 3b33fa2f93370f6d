// What every page does.
import { cardElement } from "./cards.js";
import "./dialogs.js";
import { all } from "./dom.js";
import "./double-tap.js";
import "./preferences.js";
import "./share.js";

for (const holder of all("[data-face]")) holder.append(cardElement(holder.dataset.face ?? "back"));

for (const time of all("time[data-at]")) {
  const then = new Date(1000 * Number(time.dataset.at));
  const today = then.toDateString() === new Date().toDateString();
  time.textContent = then.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" });
}
