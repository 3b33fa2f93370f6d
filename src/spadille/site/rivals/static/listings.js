// Keeps a page's matches and offers up to date. The server says when an offer has changed.

import { connect } from "../../frame/static/connection.js";
import { $ } from "../../frame/static/dom.js";
import { keepLive, refreshLiveParts } from "../../frame/static/live-parts.js";

// A page that answers a refused form has that form's address.
const address = $("#waiting").dataset.page + location.search;

connect(({ type }) => type === "changed" && refreshLiveParts(address), "");
// The server learns that the player has left a table only after this page has loaded, so look again soon.
addEventListener("pageshow", () => setTimeout(refreshLiveParts, 700, address));
keepLive(address);
