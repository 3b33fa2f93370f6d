// The buttons of a notice or a prompt.
import { showDecision } from "../../frame/static/decisions.js";
import { make } from "../../frame/static/dom.js";
import { waiting } from "./waiting.js";

/**
 * A button sends a request, opens a dialog, or puts the cover on or takes it off.
 * @typedef {{label: string, send?: string, open?: string, cover?: "on" | "off"}} Button
 */

/** The cover's button appears under the finger of the player who must not press it, so it waits this many milliseconds. */
const HANDOVER = 1200;

/** @type {Record<"claim" | "call_off", Button>} */
const ENDINGS = {
  claim: { label: "Claim the match", send: "claim" },
  call_off: { label: "Call it off", open: "calling-off" },
};

/** @type {(button: Button, className: string) => HTMLElement} */
export function buttonElement({ label, ...data }, className) {
  const element = make(`button.${className}`, label);
  Object.assign(element.dataset, data);
  const liftsCover = data.cover === "off";
  showDecision(element, label, liftsCover ? HANDOVER : undefined);
  if (liftsCover) element.animate({ filter: ["grayscale(1)", "grayscale(1)"] }, HANDOVER);
  return element;
}

/** The button that ends the match, once the player has been kept waiting long enough. @returns {Button[]} */
export function endMatchButtons() {
  const ending = waiting()?.ending;
  return ending ? [ENDINGS[ending]] : [];
}
