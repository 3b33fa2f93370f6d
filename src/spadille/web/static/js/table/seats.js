// The two plates, the marks of the draw, and the discards.
/** @import { Scene } from "./types" */
import { cardElement, holdings, spoken } from "../cards.js";
import { $, fill, make, svg } from "../dom.js";
import { bidName, plain } from "../numbers.js";
import { far, isDuel, near, state } from "./state.js";
import { offersRematch } from "./words.js";

/** @param {Scene} scene */
export function paintSeats(scene) {
  paintPlate($("#far"), scene, far(scene));
  paintPlate($("#near"), scene, near(scene));
  paintMarks($("#marks"), scene, far(scene));
  $("#near-marks").hidden = scene.seat !== null;
  paintMarks($("#near-marks"), scene, near(scene));

  const played = scene.history.filter(({ leader, reply }) => reply || leader === far(scene)).length;
  const held = scene.draws[far(scene)].length - played;
  fill($("#far-hand"), held, () => Array.from({ length: held }, () => cardElement("back")));

  const discards = scene.mine?.discards ?? [];
  $("#discards").hidden = !scene.mine || !scene.settings.show_discards;
  $("#discards").ariaLabel = `Your discards: ${spoken(discards)}`;
  fill($("#discards"), discards, () => [
    make("small", discards.length ? "Your discards" : "No discards seen"),
    ...holdings(discards),
  ]);
}

/** @type {(plate: HTMLElement, scene: Scene, seat: number) => void} */
function paintPlate(plate, scene, seat) {
  const { rules } = scene.settings;
  const [bid, tricks, bags] = [scene.bids[seat], scene.tricks[seat], scene.bags[seat]];
  plate.classList.toggle("to-move", scene.turn === seat && !scene.moment && !scene.clock.paused);
  $(".name", plate).textContent = scene.names[seat];

  const presence = $(".presence", plate);
  const isBot = scene.bot && seat === 1;
  // Offline, this page cannot know who is connected.
  presence.hidden = seat === scene.seat || (state.offline && !isBot);
  const waiting = offersRematch(scene);
  presence.textContent = isBot ? "Bot" : waiting ? "Waiting" : scene.online[seat] ? "Connected" : "Away";
  if (!isBot) presence.dataset.online = String(waiting || scene.online[seat]);

  const goal = !isDuel(scene) ? "7" : bid === null ? "–" : bidName(bid);
  const taken = $(".tricks dd", plate);
  taken.replaceChildren(String(tricks), make("small", ` / ${goal}`));
  $(".tricks dt", plate).textContent = isDuel(scene) ? "Tricks / bid" : "Tricks";
  const left = 13 - scene.tricks[0] - scene.tricks[1];
  taken.className =
    bid === null ? "" : (bid ? tricks + left < bid : tricks) ? "bad" : bid && tricks >= bid ? "good" : "";

  $(".score dd", plate).textContent = plain(scene.scores[seat]);
  const limit = rules.bag_penalty && rules.bag_limit;
  $(".bags dd", plate).replaceChildren(String(bags), limit ? make("small", ` / ${limit}`) : "");
  $(".bags dd", plate).className = limit && bags && limit - bags <= 2 ? "bad" : "";
}

/** @type {(row: HTMLElement, scene: Scene, seat: number) => void} */
function paintMarks(row, scene, seat) {
  const choices = scene.draws[seat];
  row.ariaLabel = row.title = `The draw of ${scene.names[seat]}: ${choices.join(", ") || "nothing yet"}`;
  while (row.children.length < 13) row.append(make("span"));
  for (const [turn, mark] of /** @type {HTMLElement[]} */ ([...row.children]).entries()) {
    const choice = choices[turn] ?? "";
    mark.className = `mark ${choice}`;
    fill(mark, choice, () =>
      choice ? [svg("icon", `<use href="#icon-${choice === "keep" ? "tick" : "close"}"/>`)] : [],
    );
  }
}
