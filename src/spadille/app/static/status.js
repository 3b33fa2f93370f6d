// Saying how the app stands: its download, its storage, the engine, and a new version.
import { openDialog, toast } from "../../site/frame/static/dialogs.js";
import { $, all } from "../../site/frame/static/dom.js";
import { installed, isWhole, showProgress, update, whenUpdateWaits } from "./install.js";
import { call, watch } from "./python.js";
import { pagePath } from "./transport.js";

const bar = /** @type {HTMLProgressElement} */ ($("#installing"));
bar.hidden = false;
showProgress(bar, "app");
installed.then(() => (bar.hidden = true));
const noEngine = /** @type {HTMLDialogElement} */ ($("#no-engine"));
showProgress(/** @type {HTMLProgressElement} */ ($("progress", noEngine)), "engine");

let engine = "";
/** These may have been waiting since before this page began to watch. */
let waitsForEngine = /^\/(review|progress|daily|analysis)\b/.test(pagePath);
/** Each is said once to a page. */
let [toldOfEngine, toldOfStorage] = [false, false];

$("#not-kept button").addEventListener("click", () => ($("#not-kept").hidden = true));

/** Whether every file is here. Empty while that is not known. @type {boolean | ""} */
let whole = "";

function show() {
  for (const line of all("[data-offline]")) line.hidden = line.dataset.offline !== String(whole);
  // A start from files that are here is short, and the page has its own words for that.
  const state = engine === "starting" && whole === "" ? "downloading" : engine;
  const lines = all("[data-engine]");
  for (const line of lines) line.hidden = line.dataset.engine !== state;
  if (lines.every((line) => line.hidden)) {
    noEngine.close();
    toldOfEngine = false;
  } else if (waitsForEngine && !toldOfEngine) {
    openDialog("no-engine");
    toldOfEngine = true;
  }
}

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
  if (news.keeps === false && !toldOfStorage) $("#not-kept").hidden = false;
  toldOfStorage = news.keeps === false;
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
