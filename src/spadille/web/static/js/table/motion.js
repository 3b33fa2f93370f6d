// Movement that shows where each card goes. A piece says where it comes from and goes to; this does the rest.
import { cardElement } from "../cards.js";
import { $, all, fill } from "../dom.js";
import { preferences } from "../preferences.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} milliseconds At the normal pace. */
export const paced = (milliseconds) => milliseconds * Number(preferences.pace);

const timing = () => ({ duration: paced(320), easing: "cubic-bezier(0.3, 0.1, 0.2, 1)" });
const still = () => reduced.matches || document.hidden || !paced(1);

/**
 * A card that can move. `from` and `to` are selectors, of which the first one on show is used.
 * @param {string} card
 * @param {string} [from]
 */
export function piece(card, from = "") {
  const element = cardElement(card);
  Object.assign(element.dataset, { piece: card, from });
  return element;
}

/**
 * Put a card, or none, in a slot.
 * @param {HTMLElement} slot
 * @param {string | null | undefined} card
 * @param {{from: string, to?: string}} way
 */
export function place(slot, card, { from, to = "" }) {
  fill(slot, card ?? null, () => (card ? [piece(card, from)] : []));
  slot.firstElementChild?.setAttribute("data-to", to);
}

/** @param {string | undefined} selectors */
function spot(selectors) {
  const anchor = selectors
    ?.split(",")
    .flatMap((one) => (one ? all(one) : []))
    .find((element) => element.offsetWidth);
  if (!anchor) return null;
  const { x, y, width, height } = anchor.getBoundingClientRect();
  const size = Math.min(width, height / 1.4);
  return new DOMRect(x + (width - size) / 2, y + height / 2 - size * 0.7, size, size * 1.4);
}

/** The transform that lays a card at `here` over `there`. @type {(here: DOMRect, there: DOMRect) => string} */
function over(here, there) {
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${there.width / here.width})`;
}

/** @type {(element: HTMLElement, from: DOMRect | null, to: DOMRect | null, delay?: number) => void} */
function flyAway(element, from, to, delay = 0) {
  if (!from?.width || !to) return;
  element.removeAttribute("data-piece");
  element.classList.add("flying");
  element.ariaHidden = "true";
  Object.assign(element.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px` });
  $("#table").append(element);
  const frames = [{ transform: "none" }, { opacity: 1, offset: 0.85 }, { transform: over(from, to), opacity: 0 }];
  element.animate(frames, { ...timing(), delay }).onfinish = () => element.remove();
}

/**
 * Send a face-down card from one place to another.
 * @type {(from: string, to: string, delay?: number) => void}
 */
export function flyUnseen(from, to, delay = 0) {
  if (!still()) flyAway(cardElement("back"), spot(from), spot(to), paced(delay));
}

/**
 * Change the page, and move the pieces from where they were to where they are.
 * @param {() => void} change
 */
export function moving(change) {
  if (still()) return change();
  const before = new Map(all("[data-piece]").map((element) => [element, element.getBoundingClientRect()]));
  change();
  const gone = new Set([...before.keys()].filter((element) => !element.isConnected));
  for (const element of all("[data-piece]").filter((one) => !before.has(one))) {
    const twin = [...gone].find((old) => old.dataset.piece === element.dataset.piece);
    const from = twin ? before.get(twin) : spot(element.dataset.from);
    if (twin) gone.delete(twin);
    if (!from || !element.offsetWidth) continue;
    const turned = twin ? "" : " rotateY(80deg)";
    element.animate(
      [{ transform: over(element.getBoundingClientRect(), from) + turned }, { transform: "none" }],
      timing(),
    );
  }
  for (const element of gone) flyAway(element, before.get(element) ?? null, spot(element.dataset.to));
}
