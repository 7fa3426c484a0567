import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/support/decode-text.ts';

const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');
const WRITERS: Record<string, (text: string) => Buffer> = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE with a mark': (text) => utf16(`\ufeff${text}`),
  'UTF-16BE with a mark': (text) => utf16(`\ufeff${text}`).swap16(),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
};

describe.each(Object.entries(WRITERS))('%s', (_, write) => {
  test.each([
    ['no text', ''],
    ['only numbers', '1;2;3;4'],
    ['one umlaut', 'id,x,y,w,h\nTür,1,2,3,4\n'],
    ['an old end-of-file mark', 'Tür,1,2,3,4\n\x1a'],
    ['its only accent in the last byte of many', `${'1,20,30,4,a\n'.repeat(30_000)}1,2,3,4,café`],
    ['a declaration that may be wrong', '<?xml version="1.0" encoding="UTF-8"?><map name="Größe"/>'],
  ])('opens with %s', (_, text) => expect(decodeText(write(text))).toBe(text));
});

test('Windows-1252 has the characters that Latin-1 lacks', () => {
  expect(decodeText(Uint8Array.of(0x93, 0x35, 0x80, 0x94))).toBe('“5€”');
});

test('UTF-16 without a byte-order mark is rejected with the fix', () => {
  for (const bytes of [utf16('id,x'), utf16('id,x').swap16()])
    expect(() => decodeText(bytes)).toThrow(/UTF-16 without a byte-order mark.*as UTF-8/);
});

test.each(['\x1b[0mTür', 'x,y,w,h\n1,2,3,4\n\0', '{"title": "T\ufffdr"}'])(
  'valid UTF-8 with a control or replacement character is unchanged: %j',
  (text) => expect(decodeText(Buffer.from(text))).toBe(text),
);
