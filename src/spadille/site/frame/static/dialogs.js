// Dialogs, and the toast for a passing message.
import { $, make, onClick } from "./dom.js";
import { showDecision } from "./taps.js";

/** @param {string} id */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ ($(`#${id}`));
  if (dialog.open) return;
  showDecision(dialog);
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) if (dialog.matches(":modal")) dialog.close();
}

/** @param {string} message */
export function toast(message) {
  const line = make("p", message);
  // A modal dialog covers and silences everything outside it.
  const holder = $("#toast");
  const host = document.querySelector("dialog:modal") ?? document.body;
  if (holder.parentNode !== host) host.append(holder);
  holder.replaceChildren(line);
  setTimeout(() => line.remove(), 2000 + 40 * message.length);
}

onClick("open", (id, button) => {
  button.closest("#menu")?.closest("dialog")?.close();
  openDialog(id);
});
onClick("close", (_, button) => button.closest("dialog")?.close());

for (const dialog of document.querySelectorAll("dialog")) {
  // A fold at the bottom would open out of sight.
  for (const fold of dialog.querySelectorAll("details")) {
    fold.addEventListener("toggle", () => fold.open && fold.scrollIntoView({ block: "nearest" }));
  }
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && dialog.matches(":modal") && (x < left || x > right || y < top || y > bottom))
      dialog.close();
  });
}
