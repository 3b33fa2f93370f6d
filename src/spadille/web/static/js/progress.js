// Shows each review as it comes in, on the progress page and the Coach page.
import { $, all } from "./dom.js";
import { showTimes } from "./times.js";

const FIRST_WAIT = 3000;
const LONGEST_WAIT = 60_000;

/** @param {ParentNode} page */
const waitingIn = (page) => all("[data-waiting]", page)[0]?.dataset.waiting;

/** @returns {Promise<boolean>} Whether there was anything new. */
async function refresh() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || waitingIn(page) === waitingIn(document)) return false;
  const [old, fresh] = [document, page].map((one) => all("[data-refreshed]", one));
  for (const [i, part] of old.entries()) part.replaceWith(fresh[i]);
  $("main").className = $("main", page).className;
  showTimes($("main"));
  return true;
}

for (let wait = FIRST_WAIT; waitingIn(document); ) {
  await new Promise((resolve) => setTimeout(resolve, wait));
  const changed = !document.hidden && (await refresh().catch(() => false));
  wait = changed ? FIRST_WAIT : Math.min(LONGEST_WAIT, 1.3 * wait);
}
