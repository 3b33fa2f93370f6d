// The group “Your data”. The pads are in this browser, so it is here that they go into a file and out of one.
import { ask, askCoach, reasonOf } from "../../frame/static/ask.js";
import { $, all, make, onClick } from "../../frame/static/dom.js";
import { showProblem } from "../../frame/static/forms.js";
import { refreshLiveParts } from "../../frame/static/live-parts.js";
import { saveFile } from "../../frame/static/share.js";
import { count } from "../../frame/static/words.js";
import { checkPads, restorePads, savedPads } from "../../pad/static/store.js";

const [news, problem] = [$("#data-news"), $("#data-problem")];
const matches = (/** @type {number} */ number) => `${number} ${number === 1 ? "match" : "matches"}`;

/** One job at a time. @type {(waiting: string, job: () => Promise<string>, fileName?: string) => Promise<void>} */
async function run(waiting, job, fileName) {
  if (news.ariaBusy) return;
  [news.hidden, problem.hidden] = [false, true];
  [news.textContent, news.ariaBusy] = [waiting, "true"];
  try {
    news.textContent = await job();
    news.scrollIntoView({ block: "nearest" });
  } catch (error) {
    news.hidden = true;
    const reason = reasonOf(error);
    showProblem(problem, ...(fileName ? ["Nothing was changed. ", make("bdi", fileName), `: ${reason}`] : [reason]));
  }
  news.ariaBusy = null;
}

async function download() {
  const data = { ...(await askCoach("/me/data")), pads: savedPads() };
  const name = `spadille-data-${new Date().toLocaleDateString("sv")}.json`;
  await saveFile(new File([JSON.stringify(data, null, 1)], name, { type: "application/json" }));
  const damaged = data.unreadable ? ` It lacks ${matches(data.unreadable.length)} that cannot be read.` : "";
  return `The file has ${matches(data.matches.length)}.${damaged}`;
}

/** @type {(pad: unknown, index: number) => void} */
function checkPad(pad, index) {
  try {
    checkPads([pad]);
  } catch {
    throw new Error(`"pads": match ${index + 1}: Its names, lines or scores are missing, or of the wrong kind.`);
  }
}

/** @type {(file: File, limit: number) => Promise<string>} */
async function restore(file, limit) {
  if (file.size > limit) throw new Error(`It is larger than the limit of ${limit / 1e6} MB.`);
  // The pads are checked first and stored last, so that damage anywhere changes nothing.
  const { pads } = await askCoach("/me/data/pads", file);
  pads.forEach(checkPad);
  const done = await askCoach("/me/data", file);
  let [newPads, padProblem] = [0, ""];
  try {
    newPads = restorePads(pads);
  } catch (error) {
    padProblem = `The score pad was left out. ${reasonOf(error)}`;
  }
  const added = [
    done.matches_added && matches(done.matches_added),
    done.matches_updated && `later moves in ${matches(done.matches_updated)}`,
    done.matches_forked && `another copy of ${matches(done.matches_forked)} that you played differently`,
    done.sets_added && `${count(done.sets_added, "set")} of rules`,
    newPads && `${matches(newPads)} on the score pad`,
    done.ratings && "your rating",
    done.puzzles && "your puzzles",
  ].filter(Boolean);
  return [
    added.length ? `Restored ${new Intl.ListFormat("en").format(added)}.` : "There was nothing new to restore.",
    done.matches_elsewhere && `Left out: ${matches(done.matches_elsewhere)} still in play on a server.`,
    done.sets_left_out &&
      `There was no room for ${count(done.sets_left_out, "set")} of rules. Delete some, and restore again.`,
    padProblem,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The server's private_link.py says why this takes two steps. @param {string} player */
async function replaceLink(player) {
  const { receipt } = await ask("/me/new-link", new URLSearchParams({ player }));
  await ask("/me/sign-out-others", new URLSearchParams({ receipt }));
  location.replace("/me?data=replaced");
  return "";
}

/** @param {string} player */
async function deleteData(player) {
  await askCoach("/me/delete", new URLSearchParams({ player }));
  try {
    localStorage.clear();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
  location.replace("/privacy?deleted=1");
  return "";
}

const cameFor = new URLSearchParams(location.search).get("data");
if (cameFor) {
  history.replaceState(null, "", location.pathname);
  $("#your-data").toggleAttribute("open", true);
  $("#your-data").scrollIntoView();
}
if (cameFor === "replaced") run("", async () => "You have a new private link. Every other browser is signed out.");

onClick("replace", (player) => run("Replacing your link…", () => replaceLink(player)));
onClick("erase", (player) => run("Deleting…", () => deleteData(player)));
$("#download-data").addEventListener("click", () => run("Gathering your data…", download));

for (const picker of /** @type {HTMLInputElement[]} */ (all("#data-file"))) {
  $("#restore-data").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await run("Restoring…", () => restore(file, Number(picker.dataset.limit)), file.name);
    picker.value = "";
    refreshLiveParts("/me");
  });
}
