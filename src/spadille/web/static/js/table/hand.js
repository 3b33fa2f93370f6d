// The player's hand.
/** @import { Scene } from "./types" */
import { cardElement, sorted } from "../cards.js";
import { $, all, fill, make } from "../dom.js";
import { piece } from "./motion.js";
import { isOver, openActions, state } from "./state.js";
import { does } from "./words.js";

// On an upright phone, more cards than this in a row would be too narrow to tap.
const LONGEST_ROW = 7;

/**
 * How many cards go in the upper of two rows: where two suits meet, if that fits.
 * @param {string[]} cards
 */
function upperRow(cards) {
  if (cards.length <= LONGEST_ROW) return 0;
  const half = Math.floor(cards.length / 2);
  const splits = [0, 1, -1, 2, -2].map((offset) => half + offset);
  const fits = splits.filter((at) => Math.max(at, cards.length - at) <= LONGEST_ROW);
  return fits.find((at) => cards[at - 1][1] !== cards[at][1]) ?? half;
}

/** Until the first card arrives, its place shows the cut. @param {Scene} scene */
function paintCut(scene) {
  const { cut, first, hand_number, mine, draws, seat } = scene;
  const showing = cut && hand_number === 1 && mine && !draws[seat ?? 0].length && !isOver(scene);
  const words = `${does(scene, first, "win")} the cut, and ${first === seat ? "go" : "goes"} first.`;
  fill($("#cut"), showing, () => (showing ? [...[cut[first], cut[1 - first]].map(cardElement), make("p", words)] : []));
}

/** @param {Scene} scene */
export function paintHand(scene) {
  paintCut(scene);
  const hand = $("#hand");
  const cards = sorted(scene.mine?.hand ?? []);
  const [upper, open] = [upperRow(cards), openActions()];
  for (const button of all("button", hand)) if (!cards.includes(button.dataset.card ?? "")) button.remove();

  for (const [place, card] of cards.entries()) {
    let button = all(`[data-card="${card}"]`, hand)[0];
    if (!button) {
      button = make("button", piece(card));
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
    };
    for (const [name, value] of Object.entries(layout)) button.style.setProperty(`--${name}`, String(value));
    button.ariaDisabled = String(!open.includes(card));
    button.classList.toggle("playable", open.includes(card));
    button.classList.toggle("barred", !scene.moment && card in (scene.mine?.objections ?? {}));
    button.classList.toggle("chosen", card === (state.pending?.action ?? state.chosen));
  }
}
