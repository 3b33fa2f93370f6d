// The coach at the table: a hint, the tracker, the warning before a blunder, and the verdict on a retry.
/** @import { Scene } from "./types" */
import {
  actionName,
  gauge,
  inPercent,
  lossInWords,
  percent,
  progressBar,
  rankedActions,
  trickChart,
} from "../../frame/static/advice.js";
import { askCoach, reasonOf } from "../../frame/static/ask.js";
import { SUIT_NAMES, suitIcon } from "../../frame/static/cards.js";
import { openDialog, toast } from "../../frame/static/dialogs.js";
import { $, all, make } from "../../frame/static/dom.js";
import { pagePath } from "../../frame/static/transport.js";
import { secondsLeft } from "./clock.js";
import { deck, isOver, legalActions, state, stillAsked } from "./state.js";

const large = matchMedia("(orientation: landscape) and (min-width: 1200px) and (min-height: 700px)");

/** On a large screen the hint and the tracker open beside the play. Otherwise they cover part of it. @param {string} id */
function openAid(id) {
  const dialog = /** @type {HTMLDialogElement} */ ($(`#${id}`));
  if (dialog.open) return;
  (large.matches ? $("#dock") : document.body).append(dialog);
  if (large.matches) dialog.show();
  else openDialog(id);
}

/** The hint may have the screen only down to the hand. */
function fitHint() {
  const [top, least] = [$("#hand").getBoundingClientRect().top, innerHeight / 2];
  if (top < least && $("#hint").matches(":modal")) scrollBy(0, top - least);
  $("#hint").style.setProperty("--room", `${$("#hand").getBoundingClientRect().top}px`);
}

function showFigures() {
  $("#hint-figures").hidden = false;
  $("#take-hint").focus({ preventScroll: true });
  $("#hint-more").hidden = true;
}

large.addEventListener("change", () => {
  for (const dialog of all("#dock dialog")) /** @type {HTMLDialogElement} */ (dialog).close();
});

const USUAL_WAIT = 1500;
/** The position of the tracker on show. */
let trackedAt = -1;

/**
 * @param {string} route
 * @param {HTMLElement} holder
 * @param {(answer: any) => HTMLElement[]} build
 */
async function fetchInto(route, holder, build) {
  const seat = state.shown?.seat;
  try {
    const answer = await askCoach(`${pagePath}/${route}`);
    if (!stillAsked(answer.position) || !state.shown?.mine || state.shown.seat !== seat) return;
    holder.replaceChildren(...build(answer));
  } catch (error) {
    holder.replaceChildren(make("p.bad", reasonOf(error)));
  }
  holder.removeAttribute("aria-busy");
}

/** It names the offered card, which a long hint may cover. @param {string} action */
function moveTitle(action) {
  const offer = state.shown?.mine?.offer;
  if (offer) return `${actionName(action, deck)} ${deck.shortName(offer)}`;
  return state.shown?.phase === "play" ? `Play ${deck.shortName(action)}` : actionName(action, deck);
}

export function showHint() {
  if (!state.shown?.hints || !legalActions().length) return;
  $("#hint > .advice").replaceChildren(make("p", "Thinking…"), progressBar(USUAL_WAIT));
  $("#hint .dialog-foot").hidden = true;
  $("#hint").dataset.position = String(state.shown.position);
  openAid("hint");
  fitHint();
  fetchInto("hint", $("#hint > .advice"), ({ action, reason, worth, tricks }) => {
    const name = moveTitle(action);
    $("#take-hint").textContent = name;
    $("#take-hint").dataset.move = action;
    $("#hint .dialog-foot").hidden = false;
    $("#hint-more").hidden = false;
    const [sentence, ...rest] = reason.split(". ");
    const figures = make(
      "div.advice",
      ...(rest.length ? [make("p", rest.join(". "))] : []),
      ...rankedActions(deck, worth, action),
      ...(tricks ? trickChart(tricks) : []),
      make("small", "A move with a hint doesn’t count toward your grade. The others still do."),
    );
    Object.assign(figures, { id: "hint-figures", hidden: true });
    return [make("p", rest.length ? `${sentence}.` : sentence), figures];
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
  for (const holder of all("#hint > .advice, #take-hint, .tracker")) holder.replaceChildren();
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
  prepareVerdict(scene);
}

export function listenForCoach() {
  // A retry was opened from a review, and the next mistake is there.
  if (was && history.length > 1) {
    const back = $(".bar > a");
    back.ariaLabel = "Back to the review";
    back.addEventListener("click", (event) => {
      event.preventDefault();
      history.back();
    });
  }
  $("#ask-hint").addEventListener("click", showHint);
  $("#hint-more").addEventListener("click", showFigures);
  addEventListener("resize", fitHint);
  $("#show-tracker").addEventListener("click", () => {
    trackedAt = -1;
    if (!all(".tracker table").length) $(".tracker").replaceChildren(progressBar(USUAL_WAIT));
    $(".tracker").setAttribute("aria-busy", "true");
    openAid("tracker");
    refreshTracker();
  });
}

const LONGEST_WAIT = 5000;
const warning = /** @type {HTMLDialogElement} */ ($("#warning"));

/** The loss of each blunder at a position, or null if the coach did not answer. */
let asked = { position: -1, blunders: /** @type {Promise<Record<string, number> | null>} */ (Promise.resolve({})) };

/** In a retry, the move that was made the first time. */
const was = new URLSearchParams(location.search).get("was");
/** What the coach will say of each move at a position. */
let judged = { position: -1, verdicts: /** @type {Promise<Record<string, string>>} */ (Promise.resolve({})) };

/** @param {Scene} scene */
function prepareVerdict({ position, hand_number }) {
  if (!was || hand_number > 1 || judged.position === position || !legalActions().includes(was)) return;
  judged = { position, verdicts: askCoach(`${pagePath}/verdicts?was=${was}`).catch(() => ({})) };
}

/** @param {string} action */
export function sayVerdict(action) {
  if (judged.position === state.shown?.position) judged.verdicts.then((all) => all[action] && toast(all[action]));
}

/** @param {Scene} scene */
const warns = (scene) => scene.coached && scene.settings.warnings && legalActions().length > 1;

/** The coach is asked as the turn begins, so that a good move is seldom delayed. @param {Scene} scene */
export function prepareWarning(scene) {
  const { position } = scene;
  if (asked.position === position) return;
  warning.close();
  if (!warns(scene)) return;
  const blunders = askCoach(`${pagePath}/blunders`).then(
    (answer) => (answer.position === position ? answer.blunders : null),
    () => null,
  );
  asked = { position, blunders };
}

/**
 * Make the move, unless it is a blunder: then the player is asked first.
 * @type {(action: string, move: (action: string) => void) => Promise<void>}
 */
export async function checkThenMove(action, move) {
  const scene = state.shown;
  if (!scene || !warns(scene)) return move(action);
  // A slow coach must not run the player's clock out.
  const wait = Math.min(LONGEST_WAIT, 500 * (secondsLeft() ?? Infinity));
  const blunders = await Promise.race([asked.blunders, new Promise((resolve) => setTimeout(resolve, wait, null))]);
  if (state.shown?.position !== scene.position || !legalActions().includes(action) || warning.open) return;
  if (!blunders) toast("The coach couldn’t check that move in time.");
  if (!blunders?.[action]) return move(action);
  $("#warning-title").textContent = `${moveTitle(action)}?`;
  $("#warning-cost b").textContent = lossInWords(blunders[action]);
  $("#move-anyway").dataset.move = action;
  openDialog("warning");
}
