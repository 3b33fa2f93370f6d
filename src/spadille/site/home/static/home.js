// The switches for a short match and the clock. They send nothing: each sets fields of the house rules.
import { $ } from "../../frame/static/dom.js";
import { read, write } from "../../frame/static/forms.js";
import { recall } from "../../frame/static/storage.js";
import { hasServer } from "../../frame/static/transport.js";

const form = /** @type {HTMLFormElement} */ ($("#new-match"));
const [short, clock] = /** @type {HTMLInputElement[]} */ ([$("#short-match"), $("#with-clock")]);
/** `LENGTHS` in __init__.py. @type {Record<string, {field: string, minutes: [string, number][]}>} */
const lengths = JSON.parse(short.dataset.lengths ?? "");

function paint() {
  const chosen = read(form);
  for (const [game, { field, minutes }] of Object.entries(lengths)) {
    const length = chosen.rated === "true" ? 0 : minutes.findIndex(([value]) => value === chosen[field]);
    $(`[data-minutes=${game}]`).textContent = length < 0 ? "" : `, about ${minutes[length][1]} minutes`;
    if (game === chosen.form) short.checked = length === 1;
  }
  $("#length").hidden = chosen.rated === "true";
  const seconds = chosen[`${chosen.form}.clock`];
  clock.checked = seconds !== "0";
  $("#clock-is").textContent = $(`[name="${chosen.form}.clock"] [value="${clock.checked ? seconds : 15}"]`).textContent;
}

short.addEventListener("input", () => {
  for (const { field, minutes } of Object.values(lengths)) write(form, { [field]: minutes[Number(short.checked)][0] });
});
clock.addEventListener("input", () => write(form, { [`${read(form).form}.clock`]: clock.checked ? 15 : 0 }));
form.addEventListener("input", paint);
paint();

// Enter would press the form's first button, which plays a bot.
document.querySelector("#your-name input")?.addEventListener("keydown", (event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
  event.preventDefault();
  form.requestSubmit($("[name=friend]"));
});

// The app shows a newcomer's page until Python has started.
if (!hasServer && recall("has played")) $("#welcome").replaceChildren();
