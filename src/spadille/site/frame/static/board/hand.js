// The player's hand.
/** @import { Deck } from "../deck.js" */
/** @import { Position } from "./types" */
import { $, all, make } from "../dom.js";
import { movableCard } from "./motion.js";

// On an upright phone, more cards than this in a row would be too narrow to tap.
const LONGEST_ROW = 7;

/**
 * How many cards go in the upper of two rows. The rows split between two suits if they can.
 * @type {(cards: string[], deck: Deck) => number}
 */
function upperRow(cards, { suitByCard }) {
  if (cards.length <= LONGEST_ROW) return 0;
  const half = Math.floor(cards.length / 2);
  const splits = [0, 1, -1, 2, -2].map((offset) => half + offset);
  const fits = splits.filter((at) => Math.max(at, cards.length - at) <= LONGEST_ROW);
  return fits.find((at) => suitByCard[cards[at - 1]] !== suitByCard[cards[at]]) ?? half;
}

/** @type {(root: HTMLElement, position: Position, deck: Deck) => void} */
export function paintHand(root, { mine }, deck) {
  const hand = $("#hand", root);
  const cards = deck.sorted(mine?.hand ?? []);
  const [upper, legal] = [upperRow(cards, deck), mine?.legal ?? []];
  for (const button of all("button", hand)) if (!cards.includes(button.dataset.card ?? "")) button.remove();

  for (const [place, card] of cards.entries()) {
    let button = all(`[data-card="${card}"]`, hand)[0];
    if (!button) {
      button = make("button", movableCard(card, deck));
      button.dataset.card = card;
      hand.insertBefore(button, hand.children[place] ?? null);
    }
    const above = place < upper;
    const layout = {
      place,
      length: cards.length,
      row: Number(above),
      "place-in-row": above ? place : place - upper,
      "row-length": above ? upper : cards.length - upper,
      longest: upper ? LONGEST_ROW : cards.length,
    };
    for (const [name, value] of Object.entries(layout)) button.style.setProperty(`--${name}`, String(value));
    button.ariaDisabled = String(!legal.includes(card));
    button.classList.toggle("playable", legal.includes(card));
    button.classList.toggle("barred", Boolean(mine?.barred?.includes(card)));
    button.classList.toggle("chosen", card === mine?.raised);
  }
}
