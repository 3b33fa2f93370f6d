// The app's store, in IndexedDB: texts under ordered keys. app/store.py says what it promises.

/** @typedef {{first: string, last: string, expected?: string | null, texts?: Record<string, string | null>}} Job */

const TEXTS = "texts";
/** Version 0.2 had one database for all copies of the app on a host. Each now has its own, named for its folder. */
const SHARED = "spadille";
const OWN = `${SHARED} ${new URL("../..", import.meta.url).pathname}`;

/**
 * Fails with an AbortError if there is no such database, unless it is given the texts to make it with.
 * @type {(name: string, texts?: [IDBValidKey, string][]) => Promise<IDBDatabase>}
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

/** They are left in place, since nothing says which copy of the app stored them. @returns {Promise<[IDBValidKey, string][]>} */
async function sharedTexts() {
  const transaction = (await openIfThere(SHARED))?.transaction(TEXTS);
  if (!transaction) return [];
  const [keys, texts] = [transaction.objectStore(TEXTS).getAllKeys(), transaction.objectStore(TEXTS).getAll()];
  await finished(transaction);
  return keys.result.map((key, place) => [key, texts.result[place]]);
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
async function transact({ first, last, expected, texts }) {
  const transaction = (await database()).transaction(TEXTS, texts ? "readwrite" : "readonly");
  const store = transaction.objectStore(TEXTS);
  const reading = store.getAll(IDBKeyRange.bound(first, last));
  const unchanged = () => (reading.result[0] ?? null) === expected;
  reading.onsuccess = () => {
    for (const [key, text] of texts && unchanged() ? Object.entries(texts) : []) {
      if (text === null) store.delete(key);
      else store.put(text, key);
    }
  };
  await finished(transaction);
  return texts ? unchanged() : reading.result;
}

/** Reads a range of keys or, with `texts`, writes them if that range still holds `expected`. @param {string} job */
export async function run(job) {
  // A phone may close the database while the app is out of view.
  const afresh = () => {
    opened = null;
    return transact(JSON.parse(job));
  };
  const answer = await transact(JSON.parse(job))
    .catch((error) => (error?.name === "QuotaExceededError" ? Promise.reject(error) : afresh()))
    .then(
      (result) => ({ result }),
      (error) => ({ error: error?.name ?? "AbortError" }),
    );
  return JSON.stringify(answer);
}
