// What the table tells the player, and the buttons that go with it: the notice that takes the stage when there is
// nothing to play, the prompt above their plate, the news above the stage, and the cut.
/** @import { Button, Notice, Scene } from "./types" */
import { $, all, fill, make } from "../../frame/static/dom.js";
import { showDecision } from "../../frame/static/taps.js";
import { bidOf, count } from "../../frame/static/words.js";
import { keptWaiting } from "./clock.js";
import { coverNotice } from "./cover.js";
import { awaited, far, isDuel, isOver, legalActions, near, state } from "./state.js";
import {
  announce,
  does,
  finishOffer,
  isLearningToDraw,
  margin,
  missedMoves,
  nameOf,
  offersRematch,
  resultTitle,
  status,
} from "./words.js";

/** The cover's button appears under the finger of the player who must not press it, so it waits this many milliseconds. */
const HANDOVER = 1200;

/** @type {Record<"claim" | "call_off", Button>} */
const ENDINGS = {
  claim: { label: "Claim the match", send: "claim" },
  call_off: { label: "Call it off", open: "calling-off" },
};

/** @type {Record<"finish" | "on" | "off", Button>} */
const SHORTCUTS = {
  finish: { label: "Finish the hand", send: "finish" },
  off: { label: "Draw the rest for me", send: "draw_rest" },
  on: { label: "Let me draw", send: "draw_myself" },
};

/** @type {(button: Button, className: string) => HTMLElement} */
function buttonElement({ label, ...data }, className) {
  const element = make(`button.${className}`, label);
  Object.assign(element.dataset, data);
  const liftsCover = data.cover === "off";
  showDecision(element, label, liftsCover ? HANDOVER : undefined);
  if (liftsCover) element.animate({ filter: ["grayscale(1)", "grayscale(1)"] }, HANDOVER);
  return element;
}

/** The button that ends the match, once the player has been kept waiting long enough. @returns {Button[]} */
function endMatchButtons() {
  const ending = keptWaiting()?.ending;
  return ending ? [ENDINGS[ending]] : [];
}

/** @type {(scene: Scene) => Notice | null} */
function pauseNotice(scene) {
  const { absent, wishes, away } = scene.clock;
  const [seat, them, wait] = [scene.seat, nameOf(scene, far(scene)), keptWaiting()];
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
    if (scene.clock.paused || text) announce(`${title.replace(/[^?]$/, "$&.")} ${text} ${note}`);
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
  const label = offer?.state === "accepted" ? "Go to the new match" : offer ? "See your challenge" : "Rematch";
  form.hidden = !isOver(scene) || scene.seat === null || scene.former_player;
  // The form carries the offer's id, so a tap on an outdated button cannot open another table.
  $("[name=offer]", form).setAttribute("value", offer?.table ?? "");
  $(".primary", form).textContent = offersRematch(scene) ? "Accept the challenge" : label;
  $("[formaction]", form).hidden = !offersRematch(scene);
}

/** Whether the opponent is a friend with no page open. @param {Scene} scene */
const isAway = (scene) => !scene.bot && !scene.device && !scene.online[far(scene)];

/** @type {(scene: Scene) => [string, Button[]]} */
function promptFor(scene) {
  const { wishes, paused } = scene.clock;
  if (state.unshared) return ["Sharing is off. Waiting for the host…", []];
  if (state.offline) return ["Reconnecting…", []];
  if (scene.seat === null) return [`You are watching. ${status(scene)}`, [{ label: "My seat?", open: "my-seat" }]];
  if (isOver(scene) || paused) return [status(scene), []];
  if (endMatchButtons().length) return [status(scene), endMatchButtons()];
  if (wishes.includes(far(scene))) {
    return [
      `${nameOf(scene, far(scene))} would like to pause`,
      [
        { label: "Pause", send: "pause" },
        { label: "No", send: "decline" },
      ],
    ];
  }
  if (wishes.length) return [status(scene), [{ label: "Don’t pause", send: "decline" }]];
  if (state.chosen) return ["Tap again to play it", []];
  if (scene.mine?.finish && legalActions().length) return [finishOffer(scene), [SHORTCUTS.finish]];
  const drawRest = scene.mine?.draw_rest;
  if (drawRest === "on") return ["Drawing your cards…", [SHORTCUTS.on]];
  // The first draw needs the room to say what refusing means, and a wait for an absent friend needs it for a nudge.
  const hasRoom = !isLearningToDraw(scene) && !(isAway(scene) && awaited(scene) === far(scene));
  return [status(scene), drawRest && hasRoom ? [SHORTCUTS.off] : []];
}

/** @param {Scene} scene */
export function paintPrompt(scene) {
  const [words, buttons] = promptFor(scene);
  const chips = () => buttons.map((one) => buttonElement(one, "chip"));
  $("#status").textContent = words;
  $("#status").classList.toggle("mine", legalActions().length > 0 && !state.offline);
  fill($("#offers"), buttons, () => {
    if (buttons.length && scene.seat !== null) announce(words, `${buttons[0].label}?`);
    return chips();
  });
  // A dialog covers the prompt, so the opponent's request is repeated in it.
  const playing = scene.mine !== null && !isOver(scene);
  const asked = buttons.some((button) => button.send === "pause");
  for (const holder of all(".dialog-request")) {
    holder.hidden = !asked;
    fill(holder, asked, () => (asked ? [make("p", words), ...chips()] : []));
  }

  const waitingOnThem = scene.clock.paused || (awaited(scene) === far(scene) && scene.clock.left === null);
  $("#nudge").hidden = !(playing && waitingOnThem && isAway(scene) && !buttons.length);
  for (const link of all("#to-wifi")) link.hidden = !(playing && isAway(scene));
  $("#pause").hidden =
    !playing || !scene.settings.clock || scene.clock.paused || scene.clock.wishes.includes(near(scene));
  $("#undo").hidden = !(playing && scene.undo);
  $("#undo").ariaDisabled = String(!scene.mine?.may_undo);
  $("#resign").hidden = !playing;
  $("#concede").hidden = !playing || isDuel(scene) || scene.turn === null;
}

/** What the clock did, or who is waiting. @param {Scene} scene */
export function paintTip(scene) {
  const playing = scene.mine !== null && !isOver(scene);
  const wait = keptWaiting();
  const news = [missedMoves(scene), wait?.why].filter(Boolean).join(" ");
  const words = playing && !scene.clock.paused ? news : "";
  const rest = words && wait ? ` ${wait.what}` : "";
  $("#tip").hidden = !words;
  if (words !== $("#tip").dataset.words) announce(words + rest);
  $("#tip").dataset.words = words;
  $("#tip p").textContent = words + rest;
}

/** Who goes first, and what to draw for, show in place of the hand until the first card is drawn. @param {Scene} scene */
export function paintCut(scene) {
  const { cut, first, hand_number, mine, draws, seat } = scene;
  const showing = cut && hand_number === 1 && mine && !draws[seat ?? 0].length && !isOver(scene);
  const goal = isDuel(scene) ? "They win tricks." : "The first to 7 tricks wins the hand.";
  const lines = [
    `${first === near(scene) ? "You go" : "Your opponent goes"} first, picked at random.`,
    `Keep aces, kings and spades. ${goal}`,
  ];
  fill($("#cut"), showing, () => (showing ? lines.map((line) => make("p", line)) : []));
}
