import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { fetchFile, resolveFileUrl } from '../../src/page-workers/fetch-file.ts';
import { formatIframe } from '../../src/scene/publish.ts';
import { toFileStem } from '../../src/support/file-stem.ts';
import { serveDirectory } from '../helpers/static-site.ts';

const BASE = new URL('https://example.org/blog/lab/?file=x');

test.each([
  ['scenes/a.json', '/blog/lab/scenes/a.json'],
  ['../a b.json', '/blog/a%20b.json'],
  ['/a.json', '/a.json'],
])('file=%s is %s', (path, expected) => expect(resolveFileUrl(path, BASE).href).toBe(BASE.origin + expected));

test.each([
  '',
  'https://example.com/a.json',
  'http://example.org/a.json',
  'https://example.org:8443/a.json',
  'https://user@example.org/a.json',
  '//example.com/a.json',
  '\\\\example.com\\a.json',
  '/\\example.com/a.json',
  '/\t/example.com/a.json',
  'data:application/json,{}',
  'blob:https://example.org/1',
])('file=%j is refused', (path) => expect(() => resolveFileUrl(path, BASE)).toThrow('"file="'));

test('a download stops at the size limit, with or without a declared length', async () => {
  using server = await serveDirectory('presets', {
    '/declared': (_, response) => response.writeHead(200, { 'Content-Length': 60 * 2 ** 20 }).write('{'),
    '/endless': (_, response) => response.write(Buffer.alloc(51 * 2 ** 20)),
  });
  for (const name of ['declared', 'endless'])
    await expect(fetchFile(new URL(name, server.url))).rejects.toThrow(new RegExp(`/${name}: .*the limit is 50 MB`));
});

test.each([
  ['My Level #2 (100%)', 'my-level-2-100'],
  ['$(touch x); `y` --help', 'touch-x-y-help'],
  ['Gro\u0308ße 日本語', 'größe-日本語'],
  ['_.', 'scene'],
  ['NUL', 'nul-scene'],
  [`${'a'.repeat(59)} b`, 'a'.repeat(59)],
])('the file stem of %s is %s, and is its own stem', (title, expected) => {
  expect([toFileStem(title), toFileStem(expected)]).toEqual([expected, expected]);
});

test('an iframe snippet keeps its address and title as text', () => {
  const [address, title] = ['lab/?file=a&copy=1', '"></iframe><script>alert(1)</script> &amp;'];
  const { document } = parseHTML(`<html><body>${formatIframe(address, { title, lanes: [] })}</body></html>`);
  const elements = [...document.body.querySelectorAll('*')];
  expect(elements.map((element) => [element.getAttribute('src'), element.getAttribute('title')])).toEqual([
    [address, title],
  ]);
});
