// The form for a new match: show only what applies to the choices made, and keep them until it is sent.
import { $, all } from "./dom.js";
import { read, write } from "./forms.js";
import { recall, remember } from "./storage.js";

const form = /** @type {HTMLFormElement} */ ($("#new-match"));

const options = () => /** @type {HTMLInputElement[]} */ (all("[data-when]:not([hidden]) [data-usual]", form));

function refresh() {
  const chosen = new FormData(form);
  for (const part of all("[data-when]", form)) {
    const [name, value] = (part.dataset.when ?? "").split("=");
    part.hidden = chosen.get(name) !== value;
  }
  const [clock, ...rest] = options();
  const changed = rest.filter(({ value, dataset }) => value.trim() && value.trim() !== dataset.usual).length;
  const time = clock.value === "0" ? "No clock" : `${clock.value} seconds a move`;
  $("#options-in-short").textContent = `${time} · ${changed ? `${changed} changed` : "the usual rules"}`;
}

function keep() {
  remember("new match", read(form), "sessionStorage");
  refresh();
}

$("#usual").addEventListener("click", () => {
  for (const option of options()) option.value = option.dataset.usual ?? "";
  keep();
});
form.addEventListener("input", keep);
// From here on the server remembers the choices.
form.addEventListener("submit", () => remember("new match", null, "sessionStorage"));
addEventListener("pageshow", refresh);
write(form, recall("new match", "sessionStorage") ?? {});
refresh();
