// This browser's subscription to notifications, kept in step with the server, and the switches for it.
import { ask, reasonOf } from "../../../site/frame/static/ask.js";
import { bytesOf } from "../../../site/frame/static/base64.js";
import { $, all } from "../../../site/frame/static/dom.js";
import { recall, remember, watch } from "../../../site/frame/static/storage.js";

/** The address that the server was last given, or nothing while notifications are off. */
const ENDPOINT = "push endpoint";

// Plain http has no service workers. Registering fails with no network, and the installed one then carries on.
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : null;
const register = () => workers?.register("/service-worker.js").catch(() => null);
register();

/** Why notifications cannot be turned on here, if so. @returns {"http" | "iphone" | "browser" | "blocked" | null} */
function obstacle() {
  if (!isSecureContext) return "http";
  if (workers && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "blocked" : null;
  }
  // An iPad calls itself a Mac.
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isApple ? "iphone" : "browser";
}

const isOn = () => !obstacle() && Notification.permission === "granted" && !!recall(ENDPOINT);

async function manager() {
  const registration = (await register()) ?? (await workers?.getRegistration());
  if (!workers || !registration) throw new Error("Notifications cannot be set up just now. Reload, and try again.");
  return (await workers.ready).pushManager;
}

/** Tabs take turns, so that one cannot turn on again what another is turning off. @param {() => Promise<void>} work */
const exclusively = (work) => navigator.locks.request("push", work);

async function subscribe() {
  const [push, key] = [await manager(), bytesOf((await ask("/notifications/key")).key)];
  const old = await push.getSubscription();
  // A server with a new database has new keys.
  if (old && String(new Uint8Array(old.options.applicationServerKey ?? [])) !== String(key)) await old.unsubscribe();
  const subscription = await push.subscribe({ userVisibleOnly: true, applicationServerKey: key }).catch(() => {
    throw new Error("This browser cannot reach its push service. Check that its settings allow push messages.");
  });
  await ask("/notifications/on", JSON.stringify({ ...subscription.toJSON(), replaces: recall(ENDPOINT) }));
  remember(ENDPOINT, subscription.endpoint);
}

/** Call this straight from a tap, or Safari will not ask. */
async function turnOn() {
  if ((await Notification.requestPermission()) === "granted") await exclusively(subscribe);
}

/** Either half is enough: told by the push service that a subscription has gone, the server forgets it. */
function turnOff() {
  return exclusively(async () => {
    const endpoint = recall(ENDPOINT);
    const inBrowser = manager().then(async (push) => (await push.getSubscription())?.unsubscribe());
    const onServer = ask("/notifications/off", JSON.stringify({ endpoint: endpoint ?? "" }));
    await Promise.any([inBrowser, onServer]).catch(() => onServer);
    remember(ENDPOINT, null);
    await Promise.allSettled([inBrowser, onServer]);
  });
}

/** The browser may have changed its subscription, or become another player by a private link. */
async function keepInStep() {
  if (isOn()) await exclusively(async () => (isOn() ? subscribe() : undefined));
}

/** Once the player is at a table, its notification has done its work. */
async function clearNotification() {
  if (document.hidden || !isOn()) return;
  const registration = await workers?.getRegistration();
  for (const shown of (await registration?.getNotifications({ tag: location.pathname })) ?? []) shown.close();
}

const controls = all(".notifications");
/** What the player has just asked for, until it is done. @type {boolean | null} */
let wanted = null;
let problem = "";

function paint() {
  const why = obstacle();
  document.documentElement.toggleAttribute("data-notified", isOn());
  for (const control of controls) {
    Object.assign($("input", control), { checked: wanted ?? isOn(), disabled: !!why });
    for (const note of all("[data-obstacle]", control)) note.hidden = note.dataset.obstacle !== why;
    Object.assign($("[role=alert]", control), { hidden: !problem, textContent: problem });
  }
}

async function toggle() {
  if (wanted !== null) return paint();
  [wanted, problem] = [!isOn(), ""];
  const work = wanted ? turnOn() : turnOff();
  paint();
  await work.catch((error) => (problem = reasonOf(error)));
  wanted = null;
  paint();
}

for (const control of controls) $("input", control).addEventListener("change", toggle);
watch(ENDPOINT, paint);
// The player may be back from the browser's own settings.
document.addEventListener("visibilitychange", () => {
  paint();
  clearNotification();
});
clearNotification();
// With no network this fails, and the next page tries again.
keepInStep().catch(() => {});
