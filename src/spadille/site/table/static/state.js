// The one state of the table page.
/** @import { Board, Result, Scene, Snapshot } from "./types" */
import { Deck } from "../../frame/static/deck.js";

export const deck = Deck.ofPage();

export const state = {
  /** main.js mounts it before anything is painted. */
  board: /** @type {Board} */ ({}),
  /** The newest snapshot, and when it came. @type {Snapshot | null} */
  latest: null,
  latestAt: 0,
  /** What is on the screen, which lags behind `latest` while cards move. @type {Scene | null} */
  shown: null,
  /** The finished hands that have been shown. @type {Result[]} */
  results: [],
  /** A move that has been sent and not yet answered. @type {{type: "move", position: number, action: string} | null} */
  pending: null,
  /** A card that waits for its second tap. @type {string | null} */
  chosen: null,
  offline: false,
  /** Whether the page is offline because the host stopped sharing on their Wi-Fi. */
  unshared: false,
  /** The server's reason for closing the connection, if it is not to be reopened. */
  closed: "",
};

/** The seat at the bottom of the screen. @param {Snapshot} scene */
export const near = (scene) => scene.seat ?? 0;

/** @param {Snapshot} scene */
export const far = (scene) => 1 - near(scene);

/** @param {Snapshot} scene */
export const isDuel = (scene) => scene.settings.rules.scoring === "points";

/** Won, or called off. @param {Snapshot} scene */
export const isOver = (scene) => scene.status === "over";

/** Whether the decision at this position is the one that stands now. @param {number} position */
export const stillAsked = (position) =>
  state.latest !== null && state.latest.asked_since <= position && position <= state.latest.position;

/** The seat that the page waits for. A player with an offer need not wait for their turn. @param {Snapshot} scene */
export const awaited = (scene) => scene.device?.next ?? (scene.mine?.offer ? scene.seat : scene.turn);

/** The actions that the player can take on what they see now. */
export function legalActions() {
  const { shown } = state;
  if (!shown || shown.moment || !stillAsked(shown.position) || shown.clock.paused || shown.question) return [];
  return state.pending ? [] : (shown.mine?.legal ?? []);
}
