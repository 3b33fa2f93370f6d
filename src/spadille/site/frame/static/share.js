// Sharing or copying a link, and saving a file. Over plain http a browser has neither the share API nor the clipboard API.
import { NO_ANSWER, reasonOf } from "./ask.js";
import { toast } from "./dialogs.js";
import { all, make, onClick } from "./dom.js";
import { hasServer } from "./transport.js";

const byTouch = matchMedia("(pointer: coarse)").matches;
const canShare = "share" in navigator && byTouch;
/** On an iPhone's Home Screen, a download covers the app and leaves no way back. */
const downloadTraps = byTouch && "standalone" in navigator && navigator.standalone === true;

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
  const { text, message } = button.dataset;
  // Closing the share sheet rejects the promise, and is no failure.
  if (canShare) navigator.share({ url, text: text ?? message }).catch(() => {});
  else if (await copy(text ? `${text}: ${url}` : url, button)) toast("The link is copied.");
  else prompt("Copy this link:", url);
});

for (const button of all(".beside [data-share]")) button.textContent = canShare ? "Share" : "Copy";

/** @param {File} file */
export async function saveFile(file) {
  if (!downloadTraps) return Object.assign(make("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  if (!canShare) throw new Error("To download it, open this page in Safari.");
  await navigator.share({ files: [file] }).catch(({ name }) => {
    // Safari refuses if the file came too long after the tap.
    if (name !== "AbortError") throw new Error("It could not be saved. Tap again.");
  });
}

/** @param {string} address */
async function fetchFile(address) {
  const answer = await fetch(address).catch(() => null);
  const name = answer?.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (!answer || !name) throw new Error(NO_ANSWER);
  const content = await answer.blob();
  return new File([content], name, { type: content.type });
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[download]");
  if (!(hasServer && downloadTraps && link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  fetchFile(link.href)
    .then(saveFile)
    .catch((error) => toast(reasonOf(error)));
});
