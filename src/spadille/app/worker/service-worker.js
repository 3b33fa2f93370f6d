// The service worker keeps one whole version of the app, and answers from it.
// The browser holds a new version back until no page of the old one is open.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Another copy of the app may be in another folder of the same host.
const PREFIX = `spadille-app ${scope} `;
const CACHE = PREFIX + APP.version;
/** Not every host knows these, and a browser runs neither under another type. @type {Record<string, string>} */
const TYPES = { wasm: "application/wasm", mjs: "text/javascript" };
const OPENER = "open.html";
const CLEARED = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Spadille</title>
<h1>Spadille needs the network</h1><p>This browser has cleared some of the app’s files. Go online, and <a href="">try again</a>.`;

/** A first visit's first card waits for the app, but not for the engine. */
const PARTS = { app: Object.keys(APP.files).filter((name) => !APP.engine.includes(name)), engine: APP.engine };
/** How many bytes of each file have come. @type {Record<string, number>} */
const loaded = {};
const reported = { app: 0, engine: 0 };

/** Tells the pages of each hundredth of a part. @type {(name: string, bytes: number) => Promise<void>} */
async function count(name, bytes) {
  loaded[name] = bytes;
  const part = APP.engine.includes(name) ? "engine" : "app";
  /** @param {(name: string) => number} size */
  const sum = (size) => PARTS[part].reduce((total, name) => total + size(name), 0);
  const share = sum((name) => loaded[name] ?? 0) / sum((name) => APP.files[name][0]);
  if (Math.abs(share - reported[part]) < 0.01) return;
  reported[part] = share;
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  for (const page of pages) page.postMessage({ scope, part, share });
}

/** A host may add to a page, so a page need only name this version. @type {(name: string, file: Blob) => Promise<boolean>} */
async function isOurs(name, file) {
  if (name.endsWith(".html")) return (await file.text()).includes(APP.version);
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("") === APP.files[name][1];
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(scope + name, { cache: "no-cache" });
  const [reader, parts] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let part = await reader?.read(), bytes = 0; part?.value; part = await reader?.read()) {
    parts.push(part.value);
    bytes += part.value.length;
    count(name, bytes);
  }
  const type = TYPES[name.replace(/.*\./, "")] ?? response.headers.get("Content-Type");
  return new Blob(parts, { type: type ?? "" });
}

/** Keeps a file, from an earlier version or try if that has the same one. @param {string} name */
async function store(name) {
  let file = await (await caches.match(scope + name))?.blob();
  if (file && (await isOurs(name, file))) count(name, file.size);
  else {
    file = await download(name);
    if (!(await isOurs(name, file))) throw new Error(`The host's ${name} is not of this version.`);
  }
  await (await caches.open(CACHE)).put(scope + name, new Response(file));
  return file;
}

/** @type {Record<string, Promise<Blob>>} */
const coming = {};

/** However many ask at once, a file is fetched once. @param {string} name */
function keep(name) {
  coming[name] ??= store(name).finally(() => delete coming[name]);
  return coming[name];
}

/** An update must be whole, since it takes the place of a version that works with no network. */
const install = () => Promise.all((worker.registration.active ? Object.keys(APP.files) : PARTS.app).map(keep));

async function missing() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return Object.keys(APP.files).filter((name) => !kept.has(scope + name));
}

async function mend() {
  await Promise.allSettled((await missing()).map((name) => keep(name)));
  return (await missing()).length ? "partial" : "whole";
}

/** None if the address is not the app's: another project may be in a folder below it. @param {string} url */
function fileFor(url) {
  if (!url.startsWith(scope)) return undefined;
  const path = url.slice(scope.length).split(/[?#]/)[0];
  const isFile = (/** @type {string} */ name) => Object.hasOwn(APP.files, name);
  const isPage = isFile(`${path.replace(/\/.*|\.html$/, "")}/index.html`);
  return [path, `${path}.html`, `${path}index.html`].find(isFile) ?? (isPage ? OPENER : undefined);
}

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  try {
    const file = (await caches.match(scope + name, { cacheName: CACHE })) ?? new Response(await keep(name));
    if (name !== OPENER) return file;
    // It may stand at any depth.
    return new Response((await file.text()).replaceAll(`"${APP.version}/`, `"${scope}${APP.version}/`), { headers });
  } catch {
    // The file has been cleared. The host may have a newer version, whose pages name their own files.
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
  const alone = pages.filter(({ url }) => fileFor(url)).length <= 1;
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
  const name = fileFor(event.request.url);
  if (name) event.respondWith(answer(name, event.request));
});
