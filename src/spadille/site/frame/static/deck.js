// The deck that the rules give: which cards are in play, their order, and the suit that each counts as.
import { cardElement, JOKERS, printedRank, shortName, spokenName, suitIcon } from "./cards.js";
import { $, make } from "./dom.js";

// In the hand, colours alternate.
const HAND_ORDER = ["S", "H", "C", "D"];

export class Deck {
  /** @param {[string, string][]} entries Each card with its suit, lowest first in each suit. */
  constructor(entries) {
    this.suitByCard = Object.fromEntries(entries);
    this.cards = entries.map(([card]) => card);
    this.suits = [...new Set(entries.map(([, suit]) => suit))];
    const spades = this.inSuit(this.cards, "S");
    /** The cards that count as spades above the ace, highest first. */
    this.promoted = spades.slice(0, spades.indexOf("AS"));
  }

  /** @param {string} card A card, or "back". */
  element(card) {
    return cardElement(card, this.promoted.includes(card));
  }

  /** As in "queen of hearts", for a screen reader. @param {string} card */
  name(card) {
    return spokenName(card, this.promoted.includes(card));
  }

  /** As in "10♦" or "big joker". A promoted deuce has the star that is on its face. @param {string} card */
  shortName(card) {
    return shortName(card) + (this.promoted.includes(card) && !(card in JOKERS) ? "★" : "");
  }

  /** What tells a card from the others of its suit: "10", "big" or "2♦★". @param {string} card */
  rankName(card) {
    return JOKERS[card] ?? (this.promoted.includes(card) ? this.shortName(card) : printedRank(card));
  }

  /** The deck that the `deck` macro wrote into this page. */
  static ofPage() {
    return new Deck(JSON.parse($("#deck").textContent ?? ""));
  }

  /** The cards of one suit, highest first. @type {(cards: string[], suit: string) => string[]} */
  inSuit(cards, suit) {
    return this.cards.filter((card) => this.suitByCard[card] === suit && cards.includes(card)).reverse();
  }

  /** @param {string[]} cards */
  sorted(cards) {
    return HAND_ORDER.flatMap((suit) => this.inSuit(cards, suit));
  }

  /** Cards as short text, a group for each suit. @param {string[]} cards */
  holdings(cards) {
    return HAND_ORDER.flatMap((suit) => {
      const ranks = this.inSuit(cards, suit).map((card) =>
        this.promoted.includes(card) ? make("span.promoted", this.rankName(card)) : this.rankName(card),
      );
      const spaced = ranks.flatMap((rank) => [" ", rank]).slice(1);
      return ranks.length ? [make(`span.holding.${suit}`, suitIcon(suit), ...spaced)] : [];
    });
  }

  /** Cards in words, for a screen reader. @param {string[]} cards */
  spoken(cards) {
    return (
      this.sorted(cards)
        .map((card) => this.name(card))
        .join(", ") || "none"
    );
  }
}
