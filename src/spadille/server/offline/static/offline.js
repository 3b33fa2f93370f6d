// The service worker shows this page at any address that cannot be reached.
import { canReachServer } from "../../../site/frame/static/ask.js";
import { $ } from "../../../site/frame/static/dom.js";

const TRY_EVERY = 5000;

async function tryAgain() {
  if (!document.hidden && (await canReachServer())) location.reload();
}

$("#retry").addEventListener("click", () => location.reload());
addEventListener("online", tryAgain);
setInterval(tryAgain, TRY_EVERY);
