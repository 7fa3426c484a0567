/** The URL holds only the moved shapes. Session storage holds the original ones, so that they survive a reload. */
import { getInitialInspected, type Inspected } from '../../inspector/inspected.ts';
import type { Pair } from '../../inspector/pair.ts';
import { toOutline } from '../../kit/geometry/polygon.ts';
import type { Scene } from '../../scene/schema.ts';
import { browserStorage } from '../../store/storage.ts';

const STORAGE_KEY = 'inspected-pair';

interface SavedPair {
  original: Pair;
  /** `serializePair` of the moved shapes. */
  moved: string;
}

const serializePair = ({ a, b, move }: Pair): string => JSON.stringify([toOutline(a), toOutline(b), move]);

export function saveOriginalPair({ a, b, move }: Pair, moved: Pair): void {
  const saved: SavedPair = { original: { a, b, move }, moved: serializePair(moved) };
  browserStorage.saveInTab(STORAGE_KEY, JSON.stringify(saved));
}

/** The shapes as they were before any move. */
export function findOriginalPair(inspected: Inspected, scene: Scene): Pair {
  if (inspected.isOriginal) return inspected;
  const saved = JSON.parse(browserStorage.loadInTab(STORAGE_KEY) ?? 'null') as SavedPair | null;
  if (saved?.moved === serializePair(inspected)) return saved.original;
  // A link from another tab can still return to the pair that its scene opens on.
  const scenePair = getInitialInspected(scene);
  return scenePair?.names.every((name, index) => name === inspected.names[index]) ? scenePair : inspected;
}
