// Keeps the home page's unfinished matches up to date.
import { all } from "./dom.js";
import { showTimes } from "./times.js";

const REFRESH_EVERY = 20_000;

async function refresh() {
  if (document.hidden) return;
  const answer = await fetch("/").catch(() => null);
  if (!answer?.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  showTimes(page);
  for (const part of all("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && fresh.innerHTML !== part.innerHTML) part.replaceChildren(...fresh.childNodes);
  }
}

// The server learns that the player has left a table only after this page has loaded, so look again soon.
addEventListener("pageshow", () => setTimeout(refresh, 700));
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_EVERY);
