// Fills in the next step of a match's result. The table's page was made before the match ended.
import { ask } from "../../frame/static/ask.js";
import { $, all } from "../../frame/static/dom.js";
import { read } from "../../frame/static/forms.js";
import { recall, remember } from "../../frame/static/storage.js";
import { showDecision } from "../../frame/static/taps.js";
import { hasServer, request } from "../../frame/static/transport.js";

const holder = $("#what-next");
const { table } = holder.dataset;

/** The app's home page is made at export, so it takes its choices from the browser. @param {object} choices */
function keepForHome(choices) {
  if (!hasServer) remember("unsent /tables", { ...recall("unsent /tables"), ...choices });
}

/** Asks less and less often, for a few minutes, until it gets an answer. @param {() => Promise<string | null>} question */
async function patiently(question) {
  for (let wait = 1000; wait < 30_000; wait *= 1.2) {
    const answer = await question().catch(() => null);
    if (answer !== null) return answer;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return null;
}

async function show() {
  const html = await patiently(() => request(`${table}/next-step`).then((got) => (got.ok ? got.text() : null)));
  holder.innerHTML = html ?? "";
  showDecision(holder.closest("dialog") ?? holder);
  for (const usual of all("#usual")) keepForHome(JSON.parse(usual.dataset.choices ?? ""));
  for (const form of holder.querySelectorAll("form#next-match")) {
    form.addEventListener("submit", () => keepForHome(read(/** @type {HTMLFormElement} */ (form))));
  }
  for (const line of all("#worst-move")) {
    const mistake = await patiently(async () => (await ask(`${table}/review`)).mistake);
    // What appears here moves the buttons under it.
    showDecision(holder.closest("dialog") ?? holder);
    $("#what-next [name=worst]").hidden = !mistake;
    line.textContent = (mistake ?? "The review shows which move cost you most.") || "No one move cost you this match.";
  }
}

if (!hasServer) remember("has played", true);
if (holder.closest("[hidden]")) document.addEventListener("match-over", show);
else show();
