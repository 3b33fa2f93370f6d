// What the server sends: see coach/playback.py. Every pair is in seat order.

export interface Decision {
  hand: number;
  move: number;
  seat: number;
  action: string;
  best: string;
  loss: number;
  noise: number;
  mistake: boolean;
  worth: Record<string, number>;
  reason: string;
  situation: string;
}

export interface Frame {
  seat: number;
  action: string | null;
  by_clock: boolean;
  automatic: boolean;
  /** Made after a hint or an undo, and so not graded. */
  helped: boolean;
  held: string[][];
  discards: string[][];
  draws: string[][];
  offer: string | null;
  bids: (number | null)[];
  tricks: number[];
  led: string | null;
  /** The address of the mover's view on the analysis board. */
  analysis: string | null;
}

export interface Seat {
  whose: string;
  grade: number | null;
  /** How many moves the grade is from, if they are too few to tell much. */
  few_moves: number | null;
  account: { start: number; lost: number; given: number; luck: number; end: number } | null;
  mistakes: { hand: number; move: number; words: string }[];
}

export interface Review {
  deck: [string, string][];
  names: string[];
  title: string;
  result: string;
  margin: string;
  person: number;
  finished: boolean;
  /** Pup's and Fox's. */
  bot_grades: number[];
  seats: Seat[];
  decisions: Decision[];
  hands: { scores: number[]; bags: number[]; frames: Frame[] }[];
}

/** The move on show, and the seat that it is seen from. `open` shows both hands. */
export interface Place {
  seat: number;
  hand: number;
  move: number;
  open: boolean;
}
