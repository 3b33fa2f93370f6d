// How a page keeps itself up to date: it fetches itself again, and compares.
// Parts marked `data-live` are replaced, and a new `data-stamp` loads the whole page. The macro `keep_live` turns it on.
import { connect } from "./connection.js";
import { all } from "./dom.js";
import { isSending } from "./forms.js";
import { showDecision } from "./taps.js";
import { pagePath, request } from "./transport.js";
import { showTimes } from "./words.js";

const LONGEST_WAIT = 20_000;
/** The server learns that the player has left a table only after the next page has loaded. */
const AFTER_ARRIVING = 700;
/** The first wait on a page with a `data-waiting`, which shows work that the server has yet to finish. */
const LOOK_SOON = 3000;
/** The time to notice that a form, such as an offer to agree to, now says something else. */
const TO_READ = 1500;

let [asked, shown] = [0, 0];

/** Opening a line is no change in it. @param {Element} part */
const contentOf = (part) => part.innerHTML.replaceAll(' open=""', "");

/** @param {ParentNode} page */
const stampOf = (page) => all("[data-stamp]", page)[0]?.dataset.stamp;

/** A page that answers a refused form has that form's address, so it names its own. */
const ownAddress = () => (all("[data-page]")[0]?.dataset.page ?? pagePath) + location.search;

/** It waits for another time if a name is being typed, or a form is on its way. */
function reloadIfIdle() {
  const typing = document.activeElement?.matches("input:not([readonly], [type=radio], [type=checkbox])");
  if (!typing && !isSending()) location.reload();
}

/** A tap that was aimed at the old part, or at what it has pushed aside, is dropped. @type {(part: HTMLElement, fresh: Element) => void} */
function replace(part, fresh) {
  const [height, asks] = [part.offsetHeight, part.querySelector("form")];
  part.replaceChildren(...fresh.childNodes);
  if (asks) showDecision(part, undefined, TO_READ);
  if (part.offsetHeight !== height) showDecision(part.closest("main") ?? part);
}

export async function refreshLiveParts(address = ownAddress()) {
  if (document.hidden) return;
  const number = ++asked;
  const text = await request(address)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  // An answer to an earlier question may arrive after a later one.
  if (!text || number < shown) return;
  shown = number;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (stampOf(page) && stampOf(page) !== stampOf(document)) return reloadIfIdle();
  showTimes(page);
  for (const part of all("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && contentOf(fresh) !== contentOf(part)) replace(part, fresh);
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Refresh now and then, and when the player comes back. @param {DOMStringMap} options Those of the macro. */
async function keepLive(options) {
  const refresh = () => refreshLiveParts();
  document.addEventListener("visibilitychange", refresh);
  if ("pushed" in options) {
    connect((/** @type {{type: string}} */ { type }) => type === "changed" && refresh(), "");
    addEventListener("pageshow", () => setTimeout(refresh, AFTER_ARRIVING));
  }
  const every = 1000 * Number(options.every);
  for (let soon = LOOK_SOON; ; soon *= 1.2) {
    await pause(all("[data-waiting]").length ? Math.min(soon, every) : every);
    // A request on a dead connection may hang for minutes.
    await Promise.race([refresh(), pause(LONGEST_WAIT)]);
  }
}

for (const script of all("script[data-every]")) keepLive(script.dataset);
