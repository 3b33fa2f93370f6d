// What the server sends: see table/snapshot.py. Every pair is in seat order.
import type { mountBoard } from "../../frame/static/board/board.js";
import type { Own, Position } from "../../frame/static/board/types";
import type { Send, Status } from "../../frame/static/connection.js";

export interface Result {
  number: number;
  first: number;
  bids: (number | null)[];
  blind: number | null;
  tricks: number[];
  points: number[];
  scores: number[];
  bags: number[];
  conceded: number | null;
  arithmetic: [string, number][][];
  draws: { choice: string; taken: string; thrown: string }[][];
  by_clock: number;
  tricks_skipped: number;
  deal: { hash: string; secret: string; values: (string | null)[] } | null;
}

export interface MissedMove {
  phase: "blind" | "draw" | "bid" | "play";
  action: string;
  offer: string | null;
}

interface Mine extends Own {
  discards: string[];
  missed: MissedMove[];
  may_undo: boolean;
  /** Whether the table is drawing for the player. Null if it cannot. */
  draw_rest: "on" | "off" | null;
  /** Why the hand may be finished at once. */
  finish: "settled" | "yours" | null;
}

export interface Snapshot extends Position {
  type: "table";
  position: number;
  /** An answer to any position from this one on is still good. It lags only while both players draw at once. */
  asked_since: number;
  status: "inviting" | "playing" | "over";
  bot: string | null;
  online: boolean[];
  warming: boolean;
  settings: {
    rules: Position["rules"] & {
      see_discard: boolean;
      ten_for_200: boolean;
      set_penalty: boolean;
      blind: number | null;
      [unused: string]: unknown;
    };
    clock: number | null;
    days: number | null;
    show_discards: boolean;
    tracker: boolean;
    warnings: boolean;
    head_start: number[];
    [unused: string]: unknown;
  };
  untimed: boolean;
  cut: string[] | null;
  hints: boolean;
  coached: boolean;
  undo: boolean;
  /** What led to this position, if it was not one move or a deal. */
  leap: "undo" | "finish" | null;
  /** The bot's, in a word. */
  level: string | null;
  /** How each seat's bid stands, once it has one, and the points that its bags have cost in this hand. */
  contracts: ({ state: "open" | "made" | "set"; penalty: number } | null)[];
  /** For two people on one device: who holds it, and who should. */
  device: { holder: number | null; handovers: number; next: number | null } | null;
  /** Whether the table plays a shared deal. */
  given: boolean;
  question: {
    topic: string;
    text: string;
    /** Keys, which `answer` is made of. `labels` has the words for each. */
    options: string[];
    labels: string[];
    answer: string[];
    explanation: string;
    several: boolean;
    /** The mark, once the question has been answered. */
    right: boolean | null;
  } | null;
  hand_number: number;
  first: number;
  by_clock: boolean;
  mine: Mine | null;
  clock: {
    left: number | null;
    running: boolean;
    paused: boolean;
    absent: number | null;
    wishes: number[];
    away: number[];
  };
  /** For the seat whose turn it is. Unless it `forfeits`, running out calls the match off. */
  day_clock: { left: number; reminded: boolean; forfeits: boolean } | null;
  /** In how many seconds a seat that is kept waiting may end the match, and whether it then wins. */
  ways_out: ({ after: number; wins: boolean } | null)[];
  /** Whether the match is called off by itself at that time. */
  no_show: boolean;
  /** Whether one of the two has deleted their data. */
  former_player: boolean;
  promise: { hand: number; hash: string; wanted: boolean };
  /** Only the finished hands that this connection has not been sent before. */
  results: Result[];
  winner: number | null;
  margin: string | null;
  rematch: { table: string; asked_by: number; state: "offered" | "accepted" | "declined" } | null;
}

/** A snapshot as it is painted, which may be a `moment` between two snapshots. */
export type Scene = Snapshot;

export interface Said {
  type: "said";
  seat: number;
  text: string;
  reaction: boolean;
}

export type Message = Snapshot | Said | Status | { type: "refused"; reason: string; stale: boolean };

/** A button sends a request, opens a dialog, or puts the cover on or takes it off. */
export interface Button {
  label: string;
  send?: string;
  open?: string;
  cover?: "on" | "off";
}

export interface Notice {
  title: string;
  text?: string;
  /** It changes every second, so it is not announced. */
  note?: string;
  buttons?: Button[];
}

export type Board = ReturnType<typeof mountBoard>;
export type { Send };
