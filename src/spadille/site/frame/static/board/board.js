// The board: it shows a position, and reports what the player chooses. Its markup is in frame/board.html.
/** @import { Config, Dial, Position } from "./types" */
import { $, all, onClick } from "../dom.js";
import { showDecision, wasSeen } from "../taps.js";
import { keyHandler, listenForDrags } from "./input.js";
import { animate, flyDraw, riffle } from "./motion.js";
import { paintDial, paintHand, paintSeats, sideOf } from "./seats.js";
import { paintBid, paintStage, pickedBid } from "./stage.js";

// The controls that take the focus, best first.
const CONTROLS = [
  // A stray Enter must not double the stake.
  "#blind:not([hidden]) #pass:not([hidden])",
  "#draw:not([hidden]) #keep",
  "#bid:not([hidden]) :checked",
  "#bid:not([hidden]) input",
  "#hand .playable",
];

/** @type {(root: HTMLElement, position: Position) => void} */
function showDecisions(root, { seat, phase, covered, bids, history, moment, mine }) {
  const position = [seat, phase, bids, history, mine?.hand, mine?.offer];
  for (const part of all("#blind, #draw, #bid button, #hand", root)) {
    showDecision(part, [position, moment, mine?.legal]);
  }
  // A drag is aimed at this slot, and outlasts the pause on a trick.
  showDecision($("#near-card", root), position);
  // A bid can be picked, and the page's own buttons used, while the opponent moves.
  for (const part of all(".stage, .prompt", root)) showDecision(part, [phase, Boolean(covered)]);
}

/**
 * @param {HTMLElement} root The element that the `board` macro made.
 * @param {Config} config
 */
export function mountBoard(root, { deck, onMove, onIllegalCard, onPick, onLastTrick, endPause, pace = () => 1 }) {
  /** @type {Position | null} */
  let shown = null;
  /** @type {(Dial | null)[]} */
  let dials = [null, null];

  /** @param {string} action */
  const isLegal = (action) => Boolean(shown?.mine?.legal.includes(action));
  /** @param {string} action */
  const choose = (action) => isLegal(action) && onMove(action);

  /** Whoever has taken a trick may pick up their next lead before it is cleared away. @param {string} action */
  const mayLift = (action) =>
    isLegal(action) || (shown?.moment?.kind === "trick" && shown.history.at(-1)?.winner === shown.seat);

  function paintDials() {
    if (shown) for (const [seat, dial] of dials.entries()) paintDial(root, shown, seat, dial);
  }

  onClick("card", (card) => (isLegal(card) ? onMove(card) : onIllegalCard?.(card)), root);
  onClick("choice", choose, root);
  listenForDrags(root, { mayLift, isLegal, onDrag: () => endPause?.(), move: (action) => onMove(action, true) });
  $("#bid", root).addEventListener("change", () => {
    if (shown) paintBid(root, shown);
    onPick?.(pickedBid(root) ?? "");
  });
  $("#bid", root).addEventListener("submit", (event) => {
    event.preventDefault();
    choose(pickedBid(root) ?? "");
  });
  $("#look-back", root).addEventListener("click", () => onLastTrick?.());

  return {
    /** @param {Position} position */
    show(position) {
      shown = position;
      showDecisions(root, position);
      root.classList.toggle("watching", position.seat === null);
      root.classList.toggle("ended", position.phase === "over");
      paintSeats(root, position, deck);
      paintDials();
      paintStage(root, position, deck);
      paintHand(root, position, deck);
      $("#look-back", root).hidden = !onLastTrick || !position.history.some(({ reply }) => reply);
    },

    /** @param {(Dial | null)[]} pair */
    showDials(pair) {
      dials = pair;
      paintDials();
    },

    /** Run `change`, which may call `show`, and move the cards to their new places. @param {() => void} change */
    animate: (change) => animate(root, pace(), change),

    /** Show a draw whose two cards stay face down. @type {(seat: number, kept: boolean) => void} */
    animateDraw(seat, kept) {
      if (shown) flyDraw(root, pace(), sideOf(shown, seat), kept);
    },

    animateShuffle: () => riffle(root, pace()),
    /** Give this the page's keydown events, since the focus may be outside the board. */
    handleKey: keyHandler(root, (action, at) => wasSeen($("#hand", root), at) && choose(action)),
    /** The points that a blind bid wins or loses. */
    blindStake: () => Number($("#blind", root).dataset.stake),
    pickedBid: () => pickedBid(root),
    /** @returns {HTMLElement | undefined} The control that the keyboard should start on. */
    firstControl: () => CONTROLS.flatMap((selector) => all(selector, root))[0],
  };
}
