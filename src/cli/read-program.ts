/** Collects a user's module, and the files that it imports by relative paths, from disk. */
import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { checkFileSize, isSourcePath } from '../support/input-checks.ts';
import { InputError } from '../support/input-error.ts';
import { LIMITS } from '../support/limits.ts';
import type { ModuleHost } from '../user-code/loader.ts';
import { resolveImport, toUserCode, type Program, type UserCode } from '../user-code/program.ts';
import { protectInput } from './input-files.ts';
import { createModuleHost } from './module-host.ts';

export interface DiskProgram {
  program: Program;
  host: ModuleHost;
  /** It needs nothing but its own files: no package, Node built-in, `import.meta` or top-level `await`. */
  isSelfContained: boolean;
}

/** Returns the real path of the entry file at `path`, or throws an InputError. */
export function resolveEntryPath(path: string): string {
  if (!existsSync(path)) throw new InputError('no such file');
  if (statSync(path).isDirectory()) throw new InputError('expected a file, found a directory');
  if (!isSourcePath(path)) throw new InputError('expected a name that ends in .js, .mjs or .ts');
  checkFileSize(statSync(path).size);
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw new InputError(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
  // Windows PowerShell saves text as UTF-16.
  if (['fffe', 'feff'].includes(readFileSync(path).toString('hex', 0, 2)))
    throw new InputError('expected UTF-8 text, found UTF-16: save it as UTF-8');
  protectInput(path);
  return realpathSync(path);
}

/**
 * Runs no code. It protects each file from being overwritten. With `skipsTypeImports`, it does not read a file that is
 * imported only for its types.
 */
export async function readProgram(entryPath: string, { skipsTypeImports = false } = {}): Promise<DiskProgram> {
  const { readFileSyntax } = await import('../user-code/translate.ts');
  const directory = dirname(entryPath);
  const program: Program = { entry: basename(entryPath), files: {} };
  let isSelfContained = true;
  const pending = new Set([program.entry]);
  for (const file of pending) {
    const text = readFileSync(join(directory, file), 'utf8');
    program.files[file] = text;
    if (!isSourcePath(file)) continue;
    const { imports, dependsOnLocation, hasTopLevelAwait } = readFileSyntax(file, text);
    if (dependsOnLocation || hasTopLevelAwait) isSelfContained = false;
    for (const { specifier, kind } of imports) {
      const imported = resolveImport(specifier, file, (path) => isReadableFile(join(directory, path)));
      if (imported) protectInput(join(directory, imported));
      if (kind === 'type' && skipsTypeImports) continue;
      if (imported && isProgramFile(join(directory, imported))) pending.add(imported);
      else if (kind !== 'type') isSelfContained = false;
    }
  }
  return { program, host: createModuleHost(directory), isSelfContained };
}

/** Returns the program in the form that a scene stores, if a scene can hold it. */
export function toSceneCode({ program, isSelfContained }: DiskProgram): UserCode | undefined {
  const texts = Object.values(program.files);
  const isWithinLimits =
    texts.length <= LIMITS.codeFiles && texts.every(({ length }) => length <= LIMITS.codeCharacters);
  return isSelfContained && isWithinLimits ? toUserCode(program) : undefined;
}

function isReadableFile(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The host loads the rest: a native addon, and a linked file, whose imports are relative to its target. */
const isProgramFile = (path: string): boolean =>
  (isSourcePath(path) || path.endsWith('.json')) && realpathSync(path) === path;
