// The worker in which the site's Python runs. static/python.js calls it, and app/worker.py answers.
import { meet, send } from "./jobs.js";
import { FOLDER, LIFE, lacksMemory, listen, startPython } from "./python.js";
import { isAllowed, run } from "./store.js";

/** @typedef {import("./runtime.js").Proxy} Proxy */

/** @type {{life: string, keeps?: boolean, engine: string}} */
const news = { life: LIFE, engine: "" };
/** @type {Set<MessagePort>} */
const watchers = new Set();

/** @param {Partial<typeof news>} changes */
function tell(changes, waitedFor = false) {
  Object.assign(news, changes);
  for (const port of watchers) port.postMessage({ message: { ...news, waitedFor } });
}

/** @param {Proxy} proxy */
const plain = (proxy) => proxy.toJs({ dict_converter: Object.fromEntries });

async function start() {
  const [python, keeps] = await Promise.all([startPython(), isAllowed()]);
  /** @type {(work: (value: any) => Promise<object>) => (value: Proxy) => Promise<unknown>} */
  const forPython = (work) => async (value) => python.toPy(await work(plain(value)));
  const tellOfWait = () => news.engine !== "ready" && tell({}, true);
  const { Worker } = python.pyimport("spadille.app.worker");
  const worker = Worker(FOLDER.slice(0, -1), keeps ? forPython(run) : undefined, forPython(send), tellOfWait);
  worker.run_loops().catch(console.error);
  tell({ keeps });
  return { python, worker };
}

const started = start();

/** A page that leaves sends null. @param {MessagePort} port */
const whenLeft = (port) => new Promise((resolve) => (port.onmessage = resolve));

/** @type {Record<string, (port: MessagePort, ...values: any[]) => unknown>} */
const methods = {
  async respond(port, address, body, wantsJson, offset) {
    // The home page asks for its live parts, and is often left before Python has started.
    if (!body && (await Promise.race([whenLeft(port).then(() => true), started.then(() => false)]))) return;
    const { python, worker } = await started;
    const sent = body && python.toPy(body);
    const reply = await worker.respond(address, sent, wantsJson, offset);
    const answer = plain(reply);
    for (const proxy of [sent, reply]) proxy?.destroy();
    return answer;
  },

  async serve(port, address, pace) {
    const { worker } = await started;
    const socket = worker.socket((/** @type {string} */ message) => port.postMessage({ message }));
    worker.set_pace(pace);
    port.onmessage = ({ data }) => {
      if (data) worker.set_pace(data.pace);
      socket.put(data?.text);
    };
    await worker.serve(address, socket);
    port.onmessage = null;
    socket.destroy();
  },

  async watch(port) {
    watchers.add(port);
    port.postMessage({ message: news });
    await whenLeft(port);
    watchers.delete(port);
  },

  stop: () => close(),
};

listen(async ({ data: { method, values }, ports: [port] }) => {
  if (method === "meet") return meet(port, (engine) => tell({ engine }));
  try {
    port.postMessage({ answer: await methods[method](port, ...values) });
  } catch (error) {
    port.postMessage({ error: lacksMemory(error) ? "no-memory" : String(error) });
    // The next page must not find a Python that could not start, or has crashed.
    const isSound = "keeps" in news && String(error).startsWith("PythonError") && !lacksMemory(error);
    if (!isSound) setTimeout(close);
  }
  port.close();
});
