// Two people on one device: the cover between turns. The table's side is in table/unhurried.py.
// Only a tap on this page lifts it, and that is stored nowhere, so a reload or another tab starts covered.
/** @import { Notice, Scene, Send, Snapshot } from "./types" */
import { closeDialogs, toast } from "../../frame/static/dialogs.js";
import { $, all, onClick } from "../../frame/static/dom.js";
import { bidOf } from "../../frame/static/words.js";
import { deck, state } from "./state.js";
import { does, nameOf } from "./words.js";

/** The count of handovers at which the cover was lifted. It is back by the next one. @type {number | null} */
let liftedAt = null;

/** The scene without its hand, unless that may be shown. @type {<T extends Snapshot>(scene: T) => T} */
export const underCover = (scene) =>
  scene.device && scene.device.handovers !== liftedAt ? { ...scene, mine: null } : scene;

/** Put the cover on, for when `scene` is painted. A hand also leaves traces off the board. @param {Scene} scene */
export function setShown(scene) {
  const had = state.shown?.mine;
  state.shown = underCover(scene);
  if (!had || state.shown.mine) return;
  state.pending = state.chosen = null;
  closeDialogs();
  for (const card of all(".flying")) card.remove();
  for (const holder of [$("#log"), $("#toast")]) holder.replaceChildren();
}

/** What the next player has not seen the other do. @type {(scene: Scene, next: number) => string} */
function news(scene, next) {
  const other = 1 - next;
  if (!scene.history.length) {
    return scene.bids[other] === null ? "" : `${does(scene, other, "bid")} ${bidOf(scene, other)}.`;
  }
  const lines = scene.history.slice(-2).map(({ leader, lead, reply, winner }, i, tricks) => {
    if (!reply) return leader === other ? `${does(scene, other, "lead")} ${deck.shortName(lead)}.` : "";
    if (leader === other || tricks[i + 1]?.reply) return "";
    const played = `${does(scene, other, "play")} ${deck.shortName(reply)} on ${deck.shortName(lead)}`;
    return `${played}, and ${winner === other ? "takes" : "loses"} the trick.`;
  });
  return lines.join(" ").trim();
}

/** @type {(scene: Scene) => Notice | null} */
export function coverNotice(scene) {
  const next = scene.device?.next ?? null;
  if (next === null || (scene.mine && next === scene.seat)) return null;
  const name = nameOf(scene, next);
  if (scene.mine) return { title: "Your hand is drawn", buttons: [{ label: "Hide it, and pass on", cover: "on" }] };
  return {
    title: scene.device?.holder === next ? `${name}’s turn` : `Pass to ${name}`,
    text: news(scene, next) || `No looking, ${nameOf(scene, 1 - next)}.`,
    buttons: [{ label: `I’m ${name}`, cover: "off" }],
  };
}

/**
 * @param {Send} send
 * @param {() => void} paint
 * @param {() => void} showLatest
 * @returns {() => void} Puts the cover on at once.
 */
export function listenForCover(send, paint, showLatest) {
  function cover() {
    liftedAt = null;
    if (!state.shown?.device) return;
    setShown(state.shown);
    paint();
  }

  function lift() {
    const device = state.shown?.device;
    if (!device) return;
    const mine = device.holder === device.next;
    if (state.offline || !(mine || send({ type: "take", holder: device.next }))) {
      return toast("Not connected. Try again in a moment.");
    }
    liftedAt = device.handovers + (mine ? 0 : 1);
    if (mine) showLatest();
  }

  onClick("cover", (wanted) => (wanted === "on" ? cover() : lift()));
  // A browser keeps a picture of a page that is left, for Back and for its list of tabs.
  for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, cover);
  document.addEventListener("visibilitychange", () => document.hidden && cover());
  for (const link of all("a[href]:not([download])")) link.addEventListener("click", cover);
  return cover;
}
