/** The `render` command. These run the built files. */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { PNG } from 'pngjs';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { decodeGif } from '../helpers/decode-gif.ts';

const CLI = resolve('dist/node/cli.js');
const BULLET_SCENE = JSON.parse(fs.readFileSync('presets/bullet-through-wall.json', 'utf8'));

let cwd;
beforeEach(() => void (cwd = fs.mkdtempSync(join(tmpdir(), 'collision lab-'))));
afterEach(() => fs.rmSync(cwd, { recursive: true }));

const runRender = (line) => spawnSync(process.execPath, [CLI, 'render', ...line.split(' ')], { cwd, encoding: 'utf8' });
const readFile = (name) => fs.readFileSync(join(cwd, name));
const readSvgText = (name) => parseXml(String(readFile(name))).root.text;

test('a GIF has a frame for each tick, and its last frame matches the PNG of that tick', () => {
  const { status, stdout } = runRender('bullet-through-wall --out bullet.gif --json');
  expect(status).toBe(0);
  const { width, height, frames } = decodeGif(readFile('bullet.gif'));
  expect(JSON.parse(stdout)).toEqual({ ticks: 2, width, height, frames: 3 });
  expect(frames.map(({ delayMs }) => delayMs)).toEqual([670, 660, 2670]);

  runRender(`bullet-through-wall --out bullet.png --width ${width}`);
  const png = PNG.sync.read(readFile('bullet.png'));
  expect([png.width, png.height]).toEqual([800, height]);
  const countDifferences = ({ rgba }) => rgba.filter((value, offset) => Math.abs(value - png.data[offset]) > 24).length;
  expect(countDifferences(frames[2])).toBeLessThan(100);
  expect(countDifferences(frames[1])).toBeGreaterThan(500);
});

test('--lane counts from 0, and --title replaces the title', () => {
  runRender('swarm-with-giants --ticks 1 --lane 1 --title <b>&amp; --out tree.svg');
  expect(readSvgText('tree.svg')).toMatch(/<b>&amp;.*Quadtree/s);
  expect(readSvgText('tree.svg')).not.toMatch(/BVH|Swarm/);
});

test("a scene's movement function runs only with --run-code", () => {
  const code =
    "console.log('loaded'); export default () => ({ move: ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy }) });";
  const lanes = [{ motion: 'swept' }, { motion: 'own', label: 'Mine' }];
  fs.writeFileSync(
    join(cwd, 'scene.json'),
    JSON.stringify({ ...BULLET_SCENE, expect: [], lanes, algorithm: { code } }),
  );
  const { stdout, stderr } = runRender('scene.json --out skipped.svg');
  expect(stderr).toContain('Mine is left out');
  expect(stdout + stderr).not.toContain('loaded');
  expect(readSvgText('skipped.svg')).not.toContain('Mine');
  expect(runRender('scene.json --lane 1 --out one.svg').status).toBe(2);
  expect(runRender('scene.json --run-code --out run.svg').stderr).toContain('loaded');
  expect(readSvgText('run.svg')).toMatch(/Mine.*Passed through/s);
});

test.each([
  ['--out a.jpg', 'one of .svg, .png, .gif'],
  ['--out missing/a.svg', 'its directory does not exist'],
  ['--out a.svg --lane 4', '0 (Uniform grid), 1 (Quadtree)'],
  ['--out a.svg --from 3', 'are for a .gif'],
  ['--out a.gif --from 9 --ticks 3', 'expected at most --ticks'],
  ['--out a.gif --ticks 100000000', 'the limit is 1,500 frames'],
  ['--out a.gif --width 4000 --height 4000', 'pixels in a frame'],
  ['--out a.png --ticks 100000000 --width 200 --height 200', 'no room'],
])('%s is refused before the scene is played', (flags, message) => {
  const { status, stderr } = runRender(`swarm-with-giants ${flags}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(fs.readdirSync(cwd)).toEqual([]);
});
