// Keeping the app in this browser, and moving on to a new version.

export const HOME = new URL("../../../", import.meta.url).href;
/** Absent over plain http, and refused where a site may keep nothing. */
const workers = (() => {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
})();

const SCRIPT = new URL("service-worker.js", HOME).href;
export const isTooOld = document.documentElement.classList.contains("too-old");
const registered = isTooOld ? undefined : workers?.register(SCRIPT).catch(() => undefined);

/** On a first visit, a copy of the app in the folder above may be the one in control. */
export const controller = () => (workers?.controller?.scriptURL === SCRIPT ? workers.controller : null);

/** Our service worker, if the browser allows one. On a first visit, it comes once all but the engine is here. */
export const installed = Promise.resolve(controller() ?? install());

async function install() {
  const registration = await registered;
  const coming = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (coming && coming.state !== "activated" && coming.state !== "redundant") {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return registration?.active;
}

/** @type {(worker: ServiceWorker, message: "mend" | "update") => Promise<unknown>} */
function askWorker(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** Whether every file is here, after fetching any that have gone: all projects on a host share its caches. */
export async function isWhole() {
  const worker = controller() ?? (await installed);
  return worker ? (await askWorker(worker, "mend")) === "whole" : false;
}

/** Shows the download of a part on this bar. @type {(bar: HTMLProgressElement, part: "app" | "engine") => void} */
export function showProgress(bar, part) {
  workers?.addEventListener("message", ({ data }) => {
    if (data.scope === HOME && data.part === part) bar.value = data.share;
  });
  workers?.startMessages();
}

/** Calls back when a whole new version is here. @param {() => void} ready */
export async function whenUpdateWaits(ready) {
  const registration = await registered;
  if (!registration) return;
  const look = () => registration.waiting && controller() && ready();
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", watch);
  watch();
  look();
}

/** Reloads into the new version, unless another tab is using this one. @returns {Promise<boolean>} */
export async function update() {
  const waiting = (await registered)?.waiting;
  if (!waiting) location.reload();
  waiting?.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  return !waiting || Boolean(await askWorker(waiting, "update"));
}
