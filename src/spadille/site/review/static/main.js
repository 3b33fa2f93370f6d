// The review page: its hands as they are reviewed, and moving about in them.
/** @import { Place, Review } from "./types" */
import { progressBar } from "../../frame/static/advice.js";
import { askCoach, reasonOf } from "../../frame/static/ask.js";
import { Deck } from "../../frame/static/deck.js";
import { $, all, fill, replaceAddress } from "../../frame/static/dom.js";
import { addressOf, openSocket, pagePath } from "../../frame/static/transport.js";
import { count } from "../../frame/static/words.js";
import { paintDiagram } from "./diagram.js";
import { mistakeItems, paintHelped, paintOverview, plot } from "./overview.js";

const USUAL_WAIT = 8000;
const RETRY_AFTER = 5000;

const asked = new URLSearchParams(location.search);
/** The match that the player has left for a moment. */
const table = asked.get("table")?.match(/^\w+$/)?.[0];
const field = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ ($(selector));
const stepping = /** @type {HTMLDetailsElement} */ ($("#stepping"));

/** As far as it is made. @type {Review} */
let review;
/** @type {Deck} */
let deck;
/** @type {Place} */
const place = { seat: 0, hand: 1, move: 1, open: asked.has("open") };
/** The address names a move that is yet to be shown. It is dropped if the reader goes elsewhere first. */
let awaited = ["hand", "move", "worst"].some((name) => asked.has(name));
let loading = Promise.resolve();

/** @param {string} text */
const say = (text) => fill($("#working > p"), text, () => [text]);

/** @type {(name: string, most: number) => number} */
const askedUpTo = (name, most) => Math.max(1, Math.min(most, Math.trunc(Number(asked.get(name))) || 1));

function paint() {
  const { hand, move, seat, open } = place;
  field(`[name=seat][value="${seat}"]`).checked = true;
  paintOverview(review, seat);
  paintHelped(review, seat, see);
  fill($("#costliest"), [seat, review.seats[seat].mistakes], () => mistakeItems(review, seat, see));
  stepping.hidden = !review.hands.length;
  if (stepping.hidden) return;
  // Other features add these, in the slot `hand_buttons`.
  for (const button of all("[data-hand]")) Object.assign(button.dataset, { hand, seat });
  field("[name=open]").checked = open;
  field("#hand").value = field("#retry [name=hand]").value = String(hand);
  field("#move").max = String(review.hands[hand - 1].frames.length);
  field("#move").value = field("#retry [name=move]").value = String(move);
  $("#plot").replaceChildren(plot(review, place, see));
  paintDiagram(review, place, deck);
}

/** @param {Partial<Place>} change */
function go(change) {
  const { hand, move, seat, open } = Object.assign(place, change);
  const at = stepping.open ? `&hand=${hand}&move=${move}${open ? "&open" : ""}` : "";
  replaceAddress(addressOf(`${pagePath}?seat=${seat}${at}${table ? `&table=${table}` : ""}`));
  awaited = false;
  paint();
}

/** @type {(hand: number, move: number) => void} */
function see(hand, move) {
  stepping.open = true;
  go({ hand, move });
  stepping.scrollIntoView();
  // On a phone the verdict is below the cards.
  document.querySelector("#diagram .advice > p")?.scrollIntoView({ block: "nearest" });
}

/** @param {number} by */
function step(by) {
  const { hand, move } = place;
  if (review.hands[hand - 1].frames[move + by - 1]) go({ move: move + by });
  else if (review.hands[hand + by - 1])
    go({ hand: hand + by, move: by > 0 ? 1 : review.hands[hand - 2].frames.length });
}

/** Go to the move that the address names, once it is reviewed. A hand alone stands for its worst mistake. */
function seeAwaited() {
  const { hands, decisions, finished } = review;
  if (!finished && (asked.has("worst") || hands.length < askedUpTo("hand", Infinity))) return;
  const hand = askedUpTo("hand", hands.length);
  if (asked.has("move")) {
    const move = askedUpTo("move", hands[hand - 1].frames.length);
    if (!asked.has("seat")) place.seat = hands[hand - 1].frames[move - 1].seat;
    return see(hand, move);
  }
  const [worst] = decisions
    .filter((one) => one.mistake && one.seat === place.seat && (asked.has("worst") || one.hand === hand))
    .sort((a, b) => b.loss - a.loss);
  if (worst || asked.has("hand")) see(worst?.hand ?? hand, worst?.move ?? 1);
}

/** @param {Review} first */
function begin({ deck: cards, title, result, margin, names, person }) {
  deck = new Deck(cards);
  place.seat = ["0", "1"].includes(asked.get("seat") ?? "") ? Number(asked.get("seat")) : person;
  $("#terms").textContent = title;
  $("#story h2").textContent = result;
  $("#story p").textContent = margin;
  for (const [seat, radio] of all("[name=seat]").entries()) radio.nextElementSibling?.append(names[seat]);
  $("#result").hidden = $("#whose").hidden = false;
}

/** Fetch and show the hands that have been reviewed since the last time. */
async function loadMore() {
  const { hands = [], decisions = [] } = review ?? {};
  /** @type {Review} */
  const more = await askCoach(`${pagePath}/data?have=${hands.length}`);
  if (!review) begin(more);
  review = { ...more, hands: [...hands, ...more.hands], decisions: [...decisions, ...more.decisions] };
  const numbers = more.hands.map((_, index) => hands.length + index + 1);
  $("#hand").append(...numbers.map((number) => new Option(`Hand ${number}`, String(number))));
  $("#working").hidden = review.finished;
  paint();
  if (awaited) seeAwaited();
}

/** One request at a time, so that no hand comes twice. @param {number} done */
function catchUp(done) {
  const ifBehind = () => (review?.finished || review?.hands.length >= done ? undefined : loadMore());
  loading = loading.then(ifBehind, ifBehind);
  return loading;
}

/** @param {{done: number, hands: number, ahead: number}} progress */
function showProgress({ done, hands, ahead }) {
  say(ahead ? `Waiting behind ${count(ahead, "other review")}…` : `Looking at hand ${done + 1} of ${hands}…`);
  if (done) Object.assign($("progress"), { max: hands, value: done });
  $("#working").classList.toggle("explained", done + ahead > 0);
}

/** Show each hand as it comes, until the review is finished. @returns {Promise<void>} */
function watchProgress() {
  return new Promise((resolve, reject) => {
    const socket = openSocket(`${pagePath}/progress`);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.hands) {
        showProgress(message);
        catchUp(message.done).catch(() => {}); // the next hand, or the end, fetches these too
      } else if (message.finished) resolve();
      else reject(new Error("Something went wrong with the review. Trying again…"));
    };
    socket.onclose = () => reject(new Error("The connection dropped. Trying again…"));
  });
}

async function load() {
  try {
    await catchUp(Infinity);
    while (!review.finished) {
      await watchProgress();
      await catchUp(Infinity);
    }
  } catch (error) {
    say(reasonOf(error));
    $("#working").classList.add("explained");
    setTimeout(load, RETRY_AFTER);
  }
}

$("#whose").addEventListener("change", () => go({ seat: Number(field("[name=seat]:checked").value) }));
$("#hand").addEventListener("change", () => go({ hand: Number(field("#hand").value), move: 1 }));
$("#move").addEventListener("input", () => go({ move: Number(field("#move").value) }));
$("[name=open]").addEventListener("change", () => go({ open: field("[name=open]").checked }));
$("#previous").addEventListener("click", () => step(-1));
$("#next").addEventListener("click", () => step(1));
stepping.addEventListener("toggle", () => go({}));
document.addEventListener("keydown", ({ key, target }) => {
  const typing = target instanceof Element && target.matches("input, select");
  if (stepping.open && !typing && (key === "ArrowLeft" || key === "ArrowRight")) step(key === "ArrowLeft" ? -1 : 1);
});
Object.assign($("#to-table"), { hidden: !table, href: `/t/${table}` });
$("#working").append(progressBar(USUAL_WAIT));
load();
