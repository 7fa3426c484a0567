/** Encodes a scene for a URL: its JSON, deflated, in URL-safe base64. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { LIMITS } from '../support/limits.ts';
import { InputError } from '../support/input-error.ts';
import { parseJson } from '../support/parse-json.ts';
import { parseScene } from './parse.ts';
import type { Scene } from './schema.ts';

/** Browsers accept longer URLs, but mail and chat programs truncate them. */
export const MAX_LINK_LENGTH = 30_000;

export function packScene(scene: Scene): string {
  const bytes = deflateSync(strToU8(JSON.stringify(scene)), { level: 9 });
  return bytes.toBase64({ alphabet: 'base64url', omitPadding: true });
}

/** The packed scene, or null if it is longer than `MAX_LINK_LENGTH`. */
export function packSceneIfShort(scene: Scene): string | null {
  const link = packScene(scene);
  return link.length <= MAX_LINK_LENGTH ? link : null;
}

export function unpackScene(text: string): Scene {
  // Deflate expands by at most about 1,000 times, so this also bounds the time and the memory.
  if (text.length > 2 * MAX_LINK_LENGTH) throw new InputError('it is longer than any link that the lab makes');
  let bytes: Uint8Array;
  try {
    bytes = inflateSync(Uint8Array.fromBase64(text, { alphabet: 'base64url' }));
  } catch {
    throw new InputError('it is cut short or damaged');
  }
  if (bytes.length === 0 || bytes.length > LIMITS.fileBytes) throw new InputError('it holds no scene');
  return parseScene(parseJson(strFromU8(bytes)));
}
