// The daily deal goes by the player's own date, so the server is told how far this device is from UTC.
import { refreshLiveParts } from "../../frame/static/live-parts.js";

function tellServer() {
  const cookie = `spadille_offset=${-new Date().getTimezoneOffset()}`;
  // With no cookie, the server has taken it to be UTC.
  const told = cookie === (document.cookie.match(/spadille_offset=[^;]*/)?.[0] ?? "spadille_offset=0");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and newer browsers
  document.cookie = `${cookie}; path=/; max-age=${365 * 86_400}; samesite=lax`;
  if (!told) refreshLiveParts();
}

document.addEventListener("visibilitychange", tellServer);
tellServer();
