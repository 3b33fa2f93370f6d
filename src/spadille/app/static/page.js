// What every page of the app does: send its forms and links to Python, and save a file.
import { reasonOf } from "../../site/frame/static/ask.js";
import { toast } from "../../site/frame/static/dialogs.js";
import { all } from "../../site/frame/static/dom.js";
import { refreshLiveParts } from "../../site/frame/static/live-parts.js";
import { saveFile } from "../../site/frame/static/share.js";
import { appAddress, sendForm, siteAddress } from "./addresses.js";
import { controller, HOME } from "./install.js";
import { leaveWithPage } from "./python.js";
import "./status.js";
import { request } from "./transport.js";

leaveWithPage();

// On the window, so that a form's own script has had its say.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (event.defaultPrevented || !action) return;
  event.preventDefault();
  const fields = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  if (button?.name) fields.set(button.name, button.value);
  if (form.getAttribute("method") !== "post") return location.assign(appAddress(`${action}?${fields}`));
  form.dispatchEvent(new Event("sent"));
  sendForm(action, fields);
});

// The site's scripts link to the site's addresses. Python has mended the links of the page itself.
function mendLinks() {
  for (const link of all("a[href^='/']")) link.setAttribute("href", HOME + link.getAttribute("href")?.slice(1));
}
new MutationObserver(mendLinks).observe(document.body, { subtree: true, childList: true, attributeFilter: ["href"] });
mendLinks();

/** @param {string} address */
async function download(address) {
  const answer = await request(address, { headers: { Accept: "application/json" } });
  if (!answer.ok) throw new Error((await answer.json()).error);
  const name = answer.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1] ?? "spadille";
  const content = await answer.blob();
  await saveFile(new File([content], name, { type: content.type }));
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (event.defaultPrevented || !link?.href.startsWith(HOME)) return;
  if (link.hasAttribute("download")) {
    event.preventDefault();
    download(siteAddress(link.href)).catch((error) => toast(reasonOf(error)));
  } else if (!controller() && !link.href.slice(HOME.length).match(/^[^?#]*\./)) {
    link.href = appAddress(siteAddress(link.href) + link.hash);
  }
});

// A page that was made at export has relative addresses, and knows nothing of this player.
if (all("[data-live]").length) {
  document.addEventListener("visibilitychange", () => refreshLiveParts());
  if (!all("script[src^='http']").length) refreshLiveParts();
}
