// What cannot be read or reached on the page, or in its open dialog. A player's name may end in an ellipsis.
(longName) => {
  const CONTROLS = "button, .button, select, input:not([type=hidden])";
  const ROOMS = "button, .button, td, th, h1, h2, h3, label, .panel, .plate";
  // The line under a board's title gives way to the buttons. The menu has all of it.
  const MAY_BE_CUT = ".bar h1 small";
  const SMALLEST_CARD = 16;

  const page = document.documentElement;
  // Of two open dialogs, the one on top has the focus.
  const root =
    document.activeElement?.closest("dialog:modal") ?? [...document.querySelectorAll("dialog:modal")].at(-1) ?? page;
  const faults = new Set(root.scrollWidth > root.clientWidth ? ["scrolls sideways"] : []);

  const style = (element) => getComputedStyle(element);
  const lineage = (element) => (element === root ? [root] : [element, ...lineage(element.parentElement)]);
  const shows = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !lineage(element).some((one) => style(one).clipPath === "inset(50%)");
  const visible = (selector) => [...root.querySelectorAll(selector)].filter(shows);
  const place = (element) => `#${element.closest("[id]")?.id ?? "page"} ${element.localName}`;
  const quoted = (text) => `"${text.trim().replace(/\s+/g, " ").slice(0, 30)}"`;
  const nameOf = (control) =>
    `${quoted(control.ariaLabel ?? control.dataset.card ?? (control.textContent || control.name))} in ${place(control)}`;
  // What is fixed or sticky is meant to pass over the rest, and so is a speech bubble.
  const layerOf = (element) =>
    lineage(element).find((one) => /fixed|sticky/.test(style(one).position) || one.matches(".said"));
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > 1.5 && box.bottom - box.top > 1.5;

  /** What is placed absolutely escapes its parents, up to the one that it is placed by. */
  function clippersOf(element) {
    if (!element || element === page || element === document.body) return [];
    if (element === root) return [root];
    const next = style(element).position === "absolute" ? element.offsetParent : null;
    return [element, ...clippersOf(next ?? element.parentElement)];
  }

  /** The part of a box that its scrolling and clipping parents leave, and whether any is lost for good. */
  function clip(box, element) {
    let [left, lost, scrollsX, scrollsY] = [box, false, false, false];
    for (const parent of clippersOf(element)) {
      const [{ overflowX, overflowY, display }, edge] = [style(parent), parent.getBoundingClientRect()];
      if (display === "inline" || display === "contents") continue;
      scrollsX ||= /auto|scroll/.test(overflowX) && parent !== root;
      // Nobody expects a tip to scroll.
      scrollsY ||= /auto|scroll/.test(overflowY) && parent.id !== "tip";
      if (overflowX !== "visible") {
        lost ||= !scrollsX && (box.left < edge.left - 1 || box.right > edge.right + 0.1);
        left = shared(left, { ...left, left: edge.left, right: edge.right });
      }
      if (overflowY !== "visible") {
        lost ||= !scrollsY && (box.top < edge.top - 1 || box.bottom > edge.bottom + 1);
        left = shared(left, { ...left, top: edge.top, bottom: edge.bottom });
      }
    }
    return { left, lost, scrollsY };
  }

  /** Each line of each text, without the space above and below its letters. */
  function linesOfText() {
    const [walker, range, lines] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Range(), []];
    while (walker.nextNode()) {
      const [text, holder] = [walker.currentNode, walker.currentNode.parentElement];
      if (!text.data.trim() || holder.closest(".card, .sprite, select") || !shows(holder)) continue;
      if (!holder.checkVisibility({ opacityProperty: true })) continue;
      range.selectNodeContents(text);
      const [boxes, layer] = [[...range.getClientRects()], layerOf(holder)];
      for (const { left, right, top, bottom, height } of boxes) {
        const box = { left, right, top: top + 0.2 * height, bottom: bottom - 0.2 * height };
        if (hasArea(box)) lines.push({ text, holder, layer, box, ...clip(box, holder) });
      }
      if (boxes.length > 1 && !holder.closest("code")) checkBreaks(text, holder);
    }
    return lines;
  }

  function checkBreaks(text, holder) {
    const range = new Range();
    // What follows a colon with no space is part of a formula, which may break.
    for (const { 0: word, index } of text.data.matchAll(/(?<![:\p{L}\d])[\p{L}\d]+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = range.getClientRects();
      const broken = rest.some((part) => part.top > first.top);
      if (broken && (word !== longName || holder.closest("h1, h2, h3")))
        faults.add(`"${word}" in ${place(holder)} breaks`);
    }
  }

  const wordsOf = ({ text, holder }) => `${quoted(text.data)} in ${place(holder)}`;

  function checkRoom(line) {
    const { text, holder, box, lost, left: seen, scrollsY } = line;
    const isLongName = text.data.includes(longName) || holder.closest("bdi")?.textContent.length > "Opponent".length;
    if (lost && !isLongName && !holder.closest(MAY_BE_CUT)) faults.add(`${wordsOf(line)} is cut`);
    const room = (holder.closest(ROOMS) ?? root).getBoundingClientRect();
    const out = seen.left < Math.max(room.left, 0) - 1 || seen.right > Math.min(room.right, innerWidth) + 1;
    if (hasArea(seen) && (out || (!scrollsY && box.top < -scrollY))) faults.add(`${wordsOf(line)} sticks out`);
  }

  function checkOverlaps(lines) {
    const controls = visible(CONTROLS).map((control) => {
      const box = clip(control.getBoundingClientRect().toJSON(), control).left;
      return { control, box, layer: layerOf(control), owner: control.closest("label") ?? control };
    });
    for (const [index, line] of lines.entries()) {
      const meets = (other, box) => other.layer === line.layer && hasArea(shared(line.left, box));
      for (const other of lines.slice(index + 1)) {
        if (other.text !== line.text && meets(other, other.left))
          faults.add(`${wordsOf(line)} overlaps ${wordsOf(other)}`);
      }
      for (const other of controls) {
        if (meets(other, other.box) && !other.owner.contains(line.holder))
          faults.add(`${wordsOf(line)} overlaps the control ${nameOf(other.control)}`);
      }
    }
  }

  /** A list shows its choice in a box of its own, which no range can measure. A copy gives its full width. */
  function checkChoice(select) {
    const copy = select.cloneNode();
    copy.append(new Option(select.selectedOptions[0]?.text));
    Object.assign(copy.style, { position: "absolute", width: "auto", minWidth: 0, maxWidth: "none" });
    select.after(copy);
    const [cut, words] = [copy.offsetWidth > select.offsetWidth + 1, copy.textContent];
    copy.remove();
    if (cut && !words.includes(longName)) faults.add(`the choice ${quoted(words)} in ${place(select)} is cut`);
  }

  function checkCards() {
    for (const card of visible(".card")) {
      if (card.offsetWidth < SMALLEST_CARD) faults.add(`a card in ${place(card.parentElement)} has no size`);
    }
    for (const card of root.querySelectorAll(":is(.held, .cards) > :has(+ *)")) {
      // A 10 is the widest index, and reaches this far across its card.
      const [box, next] = [card, card.nextElementSibling].map((one) => one.getBoundingClientRect());
      if (box.top === next.top && box.left + 0.45 * box.width > next.left) faults.add("a 10 would be covered");
    }
  }

  function checkButtons() {
    /** What a finger meets there. Cards overlap, so their corner is the part that shows. */
    function hit(button) {
      const { x, y, width, height } = button.getBoundingClientRect();
      return document.elementFromPoint(x + (button.dataset.card ? 12 : width / 2), y + height / 2);
    }
    const scrolled = [page, ...document.querySelectorAll("*")].filter((one) => one.scrollHeight > one.clientHeight);
    const places = scrolled.map((one) => one.scrollTop);
    // With large text the board scrolls. Otherwise each move is in sight.
    const isMove = (button) =>
      style(page).fontSize === "16px" && button.matches("#board :is(.primary, .large, .playable)");
    for (const button of visible("button, .button")) {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      if (left < -1 || right > innerWidth + 1) faults.add(`${nameOf(button)} sticks out`);
      if (isMove(button) && (top + scrollY < -1 || bottom + scrollY > innerHeight + 1))
        faults.add(`${button.dataset.card ? "a playable card" : nameOf(button)} is off the screen`);
      if (button.contains(hit(button))) continue;
      button.scrollIntoView({ block: "center", behavior: "instant" });
      if (!button.contains(hit(button)) && style(button).pointerEvents !== "none")
        faults.add(`${nameOf(button)} is covered`);
      for (const [index, one] of scrolled.entries()) one.scrollTo({ top: places[index], behavior: "instant" });
    }
  }

  const lines = linesOfText();
  lines.forEach(checkRoom);
  checkOverlaps(lines);
  visible("select").forEach(checkChoice);
  checkCards();
  checkButtons();
  for (const image of visible("img")) {
    if (image.complete && !image.naturalWidth) faults.add(`the picture ${image.getAttribute("src")} is missing`);
  }
  for (const use of document.querySelectorAll("use[href^='#']")) {
    const name = use.getAttribute("href");
    if (!document.getElementById(name.slice(1))) faults.add(`the picture ${name} is missing`);
  }
  return [...faults];
};
