// The host waits here, and adds to the first deal meanwhile.
import { $, all } from "./dom.js";
import { connect } from "./table/connection.js";
import { witness } from "./table/fair.js";

// The name is saved as soon as it is typed, since a friend may accept at any moment.
for (const name of /** @type {HTMLInputElement[]} */ (all("[name=name]"))) {
  name.addEventListener("change", () => {
    fetch(`${location.pathname}/name`, { method: "POST", body: new URLSearchParams({ name: name.value }) });
  });
}

// Once Cancel is tapped, its own answer says what happened.
let cancelling = false;
$("#cancel").addEventListener("submit", () => (cancelling = true));
addEventListener("pageshow", () => (cancelling = false));

const send = connect((message) => {
  if (message.type === "table") witness(message, send);
  if (cancelling) return;
  // The last table says what became of a rematch.
  const { lastTable } = $("#cancel").dataset;
  if (message.type === "closed" && lastTable) location.replace(lastTable);
  else if (message.type === "closed" || (message.type === "table" && message.status !== "inviting")) location.reload();
});
