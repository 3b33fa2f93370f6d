// The host waits here for a friend. Meanwhile the page sends its random value for the first deal.
/** @import { Message } from "./types" */
import { ask, reasonOf } from "../../frame/static/ask.js";
import { connect } from "../../frame/static/connection.js";
import { toast } from "../../frame/static/dialogs.js";
import { $, all } from "../../frame/static/dom.js";
import { isSending } from "../../frame/static/forms.js";
import { noteDeal } from "./fair.js";

// The name is saved as soon as it is typed, since a friend may accept at any moment.
for (const name of /** @type {HTMLInputElement[]} */ (all("[name=name]"))) {
  name.addEventListener("input", () => ($("#name-saved").hidden = true));
  name.addEventListener("change", () =>
    ask(`${location.pathname}/name`, new URLSearchParams({ name: name.value })).then(
      () => ($("#name-saved").hidden = false),
      (error) => toast(reasonOf(error)),
    ),
  );
}

const send = connect((/** @type {Message} */ message) => {
  if (message.type === "table") noteDeal(message, send);
  if (isSending()) return;
  // If this was a rematch, the previous table shows why it closed.
  const { lastTable } = $("#cancel").dataset;
  if (message.type === "closed" && lastTable) location.replace(lastTable);
  else if (message.type === "closed" || (message.type === "table" && message.status !== "inviting")) location.reload();
});
