// The clock on the plates, or an initial where there is none. The server keeps the time; this only counts down from its last word.
import { closeDialogs } from "../dialogs.js";
import { $, all } from "../dom.js";
import { announce, sound } from "./signals.js";
import { isOver, near, state } from "./state.js";

const HURRY = 5;
let warnedAt = -1;
let startedAt = -1;

/** The seconds left for the move, which exceed a move's time while something is being shown. */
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
  for (const seat of [0, 1]) {
    const dial = $(seat === near(table) ? "#near .dial" : "#far .dial");
    const running = left !== null && table.turn === seat;
    const showing = running ? Math.min(seconds, left) : seconds;
    dial.textContent = timed ? String(Math.ceil(showing)) : [...table.names[seat]][0].toUpperCase();
    dial.ariaHidden = String(!timed);
    dial.ariaLabel = running ? "Seconds left" : "Seconds a move; not running";
    dial.style.setProperty("--left", String(running ? showing / seconds : 1));
    dial.classList.toggle("running", running);
    dial.classList.toggle("urgent", running && showing <= hurry);
  }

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
  // The summary of a hand never costs a move.
  if (startedAt !== table.position && $("#summary").matches("[open]")) closeDialogs();
  startedAt = table.position;
  if (mine <= hurry && warnedAt !== table.position) {
    warnedAt = table.position;
    announce(`${Math.ceil(mine)} seconds.`);
    sound("hurry");
  }
}
