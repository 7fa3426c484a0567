/** Checks that run before an input file is read or expanded. */
import { formatCount } from './format.ts';
import { InputError } from './input-error.ts';
import { LIMITS } from './limits.ts';

/** Whether `path` names a JavaScript or TypeScript file. `.tsx` is a Tiled tileset. */
export const isSourcePath = (path: string): boolean => /\.[cm]?[jt]s$/.test(path);

const formatMegabytes = (byteCount: number): string => `${Math.ceil(byteCount / (1024 * 1024))} MB`;

/** Throws if `byteCount` exceeds `LIMITS.fileBytes`. Call it before reading the file. */
export function checkFileSize(byteCount: number): void {
  if (byteCount <= LIMITS.fileBytes) return;
  throw new InputError(
    `the file is ${formatMegabytes(byteCount)}, and the limit is ${formatMegabytes(LIMITS.fileBytes)}`,
  );
}

export function checkBodyLimit(count: number, maxBodies: number): void {
  if (count > maxBodies)
    throw new InputError(`it makes more than ${formatCount(maxBodies)} bodies, which is the limit`);
}
