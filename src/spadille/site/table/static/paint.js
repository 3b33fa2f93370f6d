// Painting the whole table from the state.
/** @import { Position } from "../../frame/static/board/types" */
/** @import { Scene } from "./types" */
import { $, all } from "../../frame/static/dom.js";
import { paintClock, timeLeft } from "./clock.js";
import { paintCoach, prepareWarning } from "./coaching.js";
import { paintCut, paintNotice, paintPrompt, paintTip } from "./notices.js";
import { paintPhrases } from "./phrases.js";
import { paintQuiz } from "./quiz.js";
import { paintLastTrick, paintSeries, paintSheet, seriesCaption } from "./sheets.js";
import { awaited, isOver, legalActions, state } from "./state.js";
import { offersRematch } from "./words.js";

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
  const clock = scene.untimed ? "untimed" : scene.clock.running ? "" : "clock stopped";
  const note = scene.settings.clock && !isOver(scene) ? clock : timeLeft() && `${timeLeft()} left`;
  $("#hand-number").textContent = `Hand ${scene.hand_number}${note && ", "}`;
  $("#clock-note").textContent = note;
  state.board.show({ ...positionOf(scene), covered: paintNotice(scene) });
  paintPrompt(scene);
  paintTip(scene);
  paintCut(scene);
  paintLastTrick(scene);
  paintSheet(scene);
  paintSeries(scene, paint);
  paintPhrases(scene);
  paintClock();
  paintCoach(scene);
  paintQuiz(scene);
  prepareWarning(scene);
  const { paused, wishes } = scene.clock;
  const decision = `${scene.position} ${paused} ${wishes}`;
  if ((legalActions().length || paused || wishes.length) && focusedAt !== decision && focusDecision())
    focusedAt = decision;
}

/** The snapshot, with what only this page knows. @type {(scene: Scene) => Position} */
function positionOf(scene) {
  const { mine, settings } = scene;
  return {
    ...scene,
    turn: scene.clock.paused ? null : awaited(scene),
    captions: [presence(scene, 0), presence(scene, 1)],
    mine: mine && {
      ...mine,
      legal: legalActions(),
      discards: settings.show_discards ? mine.discards : null,
      objections: scene.moment ? {} : mine.objections,
      raised: state.pending?.action ?? state.chosen,
    },
  };
}

/** @type {(scene: Scene, seat: number) => {text: string, online?: boolean} | null} */
function presence(scene, seat) {
  if (scene.bot && seat === 1) return { text: `${scene.level} bot` };
  if (scene.device) return null;
  if (seat === scene.seat) return seriesCaption();
  // Offline, this page cannot know who is connected.
  if (state.offline) return null;
  if (offersRematch(scene)) return { text: "Waiting", online: true };
  return { text: scene.online[seat] ? "Connected" : "Away", online: scene.online[seat] };
}

/** Focus the control for the current decision, unless the player has moved the focus elsewhere. */
export function focusDecision() {
  const active = document.activeElement;
  if (all("dialog:modal").length) return false;
  const lost = !(active instanceof HTMLElement) || active === document.body || !active.offsetParent;
  if (lost || active.matches("#hand [aria-disabled=true], [tabindex='-1']")) {
    const control =
      all("#notice:not([hidden]) [data-send=resume]")[0] ??
      state.board.firstControl() ??
      all("#notice:not([hidden]) h2")[0] ??
      $("#status");
    control.focus({ preventScroll: true, focusVisible: usesKeyboard });
  }
  return true;
}

let usesKeyboard = false;
addEventListener("keydown", () => (usesKeyboard = true), true);
addEventListener("pointerdown", () => (usesKeyboard = false), true);
