// How a page of the app reaches its Python. This takes the place of the site's transport.js.
import { respond } from "./python.js";

export const hasServer = false;

const file = location.pathname.replace(/^.*\/|\.html$/g, "");
/** The address that this page has on the site. See app/addresses.py. */
export const pagePath =
  file === "open" ? decodeURIComponent(location.search.slice(1)) : `/${file === "index" ? "" : file}`;

/** @type {(address: string, options?: RequestInit) => Promise<Response>} */
export async function request(address, { body, headers, signal } = {}) {
  const wantsJson = new Headers(headers).get("Accept") === "application/json";
  /** @type {Promise<never>} */
  const aborted = new Promise((_, reject) => signal?.addEventListener("abort", reject));
  const reply = await Promise.race([respond(address, body?.toString(), wantsJson), aborted]);
  return new Response(reply.body, { status: reply.status, headers: { "Content-Type": reply.kind } });
}
