import { toFileStem } from '../support/file-stem.ts';

/** Long enough for any browser to have started the download. */
const REVOKE_DELAY_MS = 30_000;

/** Downloads `blob` under a file name made from `title` and `extension`. */
export function downloadBlob(blob: Blob, title: string, extension: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = toFileStem(title) + extension;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_DELAY_MS);
}
