// The puzzle page. It knows no answers: it sends each move, and shows what comes back.
/** @import { Position } from "../../frame/static/board/types" */
/** @import { Puzzle, Screen } from "./types" */
import { ask, reasonOf } from "../../frame/static/ask.js";
import { mountBoard } from "../../frame/static/board/board.js";
import { Deck } from "../../frame/static/deck.js";
import { openDialog, toast } from "../../frame/static/dialogs.js";
import { $, all, make, onClick } from "../../frame/static/dom.js";
import { paced, preferences } from "../../frame/static/preferences.js";
import { signed } from "../../frame/static/words.js";
import { paintPage, paintTrouble } from "./paint.js";
import { trickColumns } from "./verdict.js";

const ADDRESS = "/puzzles/now";
// Milliseconds for which a lead, and a finished trick, are shown.
const LEAD = 450;
const TRICK = 1100;

const blankBoard = /** @type {HTMLElement} */ ($("#board").cloneNode(true));
const choices = /** @type {HTMLFormElement} */ ($("#choices"));

/** @type {Screen | null} */
let shown = null;
/** @type {{board: ReturnType<typeof mountBoard>, deck: Deck, rules: string} | null} */
let mounted = null;
/** @type {string | null} */
let raised = null;
// Requests go one at a time, so each names the screen that the one before it brought.
let work = Promise.resolve();
let waiting = 0;
let endPause = () => {};

/**
 * Fit the board's markup to a puzzle's rules, without loading the page again.
 * @param {HTMLElement} blank A board that was never mounted, and has every bid.
 * @param {Puzzle} puzzle
 */
function boardUnder(blank, { stakes, blind }) {
  const root = /** @type {HTMLElement} */ (blank.cloneNode(true));
  for (const label of all("#bid label", root)) {
    const input = /** @type {HTMLInputElement} */ ($("input", label));
    const [bid, [won, lost] = []] = [Number(input.value), stakes[input.value]];
    if (won === undefined) label.remove();
    else if (bid && won !== 10 * bid) $("span", label).append(" ", make("small", String(won)));
    Object.assign(input.dataset, { won, lost });
  }
  if (blind) {
    const { bid, stake } = blind;
    Object.assign($("#blind", root).dataset, blind);
    const ends = [
      [bid ? `${bid}${bid < 13 ? " or more" : ""}` : "No trick", signed(stake)],
      [bid ? "Fewer" : "Any trick", signed(-stake)],
    ].flat();
    for (const [place, part] of all("#blind :is(dt, dd)", root).entries()) part.textContent = ends[place];
  }
  return root;
}

/** A board is made for one set of rules, so other rules get a new one. @param {Puzzle} puzzle */
function mount(puzzle) {
  const rules = JSON.stringify([puzzle.deck, puzzle.stakes, puzzle.blind]);
  if (mounted?.rules === rules) return mounted;
  const [root, deck] = [boardUnder(blankBoard, puzzle), new Deck(puzzle.deck)];
  $("#board").replaceWith(root);
  const config = { deck, onMove: choose, onIllegalCard, onLastTrick, endPause: () => endPause(), pace: () => paced(1) };
  const board = mountBoard(root, config);
  mounted = { board, deck, rules };
  return mounted;
}

function paint() {
  const puzzle = shown?.puzzle;
  if (puzzle) {
    const { position, verdict } = puzzle;
    // Cards are dimmed only while the player has a lead to follow.
    const follows = !verdict && position.history.at(-1)?.reply === null;
    const mine = { ...position.mine, raised, objections: follows ? position.mine.objections : {} };
    mount(puzzle).board.show({ ...position, mine, covered: !!verdict });
  }
  if (shown) paintPage(shown, mounted?.deck);
}

/** @param {Position} frame */
async function showFrame(frame) {
  const { board } = mounted ?? {};
  board?.animate(() => board.show(frame));
  if (document.hidden) return;
  await new Promise((resolve) => {
    endPause = () => resolve(null);
    setTimeout(resolve, paced(frame.moment ? TRICK : LEAD));
  });
}

/** @param {Screen} screen */
async function show(screen) {
  const changed = screen.at !== shown?.at;
  // The opponent's lead stays on the table, so it needs no pause of its own.
  const frames = screen.frames.at(-1)?.moment ? screen.frames : screen.frames.slice(0, -1);
  for (const frame of frames) await showFrame(frame);
  shown = screen;
  if (changed) {
    raised = null;
    /** @type {HTMLFormElement} */ ($("#bid")).reset();
  }
  if (frames.length) mounted?.board.animate(paint);
  else paint();
  if (!changed) return;
  const { puzzle } = screen;
  const lead = puzzle?.position.history.find(({ reply }) => !reply)?.lead;
  const led = lead ? `They lead the ${mounted?.deck.name(lead)}. ` : "";
  const verdict = puzzle?.verdict && `${$("#verdict-title").textContent}. ${puzzle.verdict.explanation}`;
  $("#log").replaceChildren(make("p", verdict ?? led + (puzzle?.slip ?? puzzle?.question ?? "")));
  // Not on a move, or the Enter that asked for this puzzle could answer it too.
  if (puzzle && !all("dialog[open]").length) $(puzzle.verdict ? "#next" : "#question").focus({ preventScroll: true });
}

/** @param {() => Promise<Screen>} request */
function enqueue(request) {
  waiting += 1;
  work = work
    .then(request)
    .then(show)
    .catch((error) => {
      if (!shown) return paintTrouble(reasonOf(error));
      toast(reasonOf(error));
      paint();
    })
    .finally(() => {
      waiting -= 1;
    });
}

const load = () => enqueue(() => ask(ADDRESS));
const refresh = () => document.hidden || waiting || load();

/** @param {Record<string, string>} fields */
function send(fields) {
  enqueue(async () => {
    const screen = await ask(ADDRESS, new URLSearchParams({ ...fields, at: shown?.at ?? "" }));
    if (screen.stale) toast("This page was behind, and has caught up.");
    return screen;
  });
}

/** A tap during a request was aimed at a screen that is about to go. @param {Record<string, string>} fields */
const sendIfIdle = (fields) => waiting || send(fields);

/** A drag needs no second tap. @type {(action: string, dragged?: boolean) => void} */
function choose(action, dragged) {
  if (waiting) return;
  if (shown?.puzzle?.position.phase === "play") {
    const confirmed = dragged || !preferences.confirmCard || raised === action;
    raised = action;
    paint();
    if (!confirmed) return;
  }
  send({ type: "move", action });
}

/** @param {string} card */
function onIllegalCard(card) {
  const objection = shown?.puzzle?.position.mine.objections[card];
  if (objection && !waiting) toast(objection);
}

function onLastTrick() {
  const position = shown?.puzzle?.position;
  if (!position || !mounted) return;
  $("#so-far > div:last-child").replaceChildren(trickColumns("", position.history, position.seat ?? 0, mounted.deck));
  openDialog("so-far");
}

function sendChoices() {
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(choices)));
  send({ ...fields, type: "choose" });
}

onClick("ask", (type) => sendIfIdle({ type }));
onClick("load", load);
onClick("topic", (topic) => sendIfIdle({ type: "choose", topic }));
choices.addEventListener("change", sendChoices);
document.addEventListener("keydown", (event) => {
  if (shown?.puzzle && !all("dialog[open]").length) mounted?.board.handleKey(event);
});
// Another tab may have moved on, and a mistake may have come due.
document.addEventListener("visibilitychange", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && load());
load();
