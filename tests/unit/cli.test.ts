/** These run the built files, as a user would. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startServer } from '../helpers/server.ts';
import { createBox } from '../helpers/shapes.ts';

const directory = mkdtempSync(join(tmpdir(), 'collision-lab-'));
afterAll(() => rmSync(directory, { recursive: true }));

const runNode = (...args) => spawnSync(process.execPath, args, { encoding: 'utf8' });
const runCli = (...args) => runNode('dist/node/cli.js', ...args);

function writeFixture(name, content) {
  writeFileSync(
    join(directory, name),
    typeof content === 'string' ? content : JSON.stringify({ version: 1, ...content }),
  );
  return join(directory, name);
}

test('presets lists every file in the directory', () => {
  const listed = JSON.parse(runCli('presets', '--json').stdout);
  expect(listed.map(({ name }) => `${name}.json`).sort()).toEqual(readdirSync('presets').sort());
  expect(listed).toContainEqual({ name: 'bullet-through-wall', title: 'Bullet through wall' });
});

test('run reports each lane and its named bodies', () => {
  const path = writeFixture('shot.json', {
    bodies: [
      { id: 'bullet', shape: createBox(-4, 0, 4, 2), velocity: [3000, 0] },
      { id: 'wall', shape: createBox(30, -40, 8, 80), static: true },
      { shape: createBox(0, 500, 1, 1) },
    ],
    lanes: [{}, { motion: 'swept', broadPhase: 'bvh' }],
  });
  const { status, stdout, stderr } = runCli('run', path, '--ticks', '1', '--json');
  expect([status, stderr]).toEqual([0, '']);
  const wall = { id: 'wall', bounds: [30, -40, 38, 40], velocity: [0, 0], onGround: false };
  const hash = expect.stringMatching(/^[0-9a-f]{16}$/);
  expect(JSON.parse(stdout)).toMatchObject({
    ticks: 1,
    lanes: [
      { label: 'Discrete', hash, pairs: 0, contacts: 0, bodies: [{ id: 'bullet', bounds: [46, 0, 50, 2] }, wall] },
      { label: 'Swept', hash, bodies: [{ bounds: [26, 0, 30, 2], velocity: [0, 0] }, wall] },
    ],
  });
});

test("run prints a table in which a user's text has no control characters", () => {
  const { stdout } = runCli('run', writeFixture('loud.json', { title: 'a\u001b[31mb', lanes: [{ label: 'x\ny' }] }));
  expect(stdout).toMatch(/^a \[31mb, after 60 ticks\n\nAlgorithm .*\nx y +0/);
});

test('run --check exits 1 when an expectation fails', () => {
  expect(runCli('run', 'bullet-through-wall', '--check').status).toBe(0);
  const { status, stderr } = runCli(
    'run',
    writeFixture('false.json', { expect: [{ says: 'Crowded', tick: 0, value: 'pairs', above: 3 }] }),
    '--check',
  );
  expect([status, stderr]).toEqual([1, 'failed: Crowded: pairs = 0, expected above 3\n']);
});

test.each([
  [
    ['run', writeFixture('broken.json', { tickRate: 'fast' })],
    /broken\.json: tickRate: expected a number, found "fast"/,
  ],
  [['run', writeFixture('torn.json', '{ "version": 1,')], /torn\.json: line 1, column 16/],
  [['run', 'no-such-scene'], /no-such-scene: no such file or preset/],
  [['run', directory], /found a directory/],
  [['run', 'uniform-gas', '--ticks', '-1'], /--ticks/],
  [['run'], /scene/],
  [['fly'], /unknown command "fly"/],
  [['--port', 'http'], /--port/],
])('bad input exits 2 with one message (%#)', (args, message) => {
  const { status, stdout, stderr } = runCli(...args);
  expect([status, stdout, stderr.trimEnd().split('\n').length]).toEqual([2, '', 1]);
  expect(stderr).toMatch(message);
});

test('the lab is served on loopback, cross-origin isolated, and a busy port is named', async () => {
  const { url, stop } = await startServer();
  try {
    const response = await fetch(url);
    expect(new URL(url).hostname).toBe('127.0.0.1');
    expect(await response.text()).toContain('<title>Collision Lab</title>');
    expect(response.headers.get('cross-origin-opener-policy')).toBe('same-origin');
    expect(response.headers.get('cross-origin-embedder-policy')).toBe('require-corp');
    expect((await fetch(`${url}missing.js`)).status).toBe(404);
    expect(runCli('--port', new URL(url).port)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is in use'),
    });
  } finally {
    stop();
  }
});

test('a fallback from the usual port says that kept scenes will not show', async () => {
  // If this cannot bind the port, another process already has it.
  const blockingServer = createServer().listen(4173, '127.0.0.1');
  await once(blockingServer, 'listening').catch(() => {});
  const child = spawn(process.execPath, ['dist/node/cli.js']);
  let errorOutput = '';
  child.stderr.on('data', (chunk) => (errorOutput += chunk));
  await once(child.stdout, 'data');
  child.kill();
  blockingServer.close();
  await once(child, 'close');
  expect(errorOutput).toMatch(/port 4173 is in use.*Scenes kept in the browser.*127\.0\.0\.1:4173.*will not show/);
});

test('an interrupted run prints the tick that it reached', () => {
  const pressCtrlC = `process.on('newListener', (name) => name === 'SIGINT' && setImmediate(() => process.kill(process.pid, name)))`;
  const run = ['run', 'tiny-scene', '--json', '--ticks'];
  const args = ['--import', `data:text/javascript,${pressCtrlC}`, 'dist/node/cli.js', ...run, '1000000000'];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 60_000 });
  expect(status).toBe(130);
  expect(stdout).toBe(runCli(...run, String(JSON.parse(stdout).ticks)).stdout);
});

test.skipIf(!existsSync('/dev/full'))('a full disk on standard output gives one message', () => {
  const line = '"$0" dist/node/cli.js presets > /dev/full';
  expect(spawnSync('sh', ['-c', line, process.execPath], { encoding: 'utf8' })).toMatchObject({
    status: 2,
    stderr: 'error: standard output: cannot be written (the disk is full)\n',
  });
});

test('Vite supports every Node version that the package allows', () => {
  const [ours, vite] = ['.', 'node_modules/vite'].map((packageDirectory) =>
    JSON.parse(readFileSync(`${packageDirectory}/package.json`, 'utf8')),
  );
  const getMinimumMajor = ({ engines }) => Number(/>=\s*(\d+)/.exec(engines.node)[1]);
  expect(getMinimumMajor(ours)).toBeGreaterThan(getMinimumMajor(vite));
});

test('the library imports by its name, with just its public exports', () => {
  const { stdout } = runNode(
    '--input-type=module',
    '-e',
    "console.log(Object.keys(await import('collision-lab')).join())",
  );
  expect(stdout.trim()).toBe('broadPhaseIds,collide,createBroadPhase,createSpace,iou,nms,sweepBox');
});

test('run loads a library for a lane, and gives the count that it lacks as null', () => {
  const { lanes } = JSON.parse(runCli('run', 'library-race', '--ticks', '2', '--json').stdout);
  expect(lanes.map(({ pairs, boxTests, agrees }) => [pairs - lanes[0].pairs, boxTests === null, agrees])).toEqual([
    [0, false, true],
    ...Array.from({ length: 3 }, () => [0, true, true]),
  ]);
});

test('compare benchmarks a scene, and writes the file that its extension names', () => {
  const bodies = [0, 5, 10, 40].map((x) => ({ shape: createBox(x, 0, 8, 8) }));
  const [scene, out] = [writeFixture('row.json', { response: 'none', bodies }), join(directory, 'race.SVG')];
  const { status, stdout, stderr } = runCli(
    'compare',
    scene,
    '--only',
    'brute-force,npm:rbush',
    '--json',
    '--out',
    out,
  );
  expect([status, stderr]).toEqual([0, `Wrote ${out}\n`]);
  const { results, ...rest } = JSON.parse(stdout);
  expect(rest).toMatchObject({ bodies: 4, verdict: expect.stringContaining('the choice does not matter') });
  const timed = { pairs: 2, agrees: true, medianMs: expect.any(Number), p95Ms: expect.any(Number) };
  expect(results.sort((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { id: 'brute-force', boxTests: 6, ...timed },
    { id: 'npm:rbush', boxTests: null, ...timed },
  ]);
  expect(readFileSync(out, 'utf8')).toMatch(/^<svg[^>]*xmlns=.*Brute force/s);
});

test('tunnelling-map needs no scene, and gives the first failing speed', () => {
  const { results } = JSON.parse(runCli('tunnelling-map', '--only', 'axis-separated', '--json').stdout);
  expect(results).toContainEqual(expect.objectContaining({ wall: 8, speed: 20, share: 0.4, firstFailingSpeed: 13 }));
});

test('sweep prints a table, and marks an algorithm that timed out', () => {
  const flags = ['--vary', 'bodies', '--values', '50,20000', '--only', 'brute-force', '--budget', '0.2'];
  const { status, stdout } = runCli('sweep', 'uniform-gas', ...flags);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/50 +20,000\nBrute force +[\d.]+ .s +timed out/)]);
});

test.each([
  [['compare', 'tiny-scene', '--out', 'chart.pdf'], /chart\.pdf: expected a name that ends in one of \.svg/],
  [['compare', 'tiny-scene', '--out', 'nowhere/chart.svg'], /its directory does not exist/],
  [['compare', 'tiny-scene', '--only', 'octree'], /Expected some of brute-force, grid/],
  [['sweep', 'tiny-scene'], /--vary/],
  [['compare', 'tiny-scene', '--only', 'sat'], /sat is not of the stage broad/],
  [['tune', 'tiny-scene', '--stage', 'motion'], /tune takes the stage broad or query/],
  [['sweep', 'bullet-through-wall', '--vary', 'density'], /bullet-through-wall: .*no generator/],
])('%j is refused before any benchmark', (args, message) => {
  expect(runCli(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
