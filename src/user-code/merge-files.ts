/** Decides where files that the user drops or picks go in their program. */
import { InputError } from '../support/input-error.ts';
import { formatCount } from '../support/format.ts';
import { LIMITS } from '../support/limits.ts';
import { listCandidatePaths, normalizePath, type Program } from './program.ts';

export interface SourceFile {
  name: string;
  text: string;
}

/** The page has no parser, and a wrong match only puts a file under another path, where the user sees it. */
const RELATIVE_SPECIFIER = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g;
const DEFAULT_EXPORT = /\bexport\s+default\b|\bdefault\s*\}|\bmodule\.exports\b/;

const getBaseName = (path: string): string => path.split('/').at(-1)!;

function listImportedPaths(files: Program['files']): string[] {
  return Object.entries(files).flatMap(([importer, text]) =>
    [...text.matchAll(RELATIVE_SPECIFIER)].flatMap(([, specifier]) =>
      listCandidatePaths(`${importer}/../${specifier}`).map(normalizePath),
    ),
  );
}

/**
 * A file that the code imports gets the path that it is imported by, and a file with a known name replaces that file. A
 * file that nothing imports replaces the entry file if it has a default export, or if it alone is given to code of one
 * file. Throws an InputError if the result exceeds a limit.
 */
export function mergeFiles(program: Program, added: SourceFile[]): Program {
  const addedFiles = Object.fromEntries(added.map(({ name, text }) => [name, text]));
  const files = { ...program.files };
  const knownNames = new Set(
    [...Object.keys(files), ...listImportedPaths({ ...files, ...addedFiles })].map(getBaseName),
  );
  const replacesAll = added.length === 1 && Object.keys(files).length === 1;
  const newEntry = added.find(({ name, text }) => !knownNames.has(name) && (replacesAll || DEFAULT_EXPORT.test(text)));
  if (newEntry) {
    delete files[program.entry];
    files[newEntry.name] = newEntry.text;
  }

  const pending = new Set(added.filter((file) => file !== newEntry));
  while (pending.size > 0) {
    // Each placed file can reveal the path of another.
    const paths = [...Object.keys(files), ...listImportedPaths(files)];
    const findPath = ({ name }: SourceFile) => paths.find((path) => getBaseName(path) === name);
    const file = [...pending].find(findPath) ?? [...pending][0];
    files[findPath(file) ?? file.name] = file.text;
    pending.delete(file);
  }
  checkLimits(files);
  return { entry: newEntry?.name ?? program.entry, files };
}

export function checkLimits(files: Program['files']): void {
  if (Object.keys(files).length > LIMITS.codeFiles)
    throw new InputError(`the limit for code is ${LIMITS.codeFiles} files`);
  if (Object.values(files).some(({ length }) => length > LIMITS.codeCharacters))
    throw new InputError(`the limit for code is ${formatCount(LIMITS.codeCharacters)} characters`);
}
