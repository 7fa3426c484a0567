/** Updates the directory of an exported site. It replaces or deletes a file only if the manifest has its hash. */
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { formatNames, InputError, withErrorContext } from '../support/input-error.ts';
import { findInput } from './input-files.ts';
import { formatManifest, hashContent, MANIFEST_NAME, parseManifest, type Manifest } from './site-manifest.ts';
import { ensureDirectory, replaceAtomically, withWriteErrorContext } from './write-file.ts';

/** Contents by relative path, with `/` as the separator. */
export type SiteFiles = ReadonlyMap<string, Uint8Array>;

/** Lists of relative paths. */
export interface SiteChanges {
  created: string[];
  replaced: string[];
  /** Files of an earlier version of the lab. */
  removed: string[];
  /** Files that were edited after their export, and are left as they are. */
  edited: string[];
  /** Scenes of earlier exports that are not in this one. They stay, since their addresses may be published. */
  earlierScenes: string[];
}

/** `blocked`: `path` or a directory above it is a symbolic link, or is not of the expected type. */
type FileState =
  | { kind: 'missing' }
  | { kind: 'blocked'; description: string }
  | { kind: 'file'; hash: string; isInput: boolean };

const ENTRY_PAGE = 'index.html';
const isScenePath = (path: string): boolean => path.startsWith('scenes/');
/** The only files that are ever deleted. Their names hold content hashes, so each version of the lab has its own. */
const isAssetPath = (path: string): boolean => /^(examples\/[^/]+\/)?assets\/[^/]+$/.test(path);

/** Follows no symbolic link below `directory`, since one could lead out of it. */
function readFileState(directory: string, path: string): FileState {
  return withWriteErrorContext(join(directory, path), () => {
    const parts = path.split('/');
    let stats: fs.BigIntStats | undefined;
    for (let partCount = 1; partCount <= parts.length; partCount++) {
      const prefix = parts.slice(0, partCount).join('/');
      const expectedType = partCount < parts.length ? 'directory' : 'file';
      stats = fs.lstatSync(join(directory, prefix), { bigint: true, throwIfNoEntry: false });
      if (!stats) return { kind: 'missing' };
      if (stats.isSymbolicLink()) return { kind: 'blocked', description: `${prefix} (a symbolic link)` };
      if (expectedType === 'file' ? !stats.isFile() : !stats.isDirectory())
        return { kind: 'blocked', description: `${prefix} (not a ${expectedType})` };
    }
    const hash = hashContent(fs.readFileSync(join(directory, path)));
    return { kind: 'file', hash, isInput: findInput(stats!) !== undefined };
  });
}

function readManifest(directory: string): Manifest {
  const state = readFileState(directory, MANIFEST_NAME);
  if (state.kind === 'blocked') throw createConflictError(directory, [state.description]);
  if (state.kind === 'missing') return new Map();
  const path = join(directory, MANIFEST_NAME);
  return withErrorContext(`nothing was written: ${path}`, () => parseManifest(fs.readFileSync(path)));
}

function createConflictError(directory: string, conflicts: string[]): InputError {
  return new InputError(
    `nothing was written: ${directory} holds ${formatNames([...new Set(conflicts)])}, which export-site may not ` +
      'replace. Move what is in the way, or export to another directory',
  );
}

/** Decides every change without making one. `next` is the manifest once they are all made. */
function planChanges(directory: string, files: SiteFiles, previous: Manifest) {
  const changes: SiteChanges = { created: [], replaced: [], removed: [], edited: [], earlierScenes: [] };
  const next: Manifest = new Map(previous);
  const conflicts: string[] = [];

  for (const [path, content] of files) {
    const state = readFileState(directory, path);
    const hash = hashContent(content);
    const knownHashes = previous.get(path);
    if (state.kind === 'blocked') conflicts.push(state.description);
    else if (state.kind === 'missing') changes.created.push(path);
    // An identical file that someone else wrote stays theirs.
    else if (state.hash === hash) {
      if (knownHashes) next.set(path, [hash]);
    } else if (!knownHashes) conflicts.push(path);
    else if (!knownHashes.includes(state.hash)) changes.edited.push(path);
    else if (state.isInput) conflicts.push(`${path} (an input of this command)`);
    else changes.replaced.push(path);
  }
  if (conflicts.length > 0) throw createConflictError(directory, conflicts);
  for (const path of [...changes.created, ...changes.replaced]) next.set(path, [hashContent(files.get(path)!)]);

  // An edited page or script may still refer to the assets of its own version.
  const canRemoveAssets = changes.edited.every(isScenePath);
  // In lower case, because on a case-insensitive file system another spelling is the same file.
  const currentPaths = new Set(files.keys().map((path) => path.toLowerCase()));
  for (const [path, knownHashes] of previous) {
    if (currentPaths.has(path.toLowerCase())) continue;
    const state = readFileState(directory, path);
    if (state.kind !== 'file') next.delete(path);
    else if (isScenePath(path)) changes.earlierScenes.push(path);
    else if (canRemoveAssets && isAssetPath(path) && knownHashes.includes(state.hash) && !state.isInput) {
      changes.removed.push(path);
      next.delete(path);
    }
  }
  return { changes, next };
}

/**
 * Writes `files` to `directory`, or throws an InputError before any write if a foreign file is in the way. After an
 * interruption, the same call completes the update.
 */
export function updateSiteDirectory(directory: string, files: SiteFiles): SiteChanges {
  ensureDirectory(directory, 'export-site');
  const previous = readManifest(directory);
  const { changes, next } = planChanges(directory, files, previous);
  function writeFile(path: string, content: string | Uint8Array): void {
    const fullPath = join(directory, path);
    withWriteErrorContext(fullPath, () => {
      fs.mkdirSync(dirname(fullPath), { recursive: true });
      replaceAtomically(fullPath, content, undefined);
    });
  }

  // The entry page comes last, so that it never refers to an asset that is not there yet.
  const paths = [...changes.created, ...changes.replaced].toSorted(
    (a, b) => Number(a === ENTRY_PAGE) - Number(b === ENTRY_PAGE),
  );
  const pending: Manifest = new Map(previous);
  for (const path of paths) pending.set(path, [...(previous.get(path) ?? []), ...next.get(path)!]);
  writeFile(MANIFEST_NAME, formatManifest(pending));
  for (const path of paths) writeFile(path, files.get(path)!);
  for (const path of changes.removed.map((removed) => join(directory, removed)))
    withWriteErrorContext(path, () => fs.rmSync(path));
  writeFile(MANIFEST_NAME, formatManifest(next));
  return changes;
}
