// The warning before a blunder. The coach is asked as the turn begins, so that a good move is seldom delayed.
/** @import { Scene } from "./types" */
import { percent } from "../../frame/static/advice.js";
import { askCoach } from "../../frame/static/ask.js";
import { openDialog, toast } from "../../frame/static/dialogs.js";
import { $ } from "../../frame/static/dom.js";
import { secondsLeft } from "./clock.js";
import { moveTitle } from "./coaching.js";
import { legalActions, state } from "./state.js";

const LONGEST_WAIT = 5000;
const dialog = /** @type {HTMLDialogElement} */ ($("#warning"));

/** The loss of each blunder at a position, or null if the coach did not answer. */
let asked = { position: -1, blunders: /** @type {Promise<Record<string, number> | null>} */ (Promise.resolve({})) };

/** @param {Scene} scene */
const warns = (scene) => scene.coached && scene.settings.warnings && legalActions().length > 1;

/** @param {Scene} scene */
export function prepareWarning(scene) {
  const { position } = scene;
  if (asked.position === position) return;
  dialog.close();
  if (!warns(scene)) return;
  const blunders = askCoach(`${location.pathname}/blunders`).then(
    (answer) => (answer.position === position ? answer.blunders : null),
    () => null,
  );
  asked = { position, blunders };
}

/**
 * Make the move, unless it is a blunder: then the player is asked first.
 * @type {(action: string, move: (action: string) => void) => Promise<void>}
 */
export async function checkThenMove(action, move) {
  const scene = state.shown;
  if (!scene || !warns(scene)) return move(action);
  // A slow coach must not run the player's clock out.
  const wait = Math.min(LONGEST_WAIT, 500 * (secondsLeft() ?? Infinity));
  const blunders = await Promise.race([asked.blunders, new Promise((resolve) => setTimeout(resolve, wait, null))]);
  if (state.shown?.position !== scene.position || !legalActions().includes(action) || dialog.open) return;
  if (!blunders) toast("The coach could not check that move in time.");
  if (!blunders?.[action]) return move(action);
  $("#warning-title").textContent = `${moveTitle(action)}?`;
  $("#warning-cost b").textContent = percent(blunders[action]);
  $("#move-anyway").dataset.move = action;
  openDialog("warning");
}
