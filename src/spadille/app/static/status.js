// Saying how the app stands: its download, its storage, the engine, and a new version.
import { toast } from "../../site/frame/static/dialogs.js";
import { $, all } from "../../site/frame/static/dom.js";
import { installed, isWhole, showProgress, update, whenUpdateWaits } from "./install.js";
import { call, watch } from "./python.js";
import { pagePath } from "./transport.js";

const bar = /** @type {HTMLProgressElement} */ ($("#installing"));
bar.hidden = false;
showProgress(bar, "app");
installed.then(() => (bar.hidden = true));
const noEngine = $("#no-engine");
showProgress(/** @type {HTMLProgressElement} */ ($("progress", noEngine)), "engine");

let engine = "";
/** A review or the daily deal may have been waiting since before this page. */
let waitsForEngine = /^\/(review|progress|daily)\b/.test(pagePath);
/** @type {Set<Element>} */
const closed = new Set();

/** @type {(banner: HTMLElement, wanted: boolean) => void} */
function showBanner(banner, wanted) {
  banner.hidden = !wanted || closed.has(banner);
}

for (const banner of all(".app-banner")) {
  $("button", banner).addEventListener("click", () => {
    closed.add(banner);
    banner.hidden = true;
  });
}

/** Whether every file is here. Empty while that is not known. @type {boolean | ""} */
let whole = "";

function show() {
  for (const line of all("[data-offline]")) line.hidden = line.dataset.offline !== String(whole);
  // A start from files that are here is short, and the page has its own words for that.
  const state = engine === "starting" && whole !== true ? "downloading" : engine;
  const lines = all("[data-engine]");
  for (const line of lines) line.hidden = line.dataset.engine !== state;
  showBanner(noEngine, waitsForEngine && lines.some((line) => !line.hidden));
  // A hint's dialog would cover it.
  const holder = (!noEngine.hidden && all("dialog[open]").at(-1)) || $("#app-notices");
  if (noEngine.parentElement !== holder) holder.append(noEngine);
}

document.addEventListener("close", show, true);

async function checkFiles() {
  if (document.hidden) return;
  if (!whole) whole = "";
  show();
  whole = await isWhole();
  show();
}

document.addEventListener("visibilitychange", checkFiles);
addEventListener("online", checkFiles);
checkFiles();

watch((news) => {
  engine = news.engine;
  waitsForEngine ||= Boolean(news.waitedFor) && !document.hidden;
  showBanner($("#not-kept"), news.keeps === false);
  show();
});

for (const offer of all("#update")) {
  whenUpdateWaits(() => (offer.hidden = false));
  $("button", offer).addEventListener("click", async () => {
    // Or this version's Python would go on beside the new one.
    if (await update()) call("stop", []);
    else toast("Close the app’s other tabs first. One of them may be in the middle of a hand.");
  });
}
