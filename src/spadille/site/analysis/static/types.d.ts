// What the server sends: see coach/analysis.py and site/analysis/form.py.
import type { Own, Position } from "../../frame/static/board/types";

export interface Shown {
  address: string;
  /** The address one step earlier. */
  back: string | null;
  setup: string;
  /** Why the last moves of the address that was asked for could not be made. */
  problem: string | null;
  awaited: "move" | "offer" | "second" | "theirs" | "nothing";
  options: string[];
  words: string;
  board: Position & { mine: Own };
}

export interface Advice {
  action: string;
  worth: Record<string, number>;
  reason: string;
  tricks?: number[];
}

export interface Draft {
  address: string;
  setup: string;
  deck: [string, string][];
  /** The cards in each place, or null if its text cannot be read. */
  cards: Record<string, string[] | null>;
  /** The player's own cards among those played. */
  own: string[];
  problem: string | null;
  words: string;
}
