// A classic script, so that it runs before the first paint and the wrong theme never flashes.
try {
  // As storage.js would read it.
  const { keyPrefix = "" } = document.documentElement.dataset;
  const { theme, felt, back } = JSON.parse(localStorage[`${keyPrefix}preferences`] ?? localStorage.preferences);
  Object.assign(document.documentElement.dataset, { theme, felt, back });
} catch {
  // Nothing is stored, so the system's theme applies.
}
