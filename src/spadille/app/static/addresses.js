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
