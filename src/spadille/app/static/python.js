// Calling the Python that stands where a server would. It is in a shared worker, so it outlives a change of page.
import { installed, isTooOld } from "./install.js";

/** @typedef {{content: Uint8Array<ArrayBuffer>, status: number, headers: Record<string, string>, address?: string}} Reply */
/** @typedef {{life: string, keeps?: boolean, engine: string, waitedFor?: boolean}} News */

export const NO_MEMORY = "This device has too little memory. Close other tabs and apps, then reload.";

/** @type {Promise<Worker | MessagePort> | undefined} */
let site;
/** @type {(error: Error) => void} */
let fail;
/** @type {Promise<never>} */
const failed = new Promise((_, reject) => (fail = reject));
/** @type {Worker[]} */
const ownWorkers = [];
/** A port for each call that has not returned. @type {Set<MessagePort>} */
const calls = new Set();

/** Where a browser has no shared workers, or refuses one, each page has its own. @param {string} name */
function reach(name) {
  const script = new URL(`../../worker/${name}.js`, import.meta.url);
  // Firefox and Safari keep a shared worker for the page that Back would show. Chrome needs to be asked.
  const options = { type: /** @type {const} */ ("module"), extendedLifetime: true };
  const onerror = () => fail(new Error("A part of the app could not be fetched."));
  try {
    return Object.assign(new SharedWorker(script, options), { onerror }).port;
  } catch {
    const worker = Object.assign(new Worker(script, options), { onerror });
    ownWorkers.push(worker);
    return worker;
  }
}

/** A shared worker cannot start another, so the page introduces the two. */
async function connect() {
  if (isTooOld) throw new Error("This browser is too old.");
  await installed;
  const [worker, { port1, port2 }] = [reach("site"), new MessageChannel()];
  worker.postMessage({ method: "meet" }, [port1]);
  reach("thinker").postMessage(null, [port2]);
  return worker;
}

/**
 * Calls one of the methods in worker/site.js. Until it returns, the two sides can talk over its port.
 * @param {"respond" | "serve" | "watch" | "stop"} method
 * @param {unknown[]} values
 * @param {(message: any) => void} [receive]
 */
export function call(method, values, receive) {
  const { port1: port, port2 } = new MessageChannel();
  calls.add(port);
  site ??= connect();
  site.then((worker) => worker.postMessage({ method, values }, [port2]), fail);
  const answered = new Promise((resolve, reject) => {
    port.onmessage = ({ data }) => {
      if ("message" in data) return receive?.(data.message);
      calls.delete(port);
      port.close();
      if (data.error) reject(new Error(data.error === "no-memory" ? NO_MEMORY : data.error));
      else resolve(data.answer);
    };
  });
  return { port, returned: Promise.race([answered, failed]) };
}

/** A body makes it a post. @type {(address: string, body?: Uint8Array, wantsJson?: boolean) => Promise<Reply>} */
export const respond = (address, body, wantsJson = false) =>
  call("respond", [address, body, wantsJson, -new Date().getTimezoneOffset()]).returned;

/** Starts Python, and passes on how it and the engine stand. @param {(news: News) => void} receive */
export function watch(receive) {
  /** @type {string | undefined} */
  let life;
  /** @param {News} news */
  function hear(news) {
    life ??= news.life;
    if (news.life === life) receive(news);
    else location.reload();
  }
  let watching = call("watch", [], hear);
  watching.returned.catch(() => {});
  // A phone may end a shared worker while the app is out of view, and no event says so.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || ownWorkers.length) return;
    hangUp(watching.port);
    site = undefined;
    watching = call("watch", [], hear);
    watching.returned.catch(() => {});
  });
}

/** @param {MessagePort} port */
export function hangUp(port) {
  port.postMessage(null);
  // A message for a page that has been left would make the browser drop it, and the worker with it.
  port.close();
  calls.delete(port);
}

function leave() {
  for (const port of calls) hangUp(port);
  // Safari can freeze a page's own worker while it has the store open, and the next page then waits for ever.
  for (const worker of ownWorkers) worker.terminate();
}

const startAgain = (/** @type {PageTransitionEvent} */ { persisted }) => persisted && location.reload();

/** A worker is not told that a page has gone. */
export function leaveWithPage() {
  addEventListener("pagehide", leave);
  addEventListener("pageshow", startAgain);
}
