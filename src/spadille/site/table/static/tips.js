// The small print around the board: the strip above the stage, and the cut.
/** @import { Scene } from "./types" */
import { cardElement } from "../../frame/static/cards.js";
import { $, fill, make } from "../../frame/static/dom.js";
import { recall } from "../../frame/static/storage.js";
import { announce } from "./announce.js";
import { isOver } from "./state.js";
import { waiting } from "./waiting.js";
import { does, isYou, missedMoves, tip } from "./words.js";

/** What the clock did, who is waiting, or else a tip for a newcomer. @param {Scene} scene */
export function paintTip(scene) {
  const playing = scene.mine !== null && !isOver(scene);
  const wait = waiting();
  const news = [missedMoves(scene), wait?.why].filter(Boolean).join(" ");
  const guidance = scene.guided && !recall("tips hidden") ? tip(scene) : "";
  const words = playing && !scene.clock.paused ? news || guidance : "";
  const rest = words && wait ? ` ${wait.what}` : "";
  $("#tip").hidden = !words;
  $("#tip button").hidden = Boolean(news);
  if (words !== $("#tip").dataset.words) announce(words + rest);
  $("#tip").dataset.words = words;
  $("#tip p").textContent = words + rest;
}

/** The cut shows in place of the hand, until the first card is drawn. @param {Scene} scene */
export function paintCut(scene) {
  const { cut, first, hand_number, mine, draws, seat } = scene;
  const showing = cut && hand_number === 1 && mine && !draws[seat ?? 0].length && !isOver(scene);
  const words = `${does(scene, first, "win")} the cut, and ${isYou(scene, first) ? "go" : "goes"} first. ${does(scene, 1 - first, "deal")}.`;
  // The cut is from the standard deck, so a deuce here is no trump.
  fill($("#cut"), showing, () =>
    showing ? [cardElement(cut[first]), cardElement(cut[1 - first]), make("p", words)] : [],
  );
}
