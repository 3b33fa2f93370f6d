// The opener asks Python for the page at its address, and becomes it. With `?post=ADDRESS`, its fragment is a form.
// It imports none of the site's scripts, because they must first run on the page that is to come.
import { appAddress, formsPage, siteAddress } from "./addresses.js";
import { HOME, showProgress } from "./install.js";
import { leaveWithPage, NO_MEMORY, respond } from "./python.js";

/** A running Python answers sooner than this, so a change of page shows nothing in between. */
const SHOW_AFTER = 400;

/** @param {string} id */
function show(id) {
  for (const part of document.querySelectorAll("main.opening > div")) part.toggleAttribute("hidden", part.id !== id);
}

function wanted() {
  const action = location.href.startsWith(`${HOME}open.html?`) && new URLSearchParams(location.search).get("post");
  if (!action) return { asked: siteAddress(location.href) + location.hash };
  // A link from anywhere can come here. A page that refuses a form takes the address of the form's page.
  if (!formsPage().startsWith(HOME)) return { asked: "/" };
  return { asked: siteAddress(formsPage()), action, form: new TextEncoder().encode(location.hash.slice(1)) };
}

async function open() {
  const { asked, action, form } = wanted();
  const { content, address } = await respond(action ?? asked, form);
  history.replaceState(history.state, "", appAddress(address ?? asked));
  // Unlike a new address, this keeps the Python that has just started, in a browser that cannot share it.
  document.open();
  document.write(new TextDecoder().decode(content));
  document.close();
  addEventListener("load", () => document.getElementById(location.hash.slice(1))?.scrollIntoView());
}

leaveWithPage();
for (const bar of document.querySelectorAll("progress")) showProgress(bar, "app");
for (const button of document.querySelectorAll("button")) button.addEventListener("click", () => location.reload());

const showing = setTimeout(() => {
  show("starting");
  // A table is the likeliest page, and its scripts can load while Python starts.
  document.head.append(/** @type {HTMLTemplateElement} */ (document.querySelector("#table-scripts")).content);
}, SHOW_AFTER);
open()
  .catch((error) => {
    if (error.message === NO_MEMORY) return show("no-memory");
    show("failed");
    document.querySelector("#failed small")?.append(error.message.trim().split("\n").at(-1));
  })
  .finally(() => clearTimeout(showing));
