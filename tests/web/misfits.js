// What does not fit on the page, or in its open dialog. A player's long name may end in an ellipsis.
(name) => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.documentElement;
  const faults = new Set(root.scrollWidth > root.clientWidth ? ["scrolls sideways"] : []);
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const isForScreenReaders = (one) =>
    one && (getComputedStyle(one).clipPath === "inset(50%)" || isForScreenReaders(one.parentElement));
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode, texts.currentNode.parentElement];
    if (holder.closest("svg, code, select") || !holder.checkVisibility({ visibilityProperty: true })) continue;
    if (isForScreenReaders(holder)) continue;
    const room = (
      holder.closest("button, .button, td, th, h1, h2, h3, label, .panel, .plate") ?? root
    ).getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [box, ...rest] = range.getClientRects();
      const broken = rest.some((part) => part.top > box.top);
      const where = `"${word}" in ${holder.closest("[id]")?.id ?? "page"} ${holder.localName}`;
      if (broken && (word !== name || holder.closest("h1, h2, h3"))) faults.add(`${where} breaks`);
      const out = box && (box.left < Math.max(room.left, 0) - 1 || box.right > Math.min(room.right, innerWidth) + 1);
      if (out && !text.data.includes(name)) faults.add(`${where} sticks out`);
    }
  }
  for (const card of root.querySelectorAll(":is(.held, .cards) > :has(+ *)")) {
    // A 10 is the widest index, and reaches this far across its card.
    const [box, next] = [card, card.nextElementSibling].map((one) => one.getBoundingClientRect());
    if (box.top === next.top && box.left + 0.45 * box.width > next.left) faults.add("a 10 would be covered");
  }
  for (const button of root.querySelectorAll("#table button")) {
    const { x, y, width, height } = button.getBoundingClientRect();
    const top = width && !button.dataset.card && document.elementFromPoint(x + width / 2, y + height / 2);
    if (top && !button.contains(top)) faults.add(`${button.ariaLabel ?? button.textContent} is covered`);
  }
  return [...faults];
};
