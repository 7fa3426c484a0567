/** Imports the third-party broad phases, and creates their indexes. */
import { getErrorMessage } from '../../support/format.ts';
import { resolveOptions } from '../../support/options.ts';
import { LabIndex } from '../lab-index.ts';
import { libraries, type LibraryEntry, type StrategyClass } from './registry.ts';

/** By id: the library's class, or the error message if its import failed. */
const loaded = new Map<string, StrategyClass | string>();

/** Imports the libraries among `ids`, once each. Resolves to whether any import was needed, and never rejects. */
export async function loadLibraries(ids: readonly string[]): Promise<boolean> {
  const pending = libraries.filter(({ id }) => ids.includes(id) && !loaded.has(id));
  const loadLibrary = async ({ id, label, load }: LibraryEntry): Promise<void> => {
    const formatFailure = (error: unknown): string =>
      `${label} could not be loaded (${getErrorMessage(error)}). Reload to try again.`;
    loaded.set(id, await load().then((module) => module.default, formatFailure));
  };
  await Promise.all(pending.map(loadLibrary));
  return pending.length > 0;
}

/** Returns the library's index, or a message if the library is still loading or failed to load. */
export function createLibraryIndex(
  { id, label, options: specs }: LibraryEntry,
  options: object = {},
): LabIndex | string {
  const LibraryClass = loaded.get(id) ?? `Loading ${label}…`;
  if (typeof LibraryClass === 'string') return LibraryClass;
  return new LabIndex(() => new LibraryClass(resolveOptions(specs, options)), {
    draw: (library, out) => library.draw?.(out),
  });
}
