// What both workers do: start a Python with our code in it, and listen to pages.
import { loadPyodide, RUNTIME } from "./runtime.js";

export const FOLDER = new URL("..", import.meta.url).href;
/** Tells this run of a worker from the next. */
export const LIFE = String(performance.timeOrigin);

/** Of 64 KB each. */
const LEAST_PAGES = 512;

async function ourCode() {
  const response = await fetch(`${FOLDER}spadille.zip`);
  if (!response.ok) throw new Error(`spadille.zip: ${response.status}`);
  return response.arrayBuffer();
}

export async function startPython() {
  // If it is refused its memory, Pyodide never answers. So this asks first, and fails in its place.
  new WebAssembly.Memory({ initial: LEAST_PAGES, maximum: LEAST_PAGES });
  const loading = loadPyodide({ indexURL: RUNTIME, stdLibURL: `${RUNTIME}library.zip` });
  const [python, code] = await Promise.all([loading, ourCode()]);
  python.unpackArchive(code, "zip");
  return python;
}

/** Each browser has its own words for it. @param {unknown} error */
export const lacksMemory = (error) => /MemoryError|out of memory|allocat|\bOOM\b/i.test(String(error));

/** For a shared worker and a page's own alike. @param {(message: MessageEvent) => void} hear */
export function listen(hear) {
  addEventListener("message", hear);
  addEventListener("connect", (event) => {
    /** @type {MessageEvent} */ (event).ports[0].onmessage = hear;
  });
}
