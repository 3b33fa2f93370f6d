// Set phrases and reactions between two people, and the switch that mutes them.
/** @import { Said, Scene, Send } from "./types" */
import { closeDialogs, toast } from "../../frame/static/dialogs.js";
import { $, all, make, onClick } from "../../frame/static/dom.js";
import { recall, remember, watch } from "../../frame/static/storage.js";
import { far, state } from "./state.js";
import { announce, nameOf } from "./words.js";

const SHOWN_FOR = 4000;
/** A host with no other people leaves the dialog out. */
const offered = all("#phrases").length > 0;

/** @param {Scene} scene */
export function paintPhrases(scene) {
  if (!offered) return;
  for (const button of all(".speak")) button.hidden = scene.seat === null || Boolean(scene.bot || scene.device);
  $("#unheard").hidden = scene.online[far(scene)];
  $("#unheard").textContent = `${nameOf(scene, far(scene))} is away, so they won’t see it.`;
}

/** @param {Said} said */
export function showPhrase({ seat, text, reaction }) {
  const scene = state.latest;
  if (!scene || (seat !== scene.seat && recall("mute"))) return;
  const line = `${nameOf(scene, seat)}: ${text}`;
  // A dialog covers the seats.
  if (all("dialog:modal").length) return toast(line);
  const plate = $(seat === scene.seat ? "#near" : "#far");
  const bubble = make(reaction ? "span.said.reaction" : "span.said", text);
  plate.querySelector(".said")?.remove();
  plate.append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_FOR);
  announce(line);
}

/** @param {Send} send */
export function listenForPhrases(send) {
  if (!offered) return;
  onClick("say", (phrase) => {
    closeDialogs();
    if (!send({ type: "say", phrase })) toast("Not connected. Try again in a moment.");
  });
  const mute = /** @type {HTMLInputElement} */ ($("[name=mute]"));
  mute.addEventListener("change", () => remember("mute", mute.checked));
  watch("mute", () => (mute.checked = Boolean(recall("mute"))));
}
