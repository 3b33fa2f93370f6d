// The whole deck as buttons, a suit at a time.
/** @import { Deck } from "../../frame/static/deck.js" */
import { JOKERS, printedRank, suitIcon } from "../../frame/static/cards.js";
import { all, fill, make } from "../../frame/static/dom.js";

/** @type {(card: string, deck: Deck) => HTMLElement} */
function tile(card, deck) {
  const face = card in JOKERS ? [JOKERS[card], make("small", "joker")] : [printedRank(card), suitIcon(card[1])];
  const button = make(`button.${card in JOKERS ? "joker" : card[1]}`, ...face);
  button.classList.toggle("promoted", deck.promoted.includes(card));
  button.setAttribute("type", "button");
  button.dataset.tile = card;
  button.ariaLabel = deck.name(card);
  return button;
}

/**
 * Give each button of the grid to `paint`. The buttons are made again only if the cards change.
 * @param {HTMLElement} grid
 * @param {Deck} deck
 * @param {(button: HTMLElement, card: string) => void} paint
 * @param {string[]} [strays] Cards from outside the deck, which get a row of their own.
 */
export function paintGrid(grid, deck, paint, strays = []) {
  const rows = [...deck.suits.map((suit) => deck.inSuit(deck.cards, suit)), strays].filter((row) => row.length);
  grid.classList.toggle("long", rows[0].length > 14);
  fill(grid, rows, () => rows.map((row) => make("div", ...row.map((card) => tile(card, deck)))));
  for (const button of all("button", grid)) paint(button, button.dataset.tile ?? "");
}
