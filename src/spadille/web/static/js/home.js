// The form for a new match keeps its choices until it is sent.
import { $ } from "./dom.js";
import { read, write } from "./forms.js";
import { mountPicker } from "./rule-picker.js";
import { recall, remember } from "./storage.js";

const form = /** @type {HTMLFormElement} */ ($("#new-match"));
const picker = mountPicker(form);
const key = `unsent ${form.getAttribute("action")}`;

form.addEventListener("input", () => remember(key, read(form), "sessionStorage"));
// From here on the server remembers the choices.
form.addEventListener("submit", () => remember(key, null, "sessionStorage"));

const unsent = recall(key, "sessionStorage");
if (unsent) {
  write(form, unsent);
  picker.refresh();
}
picker.showWrong();
