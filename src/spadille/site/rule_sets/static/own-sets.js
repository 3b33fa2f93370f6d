// The dialog in which a player saves, replaces and deletes their own sets of rules.
import { ask, reasonOf } from "../../frame/static/ask.js";
import { toast } from "../../frame/static/dialogs.js";
import { $, fill, make } from "../../frame/static/dom.js";
import { read, showProblem } from "../../frame/static/forms.js";

/** @typedef {{name: string, choices: Record<string, string>, chosen: boolean}} RuleSet */
/** @typedef {RuleSet & {line: string}} OwnSet */
/**
 * From summary.py. `wrong` is null, or the fields that the line complains of.
 * @typedef {{line: string, rules: string, wrong: string[] | null, notes: Record<string, string>, built_in: RuleSet[], own: OwnSet[]}} Summary
 */

/** @type {(address: string, fields: Record<string, string>) => Promise<{name: string}>} */
const post = (address, fields) => ask(address, new URLSearchParams(fields));

/** @type {(name: string, choices: Record<string, string>) => Promise<unknown>} */
const replace = (name, choices) => post("/sets", { ...choices, name, replace: "yes" });

/**
 * @param {() => Record<string, string>} choices The rules as they are filled in now.
 * @param {() => Promise<void>} refresh Asks for the sets again, and paints them.
 */
export function mountOwnSets(choices, refresh) {
  const dialog = /** @type {HTMLDialogElement} */ ($("#own-sets"));
  const form = /** @type {HTMLFormElement} */ ($("form", dialog));
  const [problem, lastChange] = [$(".problem", form), $("#set-change")];

  function clearMessages() {
    problem.hidden = true;
    lastChange.replaceChildren();
  }

  /** One change at a time. Even a refusal refreshes the list, since it may be due to another tab. @param {() => Promise<unknown>} work */
  async function change(work) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    clearMessages();
    await work().catch((error) => showProblem(problem, reasonOf(error)));
    await refresh();
    form.ariaBusy = null;
  }

  /** @type {(label: string, name: string, work: () => Promise<unknown>) => HTMLElement} */
  function action(label, name, work) {
    const button = make("button.quiet", label);
    button.setAttribute("type", "button");
    button.ariaLabel = `${label}: ${name}`;
    button.addEventListener("click", () => change(work));
    return button;
  }

  /** @type {(done: string, was: OwnSet) => void} */
  function offerUndo(done, was) {
    const undo = action("Undo", was.name, () => replace(was.name, was.choices));
    lastChange.replaceChildren(make("span", `${done} `, make("bdi", was.name)), undo);
    undo.focus();
  }

  /** @param {OwnSet} set */
  function row(set) {
    const { name, line } = set;
    const buttons = [
      action("Replace", name, () => replace(name, choices()).then(() => offerUndo("Replaced", set))),
      action("Delete", name, () => post("/sets/delete", { name }).then(() => offerUndo("Deleted", set))),
    ];
    return make("li", make("div", make("span.listing-name", make("bdi", name)), ...buttons, make("small", line)));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    change(async () => {
      const { name } = await post("/sets", { ...choices(), name: read(form).set });
      form.reset();
      dialog.close();
      toast(`Saved as “\u2068${name}\u2069”`);
    });
  });
  dialog.addEventListener("close", clearMessages);

  return (/** @type {Summary} */ { rules, line, own }) => {
    $("#to-save").textContent = rules || line;
    const shown = own.map(({ name, choices }) => [name, choices]);
    fill($("ul", form), shown, () => own.map(row));
  };
}
