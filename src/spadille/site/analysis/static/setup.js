// Setting up a position. The form's text is the draft: a tap edits it, and the server reads and checks it.
/** @import { Draft } from "./types" */
import { ask, reasonOf } from "../../frame/static/ask.js";
import { Deck } from "../../frame/static/deck.js";
import { toast } from "../../frame/static/dialogs.js";
import { $, all, fill, make, onClick, replaceAddress } from "../../frame/static/dom.js";
import { read, write } from "../../frame/static/forms.js";
import { addressOf } from "../../frame/static/transport.js";
import { mountPicker } from "../../rule_sets/static/rule-picker.js";
import { paintGrid } from "./card-grid.js";

/** @type {Record<string, string>} */
const HINTS = {
  hand: "The cards that you hold now.",
  offer: "In the draw, the card to keep or refuse.",
  discards: "The cards you remember throwing away.",
  plays: "Both players’ cards, in the order played.",
};

const form = /** @type {HTMLFormElement} */ ($("#position"));
/** @type {Draft} */
let draft = JSON.parse($("#first-draft").textContent ?? "");
/** These go back to the hand when they are no longer played. */
const playedFromHand = new Set(draft.own);
let asked = 0;

/** @param {string} card */
const placeOf = (card) => Object.keys(HINTS).find((place) => draft.cards[place]?.includes(card));

function paint() {
  const deck = new Deck(draft.deck);
  const placed = Object.values(draft.cards).flatMap((cards) => cards ?? []);
  const strays = [...new Set(placed.filter((card) => !deck.cards.includes(card)))];
  /** @type {(button: HTMLElement, card: string) => void} */
  function paintTile(button, card) {
    const place = placeOf(card);
    const number = place === "plays" ? String((draft.cards.plays ?? []).indexOf(card) + 1) : "";
    Object.assign(button.dataset, { place: place ?? "", number });
    button.ariaLabel = [deck.name(card), place?.replace("plays", `played ${number}`)].filter(Boolean).join(": ");
    button.ariaPressed = String(Boolean(place));
  }
  paintGrid($(".card-grid"), deck, paintTile, strays);
  for (const radio of all("[name=place]")) {
    const [label, held] = [$("input + span", radio.parentNode ?? form), draft.cards[radio.getAttribute("value") ?? ""]];
    (all("b", label)[0] ?? label.appendChild(make("b"))).textContent = String(held?.length ?? "?");
  }
  $("#place-hint").textContent = HINTS[read(form).place];
  say(draft.problem ?? draft.words, Boolean(draft.problem));
}

/** @type {(text: string, bad: boolean) => void} */
function say(text, bad) {
  fill($("#state"), text, () => [text]);
  $("#state").classList.toggle("bad", bad);
}

/** @returns {Promise<boolean>} Whether the form, as it is now, is a possible position. */
async function check() {
  const number = ++asked;
  const answer = await ask(`/analysis/draft?${new URLSearchParams(read(form))}`).catch(reasonOf);
  // An answer to an earlier question may arrive after a later one.
  if (number !== asked) return false;
  if (typeof answer === "string") {
    say(answer, true);
    return false;
  }
  draft = answer;
  replaceAddress(draft.setup);
  paint();
  return !draft.problem;
}

/** @type {(place: string, cards: string[]) => void} */
function put(place, cards) {
  draft.cards[place] = cards;
  write(form, { [place]: cards.join(" ") });
}

/** @param {string} card */
function tap(card) {
  const [from, chosen] = [placeOf(card), read(form).place];
  const to = from !== chosen ? chosen : from === "plays" && playedFromHand.has(card) ? "hand" : null;
  if (to && !draft.cards[to]) {
    $("#typing").setAttribute("open", "");
    return toast("We can’t read the cards typed there. Fix them first.");
  }
  if (from === "hand" && to === "plays") playedFromHand.add(card);
  else playedFromHand.delete(card);
  /** @param {string} other */
  const stays = (other) => other !== card;
  for (const [place, cards] of Object.entries(draft.cards)) if (cards?.includes(card)) put(place, cards.filter(stays));
  if (to) put(to, to === "offer" ? [card] : [...(draft.cards[to] ?? []), card]);
  paint();
  check();
}

mountPicker(form);
onClick("tile", tap, form);
form.addEventListener("input", ({ target }) =>
  target instanceof Element && target.matches("[name=place]") ? paint() : check(),
);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await check()) location.assign(addressOf(draft.address));
  else if ($("#state").matches(".bad")) toast($("#state").textContent ?? "");
});
$("#typing").toggleAttribute("open", Object.values(draft.cards).includes(null));
paint();
