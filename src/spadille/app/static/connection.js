// The table, in the app: this takes the place of the site's socket, and app/live.py answers it.
/** @import { Message, Send } from "../../site/table/static/types" */

import { paced } from "../../site/frame/static/preferences.js";
import { call } from "./python.js";
import { pagePath } from "./transport.js";

/** Seconds, as on a server. */
const BOT_PAUSE = 0.7;

/**
 * @param {(message: Message) => void} receive
 * @returns {Send}
 */
export function connect(receive) {
  let timer = 0;

  /** With no request, the table does what is due. Out of view, it stands still. @param {object | null} request */
  async function step(request = null) {
    clearTimeout(timer);
    const { messages, wait } = await call({
      table: pagePath.split("/")[2],
      request,
      bot_pause: paced(BOT_PAUSE),
    }).catch((error) => {
      console.error(error);
      return { messages: [{ type: "closed", reason: "The app has failed. Every move is saved: reload." }], wait: null };
    });
    clearTimeout(timer);
    if (wait !== null) timer = setTimeout(() => document.hidden || step(), 1000 * wait);
    for (const message of messages) receive(message);
  }

  document.addEventListener("visibilitychange", () => document.hidden || step());
  // Asked here, because some browsers put the question to the player, who now has something to keep.
  navigator.storage?.persist?.().catch(() => {});
  step();
  return (request) => Boolean(step(request));
}
