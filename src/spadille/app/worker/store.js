// The app's store, in IndexedDB: texts and bytes under keys. app/database.py says what it promises.

/** @typedef {string | Uint8Array} Value */
/** @typedef {{key?: string, expected?: string, values?: Record<string, Value | undefined>}} Job */

const TEXTS = "texts";
/** Version 0.2 had one database for all copies of the app on a host. Each now has its own, named for its folder. */
const SHARED = "spadille";
const OWN = `${SHARED} ${new URL("../..", import.meta.url).pathname}`;

/**
 * Fails with an AbortError if there is no such database, unless it is given the texts to make it with.
 * @type {(name: string, texts?: [IDBValidKey, Value][]) => Promise<IDBDatabase>}
 */
function open(name, texts) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => {
    if (!texts) return request.transaction?.abort();
    const store = request.result.createObjectStore(TEXTS);
    for (const [key, text] of texts) store.put(text, key);
  };
  return new Promise((resolve, reject) => {
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/** @param {string} name */
const openIfThere = (name) =>
  open(name).catch((error) => (error?.name === "AbortError" ? null : Promise.reject(error)));

/** By default, every key. @type {(database: IDBDatabase, key?: string) => Promise<[IDBValidKey, Value][]>} */
async function read(database, key) {
  const store = database.transaction(TEXTS).objectStore(TEXTS);
  const [keys, values] = [store.getAllKeys(key), store.getAll(key)];
  await finished(store.transaction);
  return keys.result.map((name, place) => [name, values.result[place]]);
}

/** They are left in place, since nothing says which copy of the app stored them. */
async function sharedTexts() {
  const shared = await openIfThere(SHARED);
  return shared ? read(shared) : [];
}

/** @param {IDBTransaction} transaction */
function finished(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

async function database() {
  opened ??= openIfThere(OWN).then(async (own) => own ?? open(OWN, await sharedTexts()));
  return opened;
}

/** Whether the browser lets this site keep anything. */
export const isAllowed = () => database().then(Boolean, () => false);

/** @param {Job} job */
async function write({ key = "", expected, values = {} }) {
  const transaction = (await database()).transaction(TEXTS, "readwrite");
  const store = transaction.objectStore(TEXTS);
  const reading = store.get(key);
  reading.onsuccess = () => {
    for (const [name, value] of reading.result === expected ? Object.entries(values) : []) {
      if (value === undefined) store.delete(name);
      else store.put(value, name);
    }
  };
  await finished(transaction);
  return reading.result === expected;
}

/** Reads a key or all or, with `values`, writes them if the key still holds `expected`. @param {Job} job */
export function run(job) {
  const transact = async () => (job.values ? write(job) : read(await database(), job.key));
  // A phone may close the database while the app is out of view.
  const afresh = () => {
    opened = null;
    return transact();
  };
  return transact()
    .catch((error) => (error?.name === "QuotaExceededError" ? Promise.reject(error) : afresh()))
    .then(
      (result) => ({ result }),
      (error) => ({ error: error?.name ?? "AbortError" }),
    );
}
