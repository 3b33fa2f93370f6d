// The player's settings, and the form that changes them.
import { $, all } from "./dom.js";
import { recall, remember, watch } from "./storage.js";

export const preferences = {
  pace: "1",
  theme: "auto",
  autoPlay: false,
  confirmCard: false,
  fourColours: false,
  sound: true,
  haptics: true,
  felt: "green",
  back: "red",
};

/** @param {number} milliseconds At the normal pace. */
export const paced = (milliseconds) => milliseconds * Number(preferences.pace);

const inputs = $("#preferences").querySelectorAll("input");

function load() {
  Object.assign(preferences, recall("preferences"));
  for (const input of inputs) {
    const saved = preferences[/** @type {keyof typeof preferences} */ (input.name)];
    input.checked = saved === true || saved === input.value;
  }
  const root = document.documentElement;
  const { theme, felt, back } = preferences;
  Object.assign(root.dataset, { theme, felt, back });
  root.toggleAttribute("data-four-colours", preferences.fourColours);
  $("meta[name=theme-color]").setAttribute(
    "content",
    getComputedStyle(all("#board").length ? document.body : root).backgroundColor,
  );
}

for (const input of inputs) {
  input.addEventListener("change", () => {
    const value = input.type === "radio" ? input.value : input.checked;
    remember("preferences", { ...recall("preferences"), [input.name]: value });
    load();
  });
}
watch("preferences", load);
// Firefox on Android has the function, which reports success and does nothing.
const vibrates = "vibrate" in navigator && !navigator.userAgent.includes("Firefox/");
$("#preferences label:has([name=haptics])").hidden = !(vibrates && matchMedia("(pointer: coarse)").matches);
