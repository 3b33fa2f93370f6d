// The site's side of the line to thinker.js. A job waits until some thinker has done it.

/** @type {Map<number, {job: Uint8Array, done: (answer: Uint8Array) => void}>} */
const waiting = new Map();
/** @type {{life: string, port: MessagePort} | undefined} */
let thinker;
let lastId = 0;

/** Each page brings a line, which matters only if the thinker is a new one. @type {(port: MessagePort, tell: (state: string) => void) => void} */
export function meet(port, tell) {
  port.onmessage = ({ data: { life, state, id, answer } }) => {
    if (state) tell(state);
    else if (!life) {
      waiting.get(id)?.done(answer);
      waiting.delete(id);
    } else if (life === thinker?.life) port.close();
    else {
      thinker = { life, port };
      tell("");
      for (const [id, { job }] of waiting) port.postMessage({ id, job });
    }
  };
}

/** @type {(job: Uint8Array) => Promise<Uint8Array>} */
export function send(job) {
  const id = ++lastId;
  thinker?.port.postMessage({ id, job });
  return new Promise((done) => waiting.set(id, { job, done }));
}
