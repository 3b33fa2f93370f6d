// What every page of the app does: send its forms and links to Python, save a record, and say how the app stands.
import { reasonOf } from "../../site/frame/static/ask.js";
import { toast } from "../../site/frame/static/dialogs.js";
import { $, all } from "../../site/frame/static/dom.js";
import { refreshLiveParts } from "../../site/frame/static/live-parts.js";
import { saveFile } from "../../site/frame/static/share.js";
import { installed, isWhole, showProgress, update, whenUpdateWaits } from "./install.js";
import { endWithPage, keeps, respond } from "./python.js";
import { pagePath } from "./transport.js";

endWithPage();

// On the window, so that a form's own script has had its say.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (event.defaultPrevented || !action) return;
  event.preventDefault();
  const fields = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  if (button?.name) fields.set(button.name, button.value);
  location.assign(`open.html?${action}#${fields}`);
});

// The site's scripts link to the site's addresses, which a file host does not have. See app/addresses.py.
new MutationObserver(() => {
  for (const link of all("a[href^='/']")) link.setAttribute("href", `open.html?${link.getAttribute("href")}`);
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });

/** @param {HTMLAnchorElement} link */
async function saveRecord(link) {
  const { body, kind, status } = await respond(link.search.slice(1), undefined, true);
  if (status !== 200) throw new Error(JSON.parse(body).error);
  await saveFile(new File([body], `spadille-${link.search.split("/")[2]}.json`, { type: kind }));
}

for (const link of document.querySelectorAll("a")) {
  if (!link.hasAttribute("download")) continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    saveRecord(link).catch((error) => toast(reasonOf(error)));
  });
}

// These pages were made at export, and Back may bring one back as it was.
if (all("[data-live]").length) {
  const refresh = () => refreshLiveParts(pagePath);
  document.addEventListener("visibilitychange", refresh);
  refresh();
}

const bar = /** @type {HTMLProgressElement} */ ($("#installing"));
bar.hidden = false;
showProgress(bar);
installed.then(() => (bar.hidden = true));

/** @param {boolean | ""} ready Empty while it is not known. */
function showReady(ready) {
  for (const line of all("[data-offline]")) line.hidden = line.dataset.offline !== String(ready);
}

async function checkFiles() {
  if (document.hidden) return;
  showReady("");
  showReady(await isWhole());
}

document.addEventListener("visibilitychange", checkFiles);
addEventListener("online", checkFiles);
checkFiles();

keeps.then((allowed) => ($("#not-kept").hidden = allowed));
$("#not-kept button").addEventListener("click", () => ($("#not-kept").hidden = true));

for (const offer of all("#update")) {
  whenUpdateWaits(() => (offer.hidden = false));
  $("button", offer).addEventListener("click", async () => {
    if (!(await update())) toast("Close the app’s other tabs first. One of them may be in the middle of a hand.");
  });
}
