// The moments of a match, each with its sight and its sound. Play goes on beneath them.
/** @import { Snapshot } from "./types" */
import { sideOf } from "../../frame/static/board/seats.js";
import { suitIcon } from "../../frame/static/cards.js";
import { $, all, make } from "../../frame/static/dom.js";
import { bidOf, signed } from "../../frame/static/numbers.js";
import { announce } from "./announce.js";
import { sound } from "./sounds.js";
import { state } from "./state.js";
import { nameOf } from "./words.js";

const CALL_LASTS = 1800;
const FALLING_SUITS = 28;

/** @type {(holder: HTMLElement, element: HTMLElement, milliseconds: number) => void} */
function showBriefly(holder, element, milliseconds) {
  element.ariaHidden = "true";
  holder.append(element);
  setTimeout(() => element.remove(), milliseconds);
}

/** Words beside a seat's plate. @type {(now: Snapshot, seat: number, kind: string, words: string) => void} */
function call(now, seat, kind, words) {
  const plate = $(`#${sideOf(now, seat)}`);
  for (const old of all(".call", plate)) old.remove();
  showBriefly(plate, make(`span.call.${kind}`, words), CALL_LASTS);
  sound(kind);
}

/** @type {(before: Snapshot, now: Snapshot, seat: number) => void} */
function markContract(before, now, seat) {
  const [was, is] = [before.contracts[seat], now.contracts[seat]];
  if (!is) return;
  if (!was) return call(now, seat, now.blind === seat ? "blind" : "bid", `Bid ${bidOf(now, seat)}`);
  const [kind, words] =
    is.penalty > was.penalty
      ? ["sandbagged", `Sandbagged! ${signed(was.penalty - is.penalty)}`]
      : [is.state === was.state ? "" : is.state, is.state === "set" ? "Set!" : "Bid made"];
  if (!kind) return;
  call(now, seat, kind, words);
  announce(`${nameOf(now, seat)}: ${words}`);
}

/** Whatever one move has brought about. @type {(before: Snapshot, now: Snapshot) => void} */
export function markMove(before, now) {
  if (now.hand_number !== before.hand_number) return;
  if (now.broken && !before.broken && now.settings.rules.break_spades) {
    showBriefly($(".stage"), make("div.breaking", suitIcon("S")), 1000);
    sound("broken");
  }
  for (const seat of [0, 1]) markContract(before, now, seat);
}

/** @param {Snapshot} now */
export function markDeal(now) {
  sound(now.hand_number === 1 && now.cut ? "cut" : "deal");
  state.board.animateShuffle();
}

/** Once the score sheet is open. @param {Snapshot} now */
export function markResult(now) {
  if (now.winner === null || now.seat === null) return;
  const won = now.winner === now.seat || Boolean(now.device);
  sound(won ? "won" : "lost");
  if (!won) return;
  const suits = Array.from({ length: FALLING_SUITS }, (_, i) => {
    const suit = suitIcon("SHCD"[i % 4]);
    suit.style.setProperty("--across", String(i / FALLING_SUITS));
    suit.style.setProperty("--lag", String(Math.random()));
    return suit;
  });
  showBriefly($("#sheet"), make("div.shower", ...suits), 3500);
}
