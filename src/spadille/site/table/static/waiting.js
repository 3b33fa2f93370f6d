// When one player keeps the other waiting: who may end the match, how, and from when.
/** @import { Snapshot } from "./types" */
import { reminder } from "./days.js";
import { far, near, state } from "./state.js";
import { nameOf } from "./words.js";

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
export function waiting() {
  const table = state.latest;
  if (!table || table.seat === null || state.offline) return null;
  if (table.day_clock) return reminder(table);
  const [mine, theirs, them] = [wayOut(table, near(table)), wayOut(table, far(table)), nameOf(table, far(table))];
  const { paused, absent, away } = table.clock;
  const gone = table.settings.clock ? away.includes(far(table)) || absent === far(table) : !table.online[far(table)];
  /** @type {(left: number, away: boolean) => boolean} */
  const worthShowing = (left, away) =>
    paused || (away && left > WAIT) || left <= WAIT - (away ? AWAY_AFTER : SLOW_AFTER);

  if (mine?.wins && !gone)
    return { why: `${them} came back late.`, what: "You can claim the match, or play on.", ending: "claim" };
  if (theirs?.wins && !theirs.left)
    return {
      why: "You were away too long.",
      what: "They can claim the match, or play on. You can wait, or resign.",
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
