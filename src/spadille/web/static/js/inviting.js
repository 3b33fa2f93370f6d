// The host waits here, and adds to the first deal meanwhile.
import { connect } from "./table/connection.js";
import { witness } from "./table/fair.js";

const send = connect((message) => {
  if (message.type === "table") witness(message, send);
  if (message.type === "closed" || (message.type === "table" && message.status !== "inviting")) location.reload();
});
