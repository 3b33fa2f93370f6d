// The middle of the table: the draw, the bid or the trick.
/** @import { Scene, Trick } from "./types" */
import { cardElement, suitIcon } from "../cards.js";
import { $, all, fill, make } from "../dom.js";
import { bidName } from "../numbers.js";
import { place } from "./motion.js";
import { far, near, openActions } from "./state.js";
import { does } from "./words.js";

export const FAR_HAND = "#far-hand,#marks";
export const bidForm = /** @type {HTMLFormElement} */ ($("#bid"));
export const chosenBid = () => /** @type {string | null} */ (new FormData(bidForm).get("bid"));

/**
 * @param {Scene} scene
 * @param {boolean} covered Whether a notice has the stage.
 */
export function paintStage(scene, covered) {
  const phase = covered ? "" : scene.phase;
  $("#draw").hidden = phase !== "draw";
  $("#trick").hidden = phase !== "play";
  bidForm.hidden = phase !== "bid";
  paintDraw(scene, phase === "draw");
  paintBid(scene);
  paintTrick(scene, phase === "play");
}

/** @type {(scene: Scene, showing: boolean) => void} */
function paintDraw({ moment, mine, draws, seat }, showing) {
  const second = moment?.kind === "second" ? moment : null;
  place($("#offer"), showing ? (mine ? (second?.card ?? mine.offer) : "back") : null, {
    from: "#stock > span",
    to: "#dead > span,#near",
  });
  $("#fate").textContent = second ? (second.yours ? "Yours" : "Thrown away") : "";
  $("#fate").className = second?.yours ? "yours" : "";
  const turns = draws[0].length + draws[1].length;
  $("#stock small").textContent = `Draw ${Math.min(13, draws[seat ?? 0].length + (second ? 0 : 1))} of 13`;
  fill($("#dead > span"), turns > 0, () => (turns ? [cardElement("back")] : []));
  for (const choice of ["keep", "refuse"]) {
    $(`#${choice}`).hidden = !mine;
    $(`#${choice}`).ariaDisabled = String(!openActions().includes(choice));
  }
}

/** A bid can be picked while the opponent thinks, and is sent on one's own turn. @param {Scene} scene */
export function paintBid(scene) {
  if (scene.phase !== "bid") bidForm.reset();
  // The clock would make the pick that the server has, so a reload shows it again.
  else if (chosenBid() === null) all(`[value="${scene.mine?.pick}"]`, bidForm)[0]?.click();
  const bid = chosenBid();
  const button = $("button", bidForm);
  button.textContent = bid === null ? "Pick a number" : `Bid ${bidName(Number(bid))}`;
  button.ariaDisabled = String(!openActions().includes(bid ?? ""));
}

/** @type {(trick: Trick, seat: number) => string | null} */
const cardOf = (trick, seat) => (trick.leader === seat ? trick.lead : trick.reply);

/** @type {(scene: Scene, showing: boolean) => void} */
function paintTrick(scene, showing) {
  const last = scene.history.at(-1);
  const trick = showing && last && (scene.moment || !last.reply) ? last : null;
  const winner = trick?.winner ?? null;
  const to = winner === null ? "" : `#${winner === near(scene) ? "near" : "far"} .tricks`;
  for (const seat of [0, 1]) {
    const slot = $(seat === near(scene) ? "#near-card" : "#far-card");
    place(slot, trick && cardOf(trick, seat), { from: seat === near(scene) ? "#near" : FAR_HAND, to });
    slot.dataset.name = scene.names[seat];
    slot.className = `slot ${winner === null ? "" : winner === seat ? "wins" : "loses"}`;
  }

  const broken = $("#broken");
  const words = !scene.settings.rules.break_spades ? "Spades open" : scene.broken ? "Spades broken" : "Spades unbroken";
  fill(broken, words, () => [suitIcon("S"), words]);
  broken.classList.toggle("open", scene.broken);

  const finished = scene.history.findLast(({ reply }) => reply);
  $("#look-back").hidden = !finished;
  if (!finished) return;
  fill($(".last-trick"), finished, () =>
    [far(scene), near(scene)].map((seat) => {
      const caption = finished.winner === seat ? make("b", does(scene, seat, "win")) : scene.names[seat];
      const card = cardElement(cardOf(finished, seat) ?? "back");
      return make("div", card, make("p", caption, make("small", finished.leader === seat ? "Led" : "Replied")));
    }),
  );
}
