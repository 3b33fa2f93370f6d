// Reading a form, filling it in, and saying what is wrong with it.

/** @param {HTMLFormElement} form */
export const read = (form) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/** @type {(form: HTMLFormElement, values: Record<string, unknown>) => void} */
export function write(form, values) {
  // These include the form's fields that lie outside its element.
  for (const field of form.elements) {
    const name = field.getAttribute("name") ?? "";
    if (!Object.hasOwn(values, name) || field.matches("[type=hidden]")) continue;
    const text = String(values[name] ?? "");
    const ticked = field.matches("[type=radio], [type=checkbox]");
    Object.assign(field, ticked ? { checked: field.getAttribute("value") === text } : { value: text });
  }
}

/**
 * Show a message, and bring it onto the screen.
 * @param {HTMLElement} holder
 * @param {(Node | string)[]} message
 */
export function showProblem(holder, ...message) {
  holder.hidden = false;
  holder.replaceChildren(...message);
  holder.scrollIntoView({ block: "nearest" });
}
