/** Exercise code and progress in browser storage. Tabs broadcast each save, so that none overwrites newer code. */
import { createStore } from 'zustand/vanilla';
import { describeStorageError, type KeyValueStorage } from '../../store/storage.ts';
import { EXERCISE_IDS, type ExerciseId } from './ids.ts';

/** The editor's code, the last code that passed, and the code that a reset or restore replaced. */
const PARTS = ['code', 'passed', 'previous'] as const;

type Part = (typeof PARTS)[number];

interface SavedWork {
  isLoaded: boolean;
  texts: Record<string, string | undefined>;
  /** The reason that the last save failed. */
  storageError?: string;
}

/** Each part has its own key, so that typing in one tab cannot undo a pass in another. */
export const getStorageKey = (id: ExerciseId, part: Part): string => `exercise/${id}/${part}`;

const KEYS = EXERCISE_IDS.flatMap((id) => PARTS.map((part) => getStorageKey(id, part)));

export function createSavedWork(storage: KeyValueStorage, onSaved: () => void) {
  const state = createStore<SavedWork>(() => ({ isLoaded: false, texts: {} }));
  /** Entries that are not in storage yet. If a save fails, the next save retries them. */
  const unsaved = new Map<string, string | undefined>();
  let changeCount = 0;

  async function load(): Promise<void> {
    const changeCountAtStart = changeCount;
    const values = await Promise.all(KEYS.map((key) => storage.load(key))).catch(() => undefined);
    // An edit during the read makes `values` stale.
    if (changeCount !== changeCountAtStart) return load();
    if (!values) return state.setState({ isLoaded: true });
    const stored = KEYS.map((key, n) => [key, typeof values[n] === 'string' ? values[n] : undefined] as const);
    state.setState({ isLoaded: true, texts: Object.fromEntries([...stored, ...unsaved]) });
  }

  async function save(id: ExerciseId, parts: Partial<Record<Part, string>>): Promise<void> {
    changeCount++;
    for (const [part, text] of Object.entries(parts)) unsaved.set(getStorageKey(id, part as Part), text);
    const entries = Object.fromEntries(unsaved);
    state.setState(({ texts }) => ({ texts: { ...texts, ...entries } }));
    try {
      await storage.save(entries);
    } catch (error) {
      return state.setState({ storageError: describeStorageError(error) });
    }
    for (const [key, text] of Object.entries(entries)) if (unsaved.get(key) === text) unsaved.delete(key);
    state.setState({ storageError: undefined });
    onSaved();
  }

  return { state, load, save };
}
