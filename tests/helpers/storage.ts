/** In-memory browser storage. While `errorName` is set, `save` throws a DOMException with that name. */
export function createMemoryStorage() {
  const entries = new Map();
  const storage = {
    entries,
    errorName: undefined,
    keys: async () => [...entries.keys()],
    load: async (key) => structuredClone(entries.get(key)),
    loadInTab: () => null,
    saveInTab() {},
    persist: async () => true,
    async save(updates) {
      if (storage.errorName) throw new DOMException('refused', storage.errorName);
      for (const [key, value] of Object.entries(updates)) {
        if (value === undefined) entries.delete(key);
        else entries.set(key, structuredClone(value));
      }
    },
  };
  return storage;
}
