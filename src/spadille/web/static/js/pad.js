// The score pad. It keeps the lines; the server does the scoring, so there is only one set of rules.
import { ask, reasonOf } from "./ask.js";
import { closeDialogs, openDialog } from "./dialogs.js";
import { $, all, make, onClick } from "./dom.js";
import { count, plain, signed } from "./numbers.js";
import { recall, remember } from "./storage.js";

/** @typedef {{bids?: number[], tricks?: number[], winner?: number, seat?: number, points?: number, note?: string}} Line */
/** @typedef {{points: number[], penalties: number[], standing: {scores: number[], bags: number[]}, hands: number, winner: number | null, counts: boolean}} Row */
/** @typedef {{choices: Record<string, string>, lines: Line[], rows: Row[], bidding: boolean, terms: string[]}} Pad */

/** @type {Pad} */
let pad = recall("pad") ?? { choices: {}, lines: [], rows: [], bidding: true, terms: ["Duel to 300"] };
/** The line that a dialog is correcting; one past the end for a new line. */
let editing = 0;

const formIn = (/** @type {string} */ selector) => /** @type {HTMLFormElement} */ ($(selector));
const [newHand, correct, free, setup] = ["#new-hand", "#correct form", "#free form", "#setup form"].map(formIn);

/** @param {number} seat */
const nameOf = (seat) => pad.choices[`name${seat}`]?.trim() || `Player ${seat + 1}`;

/** @param {HTMLFormElement} form */
const read = (form) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** @type {(form: HTMLFormElement, values: Record<string, unknown>) => void} */
function write(form, values) {
  form.reset();
  $(".problem", form).hidden = true;
  for (const [name, value] of Object.entries(values)) if (form[name]) form[name].value = value ?? "";
}

/**
 * Keep a change only if the server can score it. Otherwise the form says why, and keeps what was typed.
 * @type {(form: HTMLFormElement, change: Partial<Pad>) => Promise<void>}
 */
async function change(form, change) {
  if (form.ariaBusy) return;
  const { choices, lines } = { ...pad, ...change };
  form.ariaBusy = "true";
  try {
    pad = { choices, lines, ...(await ask("/pad", JSON.stringify({ choices, lines }))) };
    remember("pad", pad);
    write(form, {});
    closeDialogs();
    paint();
  } catch (error) {
    $(".problem", form).hidden = false;
    $(".problem", form).textContent = reasonOf(error).replace(`Line ${pad.lines.length + 1}: `, "");
  } finally {
    form.ariaBusy = null;
  }
}

/** @type {(line: Line, row: Row, seat: number) => HTMLElement} */
function cell({ bids, tricks }, { points, penalties, standing }, seat) {
  const story = bids && tricks ? `${tricks[seat]} / ${bids[seat] || "nil"} · ` : "";
  const detail = points[seat] || story ? `${story}${signed(points[seat])}${penalties[seat] ? " with bags" : ""}` : "";
  return make(
    "span",
    make("span.unseen", nameOf(seat)),
    make("b", plain(standing.scores[seat])),
    make("small", detail),
  );
}

function paint() {
  const last = pad.rows.at(-1);
  const [hands, winner] = [last?.hands ?? 0, last?.winner ?? null];
  for (const holder of all("[data-name]")) holder.textContent = nameOf(Number(holder.dataset.name));
  for (const part of all("[data-duel]")) part.hidden = !pad.bidding;
  for (const part of all("[data-honeymoon]")) part.hidden = pad.bidding;
  for (const seat of [0, 1]) {
    $(`#score${seat}`).textContent = plain(last?.standing.scores[seat] ?? 0);
    $(`#bags${seat}`).textContent = count(last?.standing.bags[seat] ?? 0, "bag");
  }
  const first = (Number(pad.choices.first ?? 0) + hands) % 2;
  $("#terms").textContent = pad.terms.join(" · ");
  $("#state").textContent =
    winner === null ? `Hand ${hands + 1}: ${nameOf(first)} draws first` : `${nameOf(winner)} wins the match`;
  newHand.hidden = winner !== null;
  $("#lines").hidden = !pad.lines.length;
  $("#lines").replaceChildren(
    ...pad.lines.map((line, index) => {
      const row = pad.rows[index];
      const label = !row.counts ? "After the end" : "points" in line ? line.note || "Penalty" : `Hand ${row.hands}`;
      const button = make(
        row.counts ? "button" : "button.void",
        make("small", label),
        cell(line, row, 0),
        cell(line, row, 1),
      );
      button.dataset.line = String(index);
      return make("li", button);
    }),
  );
}

/** @type {(form: HTMLFormElement, act: (values: Record<string, string>, event: SubmitEvent) => void) => void} */
function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(read(form), event);
  });
}

for (const form of [newHand, correct]) {
  onSubmit(form, ({ bid0, bid1, took0, took1 }, { submitter }) => {
    const duel = { bids: [bid0, bid1].map(Number), tricks: [took0, took1].map(Number) };
    const line = pad.bidding ? duel : { winner: Number(submitter?.getAttribute("value")) };
    change(form, { lines: pad.lines.toSpliced(form === newHand ? pad.lines.length : editing, 1, line) });
  });
  // One count of tricks gives the other, until that is set by hand.
  for (const seat of [0, 1]) {
    const [mine, theirs] = [form[`took${seat}`], form[`took${1 - seat}`]];
    mine.addEventListener("change", () => {
      if (mine.value && (!theirs.value || seat === 0)) theirs.value = 13 - mine.value;
    });
  }
}

onSubmit(free, ({ seat, sign, points, note }) => {
  const size = Math.abs(Number(points.replace("−", "-")));
  const line = { seat: Number(seat), points: Number(sign) * size, note: note.trim() };
  change(free, { lines: pad.lines.toSpliced(editing, 1, line) });
});

onSubmit(setup, (choices) => {
  if (pad.lines.length && (choices.form === "duel") !== pad.bidding) {
    $(".problem", setup).hidden = false;
    $(".problem", setup).textContent = "Start a new match before changing the game.";
  } else {
    change(setup, { choices });
  }
});

function showRulesOfForm() {
  for (const part of all("[data-when]", setup)) part.hidden = part.dataset.when !== read(setup).form;
}

/** @param {number} index */
function edit(index) {
  editing = index;
  const { bids, tricks, seat = 0, points, note } = pad.lines[index] ?? { points: 0 };
  write(correct, { bid0: bids?.[0], bid1: bids?.[1], took0: tricks?.[0], took1: tricks?.[1] });
  write(free, { seat, sign: points && points > 0 ? 1 : -1, points: Math.abs(points ?? 0) || "", note });
  $("[data-delete]", free).hidden = index === pad.lines.length;
  openDialog(points === undefined ? "correct" : "free");
}

onClick("line", (index) => edit(Number(index)));
onClick("delete", (_, button) => change(button.closest("form") ?? free, { lines: pad.lines.toSpliced(editing, 1) }));
onClick("open", () => {
  write(setup, pad.choices);
  showRulesOfForm();
});
setup.addEventListener("change", showRulesOfForm);
$("#add-free").addEventListener("click", () => edit(pad.lines.length));
$("#clear").addEventListener("click", () => {
  pad = { ...pad, lines: [], rows: [] };
  remember("pad", pad);
  paint();
});
addEventListener("storage", () => {
  pad = recall("pad") ?? pad;
  paint();
});
paint();
