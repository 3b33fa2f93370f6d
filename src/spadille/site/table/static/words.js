// The table in words: for the status line, the tips and a screen reader.
/** @import { MissedMove, Scene, Snapshot } from "./types" */
import { shortName } from "../../frame/static/cards.js";
import { $, make } from "../../frame/static/dom.js";
import { bidName, bidOf, count, isolated } from "../../frame/static/words.js";
import { awaited, deck, far, isDuel, isOver, near, state } from "./state.js";

/** A name to put in a sentence. @type {(scene: Snapshot, seat: number) => string} */
export const nameOf = (scene, seat) => isolated(scene.names[seat]);

/** On one device both players go by their names. @type {(scene: Snapshot, seat: number) => boolean} */
export const isYou = (scene, seat) => seat === scene.seat && !scene.device;

/** "You win", but "Ada wins". @type {(scene: Snapshot, seat: number, verb: string) => string} */
export const does = (scene, seat, verb) => `${nameOf(scene, seat)} ${verb}${isYou(scene, seat) ? "" : "s"}`;

/** Whether the opponent has offered a rematch, and is waiting for an answer. @param {Snapshot} scene */
export const offersRematch = (scene) => scene.rematch?.state === "offered" && scene.rematch.asked_by === far(scene);

/** The heading of a match that is over. @param {Snapshot} scene */
export const resultTitle = (scene) =>
  scene.winner !== null ? does(scene, scene.winner, "win") : scene.given ? "Played out" : "Called off";

/** How the match ended, to go under its heading, and any news of a rematch. @param {Snapshot} scene */
export function margin(scene) {
  if (!isOver(scene)) return "";
  const [how, them] = [scene.margin ?? "The match has no result.", nameOf(scene, far(scene))];
  if (offersRematch(scene)) return `${how} ${them} offers a rematch.`;
  const declined = scene.rematch?.state === "declined" && scene.rematch.asked_by === scene.seat;
  return declined ? `${how} ${them} declined the rematch.` : how;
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
  return moves.length ? `Out of time: the clock ${new Intl.ListFormat("en-GB").format(moves)} for you.` : "";
}

/** @param {Scene} scene */
export function status(scene) {
  const { seat, phase, moment, history, bids } = scene;
  const [turn, trick] = [awaited(scene), history.at(-1)];
  if (moment?.kind === "second") return moment.yours ? "The next card is yours" : "The next card is thrown away";
  if (moment) return `${does(scene, trick?.winner ?? 0, "take")} the trick`;
  if (turn === null || isOver(scene) || scene.clock.paused || (scene.device && !scene.mine)) return "";
  if (scene.warming) return `${nameOf(scene, turn)} is warming up. The clock is stopped.`;
  if (phase === "blind")
    return turn === seat ? "Your turn: bid blind, or pass?" : `${nameOf(scene, turn)} to bid blind, or pass`;
  if (turn !== seat) return `${nameOf(scene, turn)} to ${phase === "play" && trick?.reply !== null ? "lead" : phase}`;
  // The last hand's score may have covered the opponent's blind bid, so the first offer repeats it.
  if (phase === "draw" && scene.blind === 1 - turn && !scene.draws[turn].length)
    return `They bid ${bidOf(scene, 1 - turn)}. Keep or refuse?`;
  if (phase === "draw") return "Your turn: keep or refuse?";
  // Play starts straight after the opponent's bid, so repeat the bid here, where it will be noticed.
  if (phase === "play" && !trick && bids[1 - turn] !== null) return `Your lead: they bid ${bidOf(scene, 1 - turn)}`;
  if (phase === "play") return trick?.reply === null ? "Your turn: play a card" : "Your turn: lead a card";
  return bids[1 - turn] === null ? "Your turn: bid first" : `Your turn: they bid ${bidOf(scene, 1 - turn)}`;
}

const trumpOrder = () =>
  `A card with a star is a spade, and so a trump. From the top: ${deck.promoted.map(shortName).join(", ")}, then the ace.`;

/** @param {Snapshot} scene */
function biddingTip({ settings: { rules } }) {
  const stakes = `Take what you bid for 10 points a trick, or ${rules.set_penalty ? "lose as much" : "score nothing"}.`;
  const usual = rules.ten_for_200
    ? "Ten or more is worth 200, but about six is usual."
    : "With only two players, about six is usual.";
  return `${stakes} ${usual}`;
}

/** A newcomer's guidance, if any is due. @param {Scene} scene */
export function tip(scene) {
  const drawn = scene.draws[near(scene)].length - Number(scene.moment?.kind === "second");
  /** @type {(...cards: (string | null | undefined)[]) => boolean} */
  const anyPromoted = (...cards) => deck.promoted.some((card) => cards.includes(card));
  const [trick, { mine, moment }] = [scene.history.at(-1), scene];
  if (scene.phase === "blind" && scene.turn === scene.seat)
    return "A blind bid is a gamble, to catch up. Pass, and you bid as usual once you have your cards.";
  if (scene.phase === "draw") {
    // The first offer needs the draw explained, whatever card it is.
    if (drawn && anyPromoted(moment?.kind === "second" ? moment.card : mine?.offer, mine?.hand.at(-1)))
      return trumpOrder();
    if (drawn < 2)
      return "Keep this card, and the next is thrown away. Refuse it, and the next is yours. You can swipe it, too.";
    if (drawn < 4 && scene.bids[near(scene)] === 0)
      return "You will take 13 cards. You bid nil, so keep low cards, and refuse high cards and spades.";
    if (drawn < 4) return "You will take 13 cards. Spades are trumps, so keep every one, and keep aces and kings too.";
    if (drawn < 6) return "The row of marks is your opponent’s draw: a tick for a card kept, a cross for one refused.";
    if (deck.promoted.length) return trumpOrder();
  }
  if (scene.phase === "bid" && scene.bids[near(scene)] === null) return biddingTip(scene);
  if (scene.phase === "play" && anyPromoted(trick?.lead, trick?.reply)) return trumpOrder();
  if (scene.phase === "play" && scene.history.length < 3) {
    const { bag_limit, bag_penalty } = scene.settings.rules;
    const extras = bag_limit && bag_penalty ? "are bags: avoid them" : "score a point each";
    const bid = scene.bids[near(scene)] === 0 ? "You bid nil, so lose every trick." : `Tricks over your bid ${extras}.`;
    const goal = isDuel(scene) ? bid : "Seven tricks win the hand.";
    return `Follow suit if you can. The higher card wins, unless a spade trumps it. ${goal}`;
  }
  return "";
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
  if (offer) return `Offer ${hand.length + 1} of 13: the ${deck.name(offer)}. Keep or refuse?`;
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
