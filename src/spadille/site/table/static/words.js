// The table in words: for the status line and a screen reader.
/** @import { MissedMove, Scene, Snapshot } from "./types" */
import { SUIT_NAMES } from "../../frame/static/cards.js";
import { $, make } from "../../frame/static/dom.js";
import { bidName, bidOf, count, isolated } from "../../frame/static/words.js";
import { awaited, deck, far, isDuel, isOver, near, state } from "./state.js";

/** A name to put in a sentence. @type {(scene: Snapshot, seat: number) => string} */
export const nameOf = (scene, seat) => isolated(scene.names[seat]);

/** On one device both players go by their names. @type {(scene: Snapshot, seat: number) => boolean} */
const isYou = (scene, seat) => seat === scene.seat && !scene.device;

/** "You win", but "Ada wins". @type {(scene: Snapshot, seat: number, verb: string) => string} */
export const does = (scene, seat, verb) => `${nameOf(scene, seat)} ${verb}${isYou(scene, seat) ? "" : "s"}`;

/** Whether the opponent has offered a rematch, and is waiting for an answer. @param {Snapshot} scene */
export const offersRematch = (scene) => scene.rematch?.state === "offered" && scene.rematch.asked_by === far(scene);

/** The heading of a match that is over. @param {Snapshot} scene */
export const resultTitle = (scene) =>
  scene.winner !== null ? does(scene, scene.winner, "win") : scene.given ? "All played" : "Called off";

/** How the match ended, to go under its heading, and any news of a rematch. @param {Snapshot} scene */
export function margin(scene) {
  if (!isOver(scene)) return "";
  const [how, them] = [scene.margin ?? "The match has no result.", nameOf(scene, far(scene))];
  if (offersRematch(scene)) return `${how} ${them} challenges you to play again.`;
  const declined = scene.rematch?.state === "declined" && scene.rematch.asked_by === scene.seat;
  return declined ? `${how} ${them} turned down your challenge.` : how;
}

/** @param {MissedMove} move */
function describeMissed({ phase, action, offer }) {
  if (phase === "blind") return "passed up the blind bid";
  if (offer) return `${action === "keep" ? "kept" : "refused"} the ${deck.shortName(offer)}`;
  return phase === "bid" ? `bid ${bidName(Number(action))}` : `played the ${deck.shortName(action)}`;
}

/** What the clock has done for the player since they last moved. @param {Snapshot} scene */
export function missedMoves(scene) {
  const moves = scene.mine?.missed.map(describeMissed) ?? [];
  return moves.length ? `Out of time: the clock ${new Intl.ListFormat("en-US").format(moves)} for you.` : "";
}

/** @param {Scene} scene */
export const isLearningToDraw = (scene) =>
  scene.hand_number === 1 && scene.draws[near(scene)].length - Number(scene.moment?.kind === "second") < 1;

/** "heart", for any heart. @param {string} card */
const oneOfSuit = (card) => SUIT_NAMES[deck.suitByCard[card]].slice(0, -1);

/** @param {Scene} scene */
function trickTaken(scene) {
  const { lead, reply, leader, winner } = scene.history[scene.history.length - 1];
  const suit = oneOfSuit(lead);
  const how =
    suit === oneOfSuit(reply ?? lead) ? `the higher ${suit}` : winner === leader ? `the only ${suit}` : "a spade";
  return `${does(scene, winner ?? 0, "take")} the trick with ${how}`;
}

/** What may be played. @type {(scene: Scene, them: number) => string} */
function cardPrompt(scene, them) {
  const [trick, hand] = [scene.history.at(-1), scene.mine?.hand ?? []];
  if (trick?.reply === null) {
    const suit = oneOfSuit(trick.lead);
    if (hand.map(oneOfSuit).includes(suit)) return `Your turn: play a ${suit}`;
    return `You have no ${suit}s: play any card${hand.map(oneOfSuit).includes("spade") ? ". A spade wins" : ""}`;
  }
  const cards = Object.keys(scene.mine?.objections ?? {}).length ? "any card but a spade" : "any card";
  // Play starts straight after the opponent's bid, so repeat the bid here, where it will be noticed.
  return !trick && scene.bids[them] !== null
    ? `They bid ${bidOf(scene, them)}. Play ${cards}`
    : `Your lead: play ${cards}`;
}

/** @param {Scene} scene */
export function status(scene) {
  const { seat, phase, moment, bids } = scene;
  const turn = awaited(scene);
  if (moment?.kind === "second") return moment.yours ? "The next card is yours" : "The next card is thrown away";
  if (moment) return trickTaken(scene);
  if (turn === null || isOver(scene) || scene.clock.paused || (scene.device && !scene.mine)) return "";
  if (scene.warming) return `${nameOf(scene, turn)} is warming up. The clock is stopped.`;
  if (turn !== seat) {
    const doing = { blind: "may bid blind", draw: "is drawing", bid: "is bidding" }[String(phase)] ?? "is playing";
    return `${nameOf(scene, turn)} ${doing}`;
  }
  const them = far(scene);
  if (phase === "blind") return "Your turn: bid blind, or pass?";
  if (phase === "play") return cardPrompt(scene, them);
  if (phase === "bid")
    return bids[them] === null
      ? "You bid first. There are 13 tricks to win"
      : `They bid ${bidOf(scene, them)}. What’s your bid?`;
  // The last hand's score may have covered the opponent's blind bid, so the first offer repeats it.
  if (scene.blind === them && !scene.draws[turn].length) return `They bid ${bidOf(scene, them)}. Keep or refuse?`;
  return isLearningToDraw(scene) ? "Keep this card, or refuse it and take the next one unseen" : "Keep or refuse?";
}

/** Why one tap can finish the hand, and the bags that it would bring. @param {Scene} scene */
export function finishOffer(scene) {
  if (scene.mine?.finish === "settled")
    return isDuel(scene) ? "Any way you play, the score is the same" : "Any way you play, the winner is the same";
  const [bid, left] = [scene.bids[near(scene)], scene.mine?.hand.length ?? 0];
  const bags = bid ? Math.min(left, scene.tricks[near(scene)] + left - bid) : 0;
  return `You can take the rest${bags > 0 ? `, with ${count(bags, "bag")}` : ""}`;
}

/**
 * What has just happened.
 * @param {Snapshot} before
 * @param {Snapshot} now
 * @param {number | null} mover
 */
export function describeMove(before, now, mover) {
  const drawsFirst = `${does(now, now.first, "draw")} first.`;
  if (mover === null && now.phase === "blind")
    return `Hand ${now.hand_number}. ${now.turn === now.seat ? "" : `${status(now)}.`}`;
  if (mover === null) return now.phase === "draw" ? `Hand ${now.hand_number}. ${drawsFirst}` : "";
  if (before.phase === "blind" && now.phase === "draw") {
    const passes = `${nameOf(now, mover)} ${isYou(now, mover) ? "pass" : "passes"}`;
    return `${now.blind === null ? passes : `${does(now, mover, "bid")} ${bidOf(now, mover)}`}. ${drawsFirst}`;
  }
  const choice = now.draws[mover][before.draws[mover].length];
  if (choice && now.mine && mover === now.seat) {
    const thrown = choice === "keep" && !now.settings.rules.see_discard ? null : now.mine.discards.at(-1);
    const taken = now.mine.hand[now.mine.hand.length - 1];
    return `You take the ${deck.name(taken)}, and throw away ${thrown ? `the ${deck.name(thrown)}` : "a card unseen"}.`;
  }
  if (choice) return `${does(now, mover, choice)}.`;
  if (now.bids[mover] !== before.bids[mover]) return `${does(now, mover, "bid")} ${bidName(now.bids[mover])}.`;
  const trick = now.history.at(-1);
  if (!trick || JSON.stringify(trick) === JSON.stringify(before.history.at(-1))) return "";
  if (!trick.reply) return `${does(now, mover, "lead")} the ${deck.name(trick.lead)}.`;
  const broken = now.broken && !before.broken ? " Spades are broken." : "";
  return `${does(now, mover, "play")} the ${deck.name(trick.reply)}. ${does(now, trick.winner ?? 0, "take")} the trick.${broken}`;
}

/** What is asked of the player. @param {Snapshot} scene */
export function describeDecision(scene) {
  if (!scene.mine?.legal.length) return "";
  const { offer, hand } = scene.mine;
  if (scene.phase === "blind") {
    const bid = bidName(scene.settings.rules.blind, true);
    return `Before the draw, you may bid ${bid}, to win or lose ${state.board.blindStake()}. Bid blind, or pass?`;
  }
  if (offer) return `Card ${hand.length + 1} of 13: the ${deck.name(offer)}. Keep or refuse?`;
  return `${status(scene)}.${scene.phase === "bid" ? ` You hold the ${deck.spoken(hand)}.` : ""}`;
}

/** The whole position, for a screen reader. @param {Snapshot} scene */
export function describePosition(scene) {
  const seats = [near(scene), far(scene)].map((seat) => {
    const bid = scene.bids[seat] === null ? "" : `bid ${bidOf(scene, seat)}, `;
    const bags = isDuel(scene) ? `, ${count(scene.bags[seat], "bag")}` : "";
    return `${nameOf(scene, seat)}: ${bid}${count(scene.tricks[seat], "trick")}, score ${scene.scores[seat]}${bags}.`;
  });
  const trick = scene.history.at(-1);
  const led = trick && !trick.reply ? `The ${deck.name(trick.lead)} is led.` : "";
  const hand = scene.mine ? `Your hand: ${deck.spoken(scene.mine.hand)}.` : "";
  const asked = scene.mine?.offer || scene.phase === "blind" ? describeDecision(scene) : "";
  return [...seats, hand, led, asked || status(scene)].filter(Boolean).join(" ");
}

/** @param {string[]} lines */
export function announce(...lines) {
  const log = $("#log");
  log.append(...lines.filter(Boolean).map((words) => make("p", words)));
  while (log.children.length > 30) log.firstElementChild?.remove();
}
