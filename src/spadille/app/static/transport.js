// How a page of the app reaches its Python. This takes the place of the site's transport.js.
import { paced } from "../../site/frame/static/preferences.js";
import { siteAddress } from "./addresses.js";
import { call, hangUp, respond } from "./python.js";

export { appAddress as addressOf } from "./addresses.js";

export const hasServer = false;

export const pagePath = siteAddress(location.href).split("?")[0];

/** @type {(address: string, options?: RequestInit) => Promise<Response>} */
export async function request(address, { body, headers, signal } = {}) {
  const wantsJson = new Headers(headers).get("Accept") === "application/json";
  /** @type {Promise<never>} */
  const aborted = new Promise((_, reject) => signal?.addEventListener("abort", reject));
  const bytes = body === undefined ? body : new Uint8Array(await new Response(body).arrayBuffer());
  const reply = await Promise.race([respond(address, bytes, wantsJson), aborted]);
  return new Response(reply.content, reply);
}

const FAILED = JSON.stringify({ type: "closed", reason: "The app has failed. Every move is saved: reload." });

/** As much of a WebSocket as the site's scripts use. @param {string} path */
export function openSocket(path) {
  /** @param {string} data */
  const receive = (data) => socket.onmessage?.({ data });
  const { port, returned } = call("serve", [path, paced(1)], receive);
  const socket = {
    readyState: WebSocket.OPEN,
    /** @type {((message: {data: string}) => void) | null} */
    onmessage: null,
    /** @type {((event: object) => void) | null} */
    onclose: null,
    // The pace goes with each message, so that a bot follows a change of that setting.
    send: (/** @type {string} */ text) => port.postMessage({ text, pace: paced(1) }),
    close: () => hangUp(port),
  };
  returned
    .catch((error) => {
      console.error(error);
      receive(FAILED);
    })
    .then(() => socket.onclose?.({}));
  // Asked here, because some browsers put the question to the player, who now has something to keep.
  navigator.storage?.persist?.().catch(() => {});
  return socket;
}
