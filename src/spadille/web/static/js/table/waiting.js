// What a player who is kept waiting may do, and when. The same goes for the friend who waits for them.
/** @import { Snapshot } from "./types" */
import { far, near, state } from "./state.js";

const WAIT = 120;
// Seconds before a wait is worth a mention. A reload is no absence, and a move may take some thought.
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

/**
 * `why` stays the same while `what` counts down. `ending` is the request that the player may make now.
 * @returns {{why: string, what: string, ending?: "claim" | "call_off"} | null}
 */
export function waiting() {
  const table = state.latest;
  if (!table || table.seat === null || state.offline) return null;
  const [mine, theirs, them] = [wayOut(table, near(table)), wayOut(table, far(table)), table.names[far(table)]];
  const { clock } = table.settings;
  const { paused, absent, away } = table.clock;
  const gone = clock ? away.includes(far(table)) || absent === far(table) : !table.online[far(table)];
  /** @type {(way: {wins: boolean}) => string} */
  const power = ({ wins }) => (wins ? "claim the match" : "call the match off, with no result");

  if (mine && absent !== table.seat && isNews(mine.left, gone)) {
    const why = gone ? `${them} is away.` : `${them} has not ${paused ? "answered" : "moved"}.`;
    if (!mine.left) return { why, what: `You can wait, or ${power(mine)}.`, ending: mine.wins ? "claim" : "call_off" };
    return {
      why,
      what: `${clock ? `In ${countdown(mine.left)}` : `From ${dayAfter(mine.left)}`} you can ${power(mine)}.`,
    };
  }
  if (theirs && isNews(theirs.left, false)) {
    const when = theirs.left ? `In ${countdown(theirs.left)} they can` : "They can now";
    return { why: `${them} is waiting for you.`, what: `${when} ${power(theirs)}.` };
  }
  return null;

  /** @type {(left: number, away: boolean) => boolean} */
  function isNews(left, away) {
    return paused || (away && !clock) || left <= WAIT - (away ? AWAY_AFTER : SLOW_AFTER);
  }
}
