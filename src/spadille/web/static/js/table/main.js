// The table page: what comes from the server goes to the director, and what the player does goes back.
/** @import { Message, Snapshot } from "./types" */
import { toast } from "../dialogs.js";
import { paintClock } from "./clock.js";
import { listenForCoach } from "./coaching.js";
import { connect } from "./connection.js";
import { direct } from "./director.js";
import { witness } from "./fair.js";
import { awaitMove, listen, sendPick } from "./input.js";
import { paint } from "./paint.js";
import { announce } from "./signals.js";
import { far, state } from "./state.js";
import { offersRematch } from "./words.js";

/** @param {Snapshot} snapshot */
function take(snapshot) {
  const [before, them] = [state.latest, far(snapshot)];
  if (before && before.online[them] !== snapshot.online[them] && !offersRematch(snapshot)) {
    announce(`${snapshot.names[them]} is ${snapshot.online[them] ? "connected" : "away"}.`);
  }
  state.latest = snapshot;
  state.latestAt = Date.now();
  if (state.pending?.position !== snapshot.position) state.pending = null;
  witness(snapshot, send);
  direct(snapshot, awaitMove);
}

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "table":
      return take(message);
    case "refused":
      if (message.stale) return;
      state.pending = null;
      toast(message.reason);
      break;
    case "online":
      state.offline = false;
      // It names its position, so sending it again is harmless.
      if (state.pending) send(state.pending);
      else sendPick();
      break;
    case "offline":
      if (!state.offline) announce("Reconnecting.");
      state.offline = true;
      break;
    case "closed":
      state.closed = message.reason;
  }
  paint();
}

const send = connect(receive);
listen(send);
listenForCoach(send);
setInterval(paintClock, 100);
setInterval(() => state.latest?.ways_out.some(Boolean) && paint(), 1000);
