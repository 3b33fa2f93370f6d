// Arriving by a private link. The visitor must confirm, so that a link alone cannot change who they are.
import { $ } from "../../frame/static/dom.js";

function arrive() {
  if (!location.hash) return;
  /** @type {HTMLInputElement} */ ($("#arrive input")).value = location.href;
  history.replaceState(null, "", location.pathname);
  $("#other-device").classList.add("arriving");
  $("#other-device").toggleAttribute("open", true);
  $("#arrive button").classList.add("primary");
}

addEventListener("hashchange", arrive);
arrive();
