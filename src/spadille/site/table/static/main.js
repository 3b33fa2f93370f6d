// The table page: it shows the server's snapshots, and sends back what the player does.
/** @import { Message, Snapshot } from "./types" */
import { mountBoard } from "../../frame/static/board/board.js";
import { connect } from "../../frame/static/connection.js";
import { openDialog, toast } from "../../frame/static/dialogs.js";
import { $ } from "../../frame/static/dom.js";
import { paced } from "../../frame/static/preferences.js";
import { paintClock } from "./clock.js";
import { listenForCoach } from "./coaching.js";
import { listenForCover } from "./cover.js";
import { noteDeal } from "./fair.js";
import { awaitMove, choose, endPause, explainIllegalCard, listen, sendPick } from "./input.js";
import { paint } from "./paint.js";
import { listenForPhrases, showPhrase } from "./phrases.js";
import { enqueue } from "./queue.js";
import { listenForQuiz } from "./quiz.js";
import { deck, far, state, stillAsked } from "./state.js";
import { announce, nameOf, offersRematch } from "./words.js";

/** @param {Snapshot} snapshot */
function receiveSnapshot(snapshot) {
  const [before, them] = [state.latest, far(snapshot)];
  if (before && !snapshot.device && before.online[them] !== snapshot.online[them] && !offersRematch(snapshot)) {
    announce(`${nameOf(snapshot, them)} is ${snapshot.online[them] ? "connected" : "away"}.`);
  }
  state.latest = snapshot;
  state.latestAt = Date.now();
  if (state.pending && !stillAsked(state.pending.position)) state.pending = null;
  noteDeal(snapshot, send);
  enqueue(snapshot, awaitMove);
}

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "table":
      return receiveSnapshot(message);
    case "said":
      return showPhrase(message);
    case "refused":
      if (message.stale) return;
      state.pending = null;
      toast(message.reason);
      break;
    case "online":
      state.offline = state.unshared = false;
      // A move names its position, so the server ignores a repeat.
      if (state.pending) send(state.pending);
      else sendPick();
      break;
    case "offline":
      if (!state.offline) announce(message.unshared ? "The host has stopped sharing." : "Reconnecting.");
      state.unshared = message.unshared;
      state.offline = true;
      cover();
      break;
    case "closed":
      state.closed = message.reason;
  }
  paint();
}

state.board = mountBoard($("#board"), {
  deck,
  onMove: choose,
  onIllegalCard: explainIllegalCard,
  onPick: sendPick,
  onLastTrick: () => openDialog("last-trick"),
  endPause,
  pace: () => paced(1),
});
const send = connect(receive);
listen(send);
listenForCoach();
listenForQuiz(send);
listenForPhrases(send);
const cover = listenForCover(send, paint, () => state.latest && enqueue(state.latest, awaitMove));
setInterval(paintClock, 100);
setInterval(() => (state.latest?.day_clock || state.latest?.ways_out.some(Boolean)) && paint(), 1000);
