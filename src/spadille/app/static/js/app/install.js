// Keeping the app in this browser, and moving on to a new version.

const HOME = new URL("../../../", import.meta.url);
/** Absent over plain http, and refused where a site may keep nothing. */
const workers = (() => {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
})();

const registered = workers?.register(new URL("service-worker.js", HOME)).catch(() => undefined);

/** Whether the app works with no network. On a first visit, that is known once it has been fetched. */
export const installed = workers?.controller ? Promise.resolve(true) : install();

async function install() {
  const registration = await registered;
  const coming = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (coming && coming.state !== "activated" && coming.state !== "redundant") {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return Boolean(registration?.active);
}

/** Shows a first visit's download on this bar. @param {HTMLProgressElement} bar */
export function showProgress(bar) {
  if (!workers || workers.controller) return;
  workers.onmessage = ({ data }) => {
    if (data.scope === HOME.href) bar.value = data.share;
  };
}

/** Calls back when a whole new version is here. @param {() => void} ready */
export async function whenUpdateWaits(ready) {
  const registration = await registered;
  if (!registration) return;
  const look = () => registration.waiting && workers?.controller && ready();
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
  const { port1, port2 } = new MessageChannel();
  waiting?.postMessage("update", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
