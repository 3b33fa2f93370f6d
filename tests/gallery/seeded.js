// Stops the clock and seeds chance, in a page or in the app's worker, so that screens repeat.
(now) => {
  globalThis.Date = class extends Date {
    constructor(...given) {
      super(...(given.length ? given : [now]));
    }
    static now = () => now;
  };

  let seed = 1;
  const next = () => {
    seed = (seed * 48271) % 2147483647;
    return seed;
  };
  Math.random = () => 0.5;
  crypto.getRandomValues = (array) => {
    array.set(array.map(next));
    return array;
  };

  // What would fade after some seconds, such as a toast, stays to be looked at.
  const { setTimeout, fetch } = globalThis;
  globalThis.setTimeout = (work, delay, ...rest) => setTimeout(work, delay >= 2000 ? 2 ** 30 : delay, ...rest);

  globalThis.fetching = 0;
  globalThis.fetch = (...given) => {
    globalThis.fetching += 1;
    return fetch(...given).finally(() => {
      globalThis.fetching -= 1;
    });
  };
};
