// The worker in which the engine thinks. It starts at its first job, which jobs.js sends and app/thinker.py does.
import { loadEngine } from "./engine.js";
import { LIFE, lacksMemory, listen, startPython } from "./python.js";

const FETCH_AGAIN_AFTER = 1500;

/** @type {ReturnType<typeof start> | undefined} */
let started;

/** @param {MessagePort} port */
async function start(port) {
  port.postMessage({ state: "starting" });
  const python = await startPython();
  for (;;) {
    try {
      await loadEngine(python);
      break;
    } catch (error) {
      if (lacksMemory(error)) throw error;
      port.postMessage({ state: "unreachable" });
      await new Promise((resolve) => setTimeout(resolve, FETCH_AGAIN_AFTER));
    }
  }
  port.postMessage({ state: "ready" });
  return { python, thinker: python.pyimport("spadille.app.thinker") };
}

/** @type {(port: MessagePort, id: number, job: Uint8Array) => Promise<void>} */
async function think(port, id, job) {
  try {
    started ??= start(port);
    const { python, thinker } = await started;
    const given = python.toPy(job);
    const made = thinker.think(given);
    port.postMessage({ id, answer: made.toJs() });
    for (const proxy of [given, made]) proxy.destroy();
  } catch (error) {
    console.error(error);
    port.postMessage({ state: lacksMemory(error) ? "no-memory" : "failed" });
    // That gives back its memory. The next page starts another, which is sent the same jobs.
    close();
  }
}

listen(({ ports: [port] }) => {
  port.onmessage = ({ data }) => think(port, data.id, data.job);
  port.postMessage({ life: LIFE });
});
