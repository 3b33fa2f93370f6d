// The review page: wait for the review, then move about in it.
/** @import { Place, Review } from "./types" */
import { progressBar } from "../../frame/static/advice.js";
import { askCoach, reasonOf } from "../../frame/static/ask.js";
import { Deck } from "../../frame/static/deck.js";
import { $, all, fill, replaceAddress } from "../../frame/static/dom.js";
import { count } from "../../frame/static/words.js";
import { paintDiagram } from "./diagram.js";
import { paintOverview, plot } from "./overview.js";

const USUAL_WAIT = 8000;
const RETRY_AFTER = 5000;
/** The match that the player has left for a moment. */
const table = new URLSearchParams(location.search).get("table")?.match(/^\w+$/)?.[0];

const field = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ ($(selector));

/** @param {string} text */
const say = (text) => fill($("#working > p"), text, () => [text]);

/** @param {{done: number, hands: number, ahead: number}} progress */
function showProgress({ done, hands, ahead }) {
  say(ahead ? `In the queue, behind ${count(ahead, "other review")}…` : `Reviewing hand ${done + 1} of ${hands}…`);
  if (done) Object.assign($("progress"), { max: hands, value: done });
  $("#working").classList.toggle("explained", done + ahead > 0);
}

/** Show progress until the review is finished. @returns {Promise<void>} */
function watchProgress() {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/progress`);
    socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      if (message.hands) showProgress(message);
      else if (message.finished) resolve();
      else reject(new Error("The review failed, and will be tried again."));
    });
    socket.addEventListener("close", () => reject(new Error("The connection dropped. Trying again…")));
  });
}

/** @returns {Promise<Review>} */
async function finishedReview() {
  for (;;) {
    const answer = await askCoach(`${location.pathname}/data`);
    if (answer.decisions) return answer;
    showProgress(answer);
    await watchProgress();
  }
}

/**
 * The place that the address names. Without one, it is the costliest mistake.
 * @type {(review: Review, asked: URLSearchParams) => Place}
 */
function placeIn(review, asked) {
  /** @type {(name: string, most: number) => number} */
  const within = (name, most) => Math.max(1, Math.min(most, Math.trunc(Number(asked.get(name))) || 1));
  const hand = within("hand", review.hands.length);
  const move = within("move", review.hands[hand - 1].frames.length);
  const mover = asked.has("move") ? review.hands[hand - 1].frames[move - 1].seat : review.person;
  const seat = ["0", "1"].includes(asked.get("seat") ?? "") ? Number(asked.get("seat")) : mover;
  const costliest = asked.has("move")
    ? undefined
    : review.costliest[seat].find(([number]) => !asked.has("hand") || number === hand);
  return { seat, hand: costliest?.[0] ?? hand, move: costliest?.[1] ?? move, open: asked.has("open") };
}

/** @param {Review} review */
function show(review) {
  const deck = new Deck(review.deck);
  const asked = new URLSearchParams(location.search);
  const place = placeIn(review, asked);

  /** @param {Partial<Place>} change */
  function go(change) {
    const { hand, move, seat, open } = Object.assign(place, change);
    replaceAddress(`?seat=${seat}&hand=${hand}&move=${move}${open ? "&open" : ""}${table ? `&table=${table}` : ""}`);
    // Other features add these, in the slot `hand_buttons`.
    for (const button of all("[data-hand]")) Object.assign(button.dataset, { hand, seat });
    field("[name=open]").checked = open;
    field("#hand").value = field("#retry [name=hand]").value = String(hand);
    field("#move").max = String(review.hands[hand - 1].frames.length);
    field("#move").value = field("#retry [name=move]").value = String(move);
    field(`[name=seat][value="${seat}"]`).checked = true;
    $("#plot").replaceChildren(plot(review, place, (hand, move) => go({ hand, move })));
    fill($("#costliest"), seat, () => paintOverview(review, seat, deck, go));
    paintDiagram(review, place, deck);
  }

  /** @param {number} by */
  function step(by) {
    const { hand, move } = place;
    if (review.hands[hand - 1].frames[move + by - 1]) go({ move: move + by });
    else if (review.hands[hand + by - 1])
      go({ hand: hand + by, move: by > 0 ? 1 : review.hands[hand - 2].frames.length });
  }

  $("#story").textContent = `${review.title}. ${review.outcome}`;
  $("#hand").append(...review.hands.map((_, i) => new Option(`Hand ${i + 1}`, String(i + 1))));
  for (const [seat, radio] of all("[name=seat]").entries()) {
    radio.nextElementSibling?.append(review.names[seat]);
    radio.addEventListener("change", () => go({ seat }));
  }
  $("#hand").addEventListener("change", () => go({ hand: Number(field("#hand").value), move: 1 }));
  $("#move").addEventListener("input", () => go({ move: Number(field("#move").value) }));
  $("[name=open]").addEventListener("change", () => go({ open: field("[name=open]").checked }));
  $("#previous").addEventListener("click", () => step(-1));
  $("#next").addEventListener("click", () => step(1));
  document.addEventListener("keydown", ({ key, target }) => {
    const typing = target instanceof Element && target.matches("input, select");
    if (!typing && (key === "ArrowLeft" || key === "ArrowRight")) step(key === "ArrowLeft" ? -1 : 1);
  });
  go({});
  $("#working").hidden = true;
  $("#overview").hidden = $("#diagram").hidden = false;
  if (asked.has("move")) $("#diagram").scrollIntoView({ block: "nearest" });
}

function load() {
  finishedReview().then(show, (error) => {
    say(reasonOf(error));
    $("#working").classList.add("explained");
    setTimeout(load, RETRY_AFTER);
  });
}

Object.assign($("#to-table"), { hidden: !table, href: `/t/${table}` });
$("#working").append(progressBar(USUAL_WAIT));
load();
