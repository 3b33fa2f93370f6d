// Adds NumPy, the kernels and the weights to a Python that has our code.
import { RUNTIME } from "./runtime.js";

/** @param {string | URL} address */
async function bytesAt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.arrayBuffer();
}

/** If a fetch fails, nothing has changed, and it may be called again. @param {import("./runtime.js").Python} python */
export async function loadEngine(python) {
  const addresses = [`${RUNTIME}numpy.zip`, new URL("../engine.zip", import.meta.url)];
  for (const archive of await Promise.all(addresses.map(bytesAt))) python.unpackArchive(archive, "zip");
  python.pyimport("importlib").invalidate_caches();
}
