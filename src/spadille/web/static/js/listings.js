// Keeps a page's matches and offers up to date. The server says when an offer has changed.
import { $ } from "./dom.js";
import { refreshLiveParts } from "./live-parts.js";
import { connect } from "./table/connection.js";

const REFRESH_EVERY = 20_000;

// A page that answers a refused form has that form's address.
const refresh = () => refreshLiveParts($("#waiting").dataset.page + location.search);

connect(({ type }) => type === "changed" && refresh(), "");
// The server learns that the player has left a table only after this page has loaded, so look again soon.
addEventListener("pageshow", () => setTimeout(refresh, 700));
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_EVERY);
