// The score pad: its forms, and its lines.
/** @import { Line, Pad, Row } from "./store.js" */
import { reasonOf, Unreachable, WHEN_REACHED } from "../../frame/static/ask.js";
import { closeDialogs, openDialog, toast } from "../../frame/static/dialogs.js";
import { $, all, make, onClick } from "../../frame/static/dom.js";
import { read, showProblem, write } from "../../frame/static/forms.js";
import { isSaved, recall, remember, watch } from "../../frame/static/storage.js";
import { bidName, count, isolated, plain, signed } from "../../frame/static/words.js";
import { mountPicker } from "../../rule_sets/static/rule-picker.js";
import { clean, nameOf, paintEarlier } from "./earlier.js";
import { earlierPads, emptyPad, isStored, keep, newId, scored, scoreEarlier, storedPad, takeUp } from "./store.js";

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
    await scoreEarlier();
  } catch (error) {
    if (error instanceof Unreachable || refusal.of === asked) return;
    refusal = { reason: reasonOf(error), of: asked };
  }
  paint();
}

/** Put a line in the place of the one with this id, or at the end. @type {(pad: Pad, id: string | null, line: Omit<Line, "id">) => Partial<Pad>} */
function withLine({ lines }, id, line) {
  if (id === null) return { lines: [...lines, { ...line, id: newId() }] };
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

/**
 * A blind bid is the rule's number. A bid that the rules forbid is refused now, before the hand is played.
 * @param {HTMLFormElement} form
 * @returns {boolean} Whether both bids are in.
 */
function showBids(form) {
  const pad = storedPad();
  const bids = [0, 1].map((seat) => {
    const [bid, blind] = [form[`bid${seat}`], form[`blind${seat}`].checked];
    bid[0].closest("fieldset").disabled = blind;
    if (blind) bid.value = pad.blind?.bid;
    return bid.value && `${isolated(nameOf(pad, seat))} bid ${bidName(Number(bid.value), blind)}`;
  });
  const objection = pad.objections?.[form.bid0.value] ?? pad.objections?.[form.bid1.value];
  Object.assign($(".problem", form), { hidden: !objection, textContent: objection ?? "" });
  const complete = bids.every(Boolean) && !objection;
  $(".both-bids summary span", form).textContent = complete ? bids.join(", ") : "The bids";
  $(".tricks-taken", form).hidden = !complete;
  if (!complete) $(".both-bids", form).toggleAttribute("open", true);
  return complete;
}

/** Once both bids are in, they make room for the tricks. @param {HTMLFormElement} form */
const foldBids = (form) => $(".both-bids", form).toggleAttribute("open", !showBids(form));

/** A line that waits to be scored has no row. @type {(line: Line, row: Row | undefined, seat: number, name: string) => HTMLElement} */
function cell({ bids, tricks, blind, winner, seat: whose, points = 0 }, row, seat, name) {
  const wentBlind = (row ? row.blind : blind) === seat;
  const story = bids && tricks && `Bid ${bidName(bids[seat], wentBlind)}, took ${tricks[seat]}`;
  const gain = row?.points[seat] ?? (whose === seat ? points : 0);
  const scoredAs = gain || (row && story) ? `${signed(gain)}${row?.penalties[seat] ? " with bags" : ""}` : "";
  return make(
    "span",
    make("bdi.visually-hidden", name),
    make("b", row ? plain(row.standing.scores[seat]) : "…"),
    make("small", winner === seat ? "Won" : [story, scoredAs].filter(Boolean).join(": ")),
  );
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
    ...(winner === null ? [`Hand ${hands + 1}: `, who, " goes first"] : [who, " wins the match"]),
  );
  newHand.hidden = winner !== null;
  $("#new-match").classList.toggle("primary", winner !== null);
  // For what other features put in the slot `pad_result`.
  document.dispatchEvent(new CustomEvent("pad-result", { detail: winner === null || pad.waiting ? null : pad }));
  for (const holder of all("[data-blind-name]")) holder.textContent = pad.blind?.name ?? "";
  offerBlind(newHand);
  paintEarlier(pad);
  $("#lines").hidden = $("#new-match").hidden = $("#to-clear").hidden = !pad.lines.length;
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
        ...names.map((name, seat) => cell(line, row, seat, name)),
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
  onSubmit(form, ({ blind0, blind1 }, { submitter }) => {
    const winner = submitter?.getAttribute("value");
    // A blind bid's field is disabled, and so is not among the values.
    const counts = [form.bid0, form.bid1, form.took0, form.took1].map(({ value }) => value);
    if (!winner && counts.includes("")) {
      return showProblem($(".problem", form), "Tap both bids, and the tricks that one of you took.");
    }
    const [bids, tricks] = [counts.slice(0, 2).map(Number), counts.slice(2).map(Number)];
    const line = winner ? { winner: Number(winner) } : { bids, tricks, blind: blind0 ? 0 : blind1 ? 1 : undefined };
    const id = form === newHand ? null : editing;
    change(form, (pad) => withLine(pad, id, line));
  });
  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name.startsWith("took")) form[name === "took0" ? "took1" : "took0"].value = 13 - Number(value);
    // An arrow key passes over other bids on its way, so they stay open for it.
    if (form === newHand && name.startsWith("bid") && !form.querySelector(":focus-visible")) foldBids(form);
    else showBids(form);
  });
}

/** The points without their sign, which is chosen above the field. @param {string} typed */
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

/** @param {Pad} [pad] It is missing if another tab has deleted it. */
function turnTo(pad) {
  try {
    if (!pad) return;
    takeUp(pad);
    forgetHand();
    paint();
    scrollTo(0, 0);
  } catch (error) {
    toast(reasonOf(error));
  }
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
  remember("pad", emptyPad());
  forgetHand();
  paint();
});
$("#new-match").addEventListener("click", () => turnTo(emptyPad()));
onClick("earlier", (id) => turnTo(earlierPads().find((pad) => pad.id === id)));
// Keep a half-filled form, because the bids are entered long before the tricks.
newHand.addEventListener("change", () => remember("pad hand", read(newHand)));
watch("pad hand", () => {
  refill(newHand, recall("pad hand") ?? {});
  offerBlind(newHand);
  foldBids(newHand);
});
watch("pad", paint);
watch("past pads", paint);
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", catchUp);
setInterval(catchUp, RETRY_EVERY);
catchUp();
scoreEarlier().then(paint);
