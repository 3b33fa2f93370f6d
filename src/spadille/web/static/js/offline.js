// The service worker shows this page at any address that cannot be reached.
import { $ } from "./dom.js";

const TRY_EVERY = 5000;

async function tryAgain() {
  if (document.hidden) return;
  const answer = await fetch("/manifest.webmanifest", { signal: AbortSignal.timeout(TRY_EVERY) }).catch(() => null);
  if (answer?.ok) location.reload();
}

$("#retry").addEventListener("click", () => location.reload());
addEventListener("online", tryAgain);
setInterval(tryAgain, TRY_EVERY);
