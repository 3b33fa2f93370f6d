// Small helpers for the page's elements, their clicks, and its address. Strings always go in as text.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function $(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return /** @type {HTMLElement} */ (found);
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @param {string} kind A tag, then any classes: "span.card.back".
 * @param {(Node | string)[]} children
 */
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {string} markup Not escaped, so it must never hold a user's text.
 */
export function svg(className, markup) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  element.setAttribute("class", className);
  element.setAttribute("aria-hidden", "true");
  element.innerHTML = markup;
  return element;
}

/**
 * Rebuild an element's content only when `key` changes, so that focus and animations survive.
 * @param {HTMLElement} element
 * @param {unknown} key
 * @param {() => (Node | string)[]} build
 */
export function fill(element, key, build) {
  const text = JSON.stringify(key);
  if (element.dataset.key === text) return;
  element.dataset.key = text;
  element.replaceChildren(...build());
}

/**
 * Handle clicks on every element with this data attribute, including those that are added later.
 * @param {string} name
 * @param {(value: string, element: HTMLElement) => void} act
 * @param {EventTarget} [within]
 */
export function onClick(name, act, within = document) {
  within.addEventListener("click", ({ target }) => {
    const element = target instanceof Element && target.closest(`[data-${name}]`);
    if (element instanceof HTMLElement) act(element.dataset[name] ?? "", element);
  });
}

const RETRY_AFTER = 1000;
let timer = 0;

/** Change the address without a new entry for Back. @param {string} address */
export function replaceAddress(address) {
  clearTimeout(timer);
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari and Firefox refuse a long run of quick changes.
    timer = setTimeout(replaceAddress, RETRY_AFTER, address);
  }
}
