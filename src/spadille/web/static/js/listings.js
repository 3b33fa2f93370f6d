// Keeps a page's matches and offers up to date. The server says when an offer has changed.
import { $, all } from "./dom.js";
import { connect } from "./table/connection.js";
import { showTimes } from "./times.js";

const REFRESH_EVERY = 20_000;
// A page that answers a refused form has that form's address.
const ADDRESS = $("#waiting").dataset.page + location.search;

let asked = 0;

/** Opening a line is no change in it. @param {Element} part */
const contentOf = (part) => part.innerHTML.replaceAll(' open=""', "");

async function refresh() {
  if (document.hidden) return;
  const number = ++asked;
  const text = await fetch(ADDRESS)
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

connect(({ type }) => type === "changed" && refresh(), "");
// The server learns that the player has left a table only after this page has loaded, so look again soon.
addEventListener("pageshow", () => setTimeout(refresh, 700));
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_EVERY);
