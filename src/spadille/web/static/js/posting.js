// Forms that leave the page. Without this, a player can end up on the browser's own error pages.
import { canReachServer, NO_ANSWER } from "./ask.js";
import { toast } from "./dialogs.js";
import { hasServer } from "./transport.js";

/** After this many milliseconds, the server that sent the page may have stopped. */
const FRESH_FOR = 30_000;

const loadedAt = Date.now();
let reached = false;

/** A server on this computer needs no network, so it is tried before the form is refused. @param {SubmitEvent} event */
async function holdUntilReached(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const inDoubt = !navigator.onLine || Date.now() - loadedAt > FRESH_FOR;
  if (!inDoubt || reached || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (!(await canReachServer())) return toast(NO_ANSWER);
  reached = true;
  try {
    form.requestSubmit(event.submitter);
  } finally {
    reached = false;
  }
}

if (hasServer) addEventListener("submit", holdUntilReached, true);

// A page that refuses a form takes the address of the form's page, so Back and a reload send nothing again.
if ("answersForm" in document.body.dataset && document.referrer.startsWith(`${location.origin}/`)) {
  history.replaceState(null, "", document.referrer);
}
