// On a large screen the hint and the tracker open beside the play, and play goes on. Otherwise they cover it.
import { openDialog } from "../../frame/static/dialogs.js";
import { $, all } from "../../frame/static/dom.js";

const large = matchMedia("(orientation: landscape) and (min-width: 1200px) and (min-height: 700px)");

/** @param {string} id */
export function openAid(id) {
  const dialog = /** @type {HTMLDialogElement} */ ($(`#${id}`));
  if (dialog.open) return;
  (large.matches ? $("#dock") : document.body).append(dialog);
  if (large.matches) dialog.show();
  else openDialog(id);
}

large.addEventListener("change", () => {
  for (const dialog of all("#dock dialog")) /** @type {HTMLDialogElement} */ (dialog).close();
});
