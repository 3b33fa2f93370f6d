// The score pad: its forms, and its lines.
/** @import { Line, Pad, Row } from "./store.js" */
import { reasonOf, Unreachable, WHEN_REACHED } from "../../frame/static/ask.js";
import { closeDialogs, openDialog } from "../../frame/static/dialogs.js";
import { $, all, make, onClick } from "../../frame/static/dom.js";
import { read, showProblem, write } from "../../frame/static/forms.js";
import { isSaved, recall, remember, watch } from "../../frame/static/storage.js";
import { count, plain, signed } from "../../frame/static/words.js";
import { mountPicker } from "../../rule_sets/static/rule-picker.js";
import { isStored, keep, scored, storedPad } from "./store.js";

const MOST_POINTS = 10_000;
const RETRY_EVERY = 5000;

const formIn = (/** @type {string} */ selector) => /** @type {HTMLFormElement} */ ($(selector));
const [newHand, correct, free, setup] = ["#new-hand", "#correct form", "#free form", "#setup form"].map(formIn);
const picker = mountPicker(setup);

/** The id of the line that a dialog is correcting, or null for a new line. @type {string | null} */
let editing = null;
/** The names and rules as their dialog showed them when it opened. @type {Record<string, string>} */
let choicesShown = {};
/** Why the server would not score the waiting pad, and that pad as JSON. */
let refusal = { reason: "", of: "" };

/** Typed text, without the control characters that change the direction of text. @param {string} [text] */
const clean = (text = "") => text.replace(/\p{Bidi_Control}/gu, "").trim();

/** @type {(pad: Pad, seat: number) => string} */
const nameOf = ({ choices }, seat) => clean(choices[`name${seat}`]) || `Player ${seat + 1}`;

/** @type {(form: HTMLFormElement, values: Record<string, unknown>) => void} */
function refill(form, values) {
  form.reset();
  $(".problem", form).hidden = true;
  write(form, values);
}

/**
 * If the change is refused, the form says why, and keeps what was typed.
 * @type {(form: HTMLFormElement, edit: (pad: Pad) => Partial<Pad>) => Promise<void>}
 */
async function change(form, edit) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    // After a reload the hand is a line, and must not be in the form too.
    if (form === newHand) remember("pad hand", {});
    const before = storedPad();
    await keep(before, edit(before));
    if (form === newHand) forgetHand();
    closeDialogs();
    paint();
    catchUp();
  } catch (error) {
    if (form === newHand) remember("pad hand", read(newHand));
    paint();
    showProblem($(".problem", form), reasonOf(error));
    if (form === setup) picker.refresh().then(picker.showWrong);
  } finally {
    form.ariaBusy = null;
  }
}

/** Score what was entered while the server could not be reached. */
async function catchUp() {
  const pad = storedPad();
  const asked = JSON.stringify(pad);
  if (!pad.waiting || document.hidden) return;
  try {
    const after = await scored(pad, {});
    if (isStored(pad)) remember("pad", after);
  } catch (error) {
    if (error instanceof Unreachable || refusal.of === asked) return;
    refusal = { reason: reasonOf(error), of: asked };
  }
  paint();
}

/** Put a line in the place of the one with this id, or at the end. @type {(pad: Pad, id: string | null, line: Omit<Line, "id">) => Partial<Pad>} */
function withLine({ lines }, id, line) {
  if (id === null) return { lines: [...lines, { ...line, id: Math.random().toString(36).slice(2) }] };
  if (!lines.some((one) => one.id === id)) throw new Error("This line has been deleted in another tab.");
  return { lines: lines.map((one) => (one.id === id ? { ...line, id } : one)) };
}

function forgetHand() {
  remember("pad hand", {});
  refill(newHand, {});
}

/** Offer the blind bid to the seat that may make it at a line; by default, a new one. @type {(form: HTMLFormElement, index?: number) => void} */
function offerBlind(form, index = storedPad().lines.length) {
  const { rows, blind } = storedPad();
  // With no score to go by, the players know best who is behind.
  const toBoth = index > rows.length && typeof blind?.bid === "number";
  for (const seat of [0, 1]) {
    const offered = toBoth || rows[index - 1]?.may_bid_blind === seat;
    $(`[data-blind="${seat}"]`, form).hidden = !offered;
    form[`blind${seat}`].checked &&= offered;
  }
  showBids(form);
}

/** A blind bid is the rule's number. A bid that the rules forbid is refused now, before the hand is played. @param {HTMLFormElement} form */
function showBids(form) {
  const { blind, objections } = storedPad();
  for (const seat of [0, 1]) {
    const bid = form[`bid${seat}`];
    bid.disabled = form[`blind${seat}`].checked;
    if (bid.disabled) bid.value = blind?.bid;
  }
  const objection = objections?.[form.bid0.value] ?? objections?.[form.bid1.value];
  Object.assign($(".problem", form), { hidden: !objection, textContent: objection ?? "" });
}

/** @type {(line: Line, row: Row, seat: number, name: string) => HTMLElement} */
function cell({ bids, tricks }, { points, penalties, standing, blind }, seat, name) {
  const story = bids && tricks ? `${tricks[seat]} / ${blind === seat ? "blind " : ""}${bids[seat] || "nil"} · ` : "";
  const detail = points[seat] || story ? `${story}${signed(points[seat])}${penalties[seat] ? " with bags" : ""}` : "";
  return make(
    "span",
    make("bdi.visually-hidden", name),
    make("b", plain(standing.scores[seat])),
    make("small", detail),
  );
}

/** What was entered, in place of a score. @type {(line: Line, seat: number, name: string) => HTMLElement} */
function waitingCell({ bids, tricks, blind, winner, seat: whose, points = 0 }, seat, name) {
  const other = winner === seat ? "won" : whose === seat ? signed(points) : "";
  const story = bids && tricks ? `${tricks[seat]} / ${blind === seat ? "blind " : ""}${bids[seat] || "nil"}` : other;
  return make("span", make("bdi.visually-hidden", name), make("b", "…"), make("small", story));
}

/** @param {Pad} pad */
function paintWaiting(pad) {
  const [note, refused] = [$("#waiting"), refusal.of === JSON.stringify(pad)];
  const left = pad.lines.length - pad.rows.length;
  const kept = left ? `${count(left, "line")} to score. The totals catch up` : "Your change is kept, and is checked";
  note.textContent = !pad.waiting ? "" : refused ? refusal.reason : `${kept} ${WHEN_REACHED}.`;
  note.className = refused ? "problem" : "waiting";
  note.hidden = !pad.waiting;
}

function paint() {
  const pad = storedPad();
  const names = [nameOf(pad, 0), nameOf(pad, 1)];
  const last = pad.rows.at(-1);
  const handsIn = (/** @type {Line[]} */ lines) => lines.filter((line) => !("points" in line)).length;
  const [hands, winner] = [pad.waiting ? handsIn(pad.lines) : (last?.hands ?? 0), last?.winner ?? null];
  paintWaiting(pad);
  $("#unsaved").hidden = isSaved("pad");
  for (const holder of all("[data-name]")) holder.textContent = names[Number(holder.dataset.name)];
  for (const part of all("[data-duel]")) part.hidden = !pad.bidding;
  for (const part of all("[data-honeymoon]")) part.hidden = pad.bidding;
  for (const seat of [0, 1]) {
    $(`#score${seat}`).textContent = plain(last?.standing.scores[seat] ?? 0);
    $(`#bags${seat}`).textContent = count(last?.standing.bags[seat] ?? 0, "bag");
  }
  const first = (Number(pad.choices.first ?? 0) + hands) % 2;
  $("#terms").textContent = pad.terms.join(" · ");
  const who = make("bdi", names[winner ?? first]);
  $("#state").replaceChildren(
    ...(winner === null ? [`Hand ${hands + 1}: `, who, " draws first"] : [who, " wins the match"]),
  );
  newHand.hidden = winner !== null;
  // For what other features put in the slot `pad_result`.
  document.dispatchEvent(new CustomEvent("pad-result", { detail: winner === null || pad.waiting ? null : pad }));
  for (const holder of all("[data-blind-name]")) holder.textContent = pad.blind?.name ?? "";
  offerBlind(newHand);
  $("#lines").hidden = !pad.lines.length;
  $("#lines").replaceChildren(
    ...pad.lines.map((line, index) => {
      const row = pad.rows.at(index);
      const counts = row?.counts ?? true;
      const label = !counts
        ? "After the end"
        : "points" in line
          ? clean(line.note) || "Penalty"
          : `Hand ${row?.hands ?? handsIn(pad.lines.slice(0, index + 1))}`;
      const button = make(
        counts ? "button" : "button.void",
        make("small", label, row ? "" : make("span.line-number", `Line ${index + 1}`)),
        ...names.map((name, seat) => (row ? cell(line, row, seat, name) : waitingCell(line, seat, name))),
        ...(row?.remark ? [make("small.remark", row.remark)] : []),
      );
      button.dataset.line = String(index);
      button.addEventListener("click", () => edit(line, row, index));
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
  onSubmit(form, ({ took0, took1, blind0, blind1 }, { submitter }) => {
    const winner = submitter?.getAttribute("value");
    // A blind bid's field is disabled, and so is not among the values.
    const bids = [form.bid0.value, form.bid1.value].map(Number);
    const blind = blind0 ? 0 : blind1 ? 1 : undefined;
    const line = winner ? { winner: Number(winner) } : { bids, tricks: [took0, took1].map(Number), blind };
    const id = form === newHand ? null : editing;
    change(form, (pad) => withLine(pad, id, line));
  });
  form.addEventListener("change", () => showBids(form));
  // Fill in the other player's tricks. A change to the second count never overwrites the first.
  for (const seat of [0, 1]) {
    const [mine, theirs] = [form[`took${seat}`], form[`took${1 - seat}`]];
    mine.addEventListener("change", () => {
      if (mine.value && (!theirs.value || seat === 0)) theirs.value = 13 - mine.value;
    });
  }
}

/** The points without their sign, which is chosen in the list beside the field. @param {string} typed */
function sizeOf(typed) {
  const digits = clean(typed)
    .normalize("NFKC")
    .replace(/^[-+−]\s*|,(?=\d{3}$)/g, "");
  if (/^\d+$/.test(digits) && Number(digits) <= MOST_POINTS) return Number(digits);
  throw new Error(
    `Expected a whole number up to ${MOST_POINTS.toLocaleString("en")}, such as 50, but found "${clean(typed)}".`,
  );
}

onSubmit(free, ({ seat, sign, points, note }) => {
  const id = editing;
  change(free, (pad) =>
    withLine(pad, id, { seat: Number(seat), points: Number(sign) * sizeOf(points), note: note.trim() }),
  );
});

onSubmit(setup, (typed) => {
  // Only what was changed here, since another tab may have changed the rest.
  const edits = Object.entries(typed).filter(([name, value]) => value !== choicesShown[name]);
  change(setup, (pad) => {
    const choices = { ...pad.choices, ...Object.fromEntries(edits) };
    const otherGame = (choices.form !== "honeymoon") !== pad.bidding;
    if (pad.lines.length && otherGame) throw new Error("Start a new match before changing the game.");
    return { choices };
  });
});

/**
 * @param {Partial<Line>} line One with no id is new.
 * @param {Row} [row]
 * @param {number} [index]
 */
function edit({ id, bids, tricks, seat = 0, points, note, blind }, row, index) {
  editing = id ?? null;
  refill(correct, { bid0: bids?.[0], bid1: bids?.[1], took0: tricks?.[0], took1: tricks?.[1] });
  const wentBlind = row ? row.blind : blind;
  write(correct, { blind0: wentBlind === 0, blind1: wentBlind === 1 });
  offerBlind(correct, index);
  refill(free, { seat, sign: points && points > 0 ? 1 : -1, points: Math.abs(points ?? 0) || "", note });
  $("[data-delete]", free).hidden = editing === null;
  openDialog(points === undefined ? "correct" : "free");
}

onClick("delete", (_, button) => {
  const id = editing;
  change(button.closest("form") ?? free, ({ lines }) => ({ lines: lines.filter((line) => line.id !== id) }));
});
$("[data-open=setup]").addEventListener("click", () => {
  refill(setup, storedPad().choices);
  choicesShown = read(setup);
  picker.refresh();
});
$("#add-free").addEventListener("click", () => edit({ points: 0 }));
$("#clear").addEventListener("click", () => {
  remember("pad", { ...storedPad(), lines: [], rows: [] });
  forgetHand();
  paint();
});
// Keep a half-filled form, because the bids are entered long before the tricks.
newHand.addEventListener("change", () => remember("pad hand", read(newHand)));
watch("pad hand", () => {
  refill(newHand, recall("pad hand") ?? {});
  offerBlind(newHand);
});
watch("pad", paint);
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
setInterval(catchUp, RETRY_EVERY);
catchUp();
