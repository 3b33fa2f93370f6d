// One seat's chance of the match at each of its decisions, for the plot.
/** @import { Decision } from "./types" */

// An estimate from more moves away than this is out of date.
const MAX_MOVES_APART = 3;

/** @param {Decision} decision */
const beforeBids = ({ action }) => ["blind", "pass", "keep", "refuse"].includes(action);

/**
 * From the bid on, each seat rates its own chance about 4 points too high. The mean with the opponent's view cancels that.
 * @param {Decision} mine
 * @param {Decision[]} decisions Of both seats, in order.
 */
export function chanceAt(mine, decisions) {
  const own = mine.worth[mine.best];
  const away = (/** @type {Decision} */ { move }) => Math.abs(move - mine.move);
  const [theirs] = decisions
    .filter(
      (one) =>
        one.seat !== mine.seat &&
        one.hand === mine.hand &&
        beforeBids(one) === beforeBids(mine) &&
        away(one) <= MAX_MOVES_APART,
    )
    .sort((a, b) => away(a) - away(b));
  if (!theirs) return own;
  // If the opponent has already moved, use the move that they made. Otherwise assume their best.
  return (own + 1 - theirs.worth[theirs.move < mine.move ? theirs.action : theirs.best]) / 2;
}
