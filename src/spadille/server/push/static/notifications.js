// The switches for notifications, and what a page says where they cannot work.
import { reasonOf } from "../../../site/frame/static/ask.js";
import { $, all } from "../../../site/frame/static/dom.js";
import { watch } from "../../../site/frame/static/storage.js";
import { clearNotification, ENDPOINT, isOn, keepInStep, obstacle, turnOff, turnOn } from "./push.js";

const controls = all(".notifications");
/** What the player has just asked for, until it is done. @type {boolean | null} */
let wanted = null;
let problem = "";

function paint() {
  const why = obstacle();
  document.documentElement.toggleAttribute("data-notified", isOn());
  for (const control of controls) {
    Object.assign($("input", control), { checked: wanted ?? isOn(), disabled: !!why });
    for (const note of all("[data-obstacle]", control)) note.hidden = note.dataset.obstacle !== why;
    Object.assign($("[role=alert]", control), { hidden: !problem, textContent: problem });
  }
}

async function toggle() {
  if (wanted !== null) return paint();
  [wanted, problem] = [!isOn(), ""];
  const work = wanted ? turnOn() : turnOff();
  paint();
  await work.catch((error) => (problem = reasonOf(error)));
  wanted = null;
  paint();
}

for (const control of controls) $("input", control).addEventListener("change", toggle);
watch(ENDPOINT, paint);
// The player may be back from the browser's own settings.
document.addEventListener("visibilitychange", () => {
  paint();
  clearNotification();
});
clearNotification();
// With no network this fails, and the next page tries again.
keepInStep().catch(() => {});
