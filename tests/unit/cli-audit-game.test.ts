/** These run the built files, as a user would. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { auditGame } from '../../src/audit/user-game/index.ts';
import { writeScene } from '../../src/scene/write.ts';
import { createLevel, overlayRows, ROOM } from '../helpers/audits.ts';
import { createCorridorSource, playCorridor } from '../helpers/corridor-game.ts';
import { LDTK, ROOM as ROOM_TMX } from '../helpers/levels.ts';

const cwd = mkdtempSync(join(tmpdir(), 'collision lab-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const startAudit = (line, nodeFlags = []) =>
  spawn(process.execPath, [...nodeFlags, resolve('dist/node/cli.js'), 'audit', ...line.split(' ')], { cwd });

async function runAudit(line, nodeFlags = []) {
  const child = startAudit(line, nodeFlags);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

function writeFile(name, content) {
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), content);
}
const readFile = (name) => readFileSync(join(cwd, name), 'utf8');
const readJson = (name) => JSON.parse(readFile(name));

writeFile('sound.ts', createCorridorSource());
writeFile('blocked.ts', createCorridorSource({ onStep: "if (level === 'b') x = Math.min(x, 20);" }));

test('--json prints what auditGame returns, whatever the game logs', async () => {
  const { createGame, levels } = await import(pathToFileURL(join(cwd, 'blocked.ts')).href);
  writeFile('logging.ts', `${readFile('blocked.ts')}\nconsole.log('loaded'); process.stdout.write('{');`);
  const { status, stdout, stderr } = await runAudit('logging.ts --steps 3000 --seed 4 --json --replays found');
  expect(JSON.parse(stdout)).toEqual(await auditGame(createGame, { levels, steps: 3000, seed: 4 }));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/loaded[^]*failed: b: unwinnable\n$/)]);
  expect(readdirSync(join(cwd, 'found'))).toEqual([
    'level-1-solution.json',
    'level-2-1-unwinnable.json',
    'level-3-solution.json',
  ]);
  expect(playCorridor(readJson('found/level-3-solution.json').input).x).toBe(40);
});

test("the worker's messages draw nothing from a game's Math.random", async () => {
  // The pause makes a heartbeat due in the next call, which is a `step` if the pause is in `observe`.
  const source = createCorridorSource({
    header: 'const draws = []; let pauseCount = 0;',
    onStep: "const draw = Math.random(); if ((draws[tick] ??= draw) !== draw) throw new Error('another sequence');",
    levels: null,
  });
  const pause = 'tick === 5 && pauseCount++ === 0 && Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150)';
  writeFile('random.ts', source.replace(/observe: \(\) => \((.*)\),/, `observe: () => (${pause}, $1),`));
  const { stdout } = await runAudit('random.ts --steps 3000 --json');
  expect(JSON.parse(stdout).levels[0]).toMatchObject({ status: 'done', findings: [] });
});

test('a game may use other files, JSON, packages, this library, node:fs and a top-level await', async () => {
  writeFile('full/node_modules/speed/index.js', 'export default 1;');
  writeFile('full/node_modules/speed/package.json', '{ "type": "module" }');
  writeFile('full/src/settings.json', '{ "limit": 50 }');
  writeFile('full/src/room.tmx', ROOM_TMX);
  writeFile(
    'full/src/level.js',
    `import { readFile } from 'node:fs/promises';
    import { loadLevel } from 'collision-lab/levels';
    export const room = await loadLevel('room.tmx', (path) => readFile(new URL(path, import.meta.url)));`,
  );
  const header = `import { createSpace } from 'collision-lab';
    import speed from 'speed';
    import settings from './settings.json' with { type: 'json' };
    import { room } from './level.js';
    const space = createSpace({ tiles: room.tiles });`;
  const onStep = 'x = Math.min(x * speed, settings.limit + space.getIds().length);';
  writeFile('full/src/game.ts', createCorridorSource({ header, onStep, levels: null }));
  const { status, stdout, stderr } = await runAudit('full/src/game.ts --steps 3000 --out full/report.html');
  expect([status, stdout], stderr).toEqual([0, expect.stringMatching(/The game: Won in \d+ ticks, no fault found/)]);
  expect(readFile('full/report.html')).toContain('collision-lab audit full/src/game.ts --steps 3000 --seed 1');
});

test('neither the thread count nor the shard changes a level, though the game has module-level state', async () => {
  writeFile('node_modules/registry/index.js', 'exports.seen = new Set();');
  const header = "import { seen } from 'registry'; const stride = 1 + Math.random();";
  const onStep = 'seen.add(level); if (seen.size > 1) x = 0; if (pressed.right) x += stride;';
  writeFile('stateful.ts', createCorridorSource({ header, onStep }));
  const getLevels = async (flags) =>
    JSON.parse((await runAudit(`stateful.ts --steps 2000 --json ${flags}`)).stdout).levels;
  const [a, b, c] = await getLevels('--threads 1');
  expect([a, b, c].map(({ solution }) => solution !== null)).toEqual([true, true, true]);
  expect(await getLevels('--threads 3')).toEqual([a, b, c]);
  expect(await getLevels('--shard 1/2')).toEqual([a, c]);
  expect(await getLevels('--shard 2/2')).toEqual([b]);
  expect(await getLevels('--shard 4/4')).toEqual([]);
  expect(await getLevels('--level c --level a')).toEqual([a, c]);
});

writeFile('node_modules/spin/index.js', 'module.exports = () => { for (;;); };');
test.concurrent.for([
  ['throws', 'null.x;', /line 11: TypeError/],
  ['hangs', 'for (;;);', /line 11: it gave no answer/],
  ['hangs in a package', "require('spin')();", /it gave no answer/],
  ['exits', 'process.exit(3);', /exited with code 3/],
  ['runs out of memory', 'for (const list = []; ; ) list.push(new Array(1e6).fill(1));', /memory/],
])(
  'a game that %s fails with the tick and the input, and other levels go on',
  async ([name, code, cause], { expect }) => {
    const file = `${name.replaceAll(' ', '-')}.ts`;
    writeFile(file, createCorridorSource({ onStep: `if (level === 'a' && x === 30) { ${code} }`, levels: ['a', 'b'] }));
    const line = `${file} --steps 3000 --json --threads 1 --baseline ${file}.json --update-baseline`;
    const { status, stdout } = await runAudit(line, ['--max-old-space-size=200']);
    const [{ error }, other] = JSON.parse(stdout).levels;
    const { x, tick } = playCorridor(error.input);
    expect([status, x, other.status, existsSync(join(cwd, `${file}.json`))]).toEqual([1, 30, 'done', false]);
    expect(error.message).toMatch(cause);
    expect(error.message).toMatch(new RegExp(`tick ${tick}\\b`));
  },
);

test('a rejected promise is not blamed on the input of a later call', async () => {
  writeFile('rejects.ts', createCorridorSource({ onStep: "if (x === 30) Promise.reject(new Error('late'));" }));
  const { error } = JSON.parse((await runAudit('rejects.ts --level a --steps 3000 --json')).stdout).levels[0];
  expect(error.message).toMatch(/^At an unknown tick: .*late/);
});

test('the last line that a game logs before it throws is printed', async () => {
  const onStep = "console.log(x); if (x === 30) { console.log('last'); throw new Error('stop'); }";
  writeFile('verbose.ts', createCorridorSource({ onStep }));
  expect((await runAudit('verbose.ts --level a')).stderr).toContain('30\nlast\n');
});

test("a game's baseline accepts its findings, supplies its solutions, and keeps the levels that were not audited", async () => {
  expect((await runAudit('blocked.ts --steps 3000 --baseline game.json --update-baseline')).status).toBe(0);
  const recorded = readFile('game.json');
  // Ten steps cannot find a win.
  expect(await runAudit('blocked.ts --steps 10 --baseline game.json')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/a: Won[^]*unwinnable \(in the baseline\)[^]*c: Won/),
  });
  await runAudit('blocked.ts --steps 3000 --seed 2 --baseline game.json --update-baseline');
  expect(readFile('game.json')).toBe(recorded);

  const fixed = await runAudit('sound.ts --steps 3000 --baseline game.json --level b');
  expect([fixed.status, fixed.stderr]).toEqual([
    0,
    expect.stringMatching(/lists unwinnable at .* in "b", which was not/),
  ]);
  await runAudit('sound.ts --steps 3000 --baseline game.json --level b --update-baseline');
  const [a, , c] = JSON.parse(recorded).levels;
  expect(readJson('game.json').levels).toEqual([a, { name: 'b', findings: [], solution: expect.any(Array) }, c]);
});

test('an interrupted audit writes no baseline', async () => {
  const child = startAudit('blocked.ts --level b --steps 1000000000 --baseline stopped.json --update-baseline');
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect([(await once(child, 'close'))[0], existsSync(join(cwd, 'stopped.json'))]).toEqual([130, false]);
});

test("a scene's baseline accepts one pit under other seeds, and not a second", async () => {
  const onePit = overlayRows(ROOM, 4, 9, ['..']);
  writeFile('one.json', writeScene(createLevel(onePit)));
  writeFile('two.json', writeScene(createLevel(overlayRows(onePit, 12, 9, ['..']))));
  const getStatus = async (line) => (await runAudit(`${line} --steps 20000 --baseline scene.json`)).status;
  expect(await getStatus('one.json --update-baseline')).toBe(0);
  expect([await getStatus('one.json --seed 2'), await getStatus('one.json --seed 3')]).toEqual([0, 0]);
  expect(await getStatus('two.json')).toBe(1);
});

test('--fail-on makes a trap a fault, which a baseline accepts', async () => {
  const rows = ['############', '#..........#', '#.H........#', ...Array(9).fill('######.....#'), '############'];
  writeFile('trap.json', writeScene(createLevel(rows)));
  const getStatus = async (flags) => (await runAudit(`trap.json --steps 20000 ${flags}`)).status;
  expect([await getStatus('--json'), await getStatus('--fail-on trapped')]).toEqual([0, 1]);
  await getStatus('--fail-on trapped --baseline traps.json --update-baseline');
  expect(await getStatus('--fail-on trapped --baseline traps.json')).toBe(0);
});

test('--level and --shard select among the levels of an LDtk project', async () => {
  const levels = ['A', 'B', 'C'].map((identifier) => ({ ...LDTK.levels[0], identifier }));
  writeFile('world.ldtk', JSON.stringify({ ...LDTK, levels }));
  const listTitles = async (flags) =>
    JSON.parse((await runAudit(`world.ldtk --steps 100 --json ${flags}`)).stdout).levels.map(({ scene }) => scene);
  expect(await listTitles('--shard 1/2')).toEqual(['world, A, with a hero', 'world, C, with a hero']);
  expect(await listTitles('--level B --level C')).toEqual(['world, B, with a hero', 'world, C, with a hero']);
});

writeFile('damaged.json', '{ "version": 1, "levels": [');
writeFile('empty.ts', 'export const levels = ["a"];');
test.for([
  ['sound.ts --jump 3', '--jump is for scenes and level files'],
  ['sound.ts --run-code', '--run-code is for scenes and level files'],
  ['sound.ts --out map.png', '.html, .json, .csv'],
  ['sound.ts --level d', 'there is no level "d": expected one of a, b, c'],
  ['sound.ts --shard 3/2', 'Expected I/N'],
  ['sound.ts --update-baseline', '--update-baseline needs --baseline'],
  ['sound.ts --allow softlock --fail-on softlock', 'found both'],
  ['sound.ts --baseline missing.json', '--baseline missing.json: no such file'],
  ['sound.ts --baseline damaged.json --update-baseline', '--baseline damaged.json: not a valid baseline'],
  ['sound.ts --baseline sound.ts --update-baseline', 'which this command reads'],
  ['sound.ts --baseline same.json --update-baseline --out ./same.json', 'would replace --baseline'],
  ['empty.ts', 'empty.ts: expected the export createGame to be a function, found undefined'],
  ['level-audit --shard 1/2', '--shard is for games'],
  ['level-audit --fail-on softlock', '--fail-on softlock is for a game'],
])('audit %s is refused', async ([line, message]) => {
  expect(await runAudit(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
