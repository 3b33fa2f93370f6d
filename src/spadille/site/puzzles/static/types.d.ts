// What the page is told. coach/puzzles/screen.py makes it.
import type { Own, Position, Trick } from "../../frame/static/board/types";

export interface Verdict {
  right: boolean;
  gave_up: boolean;
  change: number | null;
  explanation: string;
  answers: string[];
  chosen: string | null;
  worth: Record<string, number>;
  sure_line: Trick[];
  punishment: Trick[];
  rating: number | null;
  solved_by: Record<string, number> | null;
  origin: { words: string; review: string } | null;
  analysis: string;
  /** The seconds until it comes back, if it will. */
  back_in: number | null;
}

export interface Puzzle {
  kind: "sure" | "bid" | "draw" | "card";
  source: "new" | "seen" | "missed" | "match";
  terms: string[];
  deck: [string, string][];
  /** What each legal bid wins and loses. */
  stakes: Record<string, [number, number]>;
  blind: { bid: number; stake: number } | null;
  question: string;
  position: Position & { mine: Own };
  unseen: { cards: string[]; held: number } | null;
  begun: boolean;
  /** Why a sure line has gone wrong, while it is played out. */
  slip: string | null;
  verdict: Verdict | null;
}

export interface Screen {
  at: string;
  /** The value of each field of the form. */
  choices: Record<string, string>;
  record: { rating: number; rated: number; solved: number; streak: number; recent: boolean[] };
  mistakes: { kept: number; due: number; next_in: number | null };
  puzzle: Puzzle | null;
  /** The cards that have just been played, one at a time. */
  frames: Position[];
  /** The request was a repeat, or came from an old tab, and changed nothing. */
  stale: boolean;
}
