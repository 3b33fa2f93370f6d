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

async function start() {
  if (isTooOld) throw new Error("This browser is too old.");
  await installed;
  const worker = new Worker(new URL("../../worker/python.js", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) => fail(new Error(message ?? "A part of the app could not be fetched."));
  return worker;
}

/** @param {object} request */
export async function call(request) {
  started ??= start();
  const { port1, port2 } = new MessageChannel();
  (await started).postMessage(JSON.stringify(request), [port2]);
  const { data } = await Promise.race([new Promise((resolve) => (port1.onmessage = resolve)), failed]);
  port1.close();
  if (data.error) throw new Error(data.error);
  answered(data.keeps);
  return JSON.parse(data.answer);
}

/** A body makes it a post. @type {(address: string, body?: string, wantsJson?: boolean) => Promise<Reply>} */
export const respond = (address, body, wantsJson) => call({ address, body, wants_json: wantsJson });
