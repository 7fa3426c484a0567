/** A module of its own, so that only code that opens files loads these libraries. */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import isValidUtf8 from 'utf-8-validate/fallback.js';
import { checkFileSize } from './input-checks.ts';
import { InputError } from './input-error.ts';

/** Decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252, which is what Excel saves as plain CSV. */
export function decodeText(bytes: Uint8Array): string {
  checkFileSize(bytes.length);
  const text = legacyHookDecode(bytes, isValidUtf8(bytes) ? 'utf-8' : 'windows-1252');
  if (!text.slice(0, 2).includes('\0')) return text;
  throw new InputError(
    'it starts with a NUL character, as binary data and UTF-16 without a byte-order mark do. Save the file as UTF-8',
  );
}
