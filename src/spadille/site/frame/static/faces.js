// A player's face: a bot's picture, or a person's initial.
import { make, svg } from "./dom.js";

/** @type {(name: string, bot?: string | null) => HTMLElement} */
export function faceOf(name, bot) {
  const picture = bot && document.getElementById(`face-${bot}`) && svg("", `<use href="#face-${bot}"/>`);
  const face = make("span.face", picture || [...name][0].toUpperCase());
  face.ariaHidden = "true";
  return face;
}
