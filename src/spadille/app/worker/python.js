// The worker in which a page's Python runs. static/python.js calls it, and app/worker.py answers.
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
  /** @param {{toJs(options: object): import("./store.js").Job}} job */
  const runJob = async (job) => python.toPy(await run(job.toJs({ dict_converter: Object.fromEntries })));
  return { keeps, worker: python.pyimport("spadille.app.worker").Worker(name, keeps ? runJob : undefined) };
}

const started = start();

addEventListener("message", async ({ data: { method, values }, ports: [port] }) => {
  try {
    const { keeps, worker } = await started;
    if (method === "serve") values.push((/** @type {string} */ text) => port.postMessage(text));
    port.postMessage({ keeps, answer: await worker[method](...values) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
});
