/** No written path replaces an input or an earlier complete result. These run the built files. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { writeScene } from '../../src/scene/write.ts';
import { createLevel, overlayRows, ROOM } from '../helpers/audits.ts';

const CLI = resolve('dist/node/cli.js');
const PIT_SCENE = writeScene(createLevel(overlayRows(ROOM, 4, 9, ['..'])));
const FIRST_REPLAY = 'lane-1-1-leftLevel.json';
const MOVEMENT = 'export default () => ({ move: ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy }) });';

let cwd;
beforeEach(() => void (cwd = fs.mkdtempSync(join(tmpdir(), 'collision lab-'))));
afterEach(() => fs.rmSync(cwd, { recursive: true }));

const runCli = (line) => spawnSync(process.execPath, [CLI, ...line.split(' ')], { cwd, encoding: 'utf8' });
const readFile = (path) => fs.readFileSync(join(cwd, path), 'utf8');

function writeFiles(files) {
  for (const [path, text] of Object.entries<string>(files)) {
    fs.mkdirSync(dirname(join(cwd, path)), { recursive: true });
    fs.writeFileSync(join(cwd, path), text);
  }
}

/** Asserts exit code 2 with no search and no result. */
function expectEarlyRejection(line, message) {
  const { status, stdout, stderr } = runCli(line);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(message)]);
  expect(stderr).not.toContain('Searching');
}

const IMPORT_CONFIG = "import config from './config.json' with { type: 'json' };";

test.each([
  ['a direct import', { 'move.mjs': `${IMPORT_CONFIG}\n${MOVEMENT}` }],
  ['a transitive import', { 'move.mjs': `import './inner.mjs';\n${MOVEMENT}`, 'inner.mjs': IMPORT_CONFIG }],
  [
    'a computed require in TypeScript',
    { 'move.ts': `import './inner';\n${MOVEMENT}`, 'inner.ts': "require('./con' + 'fig');" },
  ],
  ['an import that TypeScript erases', { 'move.ts': `import './inner.js';\n${MOVEMENT}`, 'inner.ts': IMPORT_CONFIG }],
  [
    'a dynamic subpath import',
    {
      'move.mjs': `await import('#config', { with: { type: 'json' } });\n${MOVEMENT}`,
      'package.json': '{ "imports": { "#config": "./config.json" } }',
    },
  ],
])('--out rejects the target of %s', (_, files) => {
  writeFiles({ ...files, 'config.json': '{}', 'pit.json': PIT_SCENE });
  const [entry] = Object.keys(files);
  for (const command of [`check ${entry}`, `audit pit.json --steps 100 --move ${entry}`])
    expectEarlyRejection(`${command} --out config.json`, /--out config\.json would replace .*config\.json/);
  expect(readFile('config.json')).toBe('{}');
});

test('--out rejects a file that is first required during a move', () => {
  const code = MOVEMENT.replace('x + dx', "x + dx * require('./config' + '.json')");
  writeFiles({ 'move.ts': code, 'config.json': '1' });
  const { status, stdout } = runCli('check move.ts --out config.json');
  expect([status, stdout, readFile('config.json')]).toEqual([2, expect.stringMatching(/^Failed/), '1']);
});

test('--replays rejects a directory in which a replay could replace an input', () => {
  writeFiles({
    [`found/${FIRST_REPLAY}`]: PIT_SCENE,
    'pit.json': PIT_SCENE,
    'move.ts': `import './found/${FIRST_REPLAY}';\n${MOVEMENT}`,
  });
  for (const input of [`found/${FIRST_REPLAY}`, 'pit.json --move move.ts'])
    expectEarlyRejection(`audit ${input} --steps 1500 --replays found`, /^error: --replays found\/\S+ would replace/);
  expect(readFile(`found/${FIRST_REPLAY}`)).toBe(PIT_SCENE);
});

test.each([
  [`--out ${FIRST_REPLAY} --replays .`, /--out \S+ conflicts with --replays \./],
  ['--out both.json --replays both.json', /--out both\.json conflicts with --replays both\.json/],
  ['--replays blocked', /--replays blocked\/\S+: expected a file/],
  ['--replays pit.json', /--replays pit\.json: expected a directory/],
])('audit %s is rejected before the search', (flags, message) => {
  writeFiles({ 'pit.json': PIT_SCENE, [`blocked/${FIRST_REPLAY}/file`]: '' });
  expectEarlyRejection(`audit pit.json --steps 1500 ${flags}`, message);
  expect(fs.readdirSync(cwd).sort()).toEqual(['blocked', 'pit.json']);
});

test('a complete audit replaces earlier replays, beside its input and its report', () => {
  writeFiles({ 'pit.json': PIT_SCENE, [FIRST_REPLAY]: 'old' });
  expect(runCli('audit pit.json --steps 1500 --replays . --out report.json').status).toBe(1);
  expect(JSON.parse(readFile(FIRST_REPLAY))).toHaveProperty('input');
});

/** Sends SIGINT once the hero has fallen far out of the level, so that there is a finding to write. */
async function runInterruptedAudit() {
  const code = MOVEMENT.replace('({ x: x + dx', "(globalThis.calls++ === 5000 && console.log('ready'), { x: x + dx");
  writeFiles({ 'pit.json': PIT_SCENE, 'move.mjs': `import 'node:os';\nglobalThis.calls ??= 0;\n${code}` });
  const args = 'audit pit.json --move move.mjs --steps 10000000 --replays found'.split(' ');
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  child.stderr.on('data', (chunk) => {
    output += chunk;
    if (chunk.includes('ready')) child.kill('SIGINT');
  });
  const [status] = await once(child, 'close');
  expect(status, output).toBe(130);
  return output;
}

test('an interrupted audit writes replays only to a directory that has none', async () => {
  expect(await runInterruptedAudit()).toContain('run found/lane-1-1-');
  const paths = fs.readdirSync(join(cwd, 'found')).map((name) => `found/${name}`);
  writeFiles(Object.fromEntries(paths.map((path) => [path, 'old'])));

  const output = await runInterruptedAudit();
  expect(new Set(paths.map(readFile))).toEqual(new Set(['old']));
  expect(output).toContain('--replays found was not written');
  expect(output).not.toContain('run found/');
});
