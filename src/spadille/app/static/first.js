// A classic script in old syntax, which runs before all others, even in a browser that cannot read them.

// Another copy of the app may be in another folder of the same host. See storage.js.
document.documentElement.dataset.keyPrefix = `spadille ${location.pathname.replace(/[^/]*$/, "")} `;

document.documentElement.classList.add("too-old");
try {
  // Pyodide has static blocks, which Safari learned together with lookbehind, and WebAssembly's exceptions.
  const lookbehind = "(?<=a)";
  const runsPython = RegExp(lookbehind) && "Exception" in WebAssembly;
  const showsPages = "toSorted" in [] && CSS.supports("selector(:has(a))");
  if (runsPython && showsPages) document.documentElement.classList.remove("too-old");
} catch {
  // It is too old even to be asked.
}
