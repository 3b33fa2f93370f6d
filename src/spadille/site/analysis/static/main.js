// The analysis board. The address is the position: each step asks the server what the next address shows.
/** @import { Advice, Shown } from "./types" */
import { actionName, isMuchWorse, percent, progressBar, rankedActions, trickChart } from "../../frame/static/advice.js";
import { ask, askCoach, reasonOf } from "../../frame/static/ask.js";
import { mountBoard } from "../../frame/static/board/board.js";
import { Deck } from "../../frame/static/deck.js";
import { closeDialogs, openDialog, toast } from "../../frame/static/dialogs.js";
import { $, all, fill, make, onClick } from "../../frame/static/dom.js";
import { showProblem } from "../../frame/static/forms.js";
import { preferences } from "../../frame/static/preferences.js";
import { showDecision } from "../../frame/static/taps.js";
import { addressOf } from "../../frame/static/transport.js";
import { paintGrid } from "./card-grid.js";

const USUAL_WAIT = 4000;
const UNKNOWN = "-";

const deck = Deck.ofPage();
const board = mountBoard($("#board"), {
  deck,
  onMove: step,
  onIllegalCard: (card) => toast(shown.board.mine.objections[card] ?? shown.words),
  pace: () => Number(preferences.pace),
});
/** @type {Shown} */
let shown = JSON.parse($("#first-shown").textContent ?? "");
/** The advice for `shown`, or why it failed. @type {Advice | string | null} */
let advice = null;
/** The addresses that were stepped back from, the nearest last. @type {string[]} */
let ahead = [];
let [asked, stepping, advising] = [0, false, false];

/** @param {string} address */
const queryOf = (address) => address.slice(address.indexOf("?"));

/** Whether the next step is a card that is not in the hand. */
const needsCard = () => shown.awaited !== "move" && deck.cards.includes(shown.options[0]);

function paint() {
  const { board: position, options, words } = shown;
  board.animate(() => board.show(position));
  showDecision($("#their-moves"), shown.address);
  $("#their-moves").hidden = !position.covered;
  $("#their-title").textContent = words;
  const theirs = position.covered ? options : [];
  fill($("#their-moves .buttons"), theirs, () => theirs.map(theirMove));
  $("#edit").setAttribute("href", shown.setup);
  $("#share").dataset.share = new URL(addressOf(shown.address), location.href).href;
  $("#step-back").ariaDisabled = String(!shown.back);
  paintAdvice();
}

/** @param {string} action */
function theirMove(action) {
  const button = make(
    "button.large",
    actionName(action, deck)
      .replace(/^Bid (?=\d)/, "")
      .replace("Bid nil", "Nil"),
  );
  button.dataset.step = action;
  return button;
}

/** @param {Advice | null} given */
function markMoves(given) {
  for (const control of all("#hand button, [data-choice], #bid label")) {
    const action = control.dataset.card ?? control.dataset.choice ?? $("input", control).getAttribute("value") ?? "";
    all(".worth", control)[0]?.remove();
    if (!given || !(action in given.worth)) continue;
    const rough = isMuchWorse(given.worth, action);
    const mark = make(
      action === given.action ? "b.worth.best" : "b.worth",
      rough ? "✕" : percent(given.worth[action], 1),
    );
    control.append(Object.assign(mark, { title: rough ? "Much worse" : "" }));
  }
}

/** What the marks on the moves mean. @param {Advice} given */
function keyTo({ worth }) {
  const anyRough = Object.keys(worth).some((action) => isMuchWorse(worth, action));
  return `Each % is your chance to win the match.${anyRough ? " ✕ means much worse." : ""}`;
}

/** What the coach makes of the position: on the moves themselves, in a line, and in full. */
function paintWorths() {
  const { awaited, words } = shown;
  const given = typeof advice === "string" ? null : advice;
  const best = () => (given ? [make("b", `Best: ${actionName(given.action, deck)}. `), given.reason] : []);
  markMoves(given);
  if (given) $("#comment").replaceChildren(make("p", ...best()), make("small", keyTo(given)));
  else if (typeof advice === "string") $("#comment").replaceChildren(make("p.bad", advice));
  else if (shown.board.covered) $("#comment").replaceChildren(make("p", "You choose for the opponent too."));
  else $("#comment").replaceChildren(make("p", make("b", words)), awaited === "move" ? progressBar(USUAL_WAIT) : "");
  for (const holder of all("[data-worths]")) {
    const reason = holder.closest("dialog") ? [make("p", ...best())] : [];
    const chart = given?.tricks ? trickChart(given.tricks) : [];
    holder.replaceChildren(...(given ? [...reason, ...rankedActions(deck, given.worth, given.action), ...chart] : []));
  }
  $(".side").hidden = !given;
}

function paintAdvice() {
  paintWorths();
  const [more, failed] = [$("#more"), typeof advice === "string"];
  more.textContent = needsCard() ? "Choose" : failed ? "Retry" : "Details";
  more.hidden = !needsCard() && !advice;
  more.classList.toggle("details", Boolean(advice) && !failed);
  $("#step-on span").textContent = ahead.length || shown.awaited !== "move" ? "Forward" : "Best move";
  $("#step-on").ariaDisabled = String(!ahead.length && !needsCard() && (!advice || failed));
}

/** One question at a time, so that quick steps do not fill the coach's queue. */
async function advise() {
  if (advising || advice || shown.awaited !== "move") return;
  const { address } = shown;
  advising = true;
  const answer = await askCoach(`/analysis/advice${queryOf(address)}`).catch(reasonOf);
  advising = false;
  if (shown.address !== address) return advise();
  advice = answer;
  paintAdvice();
}

function chooseCard() {
  $("#chooser-title").textContent = shown.words;
  $("#chooser .problem").hidden = true;
  $("#unknown").hidden = !shown.options.includes(UNKNOWN);
  paintGrid($(".card-grid"), deck, (button, card) => button.toggleAttribute("disabled", !shown.options.includes(card)));
  openDialog("chooser");
}

/** @param {Shown} next */
function show(next) {
  [shown, advice] = [next, null];
  closeDialogs();
  paint();
  advise();
}

/** @param {string} problem */
function refuse(problem) {
  if ($("#chooser").matches("[open]")) showProblem($("#chooser .problem"), problem);
  else toast(problem);
}

/**
 * Go to an address. If it cannot be shown, say why and stay.
 * @param {string} address
 * @param {string[]} thenAhead
 */
async function go(address, thenAhead) {
  if (stepping) return false;
  const number = ++asked;
  stepping = true;
  /** @type {Shown} */
  const next = await ask(`/analysis/position${queryOf(address)}`).catch((error) => ({ problem: reasonOf(error) }));
  stepping = false;
  if (number !== asked) return false;
  if (next.problem) {
    refuse(next.problem);
    return false;
  }
  history.pushState({ next, thenAhead }, "", addressOf(next.address));
  ahead = thenAhead;
  show(next);
  return true;
}

/** @param {string} move */
async function step(move) {
  const fields = new URLSearchParams(queryOf(shown.address));
  fields.set("moves", `${fields.get("moves") ?? ""},${move}`);
  if ((await go(`?${fields}`, [])) && needsCard()) chooseCard();
}

function stepBack() {
  if (shown.back) go(shown.back, [...ahead, shown.address]);
}

function stepOn() {
  if (ahead.length) go(ahead[ahead.length - 1], ahead.slice(0, -1));
  else if (needsCard()) chooseCard();
  else if (advice && typeof advice !== "string") step(advice.action);
}

function more() {
  if (needsCard()) return chooseCard();
  if (typeof advice !== "string") return openDialog("worths");
  show(shown);
}

onClick("step", step);
onClick("tile", step);
$("#unknown").addEventListener("click", () => step(UNKNOWN));
$("#step-back").addEventListener("click", stepBack);
$("#step-on").addEventListener("click", stepOn);
$("#more").addEventListener("click", more);
addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.metaKey) return;
  if (event.key === "[") stepBack();
  else if (event.key === "]") stepOn();
  else if (shown.awaited === "move") board.handleKey(event);
});
// Each entry of the history holds what it shows, so Back needs no server.
addEventListener("popstate", ({ state }) => {
  asked++;
  if (!state) return location.reload();
  ahead = state.thenAhead;
  show(state.next);
});

ahead = history.state?.thenAhead ?? [];
history.replaceState({ next: shown, thenAhead: ahead }, "", addressOf(shown.address));
show(shown);
if (shown.problem) toast(`The moves stop here. ${shown.problem}`);
