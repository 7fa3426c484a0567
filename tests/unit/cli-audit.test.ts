/** These run the built files, as a user would. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { writeScene } from '../../src/scene/write.ts';
import { createLevel, createMovementCode, overlayRows, ROOM } from '../helpers/audits.ts';
import { createTmx, TILESET, createWallsLayer } from '../helpers/levels.ts';

const cwd = mkdtempSync(join(tmpdir(), 'collision lab-'));
afterAll(() => rmSync(cwd, { recursive: true }));
const CLI = resolve('dist/node/cli.js');
const cli = (line) => spawnSync(process.execPath, [CLI, ...line.split(' ')], { cwd, encoding: 'utf8' });
const write = (name, text) => writeFileSync(join(cwd, name), text);

const PIT = overlayRows(ROOM, 4, 9, ['..']);
const size = `width="${PIT[0].length}" height="${PIT.length}"`;
const objects = `<objectgroup name="Things"><object name="Player" x="40" y="136"><point/></object>
<object type="Exit" x="18" y="130" width="8" height="8"/><object type="Exit" x="400" y="20" width="8" height="8"/></objectgroup>`;
write(
  'cave.tmx',
  createTmx(TILESET + createWallsLayer([...PIT.join('')].map((tile) => +(tile === '#')).join(), size) + objects, size),
);
write('pit.json', writeScene(createLevel(PIT)));
write(
  'own.json',
  writeScene(createLevel(PIT, { lanes: [{ motion: 'own' }], algorithm: { code: createMovementCode() } })),
);
write('move.js', createMovementCode());
write('bare.js', 'export default (box, dx, dy) => ({ x: box.x + dx, y: box.y + dy });');
write('wide.js', Buffer.from(`\ufeff${createMovementCode()}`, 'utf16le'));
write('pairs.js', 'export default () => ({ findPairs: () => [] });');

test('a level file is audited under a movement function, and the printed command shows the fault', () => {
  const { status, stdout, stderr } = cli(
    'audit cave.tmx --move move.js --steps 1500 --width 10 --goal Exit --replays replays --out map.svg',
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/failed: Your movement: leftLevel and unreachable\n$/)]);
  expect(stdout).toMatch(/10 × 14 px[^]*never touched "Exit #2"/);
  expect(readdirSync(join(cwd, 'replays'))).toEqual(['lane-1-1-leftLevel.json', 'lane-1-2-unreachable.json']);
  expect(readFileSync(join(cwd, 'map.svg'), 'utf8')).toMatch(/^<svg/);
  const { ticks, lanes } = JSON.parse(cli(`${/collision-lab (run .*)/.exec(stdout)[1]} --json`).stdout);
  expect(lanes[0].events).toContainEqual(expect.objectContaining({ fault: 'leftLevel', tick: ticks }));
});

test("a finding's input shows its fault in a scene whose one lane is not in a motion view", () => {
  const [{ kind, tick, input }] = JSON.parse(cli('audit pit.json --steps 1000 --json').stdout).lanes[0].findings;
  write('played.json', writeScene(createLevel(PIT, { input, lanes: [{ motion: 'character', view: 'structure' }] })));
  const { lanes } = JSON.parse(cli(`run played.json --ticks ${tick} --json`).stdout);
  expect(lanes[0].events).toMatchObject([{ fault: kind, tick }]);
});

test('a fault that is allowed is reported, and fails nothing', () => {
  const { status, stdout } = cli('audit own.json --run-code --steps 1000 --allow leftLevel --json');
  const finding = {
    kind: 'leftLevel',
    isFault: true,
    at: [expect.any(Number), 160],
    tick: expect.any(Number),
    input: expect.any(Array),
  };
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ steps: 1000, lanes: [{ label: 'Your movement', findings: [finding] }] });
});

test.each([
  ['uniform-gas', /uniform-gas: it has no hero.*--hero/],
  ['pit.json --move pairs.js', /pairs\.js: expected a movement function/],
  ['pit.json --move bare.js', /bare\.js: the default export takes arguments/],
  ['pit.json --move wide.js', /wide\.js: expected UTF-8 text, found UTF-16/],
  ['pit.json --out pit.json', /would replace pit\.json/],
  ['own.json', /add --run-code/],
])('audit %s is bad input', (line, message) => {
  expect(cli(`audit ${line}`)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test.skipIf(process.platform === 'win32')('Ctrl-C prints what was reached', async () => {
  const child = spawn(process.execPath, [CLI, ...'audit pit.json --steps 1000000000 --json'.split(' ')], { cwd });
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect((await once(child, 'close'))[0]).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ isComplete: false, lanes: [{ status: 'stopped' }] });
});
