// On every page of a player who is waiting: it keeps their seat, and asks them when an opponent comes.
import { ask, reasonOf } from "../../frame/static/ask.js";
import { connect } from "../../frame/static/connection.js";
import { toast } from "../../frame/static/dialogs.js";
import { $, all } from "../../frame/static/dom.js";
import { isSending } from "../../frame/static/forms.js";
import { refreshLiveParts } from "../../frame/static/live-parts.js";
import { showDecision } from "../../frame/static/taps.js";

/** @typedef {{type: "seat", state: string, form?: string, offer?: string, left?: number}} Seat */

/** The question may open under a finger that was aimed at a card. In milliseconds. */
const TO_READ = 700;
/** Somebody who has watched the waiting page for no longer than this is surely still there, and is not asked. */
const STILL_THERE = 45_000;

const dialog = /** @type {HTMLDialogElement} */ ($("#opponent-found"));
const [no, yes, again] = all("button", dialog);
const onWaitingPage = all("#opponent-page").length > 0;

/** @type {Seat} */
let seat = { type: "seat", state: "waiting" };
let [answerBy, activeAt, accepted, ownTitle] = [0, Date.now(), "", ""];

const isAsking = () => seat.state === "asked" || seat.state === "ready";

/** Above any other dialog. */
function raise() {
  dialog.close();
  showDecision(dialog, undefined, TO_READ);
  dialog.showModal();
}

function paint() {
  const missed = seat.state === "missed";
  const agreed = seat.state === "ready" || accepted === seat.offer;
  const game = seat.form === "duel" ? "Duel" : "Honeymoon";
  $("h2", dialog).textContent = missed ? "You missed an opponent" : "An opponent is here";
  $("p", dialog).textContent = missed
    ? "You didn’t answer, so you have stopped waiting."
    : agreed
      ? "Waiting for them to say yes."
      : `Play a rated ${game} now?${onWaitingPage ? "" : " A match against a bot will wait for you."}`;
  no.textContent = missed ? "Close" : "Stop waiting";
  yes.hidden = missed || agreed;
  again.hidden = !missed;
  paintCountdown();
  if (!isAsking() && !missed) dialog.close();
  else if (!dialog.open) raise();
}

/** The title tells a player who is in another tab. */
function paintCountdown() {
  const seconds = Math.max(0, Math.ceil((answerBy - Date.now()) / 1000));
  $("[role=timer]", dialog).textContent = isAsking() ? `${seconds} s left` : "";
  if (isAsking()) {
    ownTitle ||= document.title;
    document.title = "An opponent is here!";
  } else if (ownTitle) {
    [document.title, ownTitle] = [ownTitle, ""];
  }
}

function accept() {
  accepted = seat.offer ?? "";
  send({ type: "yes", offer: accepted });
  paint();
}

async function refuse() {
  if (!isAsking()) return dialog.close();
  // The socket then says that the seat has gone, or that its table has opened.
  await ask("/opponent/stop", "").catch((error) => {
    // With no server, the question must not keep the page covered.
    seat = { type: "seat", state: "waiting" };
    paint();
    toast(reasonOf(error));
  });
}

/** @param {Seat} next */
function receive(next) {
  const [before, wasAsking] = [seat, isAsking()];
  seat = next;
  answerBy = Date.now() + 1000 * (seat.left ?? 0);
  const watching = onWaitingPage && !document.hidden && Date.now() - activeAt < STILL_THERE;
  // A yes that was lost with the connection is sent again.
  if (seat.state === "asked" && (watching || accepted === seat.offer)) return accept();
  if (seat.state !== before.state && seat.state === "missed") showDecision(dialog, undefined, TO_READ);
  paint();
  const table = `/t/${seat.offer}`;
  if (seat.state === "seated" && onWaitingPage) return location.replace(table);
  if (seat.state === "seated" && (accepted === seat.offer || !document.hidden)) return location.assign(table);
  if (seat.state === "gone" && onWaitingPage) return isSending() || location.replace("/");
  if (wasAsking && seat.state === "waiting") toast("They didn’t come. You keep your place.");
  if (seat.state === "gone") toast("You have stopped waiting for an opponent.");
  if (!isAsking() && seat.state !== "waiting" && all("[data-live]").length) refreshLiveParts();
}

const send = connect((/** @type {Seat | {type: "online" | "offline" | "closed"}} */ message) => {
  if (message.type === "seat") receive(message);
  for (const line of all("#seat-offline")) line.textContent = message.type === "offline" ? "Reconnecting…" : "";
}, "/opponent");

yes.addEventListener("click", accept);
no.addEventListener("click", refuse);
dialog.addEventListener("cancel", refuse);
// A stray tap beside the question is no answer, and nor is a table that closes its dialogs or opens another.
dialog.addEventListener("close", () => isAsking() && !dialog.open && raise());
addEventListener("focusin", ({ target }) => {
  const other = target instanceof Element && target.closest("dialog");
  if (isAsking() && other && other !== dialog) raise();
});
for (const kind of ["pointerdown", "keydown"]) {
  addEventListener(kind, () => {
    activeAt = Date.now();
  });
}
setInterval(paintCountdown, 500);
