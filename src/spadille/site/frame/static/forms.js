// Forms: reading them, filling them in, and sending those that leave the page.
// They are sent by fetch, so that the page and what was typed stay if the server cannot be reached.
import { NO_ANSWER } from "./ask.js";
import { toast } from "./dialogs.js";
import { make } from "./dom.js";
import { hasServer } from "./transport.js";

/** @param {HTMLFormElement} form */
export const read = (form) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** @type {(form: HTMLFormElement, values: Record<string, unknown>) => void} */
export function write(form, values) {
  // These include the form's fields that lie outside its element.
  for (const field of form.elements) {
    const name = field.getAttribute("name") ?? "";
    if (!Object.hasOwn(values, name) || field.matches("[type=hidden]")) continue;
    const text = String(values[name] ?? "");
    const ticked = field.matches("[type=radio], [type=checkbox]");
    Object.assign(field, ticked ? { checked: field.getAttribute("value") === text } : { value: text });
  }
}

/**
 * Show a message, and bring it onto the screen.
 * @param {HTMLElement} holder
 * @param {(Node | string)[]} message
 */
export function showProblem(holder, ...message) {
  holder.hidden = false;
  holder.replaceChildren(...message);
  holder.scrollIntoView({ block: "nearest" });
}

// In milliseconds. A slow answer is never given up on, but a dead connection can look open for minutes.
const SLOW = 3000;
const SEND_AGAIN_AFTER = 10_000;

let sentAt = -Infinity;

/** Whether a form is on its way. Its answer loads the next page, so no other script should. */
export const isSending = () => sentAt > -Infinity;

/** Only the browser's own post can show a page that refuses a form. @type {(action: string, fields: string[][]) => void} */
function showRefusal(action, fields) {
  const inputs = fields.map(([name, value]) => Object.assign(make("input"), { type: "hidden", name, value }));
  const form = Object.assign(make("form"), { method: "post", action, hidden: true });
  form.append(...inputs);
  document.body.append(form);
  HTMLFormElement.prototype.submit.call(form);
}

/** @param {string} address */
function go(address) {
  const { pathname, search, hash } = new URL(address, location.href);
  location.assign(address);
  // That only scrolls, if it names a place on this page.
  if (hash && pathname === location.pathname && search === location.search) location.reload();
}

/** @type {(form: HTMLFormElement, button: HTMLElement | null) => Promise<void>} */
async function send(form, button) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const fields = /** @type {string[][]} */ ([...new FormData(form)]);
  if (button instanceof HTMLButtonElement && button.name) fields.push([button.name, button.value]);
  // With this header the server names the next page instead of redirecting, so that it is loaded only once.
  const options = { method: "POST", headers: { "Spadille-Form": "fetch" }, body: new URLSearchParams(fields) };
  const slow = setTimeout(toast, SLOW, "Waiting for the server…");
  const answer = await fetch(action, options).catch(() => null);
  clearTimeout(slow);
  // A proxy with no server behind it answers with a page of its own.
  if (!answer || answer.status >= 500) return fail(NO_ANSWER);
  if (answer.ok) {
    form.dispatchEvent(new Event("sent"));
    return go(answer.headers.get("Location") ?? answer.url);
  }
  if (answer.headers.get("Content-Type")?.startsWith("text/html")) return showRefusal(action, fields);
  fail(await answer.text().catch(() => NO_ANSWER));
}

/** @param {string} reason */
function fail(reason) {
  sentAt = -Infinity;
  toast(reason);
}

// On the document, so that a form's own script has had its say. The app sends its forms itself.
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - sentAt < SEND_AGAIN_AFTER) return event.preventDefault();
  sentAt = event.timeStamp;
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!hasServer || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  send(form, event.submitter);
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) sentAt = -Infinity;
});

// A page that refuses a form takes the address of the form's page, so Back and a reload send nothing again.
if ("answersForm" in document.body.dataset && document.referrer.startsWith(`${location.origin}/`)) {
  history.replaceState(null, "", document.referrer);
}
