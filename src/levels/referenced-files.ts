import { LIMITS } from '../support/limits.ts';
import { withErrorContext, InputError } from '../support/input-error.ts';
import { parseJson } from '../support/parse-json.ts';
import { FieldReader } from '../support/field-reader.ts';
import { parseTiledXml } from './tiled/xml.ts';
import { decodeText } from '../support/decode-text.ts';

/** Returns a file's bytes, or undefined if it does not exist. The separator in `path` is `/`. */
export type ReadFileSync = (path: string) => Uint8Array | undefined;

/** Resolves `reference` against the directory of the file `referrerPath`. */
export function resolvePath(referrerPath: string, reference: string): string {
  const target = reference.replaceAll('\\', '/');
  if (/^(\/|[a-z]:\/)/i.test(target)) return target;
  const parts: string[] = [];
  for (const part of [...referrerPath.split('/').slice(0, -1), ...target.split('/')]) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** A cache of the files that a level references. It also enforces `LIMITS.decompressedBytes` over the whole level. */
export class ReferencedFiles {
  readonly missingPaths: string[] = [];
  private readonly readFile: ReadFileSync;
  private readonly cache = new Map<string, FieldReader | undefined>();
  private reservedBytes = 0;

  constructor(readFile: ReadFileSync) {
    this.readFile = readFile;
  }

  /** Call before allocating `bytes`. `context` prefixes the error message. */
  reserveBytes(context: string, bytes: number): void {
    this.reservedBytes += bytes;
    if (this.reservedBytes <= LIMITS.decompressedBytes) return;
    throw new InputError(
      `${context}: the level is over ${LIMITS.decompressedBytes / 1024 / 1024} MB once decompressed, which is the limit`,
    );
  }

  open(path: string): FieldReader | undefined {
    if (!this.cache.has(path)) this.cache.set(path, this.parse(path));
    return this.cache.get(path);
  }

  /** Returns undefined for a missing or invalid file, and does not add it to `missingPaths`. */
  openOptional(path: string): FieldReader | undefined {
    try {
      return new ReferencedFiles(this.readFile).open(path);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  private parse(path: string): FieldReader | undefined {
    return withErrorContext(path, () => {
      const bytes = this.readFile(path);
      if (!bytes) return void this.missingPaths.push(path);
      this.reserveBytes('with it', bytes.length);
      const text = decodeText(bytes);
      return new FieldReader(/^\s*</.test(text) ? parseTiledXml(text) : parseJson(text), path);
    });
  }
}

/**
 * Runs the synchronous `parse` with an asynchronous `readFile`, which resolves to undefined for a missing file. `parse` is
 * repeated with the files that it requested until no new one is found. Each path is read once, and no other file is read.
 */
export async function parseWithReferences<T>(
  readFile: (path: string) => Promise<Uint8Array | undefined>,
  parse: (readLoadedFile: ReadFileSync) => T,
): Promise<T> {
  const loadedFiles = new Map<string, Uint8Array | undefined>();
  const requestedPaths = new Set<string>();
  let loadedBytes = 0;

  function readLoadedFile(path: string): Uint8Array | undefined {
    requestedPaths.add(path);
    return loadedFiles.get(path);
  }

  /** Resolves to whether any new file was found. */
  async function loadRequestedFiles(): Promise<boolean> {
    let hasNewFile = false;
    for (const path of requestedPaths.difference(loadedFiles)) {
      // Past the limit, the next parse rejects the files that are already loaded.
      if (loadedBytes > LIMITS.decompressedBytes) break;
      const bytes = await readFile(path);
      loadedFiles.set(path, bytes);
      loadedBytes += bytes?.length ?? 0;
      if (bytes) hasNewFile = true;
    }
    return hasNewFile;
  }

  while (true) {
    let result: T;
    try {
      result = parse(readLoadedFile);
    } catch (error) {
      // The error may be caused by a file that is not loaded yet.
      if (error instanceof InputError && (await loadRequestedFiles())) continue;
      throw error;
    }
    if (!(await loadRequestedFiles())) return result;
  }
}
