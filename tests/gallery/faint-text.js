// Text that can hardly be told from the plain color behind it. Text on a gradient or on the felt is not judged.
() => {
  const LEAST_CONTRAST = 3;
  const channels = (color) => color.match(/[\d.]+/g).map(Number);

  // WCAG's relative luminance, with the 0.05 that its contrast adds.
  function brightness(color) {
    const [red, green, blue] = channels(color).map((one) => (one <= 10 ? one / 3294 : (one / 269 + 0.052) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }

  function colorBehind(element) {
    if (element === document.body) return null;
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const [, , , alpha = 1] = channels(backgroundColor);
    if (backgroundImage !== "none") return null;
    return alpha > 0.9 ? backgroundColor : colorBehind(element.parentElement);
  }

  const faults = new Set();
  for (const element of document.body.querySelectorAll(":not(svg *, option, [aria-disabled=true], :disabled)")) {
    const text = [...element.childNodes].find((node) => node instanceof Text && node.data.trim());
    const behind = text && element.checkVisibility({ visibilityProperty: true }) && colorBehind(element);
    if (!behind) continue;
    const contrast = brightness(getComputedStyle(element).color) / brightness(behind);
    if (Math.max(contrast, 1 / contrast) < LEAST_CONTRAST)
      faults.add(`"${text.data.trim().slice(0, 30)}" in #${element.closest("[id]")?.id ?? "page"} is too faint`);
  }
  return [...faults];
};
