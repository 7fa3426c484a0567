/** The flags that shape an experiment's chart. These run the built files. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';

const cwd = mkdtempSync(join(tmpdir(), 'collision-lab-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const runCli = (line) =>
  spawnSync(process.execPath, [resolve('dist/node/cli.js'), ...line.split(' ')], { cwd, encoding: 'utf8' });

test.each([
  ['compare tiny-scene --figure', '--figure needs --out with a .svg or .png file'],
  ['tune tiny-scene --no-method --out a.csv', '--no-method needs --out with a .svg or .png file, found a .csv'],
  ['compare tiny-scene --panels winners --out a.svg', '--panels: expected some of time, work, found "winners"'],
  ['compare tiny-scene --only grid --show bvh --out a.svg', '--show: expected some of grid, found "bvh"'],
  ['sweep tiny-scene --vary count --vary speed --scale log --out a.svg', '--scale does not apply'],
  ['compare tiny-scene --width 900 --height 250 --out a.svg', 'needs a height of at least'],
  ['sweep tiny-scene --vary count --height 250 --out a.svg', 'needs a height of at least'],
  ['tunnelling-map --width 5000 --out a.png', 'from 200 to 4096'],
])('%s is refused before anything is measured', (line, message) => {
  expect(runCli(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a PNG has the requested size, theme and title, and the method in its metadata', { timeout: 60_000 }, () => {
  const flags = '--figure --width 701 --height 333 --theme dark --scale log --title <b>壁</b>';
  const { status, stderr } = runCli(`tunnelling-map --only discrete --out map.png ${flags}`);
  expect(status).toBe(0);
  expect(stderr).toMatch(/^note: .*壁.*\nWrote map.png\n$/);
  const { width, height, data, text } = PNG.sync.read(readFileSync(join(cwd, 'map.png')));
  expect([width, height]).toEqual([701, 333]);
  expect(Math.max(...data.subarray(0, 3))).toBeLessThan(64);
  expect(text).toMatchObject([
    { keyword: 'Title', text: '<b>壁</b>' },
    { keyword: 'Description', text: expect.stringContaining('100 square bullets of 4 px') },
  ]);
});

test('a height that proves too small after measuring is dropped, with a note', { timeout: 60_000 }, () => {
  const { status, stderr } = runCli('tunnelling-map --only discrete --out small.png --width 400 --height 200');
  expect(status).toBe(0);
  expect(stderr).toMatch(/--height 200 was not applied: .* needs a height of at least \d+ px/);
  const { width, height } = PNG.sync.read(readFileSync(join(cwd, 'small.png')));
  expect(width).toBe(400);
  expect(height).toBeGreaterThan(200);
});
