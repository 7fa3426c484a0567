/** Persistent key-value storage. Each asynchronous call rejects if the storage is full or blocked. */
import { createStore, keys, promisifyRequest, type UseStore } from 'idb-keyval';

export interface KeyValueStorage {
  keys(): Promise<string[]>;
  load(key: string): Promise<unknown>;
  /** Writes all of the entries or none. An entry of `undefined` removes what was there. */
  save(entries: Record<string, unknown>): Promise<void>;
  /** Asks the browser not to clear the storage when it is short of space, and resolves to whether it agreed. */
  persist(): Promise<boolean>;
  /** Per-tab session storage. These two never throw: if storage is blocked, nothing is stored. */
  loadInTab(key: string): string | null;
  saveInTab(key: string, value: string): void;
}

let openedDatabase: UseStore | undefined;
const getDatabase = (): UseStore => (openedDatabase ??= createStore('collision-lab', 'shelf'));

function tryAccess<T>(access: () => T): T | null {
  try {
    return access();
  } catch {
    return null;
  }
}

export const browserStorage: KeyValueStorage = {
  keys: async () => keys<string>(getDatabase()),
  load: async (key) =>
    getDatabase()('readonly', (store) => {
      const request = store.get(key);
      // Commit explicitly, so that a write queued behind this read does not wait for an unloading page.
      store.transaction.commit();
      return promisifyRequest(request);
    }),
  save: async (entries) =>
    getDatabase()('readwrite', (store) => {
      try {
        for (const [key, value] of Object.entries(entries)) {
          if (value === undefined) store.delete(key);
          else store.put(value, key);
        }
      } catch (error) {
        // A `put` that throws leaves the transaction open, and the earlier entries would be committed.
        store.transaction.abort();
        throw error;
      }
      // Commit explicitly, or unloading the page would abort the transaction.
      store.transaction.commit();
      return promisifyRequest(store.transaction);
    }),
  // A page that is not secure has no storage manager.
  persist: async () => (await navigator.storage?.persist()) ?? false,
  loadInTab: (key) => tryAccess(() => sessionStorage.getItem(`collision-lab/${key}`)),
  saveInTab: (key, value) => tryAccess(() => sessionStorage.setItem(`collision-lab/${key}`, value)),
};

export function describeStorageError(error: unknown): string {
  return (error as Error | null)?.name === 'QuotaExceededError'
    ? 'the browser’s storage is full'
    : 'the browser’s storage is blocked';
}
