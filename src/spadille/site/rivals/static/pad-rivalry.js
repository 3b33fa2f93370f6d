// Sending a finished match on the score pad to a rival, who must agree before it counts.
import { ask, reasonOf } from "../../frame/static/ask.js";
import { $, make } from "../../frame/static/dom.js";
import { read, showProblem } from "../../frame/static/forms.js";
import { isolated } from "../../frame/static/words.js";

/** @typedef {{choices: Record<string, string>, lines: {id: string}[]}} Pad */

const form = /** @type {HTMLFormElement} */ ($("#to-rivalry"));
/** @type {Pad | null} */
let shown = null;
/** The server's question about what this match would replace. The next tap answers it. */
let asked = { rival: "", seen: "" };

/** @param {Pad | null} pad The match, if it is finished. */
function offerToRivalry(pad) {
  if (JSON.stringify(pad) === JSON.stringify(shown)) return;
  shown = pad;
  asked = { rival: "", seen: "" };
  form.hidden = !pad;
  $(".problem", form).hidden = true;
  $("[role=status]", form).replaceChildren();
  if (pad) guessPlayers(pad);
}

/** By the names on the pad. @param {Pad} pad */
function guessPlayers({ choices }) {
  /** @type {(name: string | undefined) => number} */
  const seatOf = (name = "") =>
    [choices.name0, choices.name1].findIndex((one) => name && one?.trim().toLowerCase() === name.toLowerCase());
  const rival = [...form.rival.options].find((option) => seatOf(option.text) >= 0);
  const mine = seatOf(form.dataset.me);
  if (rival) rival.selected = true;
  form.seat.value = mine >= 0 ? mine : rival ? 1 - seatOf(rival.text) : "";
}

document.addEventListener("pad-result", (event) => offerToRivalry(/** @type {CustomEvent} */ (event).detail));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!shown || form.ariaBusy) return;
  form.ariaBusy = "true";
  const { rival, seat } = read(form);
  const name = isolated(form.rival.selectedOptions[0].text);
  try {
    const { choices, lines } = shown;
    const address = `${rival}/pad?seen=${asked.rival === rival ? asked.seen : ""}`;
    const { waits, replaces, seen = "" } = await ask(address, JSON.stringify({ choices, lines, seat: Number(seat) }));
    asked = { rival, seen };
    const link = make("a", "See your page");
    link.setAttribute("href", rival);
    $(".problem", form).hidden = true;
    const news = waits ? `Sent. It counts once ${name} agrees. ` : "This match is already counted. ";
    $("[role=status]", form).replaceChildren(replaces ? `${replaces} ` : news, link);
  } catch (error) {
    showProblem($(".problem", form), reasonOf(error));
  } finally {
    form.ariaBusy = null;
  }
});
