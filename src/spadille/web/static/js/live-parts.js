// Brings the parts of a page that are marked `data-live` up to date.
import { all } from "./dom.js";
import { showTimes } from "./times.js";
import { request } from "./transport.js";

let asked = 0;

/** Opening a line is no change in it. @param {Element} part */
const contentOf = (part) => part.innerHTML.replaceAll(' open=""', "");

/** @param {string} address The page's own. */
export async function refreshLiveParts(address) {
  if (document.hidden) return;
  const number = ++asked;
  const text = await request(address)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  // An answer to an earlier question may arrive after a later one.
  if (!text || number !== asked) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  showTimes(page);
  for (const part of all("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && contentOf(fresh) !== contentOf(part)) part.replaceChildren(...fresh.childNodes);
  }
}
