// Sharing or copying a link. Over plain http a browser has neither the share API nor the clipboard API.
import { toast } from "./dialogs.js";
import { all, make, onClick } from "./dom.js";

const canShare = "share" in navigator && matchMedia("(pointer: coarse)").matches;

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = /** @type {HTMLTextAreaElement} */ (make("textarea.visually-hidden", text));
    field.readOnly = true;
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}

onClick("share", async (url, button) => {
  const { text } = button.dataset;
  // Closing the share sheet rejects the promise, and is no failure.
  if (canShare) navigator.share({ url, text }).catch(() => {});
  else if (await copy(text ? `${text}: ${url}` : url, button)) toast("The link is copied.");
  else prompt("Copy this link:", url);
});

for (const button of all(".beside [data-share]")) button.textContent = canShare ? "Share" : "Copy";
