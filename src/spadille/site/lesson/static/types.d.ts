// What steps.py gives the page.
import type { Own, Position } from "../../frame/static/board/types";

export interface Step {
  part: string;
  /** A new word is between stars. */
  say: string;
  /** The positions that lead up to this step, each shown for a moment. */
  frames: Position[];
  position: Position & { mine: Own };
  /** Selects what the sentence points at. */
  look: string;
  // A step is either read or played.
  button?: string;
  picture?: string;
  move?: string;
  /** The reason against each other action. */
  wrong?: Record<string, string>;
}
