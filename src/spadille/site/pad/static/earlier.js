// The pad's earlier matches, and the running score of the two who are playing.
/** @import { Pad } from "./store.js" */
import { $, make } from "../../frame/static/dom.js";
import { plain } from "../../frame/static/words.js";
import { earlierPads } from "./store.js";

/** Typed text, without the control characters that change the direction of text. @param {string} [text] */
export const clean = (text = "") => text.replace(/\p{Bidi_Control}/gu, "").trim();

/** @type {(pad: Pad, seat: number) => string} */
export const nameOf = ({ choices }, seat) => clean(choices[`name${seat}`]) || `Player ${seat + 1}`;

/** @param {Pad} pad */
const winnerOf = ({ rows }) => rows.at(-1)?.winner ?? null;

/** How many matches each of the pad's two has won from the other, on either side. @type {(pad: Pad, matches: Pad[]) => number[]} */
function wins(pad, matches) {
  const namesOn = (/** @type {Pad} */ one) => [0, 1].map((seat) => nameOf(one, seat).toLowerCase());
  const [[first, second], won] = [namesOn(pad), [0, 0]];
  for (const match of matches) {
    const [[left, right], winner] = [namesOn(match), winnerOf(match)];
    if (winner === null) continue;
    if (left === first && right === second) won[winner]++;
    else if (left === second && right === first) won[1 - winner]++;
  }
  return won;
}

/** @param {Pad} pad */
function listing(pad) {
  const [winner, scores = [0, 0]] = [winnerOf(pad), pad.rows.at(-1)?.standing.scores];
  const name = (/** @type {number} */ seat) => make("bdi", nameOf(pad, seat));
  const who = winner === null ? [name(0), " and ", name(1)] : [name(winner), " beat ", name(1 - winner)];
  const when = pad.at ? new Date(pad.at).toLocaleDateString([], { dateStyle: "medium" }) : "";
  const note = [winner === null && (pad.waiting ? "Not scored yet" : "Not finished"), when].filter(Boolean);
  const button = make(
    "button",
    make("span.listing-name", make("span", ...who), make("small", note.join(" · "))),
    make("span.listing-score", (winner ? [scores[1], scores[0]] : scores).map(plain).join(" to ")),
  );
  button.dataset.earlier = pad.id;
  return make("li", button);
}

/** @param {Pad} pad The match on the pad. */
export function paintEarlier(pad) {
  const earlier = earlierPads();
  const won = wins(pad, [pad, ...earlier]);
  const [most, fewest] = [Math.max(...won), Math.min(...won)];
  const matches = `${most} ${most === 1 ? "match" : "matches"}`;
  const leader = [make("bdi", nameOf(pad, won.indexOf(most))), ` leads ${matches} to ${fewest}`];
  $("#running").hidden = !most;
  $("#running").replaceChildren(...(most > fewest ? leader : [`You’ve won ${matches} each`]));
  $("#earlier").hidden = !earlier.length;
  $("#earlier ul").replaceChildren(...earlier.map(listing));
}
