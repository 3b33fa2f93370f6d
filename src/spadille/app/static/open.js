// open.html?ADDRESS asks Python for the page at that address, and becomes it. A fragment holds a form to post.
// It imports none of the site's scripts, because they must first run on the page that is to come.
import { showProgress } from "./install.js";
import { endWithPage, respond } from "./python.js";

/** A link from anywhere can come here, so it may do no more than begin a match. */
const BEGINS_A_MATCH = /^\/(tables|t\/\w+\/rematch)$/;

const path = decodeURIComponent(location.search.slice(1)) || "/";
const form = BEGINS_A_MATCH.test(path) ? location.hash.slice(1) : undefined;

endWithPage();
for (const bar of document.querySelectorAll("progress")) showProgress(bar);
document.querySelector("#retry")?.addEventListener("click", () => location.reload());

respond(path, form).then(
  ({ body, address }) => {
    if (address) history.replaceState(null, "", address);
    // Unlike a new address, this keeps the Python that has just started.
    document.open();
    document.write(body);
    document.close();
  },
  (error) => {
    for (const part of document.querySelectorAll("#working, #failed")) part.toggleAttribute("hidden");
    document.querySelector("#failed small")?.append(error.message.trim().split("\n").at(-1));
  },
);
