// Sharing can change behind this page: in another tab, by a restart, or when the computer changes networks.
import { ask } from "../../../site/frame/static/ask.js";
import { $ } from "../../../site/frame/static/dom.js";
import { isSending } from "../../../site/frame/static/posting.js";

async function check() {
  if (document.hidden || document.activeElement?.matches("input:not([readonly])")) return;
  const answer = await ask("/wifi/version").catch(() => null);
  if (answer && !isSending() && answer.version !== $("#wifi").dataset.version) location.reload();
}

setInterval(check, 2000);
document.addEventListener("visibilitychange", check);
