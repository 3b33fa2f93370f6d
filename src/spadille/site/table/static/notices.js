// The notice that takes the stage when there is nothing to play: a pause, a wait, or the end of the match.
/** @import { Button } from "./buttons.js" */
/** @import { Scene } from "./types" */
import { $, all, fill, make } from "../../frame/static/dom.js";
import { bidOf, count } from "../../frame/static/numbers.js";
import { announce } from "./announce.js";
import { buttonElement, endMatchButtons } from "./buttons.js";
import { coverNotice } from "./cover.js";
import { far, isOver, state } from "./state.js";
import { waiting } from "./waiting.js";
import { does, margin, missedMoves, nameOf, offersRematch, resultTitle } from "./words.js";

/**
 * `note` changes every second, so a change in it is not announced.
 * @typedef {{title: string, text?: string, note?: string, buttons?: Button[]}} Notice
 */

/** @type {(scene: Scene) => Notice | null} */
function pauseNotice(scene) {
  const { absent, wishes, away } = scene.clock;
  const [seat, them, wait] = [scene.seat, nameOf(scene, far(scene)), waiting()];
  if (seat === null) return { title: "Paused" };
  if (absent !== null && absent !== seat)
    return { title: `${them} is away`, note: wait?.what, buttons: endMatchButtons() };
  const note = wait ? `${wait.why} ${wait.what}` : "";
  if (absent === seat) {
    const buttons = [{ label: "I’m back", send: "resume" }, ...endMatchButtons()];
    return { title: "Still there?", text: missedMoves(scene), note, buttons };
  }
  if (wishes.includes(seat)) {
    const text = away.length ? "" : `Waiting for ${them} to be ready too.`;
    return { title: "Paused", text, note: text ? wait?.what : note, buttons: endMatchButtons() };
  }
  const text = wishes.length ? `${them} is ready to play on.` : "";
  return { title: "Paused", text, note, buttons: [{ label: "Play on", send: "resume" }, ...endMatchButtons()] };
}

/** @type {(scene: Scene) => Notice | null} */
function noticeFor(scene) {
  if (state.closed) return { title: "Not connected", text: state.closed };
  if (scene.moment) return null;
  if (isOver(scene)) {
    return { title: resultTitle(scene), text: margin(scene), buttons: [{ label: "Score sheet", open: "sheet" }] };
  }
  if (scene.clock.paused) return pauseNotice(scene);
  if (scene.phase === "deal") return { title: "Shuffling…" };
  if (scene.device) return coverNotice(scene);
  if (scene.phase === "draw" && scene.mine?.hand.length === 13) {
    const left = count(13 - scene.draws[far(scene)].length, "card");
    return { title: "Your hand is drawn", note: `${nameOf(scene, far(scene))} has ${left} to draw.` };
  }
  if (scene.phase !== "bid" || (scene.seat !== null && scene.bids[scene.seat] === null)) return null;
  const bidder = scene.bids.findIndex((bid) => bid !== null);
  return { title: bidder < 0 ? "Bidding" : `${does(scene, bidder, "bid")} ${bidOf(scene, bidder)}` };
}

/**
 * @param {Scene} scene
 * @returns {boolean} Whether there is a notice.
 */
export function paintNotice(scene) {
  const notice = noticeFor(scene);
  const { title = "", text = "", note = "", buttons = [] } = notice ?? {};
  $("#notice").hidden = !notice;
  fill($("#notice h2"), [title, text], () => {
    if (scene.clock.paused || text) announce(`${title}. ${text} ${note}`);
    return [title];
  });
  fill($("#notice p"), text, () => [text]);
  $("#notice-note").textContent = note;
  fill($("#notice-actions"), buttons, () => buttons.map((one) => buttonElement(one, one.open ? "" : "primary")));
  for (const form of all(".rematch")) paintRematch(form, scene);
  for (const link of all(".compare")) link.hidden = !isOver(scene) || scene.seat === null;
  for (const form of all(".to-review")) paintReview(form, scene);
  return Boolean(notice);
}

/** @type {(form: HTMLElement, scene: Scene) => void} */
function paintReview(form, scene) {
  form.hidden = !isOver(scene);
  const moved = scene.draws.some((draws) => draws.length);
  // An unfinished hand is reviewed if the match was given up, but not if it was called off.
  if (form.hidden || state.results.length || (moved && scene.winner !== null)) return;
  form.replaceChildren(make("span.hint", moved ? "No finished hand to review" : "No moves to review"));
}

/** @type {(form: HTMLElement, scene: Scene) => void} */
function paintRematch(form, scene) {
  const offer = scene.rematch?.state === "declined" ? null : scene.rematch;
  const label = offer?.state === "accepted" ? "Go to the rematch" : offer ? "See your offer" : "Rematch";
  form.hidden = !isOver(scene) || scene.seat === null;
  // The form carries the offer's id, so a tap on an outdated button cannot open another table.
  $("[name=offer]", form).setAttribute("value", offer?.table ?? "");
  $(".primary", form).textContent = offersRematch(scene) ? "Accept the rematch" : label;
  $("[formaction]", form).hidden = !offersRematch(scene);
}
