// Opening a record for review.
import { askCoach, reasonOf } from "../../frame/static/ask.js";
import { $, make } from "../../frame/static/dom.js";
import { showProblem } from "../../frame/static/forms.js";
import { addressOf } from "../../frame/static/transport.js";

const picker = /** @type {HTMLInputElement} */ ($("#record"));

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  try {
    const { address } = await askCoach("/review", file.slice(0, 250_001));
    location.assign(addressOf(address));
  } catch (error) {
    showProblem($("#problem"), make("bdi", file.name), `: ${reasonOf(error)}`);
  }
  picker.value = "";
});
