// Keeps a page up to date. Parts marked `data-live` are replaced, and a new `data-stamp` loads the page again.
import { all } from "./dom.js";
import { showTimes } from "./times.js";
import { request } from "./transport.js";

const LOOK_EVERY = 20_000;
/** The first wait on a page with a `data-waiting`, which shows work that the server has yet to finish. */
const LOOK_SOON = 3000;

let [asked, shown] = [0, 0];

/** Opening a line is no change in it. @param {Element} part */
const contentOf = (part) => part.innerHTML.replaceAll(' open=""', "");

/** @param {ParentNode} page */
const stampOf = (page) => all("[data-stamp]", page)[0]?.dataset.stamp;

/** @param {string} address The page's own. */
export async function refreshLiveParts(address) {
  if (document.hidden) return;
  const number = ++asked;
  const text = await request(address)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  // An answer to an earlier question may arrive after a later one.
  if (!text || number < shown) return;
  shown = number;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (stampOf(page) && stampOf(page) !== stampOf(document)) return location.reload();
  showTimes(page);
  for (const part of all("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && contentOf(fresh) !== contentOf(part)) part.replaceChildren(...fresh.childNodes);
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Refresh now and then, and when the player comes back. @param {string} address The page's own. */
export async function keepLive(address) {
  document.addEventListener("visibilitychange", () => refreshLiveParts(address));
  for (let soon = LOOK_SOON; ; soon *= 1.2) {
    await pause(all("[data-waiting]").length ? Math.min(soon, LOOK_EVERY) : LOOK_EVERY);
    // A request on a dead connection may hang for minutes.
    await Promise.race([refreshLiveParts(address), pause(LOOK_EVERY)]);
  }
}
