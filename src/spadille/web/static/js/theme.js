// A classic script, so that it runs before the first paint and the wrong theme never flashes.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.preferences).theme;
} catch {
  // Nothing is stored, so the system's theme applies.
}
