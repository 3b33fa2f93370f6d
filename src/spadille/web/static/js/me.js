// Arriving by a private link. It takes a click, so that no link changes who you are by itself.
import { $ } from "./dom.js";

function arrive() {
  if (!location.hash) return;
  /** @type {HTMLInputElement} */ ($("#arrive input")).value = location.href;
  history.replaceState(null, "", location.pathname);
  $("#arrive").classList.add("arriving");
  $("#arrive button").classList.add("primary");
}

addEventListener("hashchange", arrive);
arrive();
