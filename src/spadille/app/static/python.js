// Calling the Python that stands where a server would. It starts at the first call, and ends with the page.
import { installed, isTooOld } from "./install.js";

/** @typedef {{body: string, kind: string, status: number, address: string | null}} Reply */

/** @type {Promise<Worker> | null} */
let started = null;
/** @type {(error: Error) => void} */
let fail;
/** @type {Promise<never>} */
const failed = new Promise((_, reject) => (fail = reject));
/** @type {(keeps: boolean) => void} */
let answered;
/** Settles at Python's first answer, with whether this browser lets it keep anything. @type {Promise<boolean>} */
export const keeps = new Promise((resolve) => (answered = resolve));

/** Safari can freeze a page that is left while it has the store open, and the next page then waits for ever. */
export function endWithPage() {
  addEventListener("pagehide", end);
  addEventListener("pageshow", startAgain);
}

/** @type {Worker | undefined} */
let worker;
const end = () => worker?.terminate();
const startAgain = (/** @type {PageTransitionEvent} */ { persisted }) => persisted && location.reload();

async function start() {
  if (isTooOld) throw new Error("This browser is too old.");
  await installed;
  worker = new Worker(new URL("../../worker/python.js", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) => fail(new Error(message ?? "A part of the app could not be fetched."));
  return worker;
}

/**
 * Calls a method of `Worker` in app/worker.py.
 * @param {"respond" | "serve" | "hear"} method
 * @param {unknown[]} values
 * @param {(text: string) => void} [receive] For what a socket sends.
 */
export async function call(method, values, receive) {
  started ??= start();
  const { port1, port2 } = new MessageChannel();
  (await started).postMessage({ method, values }, [port2]);
  const returned = new Promise((resolve) => {
    port1.onmessage = ({ data }) => (typeof data === "string" ? receive?.(data) : resolve(data));
  });
  const { error, keeps, answer } = await Promise.race([returned, failed]);
  port1.close();
  if (error) throw new Error(error);
  answered(keeps);
  return answer;
}

/** A body makes it a post. @type {(address: string, body?: string, wantsJson?: boolean) => Promise<Reply>} */
export const respond = async (address, body, wantsJson) =>
  JSON.parse(await call("respond", [address, body, wantsJson]));
