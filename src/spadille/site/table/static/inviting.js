// The host waits here for a friend. Meanwhile the page sends its random value for the first deal.
/** @import { Message } from "./types" */
import { connect } from "../../frame/static/connection.js";
import { $ } from "../../frame/static/dom.js";
import { isSending } from "../../frame/static/forms.js";
import { noteDeal } from "./fair.js";

const send = connect((/** @type {Message} */ message) => {
  if (message.type === "table") noteDeal(message, send);
  if (isSending()) return;
  // If this was a rematch, the previous table shows why it closed.
  const { lastTable } = $("#cancel").dataset;
  if (message.type === "closed" && lastTable) location.replace(lastTable);
  else if (message.type === "closed" || (message.type === "table" && message.status !== "inviting")) location.reload();
});
