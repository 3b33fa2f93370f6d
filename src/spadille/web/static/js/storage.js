// What this browser remembers. Where storage is blocked or full, it lasts only as long as the page.

/** Every tab shares "localStorage", and each has a "sessionStorage" of its own. @typedef {"localStorage" | "sessionStorage"} Area */

/** @type {Map<string, any>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Area} [area]
 */
export function recall(key, area = "localStorage") {
  try {
    return unsaved.get(key) ?? JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Area} [area]
 */
export function remember(key, value, area = "localStorage") {
  try {
    window[area].setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Call back now, and whenever another page may have changed what is remembered under a key.
 * @param {string} key
 * @param {() => void} load
 */
export function watch(key, load) {
  addEventListener("storage", (event) => (event.key === key || event.key === null) && load());
  // A page that the Back button restores has missed its storage events.
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}
