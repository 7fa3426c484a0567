import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { TILESET, createTmx, createWallsLayer } from '../helpers/levels.ts';

let root;
beforeEach(() => void (root = fs.mkdtempSync(join(tmpdir(), 'collision-lab-'))));
afterEach(() => fs.rmSync(root, { recursive: true }));

const runCli = (...args) =>
  spawnSync(process.execPath, [resolve('dist/node/cli.js'), ...args], { cwd: root, encoding: 'utf8' });
const readText = (path) => fs.readFileSync(join(root, path), 'utf8');
function writeScene(path, fields) {
  fs.mkdirSync(dirname(join(root, path)), { recursive: true });
  fs.writeFileSync(join(root, path), JSON.stringify({ version: 1, ...fields }));
}

test('a preset and a level play as they do under run, and Jekyll would skip or expand no file', () => {
  const size = 'width="2" height="1"';
  fs.writeFileSync(join(root, '_My Cave.tmx'), createTmx(TILESET + createWallsLayer('1,0', size), size));
  const args = ['site', 'bullet-through-wall', '_My Cave.tmx', '--base-url', '/lab', '--json'];
  const { scenes } = JSON.parse(runCli('export-site', ...args).stdout);
  expect(scenes.map(({ address }) => address)).toEqual([
    '/lab/?file=scenes/bullet-through-wall.json',
    '/lab/?file=scenes/my-cave.json',
  ]);
  const runScene = (source) => JSON.parse(runCli('run', source, '--json').stdout);
  for (const { source, file } of scenes) expect(runScene(`site/${file}`)).toEqual(runScene(source));
  const paths = fs.readdirSync(join(root, 'site'), { recursive: true });
  expect(paths.filter((path) => /(^|[\\/])([_.#~]|vendor\b|node_modules)/.test(path))).toEqual([]);
  for (const path of paths.filter((each) => each.endsWith('.md')))
    expect(readText(`site/${path}`)).not.toMatch(/\{[{%]/);
});

test.each([
  [['a/Level.json', 'b/level.json'], 'a/Level.json and b/level.json would both be scenes/level.json'],
  [['a/Level.json', 'missing.json'], 'missing.json: no such file or preset'],
  [['crowd.json'], '200,000'],
  [['--base-url', 'javascript:void(0)'], 'Expected a URL'],
])('%j is refused before the directory is made', (args, message) => {
  writeScene('a/Level.json', { title: 'A' });
  writeScene('b/level.json', { title: 'B' });
  writeScene('crowd.json', { generator: { count: 200_001 } });
  expect(runCli('export-site', 'site', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(fs.existsSync(join(root, 'site'))).toBe(false);
});

test('an input at its own address is published as it is, and is never replaced', () => {
  writeScene('site/scenes/mine.json', { title: 'Mine' });
  const expected = readText('site/scenes/mine.json');
  expect(runCli('export-site', 'site', 'site/scenes/mine.json').stdout).toContain('Mine: site/?file=scenes/mine.json');
  writeScene('mine.json', { title: 'Other' });
  expect(runCli('export-site', 'site', 'mine.json').stderr).toContain('holds scenes/mine.json');
  expect(readText('site/scenes/mine.json')).toBe(expected);
});
