// Showing snapshots one after another, with time to see a second card and a finished trick.
/** @import { Scene, Snapshot } from "./types" */
import { closeDialogs, openDialog, toast } from "../../frame/static/dialogs.js";
import { $ } from "../../frame/static/dom.js";
import { paced } from "../../frame/static/preferences.js";
import { REACTION } from "../../frame/static/taps.js";
import { bidName } from "../../frame/static/words.js";
import { setShown, underCover } from "./cover.js";
import { markDeal, markMove, markResult, sound } from "./moments.js";
import { paint } from "./paint.js";
import { openSummary } from "./sheets.js";
import { far, isOver, near, state } from "./state.js";
import { announce, describeDecision, describeMove, describePosition, nameOf } from "./words.js";

// Milliseconds. The server's clock allows for these pauses, even at the slowest pace.
const SECOND_CARD = 1100;
const TRICK = 1400;
const MAX_BACKLOG = 4;

/** @type {Snapshot[]} */
const queue = [];
let running = false;
let dealt = 0;
/** The end of the match, while the summary of its last hand is being read. @type {Snapshot | null} */
let nextResult = null;
/** @type {{since: number, end: () => void} | null} */
let pause = null;

/**
 * @param {Snapshot} snapshot
 * @param {() => void} whenShown Called once the screen has caught up.
 */
export async function enqueue(snapshot, whenShown) {
  queue.push(snapshot);
  if (running) return;
  running = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) await showSnapshot(state.shown, underCover(next));
  } finally {
    running = false;
  }
  whenShown();
}

/** @param {Scene} scene */
function show(scene) {
  setShown(scene);
  state.board.animate(paint);
}

/** @type {(scene: Scene, milliseconds: number) => Promise<void>} */
async function showFor(scene, milliseconds) {
  show(scene);
  const behind = (queue.at(-1)?.position ?? 0) - scene.position > MAX_BACKLOG;
  if (behind || document.hidden || state.shown?.mine?.draw_rest === "on") return;
  await new Promise((resolve) => {
    pause = { since: Date.now(), end: () => resolve(null) };
    setTimeout(resolve, paced(milliseconds));
  });
}

/** A quick player need not sit out a pause. The second half of a double tap does not end one. */
export function hurry() {
  if (pause && Date.now() - pause.since > REACTION) pause.end();
}

/**
 * Who moved between two snapshots, or nothing if moves were missed. A deal is nobody's move.
 * A draw may be out of turn, or may show the opponent's next one too.
 * @type {(before: Snapshot, now: Snapshot) => (number | null)[]}
 */
function moversOf(before, now) {
  const drew = [near(now), far(now)].filter((seat) => now.draws[seat].length === before.draws[seat].length + 1);
  const movers = before.phase === "draw" && drew.length ? drew : [before.turn];
  return before.position + movers.length === now.position ? movers : [];
}

/** @type {(before: Snapshot | null, now: Snapshot) => Promise<void>} */
async function showSnapshot(before, now) {
  const moved = before?.position !== now.position || Boolean(now.mine && !before.mine);
  const movers = before?.seat === now.seat && !now.leap ? moversOf(before, now) : [];
  if (moved) state.chosen = null;
  if (moved && before && now.leap === "undo") announce("Move taken back.");
  if (before) for (const mover of movers) await showMove(before, now, mover);
  const known = state.results.length;
  for (const result of now.results) state.results[result.number - 1] = result;
  show(now);
  if (moved && !now.history.length && now.hand_number !== dealt && now.phase !== "deal" && !now.leap) {
    dealt = now.hand_number;
    if (!now.draws[near(now)].length && !isOver(now)) markDeal(now);
  }
  if (!moved || (now.mine?.offer && now.mine.offer === before?.mine?.offer && movers.length)) return;

  // The cover may have come down while a move was shown.
  announce((movers.length ? describeDecision : describePosition)(underCover(now)));
  const goesOn = now.device || (before?.mine?.offer && now.mine?.offer);
  if (now.mine?.legal.length && !goesOn && (document.hidden || !now.bot)) sound("turn");
  openResults(before, now, state.results.length > known);
}

/** @type {(before: Snapshot, now: Snapshot, mover: number | null) => Promise<void>} */
async function showMove(before, now, mover) {
  const words = describeMove(before, now, mover);
  announce(words);
  if (mover === null || !words) return;
  if (before.phase === "draw" || before.phase === "play") sound(before.phase === "draw" ? "draw" : "card");
  markMove(before, now);
  // The player's own missed moves need no toast: notices.js shows them.
  if (now.by_clock && mover !== now.seat) {
    const did =
      before.phase === "bid" ? `bid ${bidName(now.bids[mover])}` : before.phase === "blind" ? "passed" : "moved";
    toast(`Out of time: the clock ${did} for ${nameOf(now, mover)}.`);
  }

  const kept = now.draws[mover].at(-1) === "keep";
  if (before.phase === "draw" && mover === now.seat && now.mine && before.mine) {
    const { hand, discards } = now.mine;
    const card = (kept ? now.settings.rules.see_discard && discards.at(-1) : hand.at(-1)) || "back";
    const mine = { ...now.mine, ...(kept ? { discards: before.mine.discards } : { hand: before.mine.hand }) };
    await showFor({ ...now, phase: "draw", mine, moment: { kind: "second", card, yours: !kept } }, SECOND_CARD);
  } else if (before.phase === "draw") {
    state.board.animateDraw(mover, kept);
  } else if (now.history.at(-1)?.reply) {
    const { scores, bags, tricks } = before;
    await showFor({ ...now, phase: "play", scores, bags, tricks, status: "playing", moment: { kind: "trick" } }, TRICK);
    sound(now.history.at(-1)?.winner === now.seat ? "taken" : "trick");
  } else if (now.question && now.mine) {
    // Give the player time to see the lead before the counting question covers it.
    await showFor({ ...now, question: null, mine: { ...now.mine, legal: [] } }, TRICK);
  }
}

/**
 * Open the summary of a hand that has ended, or the score sheet of a match that has.
 * @type {(before: Snapshot | null, now: Snapshot, handEnded: boolean) => void}
 */
function openResults(before, now, handEnded) {
  const last = state.results.at(-1);
  const over = isOver(now);
  // Somebody who returns before their first draw has not seen how the last hand went.
  const toDraw = now.device ? now.device.holder === null : now.seat !== null && !now.draws[now.seat].length;
  const unseen = handEnded && (before !== null || (!over && toDraw));
  if (!(last && unseen) && !(over && before)) return;
  closeDialogs();
  if (last && unseen) openSummary(last, now, over ? "See the result" : "Next hand");
  if (over) nextResult = now;
  showResult();
}

function showResult() {
  if (!nextResult || $("#summary").matches("[open]")) return;
  openDialog("sheet");
  markResult(nextResult);
  nextResult = null;
}

// This event comes late, so by then the dialog may be open again with the next summary.
$("#summary").addEventListener("close", showResult);
