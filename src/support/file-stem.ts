/** At up to four bytes each, this stays under the 255 bytes that file systems allow a name. */
const MAX_STEM_CHARACTERS = 60;
const WINDOWS_DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/**
 * Makes a file name without its extension from `title`: lower-case words with hyphens between. It is valid on every
 * file system, needs no quotes in a shell, and is its own result.
 */
export function toFileStem(title: string): string {
  const words = title
    .toLowerCase()
    .normalize()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['scene'];
  const stem = [...words.join('-')].slice(0, MAX_STEM_CHARACTERS).join('').replace(/-$/, '');
  return WINDOWS_DEVICE_NAME.test(stem) ? `${stem}-scene` : stem;
}
