// Forms that leave the page. Without this, a player can end up on the browser's own error pages.
import { canReachServer, NO_ANSWER } from "./ask.js";
import { toast } from "./dialogs.js";
import { hasServer } from "./transport.js";

let reached = false;

/** A server on this computer needs no network, so it is tried before the form is refused. @param {SubmitEvent} event */
async function holdWhileOffline(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (navigator.onLine || reached || form.getAttribute("method") !== "post") return;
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

if (hasServer) addEventListener("submit", holdWhileOffline, true);

// A page that refuses a form takes the address of the form's page, so Back and a reload send nothing again.
if ("answersForm" in document.body.dataset && document.referrer.startsWith(`${location.origin}/`)) {
  history.replaceState(null, "", document.referrer);
}
