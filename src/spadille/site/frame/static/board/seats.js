// What each seat shows: its plate, the marks of its draw, its hand and its discards.
/** @import { Deck } from "../deck.js" */
/** @import { Dial, Position } from "./types" */
import { cardElement } from "../cards.js";
import { $, all, fill, make, svg } from "../dom.js";
import { bidName, plain } from "../words.js";
import { movableCard } from "./motion.js";

/** The near seat is at the bottom of the screen. @type {(position: Pick<Position, "seat">, seat: number) => "near" | "far"} */
export const sideOf = (position, seat) => (seat === (position.seat ?? 0) ? "near" : "far");

/** @type {(root: HTMLElement, position: Position, deck: Deck) => void} */
export function paintSeats(root, position, deck) {
  const near = position.seat ?? 0;
  const far = 1 - near;
  paintPlate($("#far", root), position, far);
  paintPlate($("#near", root), position, near);
  paintMarks($("#marks", root), position, far);
  paintMarks($("#near-marks", root), position, near);
  $("#near-marks", root).hidden = position.seat !== null;

  const played = position.history.filter(({ leader, reply }) => reply || leader === far).length;
  const held = position.draws[far].length - played;
  paintBacks($("#far-hand", root), held);
  for (const seat of [near, far]) paintBacks($(`#${sideOf(position, seat)}-won`, root), position.tricks[seat]);

  const [holder, discards] = [$("#discards", root), position.mine?.discards ?? []];
  holder.hidden = !position.mine?.discards;
  holder.ariaLabel = `You threw away: ${deck.spoken(discards)}`;
  fill(holder, discards, () => [
    make("small", discards.length ? "You threw away" : "What you throw away shows here"),
    ...deck.holdings(discards),
  ]);
}

/** @type {(pile: HTMLElement, count: number) => void} */
function paintBacks(pile, count) {
  while (pile.children.length > count) pile.lastElementChild?.remove();
  while (pile.children.length < count) {
    const card = cardElement("back");
    card.style.setProperty("--place", String(pile.children.length));
    pile.append(card);
  }
}

/** @type {(plate: HTMLElement, position: Position, seat: number) => void} */
function paintPlate(plate, position, seat) {
  const { rules } = position;
  const [bid, tricks, bags] = [position.bids[seat], position.tricks[seat], position.bags[seat]];
  plate.classList.toggle("to-move", position.turn === seat && !position.moment);
  $(".name", plate).textContent = position.names[seat];

  const [presence, caption] = [$(".presence", plate), position.captions?.[seat]];
  presence.hidden = !caption;
  presence.textContent = caption?.text ?? "";
  if (caption?.online === undefined) delete presence.dataset.online;
  else presence.dataset.online = String(caption.online);

  const bidding = rules.scoring === "points";
  const goal = !bidding ? "7" : bid === null ? "" : bidName(bid);
  const taken = $(".tricks dd", plate);
  taken.replaceChildren(String(tricks), goal && make("small", ` / ${goal}`));
  const blind = position.blind === seat;
  $(".tricks dt", plate).textContent = blind ? "Blind bid" : bid === null ? "Tricks" : "Tricks / bid";
  $(".tricks", plate).classList.toggle("blind", blind);
  const left = 13 - position.tricks[0] - position.tricks[1];
  taken.className =
    bid === null ? "" : (bid ? tricks + left < bid : tricks) ? "bad" : bid && tricks >= bid ? "good" : "";

  $(".score dt", plate).textContent = bidding ? "Score" : "Hands";
  $(".score dd", plate).textContent = plain(position.scores[seat]);
  const limit = rules.bag_penalty && rules.bag_limit;
  // Until the bidding, a counter shows only if it has something to say.
  const early = position.phase === "draw" || position.phase === "blind";
  $(".tricks", plate).hidden = early && !blind;
  $(".score", plate).hidden = early && !position.scores.some(Boolean);
  $(".bags", plate).hidden = !bidding || (early && !position.bags.some(Boolean));
  $(".bags dd", plate).replaceChildren(String(bags), limit ? make("small", ` / ${limit}`) : "");
  $(".bags dd", plate).className = limit && bags && limit - bags <= 2 ? "bad" : "";
}

/** @type {(root: HTMLElement, position: Position, seat: number, dial: Dial | null) => void} */
export function paintDial(root, position, seat, dial) {
  const element = $(`#${sideOf(position, seat)} .dial`, root);
  const [name, bot] = [position.names[seat], seat ? position.bot : null];
  fill(element, [dial?.text, name], () => [dial ? dial.text : faceOf(name, bot)]);
  element.ariaHidden = String(!dial);
  element.ariaLabel = dial?.label ?? null;
  element.style.setProperty("--left", String(dial?.share ?? 1));
  element.classList.toggle("running", Boolean(dial?.running));
  element.classList.toggle("urgent", Boolean(dial?.urgent));
}

/** @type {(row: HTMLElement, position: Position, seat: number) => void} */
function paintMarks(row, position, seat) {
  const choices = position.draws[seat];
  row.ariaLabel = row.title = `The draw of ${position.names[seat]}: ${choices.join(", ") || "nothing yet"}`;
  while (row.children.length < 13) row.append(make("span"));
  for (const [turn, mark] of all("span", row).entries()) {
    const choice = choices[turn] ?? "";
    mark.className = `mark ${choice}`;
    fill(mark, choice, () =>
      choice ? [svg("icon", `<use href="#icon-${choice === "keep" ? "tick" : "close"}"/>`)] : [],
    );
  }
}

/** A bot's picture, or a person's initial. @type {(name: string, bot?: string | null) => HTMLElement} */
export function faceOf(name, bot) {
  const picture = bot && document.getElementById(`face-${bot}`) && svg("", `<use href="#face-${bot}"/>`);
  const face = make("span.face", picture || [...name][0].toUpperCase());
  face.ariaHidden = "true";
  return face;
}

// On an upright phone, a row has seven cards at most, or eight if that keeps a suit whole.
const [FULL_ROW, TIGHT_ROW] = [7, 8];
/** The suits that the upper row may hold, best first. */
const UPPER_SUITS = ["SH", "S", "SHC", "SD", "SHD", "SC", "SCD"];

/** @type {(cards: string[], deck: Deck) => string[] | undefined} */
function wholeSuits(cards, { suitByCard }) {
  const rows = UPPER_SUITS.map((suits) => cards.filter((card) => suits.includes(suitByCard[card])));
  /** @param {number} most */
  const within = (most) => rows.find((row) => Math.max(row.length, cards.length - row.length) <= most);
  return within(FULL_ROW) ?? within(TIGHT_ROW);
}

/**
 * The lower row and the upper one. The cards already played count too, so that no suit changes rows in the play.
 * @type {(cards: string[], played: string[], deck: Deck) => string[][]}
 */
function rowsOf(cards, played, deck) {
  if (cards.length <= FULL_ROW) return [cards, []];
  const upper = wholeSuits([...cards, ...played], deck) ?? wholeSuits(cards, deck) ?? cards.slice(0, cards.length / 2);
  return [cards.filter((card) => !upper.includes(card)), cards.filter((card) => upper.includes(card))];
}

/** @type {(root: HTMLElement, position: Position, deck: Deck) => void} */
export function paintHand(root, { mine, history, seat }, deck) {
  const hand = $("#hand", root);
  const cards = deck.sorted(mine?.hand ?? []);
  const played = history.flatMap(({ leader, lead, reply }) => (leader === seat ? lead : (reply ?? [])));
  const [rows, legal] = [rowsOf(cards, played, deck), mine?.legal ?? []];
  for (const button of all("button", hand)) if (!cards.includes(button.dataset.card ?? "")) button.remove();

  for (const [place, card] of cards.entries()) {
    let button = all(`[data-card="${card}"]`, hand)[0];
    if (!button) {
      button = make("button", movableCard(card, deck));
      button.dataset.card = card;
      hand.insertBefore(button, hand.children[place] ?? null);
    }
    const row = Number(rows[1].includes(card));
    const layout = {
      place,
      length: cards.length,
      row,
      "place-in-row": rows[row].indexOf(card),
      "row-length": rows[row].length,
    };
    for (const [name, value] of Object.entries(layout)) button.style.setProperty(`--${name}`, String(value));
    button.ariaDisabled = String(!legal.includes(card));
    button.classList.toggle("playable", legal.includes(card));
    button.classList.toggle("barred", card in (mine?.objections ?? {}));
    button.classList.toggle("chosen", card === mine?.raised);
  }
}
