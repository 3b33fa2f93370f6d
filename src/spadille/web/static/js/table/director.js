// Showing snapshots one after another, with time to see a second card and a finished trick.
/** @import { Scene, Snapshot } from "./types" */
import { closeDialogs, openDialog, toast } from "../dialogs.js";
import { $ } from "../dom.js";
import { bidName } from "../numbers.js";
import { flyUnseen, moving, paced } from "./motion.js";
import { paint } from "./paint.js";
import { openSummary } from "./sheets.js";
import { announce, sound } from "./signals.js";
import { FAR_HAND } from "./stage.js";
import { isOver, near, state } from "./state.js";
import { news, position, question } from "./words.js";

// At the slowest pace these stay within the time that the server's clock allows for them.
const SECOND_CARD = 1100;
const TRICK = 1400;
const MOST_BEHIND = 4;

/** @type {Snapshot[]} */
const queue = [];
let directing = false;

/**
 * @param {Snapshot} snapshot
 * @param {() => void} whenShown Called once the screen has caught up.
 */
export async function direct(snapshot, whenShown) {
  queue.push(snapshot);
  if (directing) return;
  directing = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) await present(state.shown, next);
  } finally {
    directing = false;
  }
  whenShown();
}

/** @param {Scene} scene */
function show(scene) {
  state.shown = scene;
  moving(paint);
}

/** @type {(scene: Scene, milliseconds: number) => Promise<void>} */
async function hold(scene, milliseconds) {
  show(scene);
  const behind = (queue.at(-1)?.position ?? 0) - scene.position > MOST_BEHIND;
  if (!behind && !document.hidden) await new Promise((resolve) => setTimeout(resolve, paced(milliseconds)));
}

/** @type {(before: Snapshot | null, now: Snapshot) => Promise<void>} */
async function present(before, now) {
  const moved = before?.position !== now.position;
  const stepped = before && before.position + 1 === now.position;
  if (moved) state.chosen = null;
  if (stepped) await step(before, now);
  const known = state.results.length;
  for (const result of now.results) state.results[result.number - 1] = result;
  show(now);
  if (!moved) return;

  announce(stepped ? question(now) : position(now));
  if (now.mine?.legal.length && (document.hidden || !now.bot)) sound("turn");
  lookBack(before, now, state.results.length > known);
}

/** The moment between two positions. @type {(before: Snapshot, now: Snapshot) => Promise<void>} */
async function step(before, now) {
  const mover = before.turn;
  const story = news(before, now);
  announce(story);
  if (mover === null || !story) return;
  sound("card");
  // The player's own missed moves stay on show, above the stage.
  if (now.by_clock && mover !== now.seat) {
    const deed = before.phase === "bid" ? `bid ${bidName(now.bids[mover])}` : "moved";
    toast(`Out of time: the clock ${deed} for ${now.names[mover]}.`);
  }

  const kept = now.draws[mover].at(-1) === "keep";
  if (before.phase === "draw" && mover === now.seat && now.mine && before.mine) {
    const { hand, discards } = now.mine;
    const card = (kept ? now.settings.rules.see_discard && discards.at(-1) : hand.at(-1)) || "back";
    const mine = { ...now.mine, ...(kept ? { discards: before.mine.discards } : { hand: before.mine.hand }) };
    await hold({ ...now, phase: "draw", mine, moment: { kind: "second", card, yours: !kept } }, SECOND_CARD);
  } else if (before.phase === "draw") {
    const ends = [mover === near(now) ? "#near" : FAR_HAND, "#dead > span"];
    for (const [i, to] of (kept ? ends : ends.reverse()).entries()) flyUnseen("#stock > span", to, 140 * i);
  } else if (now.history.at(-1)?.reply) {
    const { scores, bags, tricks } = before;
    await hold({ ...now, phase: "play", scores, bags, tricks, status: "playing", moment: { kind: "trick" } }, TRICK);
    if (now.history.at(-1)?.winner === now.seat) sound("trick");
  } else if (now.question && now.mine) {
    // The question is about to cover the card that has just been led.
    await hold({ ...now, question: null, mine: { ...now.mine, legal: [] } }, TRICK);
  }
}

/**
 * Open the summary of a hand that has ended, or the score sheet of a match that has.
 * @type {(before: Snapshot | null, now: Snapshot, handEnded: boolean) => void}
 */
function lookBack(before, now, handEnded) {
  const last = state.results.at(-1);
  const over = isOver(now);
  // Somebody who returns before their first draw has not seen how the last hand went.
  const unseen = handEnded && (before !== null || (!over && now.seat !== null && !now.draws[now.seat].length));
  if (!(last && unseen) && !(over && before)) return;
  closeDialogs();
  if (now.winner !== null && now.seat !== null) sound(now.winner === now.seat ? "won" : "lost");
  if (last && unseen) {
    openSummary(last, now, over ? "See the result" : "Next hand");
    if (over) $("#summary").addEventListener("close", () => openDialog("sheet"), { once: true });
  } else {
    openDialog("sheet");
  }
}
