// Time at the table: the clock of seconds or of days a move, and what a player who is kept waiting may do.
// The server keeps the time, and this counts down from its last snapshot.
/** @import { Dial } from "../../frame/static/board/types" */
/** @import { Snapshot } from "./types" */
import { closeDialogs } from "../../frame/static/dialogs.js";
import { $, all } from "../../frame/static/dom.js";
import { count } from "../../frame/static/words.js";
import { sound } from "./moments.js";
import { far, isOver, near, state } from "./state.js";
import { announce, nameOf } from "./words.js";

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

const DAY = 1440;

/** @param {Snapshot} table */
function minutesLeft({ day_clock }) {
  return day_clock && Math.max(0, Math.ceil((day_clock.left - (Date.now() - state.latestAt) / 1000) / 60));
}

/** As `time_left` in game/wording.py: "2 days 4 h". @param {number} minutes */
function daysAndHours(minutes) {
  const [days, hours] = [Math.floor(minutes / DAY), Math.floor((minutes % DAY) / 60)];
  if (days) return count(days, "day") + (hours ? ` ${hours} h` : "");
  return hours ? `${hours} h` : `${minutes} min`;
}

/** The time left for the move, if such a clock is running. */
export function timeLeft() {
  const minutes = state.latest && minutesLeft(state.latest);
  return minutes === null ? "" : daysAndHours(minutes);
}

/** @type {(table: Snapshot, seat: number) => Dial | null} */
function dayDial(table, seat) {
  const [left, whole] = [minutesLeft(table), (table.settings.days ?? 0) * DAY];
  if (left === null) return null;
  const running = table.turn === seat;
  const minutes = running ? left : whole;
  return {
    text: daysAndHours(minutes).replace(/ (\w).*/, "$1"),
    label: `${daysAndHours(minutes)} ${running ? "left" : "a move; not running"}`,
    share: minutes / whole,
    running,
    urgent: running && Boolean(table.day_clock?.reminded),
  };
}

/** @type {(table: Snapshot) => {why: string, what: string} | null} */
function reminder(table) {
  if (!table.day_clock?.reminded || table.turn === null) return null;
  const mine = table.turn === table.seat;
  const cost = table.day_clock.forfeits ? `${mine ? "you" : "they"} forfeit the match` : "the match is called off";
  return {
    why: mine ? "Your time is running out." : `${nameOf(table, table.turn)} has been reminded.`,
    what: `With no move in ${timeLeft()}, ${cost}.`,
  };
}

/** The seconds after which a player who is kept waiting may end a match. */
const WAIT = 120;
// Seconds before a wait is mentioned. They allow for a reload, and for thinking about a move.
const AWAY_AFTER = 4;
const SLOW_AFTER = 60;

/** @type {(table: Snapshot, seat: number) => {left: number, wins: boolean} | null} */
function wayOut(table, seat) {
  const way = table.ways_out[seat];
  return way && { left: Math.max(0, Math.ceil(way.after - (Date.now() - state.latestAt) / 1000)), wins: way.wins };
}

/** @param {number} seconds */
const countdown = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} seconds */
const dayAfter = (seconds) =>
  new Date(Date.now() + 1000 * seconds).toLocaleDateString([], { weekday: "long", day: "numeric", month: "long" });

/** @param {number} seconds */
const when = (seconds) => (seconds > WAIT ? `From ${dayAfter(seconds)}` : `In ${countdown(seconds)}`);

/** @type {(way: {wins: boolean}) => string} */
const option = ({ wins }) => (wins ? "claim the match" : "call the match off, with no result");

/**
 * `why` stays the same while `what` counts down. `ending` is the request that the player may make now.
 * @returns {{why: string, what: string, ending?: "claim" | "call_off"} | null}
 */
export function keptWaiting() {
  const table = state.latest;
  if (!table || table.seat === null || state.offline) return null;
  if (table.day_clock) return reminder(table);
  const [mine, theirs, them] = [wayOut(table, near(table)), wayOut(table, far(table)), nameOf(table, far(table))];
  const { paused, absent, away } = table.clock;
  const gone = table.settings.clock ? away.includes(far(table)) || absent === far(table) : !table.online[far(table)];
  /** @type {(left: number, away: boolean) => boolean} */
  const worthShowing = (left, away) =>
    paused || (away && left > WAIT) || left <= WAIT - (away ? AWAY_AFTER : SLOW_AFTER);

  const way = mine ?? theirs;
  if (table.no_show && way) {
    const why = mine ? `Waiting for ${them}.` : `${them} is waiting for you.`;
    return { why, what: `With no move in ${countdown(way.left)}, the match is called off.` };
  }
  if (mine?.wins && !mine.left && !gone)
    return { why: `${them} came back late.`, what: "You can claim the match, or play on.", ending: "claim" };
  if (theirs?.wins && !theirs.left)
    return {
      why: "You were away too long.",
      what: "They can claim the match. Until they do, you can play on.",
    };
  if (mine && worthShowing(mine.left, gone)) {
    const why = gone ? `${them} is away.` : `${them} has not ${paused ? "answered" : "moved"}.`;
    if (mine.left) return { why, what: `${when(mine.left)} you can ${option(mine)}.` };
    return { why, what: `You can wait, or ${option(mine)}.`, ending: mine.wins ? "claim" : "call_off" };
  }
  if (theirs && worthShowing(theirs.left, false)) {
    const from = theirs.left ? `${when(theirs.left)} they can` : "They can now";
    return { why: `${them} is waiting for you.`, what: `${from} ${option(theirs)}.` };
  }
  return null;
}
