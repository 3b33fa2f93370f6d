// The daily deal goes by the player's own date, so the server is told how far this device is from UTC.
import { refreshLiveParts } from "../../frame/static/live-parts.js";

function tellServer() {
  const cookie = `spadille_offset=${-new Date().getTimezoneOffset()}`;
  const told = document.cookie.split("; ").includes(cookie);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS, and newer browsers
  document.cookie = `${cookie}; path=/; max-age=${365 * 86_400}; samesite=lax`;
  if (!told) refreshLiveParts();
}

document.addEventListener("visibilitychange", tellServer);
tellServer();
