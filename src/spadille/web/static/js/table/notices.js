// What interrupts the play, and what is offered beside it.
/** @import { Scene } from "./types" */
import { $, all, fill, make } from "../dom.js";
import { bidName } from "../numbers.js";
import { recall } from "../storage.js";
import { announce } from "./signals.js";
import { far, isDuel, isOver, near, openActions, state } from "./state.js";
import { waiting } from "./waiting.js";
import { does, margin, missedMoves, offersRematch, status, tip, verdictOf } from "./words.js";

/** A button's label, then the data attribute that says what it does. @typedef {[string, "send" | "open", string]} Action */
/** `note` changes by the second, so it is not read out. */
/** @typedef {{title: string, text?: string, note?: string, actions?: Action[]}} Notice */

/** @type {Record<"claim" | "call_off", Action>} */
const ENDINGS = { claim: ["Claim the match", "send", "claim"], call_off: ["Call it off", "open", "calling-off"] };

/** @type {(actions: Action[], style: string) => HTMLElement[]} */
const buttons = (actions, style) =>
  actions.map(([label, attribute, value]) => {
    const button = make(`button.${attribute === "send" ? style : style.replace("primary", "")}`, label);
    button.dataset[attribute] = value;
    return button;
  });

/** @returns {Action[]} */
function endings() {
  const ending = waiting()?.ending;
  return ending ? [ENDINGS[ending]] : [];
}

/** @type {(scene: Scene) => Notice | null} */
function pauseNotice(scene) {
  const { absent, wishes, away } = scene.clock;
  const [seat, them, wait] = [scene.seat, scene.names[far(scene)], waiting()];
  if (seat === null) return { title: "Paused" };
  if (absent !== null && absent !== seat) return { title: `${them} is away`, note: wait?.what, actions: endings() };
  const note = wait ? `${wait.why} ${wait.what}` : "";
  if (absent === seat) {
    return { title: "Still there?", text: missedMoves(scene), note, actions: [["I’m back", "send", "resume"]] };
  }
  if (wishes.includes(seat)) {
    const text = away.length ? "" : `Waiting for ${them} to be ready too.`;
    return { title: "Paused", text, note: text ? wait?.what : note, actions: endings() };
  }
  const text = wishes.length ? `${them} is ready to play on.` : "";
  return { title: "Paused", text, note, actions: [["Play on", "send", "resume"], ...endings()] };
}

/** @type {(scene: Scene) => Notice | null} */
function noticeFor(scene) {
  if (state.closed) return { title: "Not connected", text: state.closed };
  if (scene.moment) return null;
  if (isOver(scene)) {
    return { title: verdictOf(scene), text: margin(scene), actions: [["Score sheet", "open", "sheet"]] };
  }
  if (scene.clock.paused) return pauseNotice(scene);
  if (scene.phase === "deal") return { title: "Shuffling…" };
  if (scene.phase !== "bid" || (scene.seat !== null && scene.bids[scene.seat] === null)) return null;
  const bid = scene.bids[scene.first];
  return { title: bid === null ? "Bidding" : `${does(scene, scene.first, "bid")} ${bidName(bid)}` };
}

/**
 * @param {Scene} scene
 * @returns {boolean} Whether a notice has the stage.
 */
export function paintNotice(scene) {
  const notice = noticeFor(scene);
  const { title = "", text = "", note = "", actions = [] } = notice ?? {};
  $("#notice").hidden = !notice;
  if (text !== $("#notice p").textContent || title !== $("#notice h2").textContent) {
    if (scene.clock.paused || text) announce(`${title}. ${text} ${note}`);
    $("#notice h2").textContent = title;
    $("#notice p").textContent = text;
  }
  $("#notice-note").textContent = note;
  fill($("#notice-actions"), actions, () => buttons(actions, "primary"));
  for (const form of all(".rematch")) paintRematch(form, scene);
  for (const form of all(".to-review")) form.hidden = !isOver(scene) || !state.results.length;
  return Boolean(notice);
}

/** @type {(form: HTMLElement, scene: Scene) => void} */
function paintRematch(form, scene) {
  const standing = scene.rematch?.state === "declined" ? null : scene.rematch;
  const label = standing?.state === "accepted" ? "Go to the rematch" : standing ? "See your offer" : "Rematch";
  form.hidden = !isOver(scene) || scene.seat === null;
  // The form names the offer that it shows, so a stale tap opens nothing new.
  $("[name=offer]", form).setAttribute("value", standing?.table ?? "");
  $(".primary", form).textContent = offersRematch(scene) ? "Accept the rematch" : label;
  $("[formaction]", form).hidden = !offersRematch(scene);
}

/** The line above the player's plate, and the buttons that go with it. @type {(scene: Scene) => [string, Action[]]} */
function promptFor(scene) {
  const { wishes, paused } = scene.clock;
  if (state.offline) return ["Reconnecting…", []];
  if (scene.seat === null) return [`You are watching. ${status(scene)}`, [["My seat?", "open", "my-seat"]]];
  if (isOver(scene) || paused) return [status(scene), []];
  if (wishes.includes(far(scene))) {
    return [
      `${scene.names[far(scene)]} asks to pause`,
      [
        ["Pause", "send", "pause"],
        ["No", "send", "decline"],
      ],
    ];
  }
  if (endings().length) return [status(scene), endings()];
  if (wishes.length) return [status(scene), [["Cancel pause", "send", "decline"]]];
  if (scene.mine?.lost && !scene.moment) {
    return ["Your turn, but seven is out of reach", [["Concede", "open", "conceding"]]];
  }
  return [state.chosen ? "Tap again to play it" : status(scene), []];
}

/** @param {Scene} scene */
export function paintPrompt(scene) {
  const [words, actions] = promptFor(scene);
  $("#status").textContent = words;
  $("#status").classList.toggle("mine", openActions().length > 0 && !state.offline);
  fill($("#offers"), actions, () => {
    if (actions.length && scene.seat !== null) announce(`${words}. ${actions[0][0]}?`);
    return buttons(actions, "chip");
  });
  // A dialog covers the prompt, so the opponent's request is repeated in it.
  const playing = scene.seat !== null && !isOver(scene);
  const asked = playing && !state.offline && !scene.clock.paused && scene.clock.wishes.includes(far(scene));
  for (const holder of all(".dialog-request")) {
    holder.hidden = !asked;
    fill(holder, asked, () => (asked ? [make("p", words), ...buttons(actions, "chip")] : []));
  }

  const waitingOnThem = scene.clock.paused || (scene.turn === far(scene) && scene.clock.left === null);
  $("#nudge").hidden = !(playing && waitingOnThem && !scene.bot && !scene.online[far(scene)] && !actions.length);
  $("#pause").hidden =
    !playing || !scene.settings.clock || scene.clock.paused || scene.clock.wishes.includes(near(scene));
  $("#resign").hidden = !playing;
  $("#concede").hidden = !playing || isDuel(scene) || scene.turn === null;
  paintTip(scene, playing);
}

/** The strip above the stage: what the clock did, who is waiting, or else a newcomer's guidance. */
/** @type {(scene: Scene, playing: boolean) => void} */
function paintTip(scene, playing) {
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
