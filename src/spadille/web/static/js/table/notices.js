// What interrupts the play, and what is offered beside it.
/** @import { Scene } from "./types" */
import { $, all, fill, make } from "../dom.js";
import { bidName } from "../numbers.js";
import { recall } from "../storage.js";
import { announce } from "./signals.js";
import { far, isDuel, near, openActions, state } from "./state.js";
import { does, margin, offersRematch, status, tip } from "./words.js";

/** A button's label, then the data attribute that says what it does. @typedef {[string, "send" | "open", string]} Action */
/** @typedef {{title: string, text?: string, actions?: Action[]}} Notice */

/** @type {(actions: Action[], style: string) => HTMLElement[]} */
const buttons = (actions, style) =>
  actions.map(([label, attribute, value]) => {
    const button = make(`button.${attribute === "send" ? style : style.replace("primary", "")}`, label);
    button.dataset[attribute] = value;
    return button;
  });

function claimTime() {
  const at = state.latestAt + 1000 * (state.latest?.clock.claim_in ?? 0);
  return new Date(Math.ceil(at / 60_000) * 60_000).toLocaleTimeString([], { timeStyle: "short" });
}

/** @type {(scene: Scene) => Notice | null} */
function pauseNotice(scene) {
  const { absent, wishes, claimable } = scene.clock;
  const [seat, them] = [scene.seat, scene.names[far(scene)]];
  if (seat === null) return { title: "Paused" };
  if (absent === seat) {
    return {
      title: "Still there?",
      text: `The clock made your last three moves.${scene.bot ? "" : ` After two minutes, ${them} can claim the match.`}`,
      actions: [["I’m back", "send", "resume"]],
    };
  }
  if (absent !== null) {
    const text = claimable
      ? "You can wait, or claim the match."
      : `If they are not back by ${claimTime()}, you can claim the match.`;
    return { title: `${them} is away`, text, actions: claimable ? [["Claim the match", "send", "claim"]] : [] };
  }
  if (wishes.includes(seat)) return { title: "Paused", text: `Waiting for ${them} to be ready too.` };
  return {
    title: "Paused",
    text: wishes.length ? `${them} is ready to play on.` : "",
    actions: [["Play on", "send", "resume"]],
  };
}

/** @type {(scene: Scene) => Notice | null} */
function noticeFor(scene) {
  if (state.closed) return { title: "Not connected", text: state.closed };
  if (scene.moment) return null;
  if (scene.winner !== null) {
    return {
      title: does(scene, scene.winner, "win"),
      text: margin(scene),
      actions: [["Score sheet", "open", "sheet"]],
    };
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
  const { title = "", text = "", actions = [] } = notice ?? {};
  $("#notice").hidden = !notice;
  if (text !== $("#notice p").textContent || title !== $("#notice h2").textContent) {
    if (scene.clock.paused || text) announce(`${title}. ${text}`);
    $("#notice h2").textContent = title;
    $("#notice p").textContent = text;
  }
  fill($("#notice-actions"), actions, () => buttons(actions, "primary"));
  for (const form of all(".rematch")) {
    form.hidden = scene.winner === null || scene.seat === null;
    $("button", form).textContent = offersRematch(scene) ? "Accept the rematch" : "Rematch";
  }
  for (const form of all(".to-review")) form.hidden = scene.winner === null || !state.results.length;
  return Boolean(notice);
}

/** The line above the player's plate, and the buttons that go with it. @type {(scene: Scene) => [string, Action[]]} */
function promptFor(scene) {
  const { wishes, paused } = scene.clock;
  if (state.offline) return ["Reconnecting…", []];
  if (scene.seat === null) return [`You are watching. ${status(scene)}`, [["My seat?", "open", "my-seat"]]];
  if (scene.winner !== null || paused) return [status(scene), []];
  if (wishes.includes(far(scene))) {
    return [
      `${scene.names[far(scene)]} asks to pause`,
      [
        ["Pause", "send", "pause"],
        ["No", "send", "decline"],
      ],
    ];
  }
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

  const playing = scene.seat !== null && scene.winner === null;
  const waitingOnThem = scene.clock.paused || (scene.turn === far(scene) && !scene.settings.clock);
  $("#nudge").hidden = !(playing && waitingOnThem && !scene.bot && !scene.online[far(scene)]);
  $("#pause").hidden =
    !playing || !scene.settings.clock || scene.clock.paused || scene.clock.wishes.includes(near(scene));
  $("#resign").hidden = !playing;
  $("#concede").hidden = !playing || isDuel(scene) || scene.turn === null;

  const guidance = scene.guided && !scene.clock.paused && !recall("tips hidden") ? tip(scene) : "";
  $("#tip").hidden = !guidance;
  if (guidance !== $("#tip p").textContent) announce(guidance);
  $("#tip p").textContent = guidance;
}
