// The worker in which a page's Python runs. js/app/python.js calls it, and app/worker.py answers.
import { loadPyodide, RUNTIME } from "./runtime.js";
import { isAllowed, run } from "./store.js";

const FOLDER = new URL("..", import.meta.url);

async function ourCode() {
  const response = await fetch(new URL("spadille.zip", FOLDER));
  if (!response.ok) throw new Error(`spadille.zip: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const loading = loadPyodide({ indexURL: RUNTIME, stdLibURL: `${RUNTIME}library.zip` });
  const [python, code, keeps] = await Promise.all([loading, ourCode(), isAllowed()]);
  python.unpackArchive(code, "zip");
  const name = FOLDER.pathname.split("/").at(-2);
  return { keeps, worker: python.pyimport("spadille.app.worker").Worker(name, keeps ? run : undefined) };
}

const started = start();

addEventListener("message", async ({ data, ports: [port] }) => {
  try {
    const { keeps, worker } = await started;
    port.postMessage({ keeps, answer: await worker.call(data) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
});
