// The coach at the table: a hint, the tracker, and counting questions.
/** @import { Scene, Send } from "./types" */
import { actionName, gauge, inPercent, percent, rankedActions, trickChart } from "../../frame/static/advice.js";
import { askCoach, reasonOf } from "../../frame/static/ask.js";
import { SUIT_NAMES, suitIcon } from "../../frame/static/cards.js";
import { closeDialogs, openDialog } from "../../frame/static/dialogs.js";
import { $, all, make } from "../../frame/static/dom.js";
import { progressBar } from "../../frame/static/progress-bar.js";
import { pagePath } from "../../frame/static/transport.js";
import { openAid } from "./dock.js";
import { deck, isOver, legalActions, state, stillAsked } from "./state.js";
import { nameOf } from "./words.js";

const quiz = /** @type {HTMLDialogElement} */ ($("#quiz"));
const quizForm = /** @type {HTMLFormElement} */ ($("form", quiz));
const USUAL_WAIT = 1500;
/** The position of the question in the dialog, and of the tracker on show. */
let [quizzedAt, trackedAt] = [-1, -1];
let marked = false;

/**
 * @param {string} route
 * @param {HTMLElement} holder
 * @param {(answer: any) => HTMLElement[]} build
 */
async function fetchInto(route, holder, build) {
  const seat = state.shown?.seat;
  try {
    const answer = await askCoach(`/t/${pagePath.split("/")[2]}/${route}`);
    if (!stillAsked(answer.position) || !state.shown?.mine || state.shown.seat !== seat) return;
    holder.replaceChildren(...build(answer));
  } catch (error) {
    holder.replaceChildren(make("p.bad", reasonOf(error)));
  }
  holder.removeAttribute("aria-busy");
}

/** It names the offered card, because a dialog covers it. @param {string} action */
export function moveTitle(action) {
  const offer = state.shown?.mine?.offer;
  if (offer) return `${actionName(action, deck)} ${deck.shortName(offer)}`;
  return state.shown?.phase === "play" ? `Play ${deck.shortName(action)}` : actionName(action, deck);
}

export function showHint() {
  if (!state.shown?.hints || !legalActions().length) return;
  $("#hint .advice").replaceChildren(make("p", "Thinking…"), progressBar(USUAL_WAIT));
  $("#hint .dialog-foot").hidden = true;
  $("#hint").dataset.position = String(state.shown.position);
  openAid("hint");
  fetchInto("hint", $("#hint .advice"), ({ action, reason, worth, tricks }) => {
    const name = moveTitle(action);
    $("#take-hint").textContent = name;
    $("#take-hint").dataset.move = action;
    $("#hint .dialog-foot").hidden = false;
    return [
      make("h3", name),
      make("p", reason),
      ...rankedActions(deck, worth, action),
      ...(tricks ? trickChart(tricks) : []),
    ];
  });
}

/** @param {{known: Record<string, string>, held: Record<string, number>}} cards */
function trackerTable({ known, held }) {
  /** @type {(suit: string, cards: string[], name: string, span: number) => HTMLElement} */
  const row = (suit, cards, name, span) => {
    const cells = cards.map((card) => {
      const cell = gauge(`td.${known[card] ?? "unknown"}`, held[card] ?? 0);
      cell.setAttribute("colspan", String(span));
      cell.append(deck.rankName(card), known[card] ? "" : make("small", inPercent(held[card])));
      cell.ariaLabel = `${deck.name(card)}: ${known[card] ?? percent(held[card])}`;
      return cell;
    });
    return make("tr", make(`th.holding.${suit}`, suitIcon(suit), make("span.visually-hidden", name)), ...cells);
  };
  // Sixteen spades would not fit across a phone, so those above the ace have a row of their own.
  const top = deck.promoted.length ? [row("S", deck.promoted, "top trumps", 3)] : [];
  const rest = deck.cards.filter((card) => !deck.promoted.includes(card));
  const rows = deck.suits.map((suit) => row(suit, deck.inSuit(rest, suit), SUIT_NAMES[suit], 1));
  return [make("table", make("tbody", ...top, ...rows))];
}

function refreshTracker() {
  const position = state.latest?.position ?? -1;
  if (!$("#tracker").matches("[open]") || trackedAt === position) return;
  trackedAt = position;
  // The old position's figures are blanked until the new ones come.
  $(".tracker").setAttribute("aria-busy", "true");
  fetchInto("tracker", $(".tracker"), trackerTable);
}

/** On one device, the next player must not find the last one's hint or tracker. */
function forgetAnswers() {
  trackedAt = -1;
  delete $("#take-hint").dataset.move;
  for (const holder of all("#hint .advice, #take-hint, .tracker")) holder.replaceChildren();
}

/** @param {Scene} scene */
export function paintCoach(scene) {
  const playing = scene.mine !== null && !isOver(scene);
  if (!scene.mine) forgetAnswers();
  $("#ask-hint").hidden = !(playing && scene.hints);
  $("#ask-hint").ariaDisabled = String(!legalActions().length);
  $("#show-tracker").hidden = !(playing && scene.settings.tracker);
  const hint = /** @type {HTMLDialogElement} */ ($("#hint"));
  if (Number(hint.dataset.position) < scene.asked_since) hint.close();
  if (!playing) /** @type {HTMLDialogElement} */ ($("#tracker")).close();
  refreshTracker();

  // An answer may have been lost with the connection, and then the question is asked again.
  if (state.offline && !quiz.open) quizzedAt = -1;
  const question = state.offline ? null : scene.question;
  if (!question || scene.moment || scene.clock.paused || quizzedAt === scene.position) return;
  quizzedAt = scene.position;
  $("legend", quiz).textContent = question.text + (question.several ? " Pick any, or none." : "");
  $(".picks", quiz).replaceChildren(
    ...question.options.map((option, i) => {
      const input = Object.assign(make("input"), {
        type: question.several ? "checkbox" : "radio",
        name: "pick",
        value: option,
      });
      input.toggleAttribute("required", !question.several);
      const label = deck.promoted.includes(option) ? actionName(option, deck) : question.labels[i];
      return make("label", input, make("span", label));
    }),
  );
  const trick = scene.history.at(-1);
  $(".led", quiz).textContent =
    trick && !trick.reply ? `${nameOf(scene, 1)} has led the ${deck.shortName(trick.lead)}.` : "";
  showMarking(question.right, question.explanation);
  closeDialogs();
  openDialog("quiz");
  $(marked ? ".primary" : "input", quiz).focus();
}

/** @type {(right: boolean | null, explanation: string) => void} */
function showMarking(right, explanation) {
  marked = right !== null;
  const mark = make(right ? "b.good" : "b.bad", right ? "Right. " : "Not quite. ");
  $(".marking", quiz).replaceChildren(...(marked ? [mark, explanation] : []));
  $(".primary", quiz).textContent = marked ? "Play on" : "Check";
  $(".quiet", quiz).style.visibility = marked ? "hidden" : "";
  for (const input of all("input", quiz)) input.toggleAttribute("disabled", marked);
}

/** @param {Send} send */
export function listenForCoach(send) {
  /** @type {string[] | null} */
  let picked = null;
  $("#ask-hint").addEventListener("click", showHint);
  $("#show-tracker").addEventListener("click", () => {
    trackedAt = -1;
    if (!all(".tracker table").length) $(".tracker").replaceChildren(progressBar(USUAL_WAIT));
    $(".tracker").setAttribute("aria-busy", "true");
    openAid("tracker");
    refreshTracker();
  });
  quizForm.addEventListener("submit", (event) => {
    event.preventDefault();
    const question = state.shown?.question;
    if (marked || !question) return quiz.close();
    picked = new FormData(quizForm).getAll("pick").map(String);
    const right = [...picked].sort().join() === [...question.answer].sort().join();
    showMarking(right, question.explanation);
    send({ type: "mark", position: quizzedAt, picked });
    $(".primary", quiz).focus();
  });
  // The clock stays stopped until the marking has been read.
  quiz.addEventListener("close", () => {
    if (!send({ type: "answer", position: quizzedAt, picked })) quizzedAt = -1;
    picked = null;
  });
}
