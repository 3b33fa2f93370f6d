// The clock on the plates and in dialogs. The server keeps the time, and this counts down from its last snapshot.
import { closeDialogs } from "../../frame/static/dialogs.js";
import { $, all } from "../../frame/static/dom.js";
import { announce } from "./announce.js";
import { dayDial } from "./days.js";
import { sound } from "./sounds.js";
import { isOver, state } from "./state.js";

const HURRY = 5;
let warnedAt = -1;
let startedAt = -1;

/** The seconds left for the move, including any pause before its clock starts. */
export function secondsLeft() {
  const left = state.latest?.clock.left ?? null;
  return left === null ? null : Math.max(0, left - (Date.now() - state.latestAt) / 1000);
}

export function paintClock() {
  const table = state.latest;
  if (!table) return;
  const seconds = table.settings.clock ?? 0;
  const timed = seconds > 0 && !table.untimed && !isOver(table);
  const left = secondsLeft();
  const hurry = Math.min(HURRY, seconds / 2);
  const dials = [0, 1].map((seat) => {
    if (seat === 1 && table.bot) return null;
    const running = left !== null && table.turn === seat;
    const showing = running ? Math.min(seconds, left) : seconds;
    return {
      text: String(Math.ceil(showing)),
      label: running ? "Seconds left" : "Seconds a move; not running",
      share: showing / seconds,
      running,
      urgent: running && showing <= hurry,
    };
  });
  state.board.showDials(timed ? dials : [dayDial(table, 0), dayDial(table, 1)]);

  const mine = left !== null && table.turn === table.seat ? left : null;
  const counting = mine !== null && mine <= seconds;
  const words =
    mine === null
      ? table.clock.paused
        ? "The table is paused"
        : ""
      : counting
        ? `Your turn: ${Math.ceil(mine)} s left`
        : `Your clock starts in ${Math.ceil(mine - seconds)} s`;
  for (const line of all(".dialog-clock")) line.textContent = words;
  if (!counting) return;
  // Close the summary when the clock starts, so that reading it cannot lose a move.
  if (startedAt !== table.position && $("#summary").matches("[open]")) closeDialogs();
  startedAt = table.position;
  if (mine <= hurry && warnedAt !== table.position) {
    warnedAt = table.position;
    announce(`${Math.ceil(mine)} seconds.`);
    sound("hurry");
  }
}
