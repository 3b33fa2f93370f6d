// Taps and keys, and the forced card that plays itself.
/** @import { Send } from "./types" */
import { closeDialogs, openDialog, toast } from "../dialogs.js";
import { $, all, onClick } from "../dom.js";
import { preferences } from "../preferences.js";
import { recall, remember } from "../storage.js";
import { secondsLeft } from "./clock.js";
import { showHint } from "./coaching.js";
import { paced } from "./motion.js";
import { offerFocus, paint } from "./paint.js";
import { openSummary } from "./sheets.js";
import { announce } from "./signals.js";
import { bidForm, chosenBid, paintBid } from "./stage.js";
import { isOver, openActions, state } from "./state.js";
import { position } from "./words.js";

/** @type {Send} */
let send;
let asked = { position: -1, at: 0 };
let concedingHand = 0;
/** The key before this one, so that 1 and then 2 can mean 12. */
let lastKey = { key: "", at: 0 };
const SECOND_DIGIT_WITHIN = 1500;

/** @param {string} action */
function move(action) {
  if (!state.shown || !openActions().includes(action)) return;
  state.pending = { type: "move", position: state.shown.position, action };
  state.chosen = null;
  send(state.pending);
  paint();
}

/** If time runs out, the clock makes the bid that was picked. */
export function sendPick() {
  const [scene, action] = [state.shown, chosenBid()];
  if (action !== null && scene?.settings.clock) send({ type: "pick", hand: scene.hand_number, action });
}

/** @param {string} card */
function tapCard(card) {
  const scene = state.shown;
  if (!scene || state.pending || scene.moment) return;
  if (!openActions().includes(card)) {
    const early = scene.phase === "draw" ? "Finish the draw first." : scene.phase === "bid" ? "Bids come first." : "";
    const stopped = isOver(scene) ? "The match is over." : scene.clock.paused ? "The table is paused." : "";
    toast(stopped || early || scene.mine?.objections[card] || "It is not your turn.");
  } else if (preferences.confirmCard && state.chosen !== card) {
    state.chosen = card;
    announce("Again to play it.");
    paint();
  } else {
    if (openActions().length > 1) remember("pauses", [...pauses().slice(-19), Date.now() - asked.at]);
    move(card);
  }
}

/** How long this player has lately taken over cards that were not forced. @returns {number[]} */
const pauses = () => recall("pauses") ?? [1200, 1800, 2600];

/** Call when the screen has caught up with the table. */
export function awaitMove() {
  const { shown } = state;
  const open = openActions();
  if (!shown || !open.length || asked.position === shown.position) return;
  const turn = { position: shown.position, at: Date.now() };
  asked = turn;
  if (!preferences.autoPlay || shown.phase !== "play" || open.length > 1) return;
  // Everybody knows that a last card is forced. Any other waits as long as one of the player's real choices did.
  const usual = pauses();
  const pause = usual[Math.floor(Math.random() * usual.length)] * (0.85 + 0.3 * Math.random());
  const wait = shown.bot || shown.mine?.hand.length === 1 ? paced(700) : pause;
  setTimeout(
    () => state.shown?.position === turn.position && move(open[0]),
    Math.min(wait, 8000, 700 * (secondsLeft() ?? 60)),
  );
}

/** @param {string} key */
function moveAlongHand(key) {
  const cards = all("#hand button");
  const at = cards.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  cards.at(key === "arrowleft" ? Math.max(at, 0) - 1 : (at + 1) % cards.length)?.focus();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const key = event.key.toLowerCase();
  const scene = state.shown;
  const afterOne = lastKey.key === "1" && event.timeStamp - lastKey.at < SECOND_DIGIT_WITHIN && chosenBid() === "1";
  lastKey = { key, at: event.timeStamp };
  // A key held down must not answer the next decision too.
  if (event.repeat && key === "enter") event.preventDefault();
  if (!scene || event.ctrlKey || event.metaKey || event.altKey || all("dialog[open]").length) return;
  if (key === "arrowleft" || key === "arrowright") {
    if (!bidForm.contains(document.activeElement)) moveAlongHand(key);
  } else if (event.repeat) {
    return;
  } else if (key === "k" || key === "r") {
    move(key === "k" ? "keep" : "refuse");
  } else if (key === "l" && $("#look-back").offsetParent) {
    openDialog("last-trick");
  } else if (key === "h") {
    showHint();
  } else if (key === "t" && $("#show-tracker").offsetParent) {
    $("#show-tracker").click();
  } else if (key === "s") {
    announce(position(scene));
  } else if (/^[\dn]$/.test(key) && !bidForm.hidden) {
    const bid = key === "n" ? "0" : afterOne && key <= "3" ? `1${key}` : key;
    const input = all(`[value="${bid}"]`, bidForm)[0];
    input?.focus();
    input?.click();
  }
}

/** @param {Send} sender */
export function listen(sender) {
  send = sender;
  onClick("card", tapCard);
  onClick("move", move);
  for (const choice of ["keep", "refuse"]) $(`#${choice}`).addEventListener("click", () => move(choice));
  bidForm.addEventListener("change", () => {
    if (state.shown) paintBid(state.shown);
    sendPick();
  });
  bidForm.addEventListener("submit", (event) => {
    event.preventDefault();
    move(chosenBid() ?? "");
  });
  onClick("open", () => (concedingHand = state.shown?.hand_number ?? 0));
  onClick("send", (type, button) => {
    if (!button.closest(".dialog-request")) closeDialogs();
    if (!send({ type, hand: concedingHand })) toast("Not connected. Try again in a moment.");
  });
  onClick("summary", (number) => state.shown && openSummary(state.results[Number(number) - 1], state.shown, "Close"));
  $("#tip button").addEventListener("click", () => {
    remember("tips hidden", true);
    paint();
  });
  for (const dialog of all("dialog")) dialog.addEventListener("close", offerFocus);
  document.addEventListener("keydown", press);
}
