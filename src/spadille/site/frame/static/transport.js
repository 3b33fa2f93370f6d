// How a page reaches its Python. The app that needs no server has its own version of this file.

/** Without one, a page was made at export, and knows nothing yet of this player. @type {boolean} */
export const hasServer = true;

export const pagePath = location.pathname;

/** Where the browser finds one of the site's pages. @param {string} address */
export const addressOf = (address) => address;

/** @type {(address: string, options?: RequestInit) => Promise<Response>} */
export const request = (address, options) => fetch(address, options);

/** @param {string} path */
export const openSocket = (path) => new WebSocket(location.origin.replace("http", "ws") + path);
