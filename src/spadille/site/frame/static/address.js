// Keeping the address in step with the page, without a new entry for Back.

const RETRY_AFTER = 1000;
let timer = 0;

/** @param {string} address */
export function replaceAddress(address) {
  clearTimeout(timer);
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari and Firefox refuse a long run of quick changes.
    timer = setTimeout(replaceAddress, RETRY_AFTER, address);
  }
}
