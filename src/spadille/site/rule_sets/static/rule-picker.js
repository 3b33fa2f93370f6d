// Choosing rules. Other features may import this file. The server words the choice, so the wording exists once.
/** @import { RuleSet, Summary } from "./own-sets.js" */
import { ask, reasonOf } from "../../frame/static/ask.js";
import { $, all, fill, make } from "../../frame/static/dom.js";
import { read, write } from "../../frame/static/forms.js";
import { hasServer } from "../../frame/static/transport.js";
import { mountOwnSets } from "./own-sets.js";

const TYPING_PAUSE = 250;
const RETRY_PAUSE = 2000;

/** @param {HTMLFormElement} form */
export function mountPicker(form) {
  /** @type {Summary} */
  let summary = JSON.parse($("#first-summary").textContent ?? "");
  let asked = 0;
  let timer = 0;
  // The pad's form also has the players' names, which the server need not hear.
  const choices = () =>
    Object.fromEntries(Object.entries(read(form)).filter(([name]) => /^(form|rated)$|\./.test(name)));
  const paintOwnSets = mountOwnSets(choices, refresh);

  /** @param {RuleSet} set */
  function chip({ name, choices }) {
    const button = make("button.chip", make("bdi", name));
    button.setAttribute("type", "button");
    button.addEventListener("click", () => {
      write(form, choices);
      form.dispatchEvent(new Event("input"));
    });
    return button;
  }

  function paint() {
    const sets = [...summary.built_in, ...summary.own];
    const offered = sets.map(({ name, choices }) => [name, choices]);
    fill($("#sets"), offered, () => sets.map(chip));
    for (const [index, button] of all("#sets button").entries()) button.ariaPressed = String(sets[index].chosen);
    for (const note of all("[data-note]", form)) note.textContent = summary.notes[note.dataset.note ?? ""] ?? "";
    for (const field of all(".picker [name]", form)) {
      field.ariaInvalid = summary.wrong?.includes(field.getAttribute("name") ?? "") ? "true" : null;
    }
    const line = $("#in-short");
    // A screen reader repeats a status whenever it is set.
    if (line.textContent !== summary.line) line.textContent = summary.line;
    line.classList.toggle("bad", !!summary.wrong);
    const unnamed = !sets.some(({ chosen }) => chosen);
    $("#keep-set").hidden = !unnamed && !summary.own.length;
    $("#keep-set").textContent = unnamed ? "Save these rules" : "Your own sets";
    paintOwnSets(summary);
  }

  function showWhatApplies() {
    const chosen = read(form);
    for (const part of all("[data-when]", form)) {
      const [name, value] = (part.dataset.when ?? "").split("=");
      part.hidden = chosen[name] !== value;
    }
  }

  /** The sets stay on offer, but all that described the last choice is now out of date. @param {string} line */
  function unanswered(line) {
    const [built_in, own] = [summary.built_in, summary.own].map((sets) =>
      sets.map((set) => ({ ...set, chosen: false })),
    );
    return { line, rules: "", wrong: [], notes: {}, built_in, own };
  }

  async function refresh() {
    clearTimeout(timer);
    showWhatApplies();
    const number = ++asked;
    const answer = await ask(`/sets?${new URLSearchParams(choices())}`).catch((error) => {
      if (number === asked) timer = setTimeout(refresh, RETRY_PAUSE);
      return unanswered(reasonOf(error));
    });
    // An answer to an earlier question may arrive after a later one.
    if (number !== asked) return;
    summary = answer;
    paint();
  }

  /** Open the groups that hold what is wrong, and bring it onto the screen. */
  function showWrong() {
    const fields = all("[aria-invalid]", form);
    for (const group of all("details:has([aria-invalid])", form)) group.setAttribute("open", "");
    (fields[0] ?? all(".problem:not([hidden])", form)[0])?.scrollIntoView({ block: "center" });
  }

  form.addEventListener("input", ({ target }) => {
    $(".problem", form).hidden = true;
    clearTimeout(timer);
    if (target instanceof HTMLInputElement && target.type === "text") timer = setTimeout(refresh, TYPING_PAUSE);
    else refresh();
  });
  // Enter would press the form's first button, and start the match. On a phone it should put the keyboard away.
  $(".picker", form).addEventListener("keydown", (event) => {
    const field = /** @type {HTMLElement} */ (event.target);
    if (event.key !== "Enter" || !field.matches("input, select")) return;
    event.preventDefault();
    if (matchMedia("(pointer: coarse)").matches) field.blur();
  });
  $("#keep-set").addEventListener("click", refresh);
  // Another tab, or another device, may have changed the player's sets.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  showWhatApplies();
  paint();
  if (!hasServer) refresh();
  return { refresh, showWrong };
}
