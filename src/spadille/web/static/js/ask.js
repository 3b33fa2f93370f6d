// Asking the server for JSON.
import { request } from "./transport.js";

/** The server gave no verdict, so the same request may succeed later. */
export class Unreachable extends Error {}

const NO_ANSWER = "The server cannot be reached. Try again in a moment.";

/**
 * Fails with the server's own reason, or says that it could not be reached.
 * @param {string} address
 * @param {BodyInit} [body] Makes it a post.
 * @param {AbortSignal} [signal]
 */
export async function ask(address, body, signal) {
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

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
