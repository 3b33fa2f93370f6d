// How a page of the app reaches its Python. This takes the place of the site's transport.js.
import { paced } from "../../site/frame/static/preferences.js";
import { call, respond } from "./python.js";

export const hasServer = false;

const file = location.pathname.replace(/^.*\/|\.html$/g, "");
/** The address that this page has on the site. See app/addresses.py. */
export const pagePath =
  file === "open" ? decodeURIComponent(location.search.slice(1)) : `/${file === "index" ? "" : file}`;

/** @param {string} address */
export const addressOf = (address) => `open.html?${address}`;

/** @type {(address: string, options?: RequestInit) => Promise<Response>} */
export async function request(address, { body, headers, signal } = {}) {
  const wantsJson = new Headers(headers).get("Accept") === "application/json";
  /** @type {Promise<never>} */
  const aborted = new Promise((_, reject) => signal?.addEventListener("abort", reject));
  const reply = await Promise.race([respond(address, body?.toString(), wantsJson), aborted]);
  return new Response(reply.body, { status: reply.status, headers: { "Content-Type": reply.kind } });
}

const FAILED = JSON.stringify({ type: "closed", reason: "The app has failed. Every move is saved: reload." });

/** As much of a WebSocket as connection.js uses. @param {string} path */
export function openSocket(path) {
  const socket = {
    readyState: WebSocket.OPEN,
    /** @type {((message: {data: string}) => void) | null} */
    onmessage: null,
    /** @type {((event: object) => void) | null} */
    onclose: null,
    // The pace goes with each message, so that a bot follows a change of that setting.
    send: (/** @type {string | undefined} */ text) => call("hear", [text, paced(1)]).catch(console.error),
    close: () => socket.send(undefined),
  };
  /** @param {string} data */
  const receive = (data) => socket.onmessage?.({ data });
  call("serve", [path, paced(1)], receive)
    .catch((error) => {
      console.error(error);
      receive(FAILED);
    })
    .then(() => socket.onclose?.({}));
  // Asked here, because some browsers put the question to the player, who now has something to keep.
  navigator.storage?.persist?.().catch(() => {});
  return socket;
}
