// The host waits here for a friend. Meanwhile the page sends its random value for the first deal.
import { $, all } from "./dom.js";
import { connect } from "./table/connection.js";
import { noteDeal } from "./table/fair.js";

// The name is saved as soon as it is typed, since a friend may accept at any moment.
for (const name of /** @type {HTMLInputElement[]} */ (all("[name=name]"))) {
  name.addEventListener("change", () => {
    fetch(`${location.pathname}/name`, { method: "POST", body: new URLSearchParams({ name: name.value }) });
  });
}

// After a tap on Cancel the form's response loads the next page, so this script must not.
let cancelling = false;
$("#cancel").addEventListener("submit", () => (cancelling = true));
addEventListener("pageshow", () => (cancelling = false));

const send = connect((message) => {
  if (message.type === "table") noteDeal(message, send);
  if (cancelling) return;
  // If this was a rematch, the previous table shows why it closed.
  const { lastTable } = $("#cancel").dataset;
  if (message.type === "closed" && lastTable) location.replace(lastTable);
  else if (message.type === "closed" || (message.type === "table" && message.status !== "inviting")) location.reload();
});
