import { decodeText } from '../../src/support/decode-text.ts';
import { parseJson } from '../../src/support/parse-json.ts';
import { parseScene } from '../../src/scene/parse.ts';
import type { Scene } from '../../src/scene/schema.ts';

export function readScene(bytes: Uint8Array, maxBodies?: number): Scene {
  return parseScene(parseJson(decodeText(bytes)), maxBodies);
}
