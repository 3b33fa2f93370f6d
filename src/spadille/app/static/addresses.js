// The app's addresses are the site's own, under its folder. The service worker answers those that are no file.
import { controller, HOME } from "./install.js";

/** A file host answers this even with no service worker. @param {string} address */
const throughOpener = (address) => `${HOME}open.html?${address.replace("?", "&")}`;

/** The address that one of the app's has on the site, without its fragment. @param {string} href */
export function siteAddress(href) {
  const [, path, query] = /** @type {string[]} */ (href.slice(HOME.length).match(/([^?#]*)([^#]*)/));
  if (path !== "open.html") return `/${path.replace(/(^index)?\.html$/, "")}${query}`;
  // Version 0.2 had "?" for "&", and some apps escape the slashes in a link.
  return (
    query
      .slice(1)
      .replace(/^[^?&]*/, decodeURIComponent)
      .replace(/[?&]/, "?") || "/"
  );
}

/** Where a site's address is in the app, so that a reload finds it. @param {string} address */
export const appAddress = (address) =>
  controller() || /^\/\w*([?#]|$)/.test(address) ? HOME + address.slice(1) : throughOpener(address);

const LAST_FORM = "spadille form";

/** Leaves for the opener, which posts the form. @type {(action: string, fields: URLSearchParams) => void} */
export function sendForm(action, fields) {
  const { href, search, hash } = new URL(`open.html?post=${encodeURIComponent(action)}#${fields}`, HOME);
  try {
    // Not by its href, from which Firefox drops an empty fragment.
    sessionStorage[LAST_FORM] = JSON.stringify({ [search + hash]: location.href });
  } catch {
    // The referrer will do.
  }
  location.assign(href);
}

/** The page that sent this form. Firefox gives no referrer to a page that a service worker has answered. */
export function formsPage() {
  try {
    return String(JSON.parse(sessionStorage[LAST_FORM])[location.search + location.hash] ?? document.referrer);
  } catch {
    return document.referrer;
  }
}
