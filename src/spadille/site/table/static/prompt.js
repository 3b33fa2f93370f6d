// The line above the player's plate, and the buttons for what they may ask for now.
/** @import { Button } from "./buttons.js" */
/** @import { Scene } from "./types" */
import { $, all, fill, make } from "../../frame/static/dom.js";
import { announce } from "./announce.js";
import { buttonElement, endMatchButtons } from "./buttons.js";
import { awaited, far, isDuel, isOver, legalActions, near, state } from "./state.js";
import { nameOf, status } from "./words.js";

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
      `${nameOf(scene, far(scene))} asks to pause`,
      [
        { label: "Pause", send: "pause" },
        { label: "No", send: "decline" },
      ],
    ];
  }
  if (wishes.length) return [status(scene), [{ label: "Cancel pause", send: "decline" }]];
  if (scene.mine?.lost && !scene.moment) {
    return ["Your turn, but seven is out of reach", [{ label: "Concede", open: "conceding" }]];
  }
  return [state.chosen ? "Tap again to play it" : status(scene), []];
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
  const friendAway = !scene.bot && !scene.device && !scene.online[far(scene)];
  const asked = buttons.some((button) => button.send === "pause");
  for (const holder of all(".dialog-request")) {
    holder.hidden = !asked;
    fill(holder, asked, () => (asked ? [make("p", words), ...chips()] : []));
  }

  const waitingOnThem = scene.clock.paused || (awaited(scene) === far(scene) && scene.clock.left === null);
  $("#nudge").hidden = !(playing && waitingOnThem && friendAway && !buttons.length);
  for (const link of all("#to-wifi")) link.hidden = !(playing && friendAway);
  $("#pause").hidden =
    !playing || !scene.settings.clock || scene.clock.paused || scene.clock.wishes.includes(near(scene));
  $("#resign").hidden = !playing;
  $("#concede").hidden = !playing || isDuel(scene) || scene.turn === null;
}
