// A classic script in old syntax, which runs before all others, even in a browser that cannot read them.

{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  // Another copy of the app may be in another folder of the same host. See storage.js.
  document.documentElement.dataset.keyPrefix = `spadille ${new URL("../../../", script.src).pathname} `;

  // A stored page is a file to its host, but shows the site's address.
  const path = location.pathname.replace(/\/(?:index|(?!open\.)(\w+))\.html$/, "/$1");
  history.replaceState(history.state, "", path + location.search + location.hash);
}

/** A file host takes no form, so one that is sent too soon waits for page.js. @param {SubmitEvent} event */
function holdForm(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  document.addEventListener("DOMContentLoaded", () => form.requestSubmit(event.submitter));
}
addEventListener("submit", holdForm, true);
document.addEventListener("DOMContentLoaded", () => removeEventListener("submit", holdForm, true));

document.documentElement.classList.add("too-old");
try {
  // Pyodide has static blocks, which Safari learned together with lookbehind, and WebAssembly's exceptions.
  const lookbehind = "(?<=a)";
  const runsPython = RegExp(lookbehind) && "Exception" in WebAssembly;
  // The engine has SIMD. This module declares a function that takes such a value.
  const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];
  const runsEngine = WebAssembly.validate(new Uint8Array(simd));
  const showsPages = "toSorted" in [] && CSS.supports("selector(:has(a))");
  if (runsPython && runsEngine && showsPages) document.documentElement.classList.remove("too-old");
} catch {
  // It is too old even to be asked.
}
