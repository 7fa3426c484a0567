/** User code as text: the form that the loader takes, and the form that a scene stores. */
import type { Scene } from '../scene/schema.ts';

/** `files` holds each file's text by its path, relative to the directory of `entry`, and includes `entry`. */
export interface Program {
  entry: string;
  files: Record<string, string>;
}

/** `code` is the entry file's text, and `files` holds the other files. */
export type UserCode = NonNullable<Scene['algorithm']>;

export const DEFAULT_ENTRY = 'main.ts';

const EXTENSIONS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.json'];

export function toProgram({ code, entry = DEFAULT_ENTRY, files }: UserCode): Program {
  return { entry, files: { ...files, [entry]: code } };
}

/** A single file is stored without its name. */
export function toUserCode({ entry, files: { [entry]: code, ...files } }: Program): UserCode {
  return Object.keys(files).length === 0 ? { code } : { code, entry, files };
}

/** Compares every file. Consent to run code depends on this. */
export function isSameCode(a: UserCode | null | undefined, b: UserCode | null | undefined): boolean {
  if (!a || !b) return !a && !b;
  const [files, otherFiles] = [a.files ?? {}, b.files ?? {}];
  const names = Object.keys(files);
  const hasSameFiles =
    names.length === Object.keys(otherFiles).length && names.every((name) => files[name] === otherFiles[name]);
  return a.code === b.code && a.entry === b.entry && hasSameFiles;
}

export const isTypeScript = (path: string): boolean => /\.[cm]?ts$/.test(path);

/** The paths that `path` may stand for, in order. As in TypeScript, `NAME.js` may be `NAME.ts`. */
export function listCandidatePaths(path: string): string[] {
  const withExtensions = (stem: string): string[] => EXTENSIONS.map((extension) => stem + extension);
  return [path, path.replace(/\.([cm]?)js$/, '.$1ts'), ...withExtensions(path), ...withExtensions(`${path}/index`)];
}

/** Returns the file that a relative `specifier` in the file `importer` names, if `hasFile` knows one. */
export function resolveImport(
  specifier: string,
  importer: string,
  hasFile: (path: string) => boolean,
): string | undefined {
  if (!/^\.\.?(\/|$)/.test(specifier)) return undefined;
  const path = [...importer.split('/').slice(0, -1), specifier].join('/');
  return listCandidatePaths(path).map(normalizePath).find(hasFile);
}

export function normalizePath(path: string): string {
  const segments: string[] = [];
  for (const segment of path.split('/')) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return segments.join('/');
}
