// The lesson's page. It knows no rules: each step names its move, and the reason against every other.
/** @import { Position } from "../../frame/static/board/types" */
/** @import { Step } from "./types" */
import { mountBoard } from "../../frame/static/board/board.js";
import { Deck } from "../../frame/static/deck.js";
import { toast } from "../../frame/static/dialogs.js";
import { $, all, make } from "../../frame/static/dom.js";
import { paced, preferences } from "../../frame/static/preferences.js";
import { recall, remember } from "../../frame/static/storage.js";
import { showDecision } from "../../frame/static/taps.js";

/** Milliseconds for which a position is shown on the way to a step. */
const PAUSES = { move: 450, trick: 850, second: 1300 };
/** All that is new to somebody who knows Spades. */
const NEW_PARTS = ["start", "draw", "end"];

/** @type {Step[]} */
const allSteps = JSON.parse($("#steps").textContent ?? "");
const config = { deck: Deck.ofPage(), onMove: choose, onIllegalCard: choose, pace: () => paced(1) };
const board = mountBoard($("#board"), config);

/** @type {{at: number, knowsSpades: boolean}} */
let place = { at: 0, knowsSpades: false, ...recall("lesson") };
const openedAt = place.at;
/** The step that waits for the player. There is none while cards move. @type {Step | null} */
let shown = null;
/** @type {string | null} */
let raised = null;
let pupsDraws = 0;

const steps = () => allSteps.filter(({ part }) => !place.knowsSpades || NEW_PARTS.includes(part));

/** U+FE0E stops a suit from becoming an emoji. @param {string} text */
const words = (text) =>
  text
    .replace(/[♠♥♦♣]/g, "$&\ufe0e")
    .split("*")
    .map((piece, at) => (at % 2 ? make("b", piece) : piece));

/** Everything but the cards and the sentence. @param {Step | null} step */
function paintControls(step) {
  shown = step;
  raised = null;
  $("#lesson").ariaBusy = String(!step);
  $("#why-not").replaceChildren();
  $("#go-on").hidden = !step?.button;
  $("#go-on").textContent = step?.button ?? "";
  $("#know-spades").hidden = step?.part !== "start";
  $("#graduate").hidden = step?.part !== "end";
  $("#step-back").hidden = !place.at;
  // Beside Back, it would be tapped by mistake all through the lesson.
  $("#start-over").hidden = !place.at || (place.at !== openedAt && step?.part !== "end");
  for (const one of all("[data-picture]")) one.hidden = one.dataset.picture !== step?.picture;
  for (const one of all(".pointed-at")) one.classList.remove("pointed-at");
  showDecision($("#go-on"));
}

/** @type {(position: Position, playable?: boolean) => void} */
function slideTo(position, playable = false) {
  const mine = position.mine && !playable ? { ...position.mine, legal: [], objections: {} } : position.mine;
  board.animate(() => board.show({ ...position, mine }));
  const pups = position.draws[1];
  if (pups.length === pupsDraws + 1) board.animateDraw(1, pups.at(-1) === "keep");
  pupsDraws = pups.length;
}

/**
 * @param {number} at
 * @param {Position[]} [frames] To show on the way.
 */
async function goTo(at, frames = []) {
  const here = { at, knowsSpades: place.knowsSpades && at > 0 };
  place = here;
  remember("lesson", place);
  const step = steps()[at];
  paintControls(null);
  for (const frame of frames) {
    slideTo(frame);
    await new Promise((resolve) => setTimeout(resolve, paced(PAUSES[frame.moment?.kind ?? "move"])));
    // The player has gone back meanwhile.
    if (place !== here) return;
  }
  $("#lesson").dataset.part = step.part;
  $("#how-far").setAttribute("value", String(at / (steps().length - 1)));
  $("#sentence").replaceChildren(...words(step.say));
  paintControls(step);
  slideTo({ ...step.position, covered: Boolean(step.picture) }, Boolean(step.move));
  if (step.look) for (const one of all(step.look)) one.classList.add("pointed-at");
  // Not on a move, or the Enter that led here could make it too.
  $(step.button ? "#go-on" : "#sentence").focus({ preventScroll: true });
}

const goOn = () => goTo(place.at + 1, steps()[place.at + 1].frames);

/** A drag needs no second tap. @type {(action: string, dragged?: boolean) => void} */
function choose(action, dragged) {
  if (!shown) return;
  const { move, wrong, button, position } = shown;
  if (!move) {
    if (button) toast(`Tap “${button}” first.`);
  } else if (action !== move) {
    $("#why-not").replaceChildren(make("span", ...words(wrong?.[action] ?? "")));
  } else if (position.phase === "play" && preferences.confirmCard && !dragged && raised !== action) {
    raised = action;
    board.show({ ...position, mine: { ...position.mine, raised } });
  } else {
    goOn();
  }
}

// Keep and Refuse are on the table while a sentence is read, and the board reports no tap on them then.
$("#draw").addEventListener("click", () => shown?.button && choose(""));
$("#go-on").addEventListener("click", goOn);
$("#know-spades").addEventListener("click", () => {
  place.knowsSpades = true;
  goOn();
});
$("#step-back").addEventListener("click", () => goTo(place.at - 1));
$("#start-over").addEventListener("click", () => goTo(0));
$("#graduate form").addEventListener("sent", () => remember("lesson", null));
document.addEventListener("keydown", board.handleKey);
goTo(place.at in steps() ? Number(place.at) : 0);
