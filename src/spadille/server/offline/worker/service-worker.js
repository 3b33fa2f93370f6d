// The service worker: it shows notifications, and answers for the server when that cannot be reached.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = "spadille-site-";
const CACHE = PREFIX + SITE.version;
/** On a poor connection, the kept pad opens after this many milliseconds. */
const PAD_PATIENCE = 4000;
/** What a proxy answers when the server behind it is down. */
const NO_SERVER = [502, 504];

// `addAll` keeps every file or none, and the old version stays in use until it succeeds.
worker.addEventListener("install", (event) => {
  const fill = caches.open(CACHE).then((cache) => cache.addAll([...Object.values(SITE.pages), ...SITE.files]));
  event.waitUntil(fill.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

// Posts are left to the browser. Sent on from here, another site's form would seem to be ours.
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, /^\/pad\/?$/.test(pathname)));
  else if (SITE.files.includes(pathname)) event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
});

const kept = (/** @type {string} */ path) =>
  caches.match(path, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/** @type {(request: Request, isPad: boolean) => Promise<Response>} */
async function page(request, isPad) {
  const fresh = fetch(request);
  /** @type {Promise<null>} */
  const tooSlow = new Promise((resolve) => isPad && setTimeout(resolve, PAD_PATIENCE, null));
  const answer = await Promise.race([fresh, tooSlow]).catch(() => null);
  if (answer && !NO_SERVER.includes(answer.status)) return answer;
  return (await kept(isPad ? SITE.pages.pad : SITE.pages.offline)) ?? fresh;
}

// Every push must show something, or the browser ends the subscription.
worker.addEventListener("push", (event) => event.waitUntil(notify(event)));

/** @param {PushEvent} event */
async function notify(event) {
  const { title = "Spadille", body = "", path = "/" } = contentOf(event);
  // A table has one notification. Safari does not replace one that has the same tag, so it is closed.
  for (const old of await worker.registration.getNotifications({ tag: path }).catch(() => [])) old.close();
  // A browser that knows `navigate` opens the table itself. An iPhone may never tell us of the tap.
  const navigate = new URL(path, worker.origin).href;
  const options = { body, tag: path, renotify: true, icon: SITE.icon, data: path, navigate };
  await worker.registration.showNotification(title, options);
}

/** @type {(event: PushEvent) => {title?: string, body?: string, path?: string}} */
function contentOf({ data }) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

/** @param {string} path */
async function show(path) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isThere = (/** @type {WindowClient} */ { url }) => new URL(url).pathname === path;
  const tab = await (tabs.find(isThere)?.focus() ?? worker.clients.openWindow(path));
  // An iPhone may open the home page, whatever was asked for.
  if (tab && !isThere(tab)) await tab.navigate(path);
}

// If this fails, the next page that opens puts it right.
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));

/** Firefox before 137 gives neither subscription. @param {PushSubscriptionChangeEvent} event */
async function renew({ oldSubscription: old, newSubscription }) {
  const { key } = await (await fetch("/notifications/key")).json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const renewed = newSubscription ?? (await worker.registration.pushManager.subscribe(options));
  const body = JSON.stringify({ ...renewed.toJSON(), replaces: old?.endpoint });
  await fetch("/notifications/on", { method: "POST", body });
}
