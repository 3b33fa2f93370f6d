// What this browser remembers. Where storage is blocked or full, it lasts only as long as the page.

/** Every tab shares "localStorage", and each has a "sessionStorage" of its own. @typedef {"localStorage" | "sessionStorage"} Area */

/** Each copy of the app has its own. Until it has stored a key, it reads the bare one, which version 0.2 stored. */
const PREFIX = document.documentElement.dataset.keyPrefix ?? "";
/** table/fair.js stores a note for every hand. */
const [DEAL_NOTE, MOST_NOTES] = [/^deal:\w+:[01]:\d+$/, 200];

/** @type {Map<string, any>} */
const unsaved = new Map();

/**
 * @param {string} key
 * @param {Area} [area]
 */
export function recall(key, area = "localStorage") {
  try {
    return unsaved.get(key) ?? JSON.parse(window[area].getItem(PREFIX + key) ?? window[area].getItem(key) ?? "null");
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
    window[area].setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Whether what was last remembered under a key will outlast the page. @param {string} key */
export const isSaved = (key) => !unsaved.has(key);

/**
 * Call back now, and whenever another page may have changed what is remembered under a key.
 * @param {string} key
 * @param {() => void} load
 */
export function watch(key, load) {
  addEventListener("storage", (event) => [PREFIX + key, null].includes(event.key) && load());
  // A page that the Back button restores has missed its storage events.
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}

function forgetOldDeals() {
  const notes = Object.keys(localStorage)
    .filter((key) => DEAL_NOTE.test(key.replace(PREFIX, "")))
    .map((key) => ({ key, at: recall(key.replace(PREFIX, ""))?.at ?? 0 }));
  for (const { key } of notes.sort((a, b) => b.at - a.at).slice(MOST_NOTES)) localStorage.removeItem(key);
}

try {
  forgetOldDeals();
} catch {
  // Storage is blocked, so nothing has piled up.
}
