// Painting the whole table from the state.
import { $, all } from "../dom.js";
import { paintClock } from "./clock.js";
import { paintCoach } from "./coaching.js";
import { paintHand } from "./hand.js";
import { paintNotice, paintPrompt } from "./notices.js";
import { paintSeats } from "./seats.js";
import { paintSheet } from "./sheets.js";
import { paintStage } from "./stage.js";
import { isOver, openActions, state } from "./state.js";

const TITLE = document.title;
let focusedAt = "";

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
  const clock = scene.untimed ? ", untimed" : scene.clock.running ? "" : ", clock stopped";
  $("#hand-number").textContent = `Hand ${scene.hand_number}${scene.settings.clock && !isOver(scene) ? clock : ""}`;
  paintSeats(scene);
  paintStage(scene, paintNotice(scene));
  paintPrompt(scene);
  paintHand(scene);
  paintSheet(scene);
  paintClock();
  paintCoach(scene);
  const { paused, wishes } = scene.clock;
  const decision = `${scene.position} ${paused} ${wishes}`;
  if ((openActions().length || paused || wishes.length) && focusedAt !== decision && offerFocus()) focusedAt = decision;
}

/** Put the keyboard on the decision at hand, unless the player has taken it elsewhere. */
export function offerFocus() {
  const active = document.activeElement;
  if (all("dialog[open]").length) return false;
  const lost = !(active instanceof HTMLElement) || active === document.body || !active.offsetParent;
  if (lost || active.matches("#hand [aria-disabled=true], [tabindex='-1']")) {
    const choices = [
      "#notice:not([hidden]) [data-send=resume]",
      "#draw:not([hidden]) #keep",
      "#bid:not([hidden]) :checked",
      "#bid:not([hidden]) input",
      "#hand .playable",
      "#notice:not([hidden]) h2",
      "#status",
    ];
    choices.flatMap((selector) => all(selector))[0]?.focus({ preventScroll: true, focusVisible: usesKeyboard });
  }
  return true;
}

let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);
