// Animating the cards. Each movable card names where it comes from and goes to, as a list of selectors.
/** @import { Deck } from "../deck.js" */
import { cardElement } from "../cards.js";
import { all, fill } from "../dom.js";

export const STOCK = "#stock > span";
export const DEAD = "#dead > span";
export const HAND_OF = { near: "#near", far: "#far-hand,#marks" };

/** @param {number} pace */
const timing = (pace) => ({ duration: 320 * pace, easing: "cubic-bezier(0.3, 0.1, 0.2, 1)" });

/** @param {number} pace */
const motionIsOff = (pace) => !pace || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {string} card
 * @param {Deck} deck
 * @param {string} [from]
 */
export function movableCard(card, deck, from = "") {
  const element = deck.element(card);
  Object.assign(element.dataset, { piece: card, from });
  return element;
}

/**
 * Put a card, or none, in a slot.
 * @param {HTMLElement} slot
 * @param {string | null | undefined} card
 * @param {Deck} deck
 * @param {{from: string, to?: string}} path
 */
export function place(slot, card, deck, { from, to = "" }) {
  fill(slot, card ?? null, () => (card ? [movableCard(card, deck, from)] : []));
  slot.firstElementChild?.setAttribute("data-to", to);
}

/** A card-shaped box in the first visible element of the list. @type {(root: HTMLElement, selectors?: string) => DOMRect | null} */
function boxAt(root, selectors) {
  const anchor = selectors
    ?.split(",")
    .flatMap((one) => (one ? all(one, root) : []))
    .find((element) => element.offsetWidth);
  if (!anchor) return null;
  const { x, y, width, height } = anchor.getBoundingClientRect();
  const size = Math.min(width, height / 1.4);
  return new DOMRect(x + (width - size) / 2, y + height / 2 - size * 0.7, size, size * 1.4);
}

/** The transform that moves a card from `here` to `there`. @type {(here: DOMRect, there: DOMRect) => string} */
function transformTo(here, there) {
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${there.width / here.width})`;
}

/** @type {(root: HTMLElement, card: HTMLElement, from: DOMRect | null, to: DOMRect | null, options: EffectTiming) => void} */
function flyAway(root, card, from, to, options) {
  if (!from?.width || !to) return;
  card.removeAttribute("data-piece");
  // With two animations on it, a card would be moved by the main thread.
  for (const running of card.getAnimations()) running.cancel();
  card.classList.add("flying");
  card.ariaHidden = "true";
  Object.assign(card.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px` });
  root.append(card);
  const last = { transform: transformTo(from, to), opacity: 0 };
  card.animate([{ transform: "none" }, { opacity: 1, offset: 0.85 }, last], options).onfinish = () => card.remove();
}

/**
 * Send two face-down cards from the stock: one to a hand, and one to the dead pile.
 * @type {(root: HTMLElement, pace: number, side: "near" | "far", kept: boolean) => void}
 */
export function flyDraw(root, pace, side, kept) {
  if (motionIsOff(pace)) return;
  for (const [i, to] of (kept ? [HAND_OF[side], DEAD] : [DEAD, HAND_OF[side]]).entries()) {
    const options = { ...timing(pace), delay: 140 * i * pace };
    flyAway(root, cardElement("back"), boxAt(root, STOCK), boxAt(root, to), options);
  }
}

/** Two halves of the deck come together on the stock. @type {(root: HTMLElement, pace: number) => void} */
export function riffle(root, pace) {
  const stock = motionIsOff(pace) ? null : boxAt(root, STOCK);
  for (let i = 0; stock && i < 8; i++) {
    const half = new DOMRect(stock.x + stock.width * (i % 2 ? 0.6 : -0.4), stock.y - 30, stock.width, stock.height);
    flyAway(root, cardElement("back"), half, stock, { ...timing(pace), delay: 45 * i * pace });
  }
}

/**
 * Make a change, and move the cards from where they were to where they now are.
 * @type {(root: HTMLElement, pace: number, change: () => void) => void}
 */
export function animate(root, pace, change) {
  if (motionIsOff(pace)) return change();
  const before = new Map(all("[data-piece]", root).map((card) => [card, card.getBoundingClientRect()]));
  change();
  /** All are measured before any is moved, so the page is laid out once. @type {[HTMLElement, string][]} */
  const slides = [];
  const gone = new Set([...before.keys()].filter((card) => !card.isConnected));
  for (const card of all("[data-piece]", root).filter((one) => !before.has(one))) {
    const previous = [...gone].find((old) => old.dataset.piece === card.dataset.piece);
    const from = previous ? before.get(previous) : boxAt(root, card.dataset.from);
    if (previous) gone.delete(previous);
    if (!from || !card.offsetWidth) continue;
    const start = transformTo(card.getBoundingClientRect(), from) + (previous ? "" : " rotateY(80deg)");
    slides.push([card, start]);
  }
  // The cards that stay in the hand close up.
  for (const [card, from] of before) {
    const to = card.closest("#hand") && !card.matches(".dragged") && card.isConnected && card.getBoundingClientRect();
    if (to && (to.x !== from.x || to.y !== from.y || to.width !== from.width))
      slides.push([card, transformTo(to, from)]);
  }
  for (const [card, start] of slides) card.animate([{ transform: start }, { transform: "none" }], timing(pace));
  for (const card of gone) flyAway(root, card, before.get(card) ?? null, boxAt(root, card.dataset.to), timing(pace));
}
