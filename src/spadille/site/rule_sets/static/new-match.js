// The form for a new match keeps its choices until it is sent.
import { $ } from "../../frame/static/dom.js";
import { read, write } from "../../frame/static/forms.js";
import { recall, remember } from "../../frame/static/storage.js";
import { hasServer } from "../../frame/static/transport.js";
import { mountPicker } from "./rule-picker.js";

const form = /** @type {HTMLFormElement} */ ($("#new-match"));
const picker = mountPicker(form);
const key = `unsent ${form.getAttribute("action")}`;

// A server remembers the choices once they are sent. With none, this browser keeps them for good.
const area = hasServer ? "sessionStorage" : "localStorage";
// The two players' names are outside the form's element.
document.addEventListener("input", () => remember(key, read(form), area));
form.addEventListener("input", () => remember(key, read(form), area));
form.addEventListener("sent", () => remember(key, null, area));

// Enter would press the form's first button, which plays a bot.
document.querySelector("#two")?.addEventListener("keydown", (event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (event.target.name === "name_0") $("[name=name_1]").focus();
  else form.requestSubmit($("[name=two]"));
});

const unsent = recall(key, area);
if (unsent) {
  write(form, unsent);
  picker.refresh();
}
picker.showWrong();
