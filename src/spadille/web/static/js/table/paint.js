// Painting the whole table from the state.
import { $, all } from "../dom.js";
import { paintClock } from "./clock.js";
import { paintCoach } from "./coaching.js";
import { paintHand } from "./hand.js";
import { paintNotice, paintPrompt } from "./notices.js";
import { paintSeats } from "./seats.js";
import { paintSheet } from "./sheets.js";
import { paintStage } from "./stage.js";
import { openActions, state } from "./state.js";

const TITLE = document.title;
let focusedAt = -1;

export function paint() {
  const scene = state.shown;
  if (!scene) {
    if (state.closed) $("#status").textContent = state.closed;
    return;
  }
  const myTurn = state.latest?.mine?.legal.length && !state.latest.clock.paused;
  document.title = myTurn ? `● Your turn · ${TITLE}` : TITLE;
  const table = $("#table");
  table.ariaBusy = "false";
  table.dataset.position = String(scene.position);
  table.classList.toggle("watching", scene.seat === null);
  $("#hand-number").textContent =
    `Hand ${scene.hand_number}${scene.untimed && scene.settings.clock ? ", untimed" : ""}`;
  paintSeats(scene);
  paintStage(scene, paintNotice(scene));
  paintPrompt(scene);
  paintHand(scene);
  paintSheet(scene);
  paintClock();
  paintCoach(scene);
  if (openActions().length && focusedAt !== scene.position && offerFocus()) focusedAt = scene.position;
}

/** Put the keyboard on the decision at hand, unless the player has taken it elsewhere. */
export function offerFocus() {
  const active = document.activeElement;
  if (all("dialog[open]").length) return false;
  const lost = !(active instanceof HTMLElement) || active === document.body || !active.offsetParent;
  if (lost || active.matches("#hand [aria-disabled=true]")) {
    const choices = [
      "#draw:not([hidden]) #keep",
      "#bid:not([hidden]) :checked",
      "#bid:not([hidden]) input",
      "#hand .playable",
    ];
    choices.flatMap((selector) => all(selector))[0]?.focus({ preventScroll: true, focusVisible: usesKeyboard });
  }
  return true;
}

let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);
