// The one state of the table page.
/** @import { Board, Result, Scene, Snapshot } from "./types" */
import { Deck } from "../deck.js";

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

/** The actions that the player can take on what they see now. */
export function legalActions() {
  const { shown, latest } = state;
  if (!shown || shown.moment || shown.position !== latest?.position || shown.clock.paused || shown.question) return [];
  return state.pending ? [] : (shown.mine?.legal ?? []);
}
