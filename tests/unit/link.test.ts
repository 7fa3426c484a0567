import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packScene, unpackScene } from '../../src/scene/link.ts';

test('a link is unpadded base64url of raw deflate, and opens with padding too', () => {
  const paddings = new Set();
  for (let length = 1; length <= 12; length++) {
    const title = 'Größe ?>~ 一二三'.slice(0, length).trim();
    const link = deflateRawSync(JSON.stringify({ version: 1, title })).toString('base64url');
    const padding = '='.repeat(-link.length & 3);
    paddings.add(padding);
    const scene = unpackScene(link);
    expect([scene.title, unpackScene(link + padding)]).toEqual([title, scene]);
    expect(packScene(scene)).toMatch(/^[\w-]+$/);
    expect(JSON.parse(inflateRawSync(Buffer.from(packScene(scene), 'base64url')).toString()).title).toBe(title);
  }
  expect(paddings.size).toBe(3);
});
