// The service worker keeps one whole version of the app, and answers from it.
// The browser holds a new version back until no page of the old one is open.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Another copy of the app may be in another folder of the same host.
const PREFIX = `spadille-app ${scope} `;
const CACHE = PREFIX + APP.version;
/** Not every host knows these, and a browser runs neither under another type. @type {Record<string, string>} */
const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };
const CLEARED = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Spadille</title>
<h1>Spadille needs the network</h1><p>This browser has cleared some of the app’s files. Go online, and <a href="">try again</a>.`;

/** @param {number} share */
async function report(share) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) page.postMessage({ share, scope });
}

/** A host may add to a page, so a page need only name this version. @type {(name: string, file: Blob) => Promise<boolean>} */
async function isOurs(name, file) {
  if (name.endsWith(".html")) return (await file.text()).includes(APP.version);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") === APP.files[name][1];
}

/** @type {(response: Response, count: (bytes: number) => void) => Promise<Blob>} */
async function read(response, count) {
  const [reader, parts] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    parts.push(part.value);
    count(part.value.length);
  }
  const type = TYPES[response.url.replace(/.*\./, "")] ?? response.headers.get("Content-Type");
  return new Blob(parts, { type: type ?? "" });
}

/** Keeps a file, from an earlier version or try if that has the same one. @param {string} name */
async function keep(name, count = (/** @type {number} */ _bytes) => {}) {
  let file = await (await caches.match(scope + name))?.blob();
  if (file && (await isOurs(name, file))) count(file.size);
  else {
    file = await read(await fetch(scope + name, { cache: "no-cache" }), count);
    if (!(await isOurs(name, file))) throw new Error(`The host's ${name} is not of this version.`);
  }
  await (await caches.open(CACHE)).put(scope + name, new Response(file));
  return new Response(file);
}

function install() {
  const total = Object.values(APP.files).reduce((sum, [size]) => sum + size, 0);
  let [loaded, reported] = [0, 0];
  /** @param {number} bytes */
  function count(bytes) {
    loaded += bytes;
    if (loaded - reported < total / 100) return;
    reported = loaded;
    report(loaded / total);
  }
  return Promise.all(Object.keys(APP.files).map((name) => keep(name, count)));
}

async function missing() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return Object.keys(APP.files).filter((name) => !kept.has(scope + name));
}

async function mend() {
  await Promise.allSettled((await missing()).map((name) => keep(name)));
  return (await missing()).length ? "partial" : "whole";
}

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  try {
    return (await caches.match(scope + name, { cacheName: CACHE })) ?? (await keep(name));
  } catch {
    // The file has been cleared. The host may have a newer version, whose pages name their own files.
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    return fetch(request).catch(() => new Response(CLEARED, { status: 503, headers }));
  }
}

async function takeOver() {
  // A still newer version may be filling its own cache.
  if (!worker.registration.installing) {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
  }
  await worker.clients.claim();
}

/** The player has asked for this version. It takes over only if theirs is the one page open. @param {MessagePort} port */
async function update(port) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = pages.filter(({ url }) => new URL(".", url).href === scope).length <= 1;
  port.postMessage(alone);
  if (alone) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => {
  const [port] = event.ports;
  const tell = (/** @type {string} */ state) => port.postMessage(state);
  event.waitUntil(event.data === "mend" ? mend().then(tell, () => tell("partial")) : update(port));
});

worker.addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0];
  const asked = path.slice(scope.length) || "index.html";
  // Some hosts drop ".html" from an address.
  const name = [asked, `${asked}.html`].find((name) => Object.hasOwn(APP.files, name));
  if (!name || !path.startsWith(scope)) return;
  event.respondWith(answer(name, event.request));
});
