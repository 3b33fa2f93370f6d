// The You page: whether storage will last, and deleting finished matches.
import { ask, reasonOf } from "../../site/frame/static/ask.js";
import { toast } from "../../site/frame/static/dialogs.js";
import { $, all } from "../../site/frame/static/dom.js";

/** @param {boolean} lasting */
function showLasting(lasting) {
  for (const line of all("[data-lasting]")) line.hidden = line.dataset.lasting !== String(lasting);
}

navigator.storage?.persisted().then(showLasting, () => {});

$("#delete-finished").addEventListener("click", () =>
  ask("/matches/delete", "").then(
    () => location.reload(),
    (error) => toast(reasonOf(error)),
  ),
);
