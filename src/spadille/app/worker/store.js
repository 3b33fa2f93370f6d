// The app's store, in IndexedDB: texts under ordered keys. app/store.py says what it promises.

/** @typedef {{first: string, last: string, expected?: string | null, texts?: Record<string, string | null>}} Job */

const [DATABASE, TEXTS] = ["spadille", "texts"];

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TEXTS);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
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
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(texts ? unchanged() : reading.result);
    transaction.onabort = () => reject(transaction.error);
  });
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
