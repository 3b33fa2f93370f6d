// This browser's part in the fair deal: add a value, keep notes, and check each hand against those notes.
/** @import { Deck } from "../../frame/static/deck.js" */
/** @import { Result, Send, Snapshot } from "./types" */

import { recall, remember } from "../../frame/static/storage.js";
import { pagePath } from "../../frame/static/transport.js";
import { hex, sha256 } from "./sha256.js";

/** frame/storage.js keeps only the latest, by `at`. @typedef {{hash: string, at?: number, drawn?: string[], theirs?: string[]}} Notes */

/** @type {(hand: number, seat: number | null) => string} */
const notesKey = (hand, seat) => `deal:${pagePath.split("/")[2]}:${seat}:${hand}`;

/** Two people on one device add one value between them, and keep no note of their cards. @param {Snapshot} table */
const browserSeat = (table) => (table.device ? 0 : table.seat);

/**
 * This browser's value for a deal. It comes from one secret seed, so that two tabs give the same.
 * @type {(key: string, hash: string) => string}
 */
function valueFor(key, hash) {
  if (!recall("seed")) remember("seed", hex(crypto.getRandomValues(new Uint32Array(8))));
  return sha256(`${recall("seed")}:${key}:${hash}`);
}

/**
 * Note the server's hash and the cards as they come, and send a value for the next deal if it is wanted.
 * @param {Snapshot} snapshot
 * @param {Send} send
 */
export function noteDeal(snapshot, send) {
  const [{ promise, hand_number, mine, history, device }, seat] = [snapshot, browserSeat(snapshot)];
  if (seat === null) return;
  /** @type {Notes} */
  const next = recall(notesKey(promise.hand, seat)) ?? { hash: promise.hash };
  remember(notesKey(promise.hand, seat), { ...next, at: Date.now() });
  // Send no value if the server has changed its hash since it was first noted.
  if (promise.wanted && next.hash === promise.hash) {
    send({ type: "value", hand: promise.hand, value: valueFor(notesKey(promise.hand, seat), next.hash) });
  }

  /** @type {Notes | null} */
  const notes = recall(notesKey(hand_number, seat));
  if (!notes || !mine || device) return;
  const theirs = history.flatMap(({ leader, lead, reply }) => (leader === seat ? (reply ?? []) : lead));
  const drawn = [...new Set([...(notes.drawn ?? []), ...mine.hand])];
  remember(notesKey(hand_number, seat), { ...notes, at: Date.now(), drawn, theirs });
}

/** @type {(deal: NonNullable<Result["deal"]>, deck: Deck) => string[]} */
export function stockOf({ secret, values }, deck) {
  const key = [secret, ...values].join(":");
  return deck.cards
    .map((card) => sha256(`${key}:${card}`) + card)
    .sort()
    .map((entry) => entry.slice(64));
}

/**
 * @param {Result} result
 * @param {Snapshot} table
 * @param {Deck} deck
 * @returns {{grade: "checked" | "given" | "unverified" | "failed", reason: string}}
 */
export function checkDeal(result, table, deck) {
  const [{ bot }, seat] = [table, browserSeat(table)];
  const { deal, draws, first } = result;
  if (!deal) return { grade: "given", reason: "These cards were dealt before, so there is no new shuffle to check." };
  const stock = stockOf(deal, deck);
  /** @type {Notes | null} */
  const notes = recall(notesKey(result.number, seat));
  // A hand that was conceded in the draw leaves out the cards that a player took ahead of their turn.
  // After an undo, either player may have held the other card of one of their pairs.
  /** @type {(player: number, place: number) => boolean} */
  const mayHaveHeld = (player, place) =>
    (table.undo || place >= 4 * draws[player].length) && place >= 0 && ((place >> 1) & 1) === (player ^ first);
  /** @type {(player: number, cards?: string[]) => boolean} */
  const held = (player, cards = []) =>
    cards.every(
      (card) => draws[player].some(({ taken }) => taken === card) || mayHaveHeld(player, stock.indexOf(card)),
    );
  const drawnFromStock = draws.every((turns, player) =>
    turns.every(({ choice, taken, thrown }, turn) => {
      const [offer, second] = stock.slice(4 * turn + 2 * (player ^ first));
      return choice === "keep" ? taken === offer && thrown === second : taken === second && thrown === offer;
    }),
  );

  if (sha256(deal.secret) !== (notes?.hash ?? deal.hash)) {
    return { grade: "failed", reason: "The secret is not the one that was promised." };
  }
  if (!drawnFromStock || (seat !== null && !(held(seat, notes?.drawn) && held(1 - seat, notes?.theirs)))) {
    return { grade: "failed", reason: "The cards that were dealt are not the ones that the secret gives." };
  }
  if (bot && deal.values[1]) return { grade: "failed", reason: "A bot may not add a value, but this one did." };
  if (seat === null || !notes || deal.values[seat] !== valueFor(notesKey(result.number, seat), notes.hash)) {
    const reason =
      "The cards match the secret, but this browser took no part in the shuffle, so it can’t vouch for it.";
    return { grade: "unverified", reason };
  }
  return { grade: "checked", reason: "Your browser checked the shuffle. Nobody could have picked these cards." };
}
