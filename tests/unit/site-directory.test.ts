import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { updateSiteDirectory } from '../../src/cli/site-directory.ts';
import { formatManifest, hashContent, MANIFEST_NAME } from '../../src/cli/site-manifest.ts';

const VERSION_1 = { 'index.html': 'page 1', 'assets/a-1.js': 'script 1', 'scenes/a.json': 'scene a' };
const VERSION_2 = { 'index.html': 'page 2', 'assets/a-2.js': 'script 2', 'scenes/b.json': 'scene b' };

let root;
beforeEach(() => void (root = fs.mkdtempSync(join(tmpdir(), 'collision-lab-'))));
afterEach(() => fs.rmSync(root, { recursive: true }));

const getPath = (path) => join(root, 'site', path);
const toBuffers = (files) => new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
const exportFiles = (files) => updateSiteDirectory(getPath(''), toBuffers(files));
function writeFile(path, text) {
  fs.mkdirSync(dirname(getPath(path)), { recursive: true });
  fs.writeFileSync(getPath(path), text);
}
function readSite() {
  const paths = fs.readdirSync(getPath(''), { recursive: true }).filter((path) => fs.lstatSync(getPath(path)).isFile());
  return Object.fromEntries(paths.map((path) => [path.replaceAll('\\', '/'), fs.readFileSync(getPath(path), 'utf8')]));
}
const expectSite = (files) => expect(readSite()).toEqual({ ...files, [MANIFEST_NAME]: expect.any(String) });
function expectRefusal(files, message) {
  const before = readSite();
  expect(() => exportFiles(files)).toThrow(message);
  expect(readSite()).toEqual(before);
}
function writeManifest(files) {
  const entries = Object.entries(files).map(([path, text]) => [path, [hashContent(Buffer.from(text))]]);
  writeFile(MANIFEST_NAME, formatManifest(new Map(entries)));
}

test('a second export updates its own files, and keeps earlier scenes and foreign files', () => {
  writeFile('assets/logo.svg', 'foreign');
  exportFiles(VERSION_1);
  expect(exportFiles(VERSION_2)).toMatchObject({ removed: ['assets/a-1.js'], earlierScenes: ['scenes/a.json'] });
  expectSite({ ...VERSION_2, 'scenes/a.json': 'scene a', 'assets/logo.svg': 'foreign' });
  expect(exportFiles({ ...VERSION_2, 'scenes/a.json': 'revised' })).toMatchObject({ replaced: ['scenes/a.json'] });
});

test('every foreign file in the way is named before anything is written', () => {
  writeFile('index.html', 'my blog');
  writeFile('assets', 'a file');
  writeFile('scenes/a.json/notes.txt', 'in a directory');
  expectRefusal(VERSION_1, 'index.html, assets (not a directory), scenes/a.json (not a file)');
});

test('an identical foreign file is accepted, and stays foreign', () => {
  writeFile('index.html', 'page 1');
  exportFiles(VERSION_1);
  expectRefusal(VERSION_2, 'index.html');
});

test('an edited page stays through every later export, with the assets that it refers to', () => {
  exportFiles(VERSION_1);
  writeFile('index.html', 'page 1 with analytics');
  for (let count = 0; count < 2; count++) expect(exportFiles(VERSION_2).edited).toEqual(['index.html']);
  expectSite({ ...VERSION_1, ...VERSION_2, 'index.html': 'page 1 with analytics' });
  fs.rmSync(getPath('index.html'));
  exportFiles(VERSION_2);
  expectSite({ ...VERSION_2, 'scenes/a.json': 'scene a' });
});

test('an edited asset of an earlier version is not deleted', () => {
  exportFiles(VERSION_1);
  writeFile('assets/a-1.js', 'patched');
  exportFiles(VERSION_2);
  expect(readSite()['assets/a-1.js']).toBe('patched');
});

test.each(['index.html', 'assets', MANIFEST_NAME])('a symbolic link at %s is not followed', (path) => {
  fs.mkdirSync(getPath(''));
  fs.symlinkSync(join(root, 'outside'), getPath(path));
  expect(() => exportFiles(VERSION_1)).toThrow(`${path} (a symbolic link)`);
  expect(fs.readdirSync(root, { recursive: true })).toEqual(['site', join('site', path)]);
});

test('an outdated asset is not deleted through a symbolic link', () => {
  exportFiles(VERSION_1);
  fs.renameSync(getPath('assets'), join(root, 'outside'));
  fs.symlinkSync(join(root, 'outside'), getPath('assets'));
  exportFiles({ 'index.html': 'page 2' });
  expect(fs.readdirSync(join(root, 'outside'))).toEqual(['a-1.js']);
});

test.each(['../victim', 'assets/../../victim', '/victim', 'assets\\..\\..\\victim', 'C:victim', '.. /victim'])(
  'a manifest with the path %s is refused',
  (path) => {
    writeManifest({ [path]: 'data' });
    expectRefusal(VERSION_1, 'expected relative paths inside the site');
  },
);

test('a manifest cannot have a file deleted that is no asset, or that is a current one in another case', () => {
  const files = { 'post.html': 'post', 'assets/A-1.js': 'script 1' };
  for (const [path, text] of Object.entries(files)) writeFile(path, text);
  writeManifest(files);
  expect(exportFiles(VERSION_1).removed).toEqual([]);
});

test.each(['{ "files": {} }', '<<<<<<< HEAD'])('a file %s in place of the manifest is left alone', (text) => {
  writeFile(MANIFEST_NAME, text);
  expectRefusal(VERSION_1, MANIFEST_NAME);
});

test('an interrupted export leaves the old page working, and any later export completes', () => {
  exportFiles(VERSION_1);
  const files = toBuffers(VERSION_2);
  // Fails as a full disk would, once the first asset is written.
  const failingFiles = Object.assign(new Map(files), {
    get(path) {
      if (fs.existsSync(getPath('assets/a-2.js'))) throw new Error('interrupted');
      return files.get(path);
    },
  });
  expect(() => updateSiteDirectory(getPath(''), failingFiles)).toThrow('interrupted');
  expectSite({ ...VERSION_1, 'assets/a-2.js': 'script 2' });
  exportFiles({ 'index.html': 'page 3' });
  expectSite({ 'index.html': 'page 3', 'scenes/a.json': 'scene a' });
});
