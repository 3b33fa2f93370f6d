// A classic script, so that it runs before the first paint and the wrong theme never flashes.
try {
  const { theme, felt, back } = JSON.parse(localStorage.preferences);
  Object.assign(document.documentElement.dataset, { theme, felt, back });
} catch {
  // Nothing is stored, so the system's theme applies.
}
