// What every page does.
import { cardElement } from "./cards.js";
import "./dialogs.js";
import { all } from "./dom.js";
import "./forms.js";
import "./preferences.js";
import "./share.js";
import "./taps.js";
import { showTimes } from "./words.js";

for (const holder of all("[data-face]")) {
  holder.append(cardElement(holder.dataset.face ?? "back", "promoted" in holder.dataset));
}
showTimes(document);
