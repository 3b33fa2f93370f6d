// This browser's subscription to notifications, kept in step with the server.
import { ask } from "../../../site/frame/static/ask.js";
import { recall, remember } from "../../../site/frame/static/storage.js";

/** The address that the server was last given, or nothing while notifications are off. */
export const ENDPOINT = "push endpoint";

// Plain http has no service workers. Registering fails with no network, and the installed one then carries on.
const workers = "serviceWorker" in navigator ? navigator.serviceWorker : null;
const register = () => workers?.register("/service-worker.js").catch(() => null);
register();

/** Why notifications cannot be turned on here, if so. @returns {"http" | "iphone" | "browser" | "blocked" | null} */
export function obstacle() {
  if (!isSecureContext) return "http";
  if (workers && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "blocked" : null;
  }
  // An iPad calls itself a Mac.
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isApple ? "iphone" : "browser";
}

export const isOn = () => !obstacle() && Notification.permission === "granted" && !!recall(ENDPOINT);

async function manager() {
  const registration = (await register()) ?? (await workers?.getRegistration());
  if (!workers || !registration) throw new Error("Notifications cannot be set up just now. Reload, and try again.");
  return (await workers.ready).pushManager;
}

/** Tabs take turns, so that one cannot turn on again what another is turning off. @param {() => Promise<void>} work */
const exclusively = (work) => navigator.locks.request("push", work);

/** @param {string} key */
const bytesOf = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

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
export async function turnOn() {
  if ((await Notification.requestPermission()) === "granted") await exclusively(subscribe);
}

/** Either half is enough: told by the push service that a subscription has gone, the server forgets it. */
export function turnOff() {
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
export async function keepInStep() {
  if (isOn()) await exclusively(async () => (isOn() ? subscribe() : undefined));
}

/** Once the player is at a table, its notification has done its work. */
export async function clearNotification() {
  if (document.hidden || !isOn()) return;
  const registration = await workers?.getRegistration();
  for (const shown of (await registration?.getNotifications({ tag: location.pathname })) ?? []) shown.close();
}
