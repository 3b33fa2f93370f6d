// A clock of days a move: the time left, and the reminder.
/** @import { Dial } from "../../frame/static/board/types" */
/** @import { Snapshot } from "./types" */
import { count } from "../../frame/static/numbers.js";
import { state } from "./state.js";
import { nameOf } from "./words.js";

const DAY = 1440;

/** @param {Snapshot} table */
function minutesLeft({ day_clock }) {
  return day_clock && Math.max(0, Math.ceil((day_clock.left - (Date.now() - state.latestAt) / 1000) / 60));
}

/** As `time_left` in game/wording.py: "2 days 4 h". @param {number} minutes */
function inWords(minutes) {
  const [days, hours] = [Math.floor(minutes / DAY), Math.floor((minutes % DAY) / 60)];
  if (days) return count(days, "day") + (hours ? ` ${hours} h` : "");
  return hours ? `${hours} h` : `${minutes} min`;
}

/** The time left for the move, if such a clock is running. */
export function timeLeft() {
  const minutes = state.latest && minutesLeft(state.latest);
  return minutes === null ? "" : inWords(minutes);
}

/** @type {(table: Snapshot, seat: number) => Dial | null} */
export function dayDial(table, seat) {
  const [left, whole] = [minutesLeft(table), (table.settings.days ?? 0) * DAY];
  if (left === null) return null;
  const running = table.turn === seat;
  const minutes = running ? left : whole;
  return {
    text: inWords(minutes).replace(/ (\w).*/, "$1"),
    label: `${inWords(minutes)} ${running ? "left" : "a move; not running"}`,
    share: minutes / whole,
    running,
    urgent: running && Boolean(table.day_clock?.reminded),
  };
}

/** @type {(table: Snapshot) => {why: string, what: string} | null} */
export function reminder(table) {
  if (!table.day_clock?.reminded || table.turn === null) return null;
  const mine = table.turn === table.seat;
  const cost = table.day_clock.forfeits ? `${mine ? "you" : "they"} forfeit the match` : "the match is called off";
  return {
    why: mine ? "Your time is running out." : `${nameOf(table, table.turn)} has been reminded.`,
    what: `With no move in ${timeLeft()}, ${cost}.`,
  };
}
