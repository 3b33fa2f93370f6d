// What a page gives the board. coach/board.py makes a `Position`. Every pair is in seat order.
import type { Deck } from "../deck.js";

export interface Config {
  deck: Deck;
  /** The player has chosen one of the legal actions: "blind", "pass", "keep", "refuse", a bid or a card. */
  onMove(action: string, dragged?: boolean): void;
  /** The player has tapped a card that cannot be played now. */
  onIllegalCard?(card: string): void;
  /** The player has picked a bid, but not yet confirmed it. */
  onPick?(bid: string): void;
  /** Without this, there is no "Last trick" button. */
  onLastTrick?(): void;
  /** The player is dragging a card, so a finished trick should be cleared away. */
  endPause?(): void;
  /** Multiplies the length of each animation. 0 turns them off. */
  pace?(): number;
}

export interface Trick {
  leader: number;
  lead: string;
  reply: string | null;
  winner: number | null;
}

/** A short stop between two positions, to show the second card of a draw or a finished trick. */
export type Moment = { kind: "second"; card: string; yours: boolean } | { kind: "trick" };

export interface Own {
  hand: string[];
  /** Null when they lie face down. */
  discards: string[] | null;
  offer: string | null;
  legal: string[];
  /** Why the rules forbid each of these cards. They are dimmed. */
  objections: Record<string, string>;
  /** A card to lift out of the hand. */
  raised?: string | null;
  /** The bid to select, unless the player has picked one. */
  pick?: string | null;
}

export interface Position {
  rules: { scoring: "points" | "hands"; bag_limit: number; bag_penalty: number; break_spades: boolean };
  /** The player's seat, which is at the bottom. A watcher has none, and sees seat 0 there. */
  seat: number | null;
  names: string[];
  phase: "deal" | "blind" | "draw" | "bid" | "play" | "over";
  turn: number | null;
  scores: number[];
  bags: number[];
  draws: string[][];
  bids: (number | null)[];
  /** The seat that bid blind. */
  blind: number | null;
  tricks: number[];
  broken: boolean;
  history: Trick[];
  mine: Own | null;
  // A page may add the rest.
  moment?: Moment | null;
  /** The bot in seat 1, whose face its plate shows. */
  bot?: string | null;
  /** Empties the stage, for the page's own notice. */
  covered?: boolean;
  /** A word under each name. `online` adds a dot. */
  captions?: ({ text: string; online?: boolean } | null)[];
}

/** What a plate's dial shows in place of the player's initial. `share` is how much of its ring is filled. */
export interface Dial {
  text: string;
  label: string;
  share: number;
  running: boolean;
  urgent: boolean;
}
