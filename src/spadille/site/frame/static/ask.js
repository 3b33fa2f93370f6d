// Asking the server for JSON.
import { hasServer, request } from "./transport.js";

/** The server gave no verdict, so the same request may succeed later. */
export class Unreachable extends Error {}

export const NO_ANSWER = hasServer
  ? "The server cannot be reached. Try again in a moment."
  : "The app could not start. Go online, and reload the page.";
export const WHEN_REACHED = hasServer ? "when the server can be reached" : "once the app has started";

// A dead connection can look open for minutes, so silence for this many milliseconds is a failure.
const PATIENCE = 20_000;
const PATIENCE_WITH_COACH = 300_000;
const PATIENCE_WITH_PROBE = 4000;

/** @param {number} milliseconds */
const within = (milliseconds) => (hasServer ? AbortSignal.timeout(milliseconds) : undefined);

export const canReachServer = () =>
  request("/manifest.webmanifest", { cache: "no-store", signal: within(PATIENCE_WITH_PROBE) }).then(
    ({ ok }) => ok,
    () => false,
  );

/**
 * Fails with the server's own reason, or says that it could not be reached.
 * @param {string} address
 * @param {BodyInit} [body] Makes it a post.
 * @param {AbortSignal} [signal]
 */
export async function ask(address, body, signal = within(PATIENCE)) {
  const options = { method: body === undefined ? "GET" : "POST", headers: { Accept: "application/json" }, body };
  const lost = () => Promise.reject(new Unreachable(NO_ANSWER));
  const response = await request(address, { ...options, signal }).catch(lost);
  const isJson = response.headers.get("Content-Type") === "application/json";
  const answer = await (isJson ? response.json() : response.text().then((error) => ({ error }))).catch(lost);
  // A proxy with no server behind it answers with a page of its own.
  if (response.status >= 500) throw new Unreachable(isJson ? answer.error : NO_ANSWER);
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** For work that may wait in a queue, or be compiled first. @type {(address: string, body?: BodyInit) => Promise<any>} */
export const askCoach = (address, body) => ask(address, body, within(PATIENCE_WITH_COACH));

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
