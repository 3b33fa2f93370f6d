// Saving a passkey, and using one. Safari 16 cannot turn WebAuthn's bytes to and from JSON, so that is done here.
import { ask, reasonOf } from "../../../site/frame/static/ask.js";
import { bytesOf, textOf } from "../../../site/frame/static/base64.js";
import { openDialog } from "../../../site/frame/static/dialogs.js";
import { $, all } from "../../../site/frame/static/dom.js";
import { showProblem } from "../../../site/frame/static/forms.js";

// A passkey needs https or localhost, and belongs to a name, so an IP address cannot have one.
const isUsable = isSecureContext && "PublicKeyCredential" in window && !/^[\d.]+$|:/.test(location.hostname);
for (const part of all("[data-passkeys]")) part.hidden = !isUsable;

/** @type {Record<string, string>} */
const REASONS = {
  NotAllowedError: "No passkey was used. It was canceled, or took too long.",
  InvalidStateError: "This device has your passkey already.",
};

/** @template {{id: string}} Named @param {Named} named */
const withId = (named) => ({ ...named, id: bytesOf(named.id) });

/** @type {(address: string, ticket: string, answer: any, parts: string[]) => Promise<void>} */
async function send(address, ticket, { id, type, response }, parts) {
  const texts = Object.fromEntries(["clientDataJSON", ...parts].map((part) => [part, textOf(response[part])]));
  await ask(address, JSON.stringify({ ticket, credential: { id, rawId: id, type, response: texts } }));
}

const showSaved = () => location.replace("/me?data=open");

async function save() {
  const { publicKey: asked, ticket } = await ask("/passkeys/save/options", "");
  const excludeCredentials = asked.excludeCredentials.map(withId);
  const publicKey = { ...asked, challenge: bytesOf(asked.challenge), user: withId(asked.user), excludeCredentials };
  await send("/passkeys/save", ticket, await navigator.credentials.create({ publicKey }), ["attestationObject"]);
  showSaved();
}

async function use(warned = false) {
  const { publicKey: asked, ticket, strands } = await ask("/passkeys/use/options", "");
  if (strands && !warned) return openDialog("stranding");
  const answer = await navigator.credentials.get({ publicKey: { ...asked, challenge: bytesOf(asked.challenge) } });
  await send("/passkeys/use", ticket, answer, ["authenticatorData", "signature"]);
  location.assign("/");
}

/** @type {(selector: string, work: () => Promise<void>) => void} */
function onTap(selector, work) {
  for (const button of all(selector)) {
    const problem = $(".problem", button.closest("[data-passkeys]") ?? document);
    button.addEventListener("click", async () => {
      if (button.ariaBusy) return;
      [button.ariaBusy, problem.hidden] = ["true", true];
      await work().catch((error) => showProblem(problem, REASONS[error.name] ?? reasonOf(error)));
      button.ariaBusy = null;
    });
  }
}

onTap("#save-passkey", save);
onTap("#remove-passkeys", () => ask("/passkeys/remove", "").then(showSaved));
onTap("#use-passkey", use);
onTap("#use-passkey-anyway", () => use(true));
