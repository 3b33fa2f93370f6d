// What the player does: moves, requests and shortcuts. A forced card can also play itself.
/** @import { Send } from "./types" */
import { closeDialogs, toast } from "../../frame/static/dialogs.js";
import { $, all, onClick } from "../../frame/static/dom.js";
import { paced, preferences } from "../../frame/static/preferences.js";
import { recall, remember } from "../../frame/static/storage.js";
import { secondsLeft } from "./clock.js";
import { checkThenMove, sayVerdict, showHint } from "./coaching.js";
import { focusDecision, paint } from "./paint.js";
import { hurry } from "./queue.js";
import { openSummary } from "./sheets.js";
import { isOver, legalActions, state } from "./state.js";
import { announce, describePosition } from "./words.js";

/** @type {Send} */
let send;
let asked = { position: -1, at: 0 };
let concedingHand = 0;

/** @param {string} action */
function move(action) {
  if (!state.shown || !legalActions().includes(action)) return;
  sayVerdict(action);
  state.pending = { type: "move", position: state.shown.position, action };
  state.chosen = null;
  send(state.pending);
  paint();
}

function undo() {
  if (!state.shown?.undo || state.pending) return;
  if (!state.shown.mine?.may_undo) return toast("You have no move to take back in this hand.");
  request({ type: "undo", position: state.shown.position });
}

/** @param {Parameters<Send>[0]} message */
function request(message) {
  if (!send(message)) toast("Not connected. Try again in a moment.");
}

/** If time runs out, the clock makes the bid that was picked. */
export function sendPick() {
  const [scene, action] = [state.shown, state.board.pickedBid()];
  if (action !== null && scene?.settings.clock) send({ type: "pick", hand: scene.hand_number, action });
}

/** @param {string} card */
export function explainIllegalCard(card) {
  const scene = state.shown;
  if (!scene || state.pending || scene.moment) return;
  const early =
    scene.phase === "draw"
      ? "Finish the draw first."
      : scene.phase === "bid"
        ? "You both bid first, and then you play."
        : "";
  const stopped = isOver(scene) ? "The match is over." : scene.clock.paused ? "The table is paused." : "";
  toast(stopped || early || scene.mine?.objections[card] || "It’s not your turn yet.");
}

/** The player has chosen an action on the board. A drag needs no second tap. @type {(action: string, dragged?: boolean) => void} */
export function choose(action, dragged) {
  const isCard = state.shown?.phase === "play";
  if (isCard && preferences.confirmCard && !dragged && state.chosen !== action) {
    state.chosen = action;
    announce("Choose it again to play it.");
    return paint();
  }
  if (isCard && legalActions().length > 1) remember("pauses", [...thinkingTimes().slice(-19), Date.now() - asked.at]);
  checkThenMove(action, move);
}

/** Just after the clock has played, a drag may be the late answer to that trick, so it does not end the pause. */
export function endPause() {
  if (!state.shown?.mine?.missed.length) hurry();
}

/** How long this player has lately taken over cards that were not forced. @returns {number[]} */
const thinkingTimes = () => recall("pauses") ?? [1200, 1800, 2600];

/** Start the player's turn, once the screen has caught up with the table. */
export function awaitMove() {
  const { shown } = state;
  const legal = legalActions();
  if (!shown || !legal.length || asked.position === shown.position) return;
  const turn = { position: shown.position, at: Date.now() };
  asked = turn;
  if (shown.leap === "undo") sendPick();
  if (!preferences.autoPlay || shown.phase !== "play" || legal.length > 1) return;
  // A quick card would tell a friend that it was forced, so wait as long as the player usually thinks.
  // The last card gives nothing away.
  const usual = thinkingTimes();
  const pause = usual[Math.floor(Math.random() * usual.length)] * (0.85 + 0.3 * Math.random());
  const wait = shown.bot || shown.mine?.hand.length === 1 ? paced(700) : pause;
  setTimeout(
    () => state.shown?.position === turn.position && move(legal[0]),
    Math.min(wait, 8000, 700 * (secondsLeft() ?? 60)),
  );
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const key = event.key.toLowerCase();
  // A held Enter must not press the next button too, in a dialog or on the board.
  if (event.repeat && key === "enter") event.preventDefault();
  if (!state.shown || all("dialog:modal").length) return;
  state.board.handleKey(event);
  if (!event.repeat) hurry();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "l" && $("#look-back").offsetParent) $("#look-back").click();
  if (key === "t" && $("#show-tracker").offsetParent) $("#show-tracker").click();
  if (key === "h") showHint();
  if (key === "u") undo();
  if (key === "s") announce(describePosition(state.shown));
}

/** @param {Send} sender */
export function listen(sender) {
  send = sender;
  onClick("move", move);
  $("#board").addEventListener("click", hurry);
  onClick("open", () => (concedingHand = state.shown?.hand_number ?? 0));
  onClick("send", (type, button) => {
    if (!button.closest(".dialog-request")) closeDialogs();
    const hand = type === "concede" ? concedingHand : state.shown?.hand_number;
    request({ type, hand, position: state.shown?.position });
  });
  onClick("summary", (number) => state.shown && openSummary(state.results[Number(number) - 1], state.shown, "Close"));
  $("#undo").addEventListener("click", undo);
  for (const dialog of all("dialog")) dialog.addEventListener("close", focusDecision);
  document.addEventListener("keydown", handleKey);
}
