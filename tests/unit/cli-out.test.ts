/** What `--out` may and may not replace. These run the built files. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const cwd = fs.mkdtempSync(join(tmpdir(), 'collision-lab-'));
afterAll(() => fs.rmSync(cwd, { recursive: true }));

const CLI = resolve('dist/node/cli.js');
const runCli = (...args) => spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: 'utf8' });
const runShell = (line) => spawnSync('sh', ['-c', line, process.execPath, CLI], { cwd, encoding: 'utf8' });
const getPath = (name) => join(cwd, name);
const readFile = (name) => fs.readFileSync(getPath(name), 'utf8');

const INPUTS = {
  'level.tmx': `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="tiles.tsx"/>
    <layer name="Solid" width="2" height="1"><data encoding="csv">1,1</data></layer></map>`,
  'tiles.tsx': '<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>',
  'mine.json': '{ "version": 1 }',
  'boxes.csv': `x,y,width,height\n${'1,2,3,4\n'.repeat(200)}`,
};
for (const [name, text] of Object.entries(INPUTS)) fs.writeFileSync(getPath(name), text);
fs.symlinkSync('mine.json', getPath('soft.json'));
fs.linkSync(getPath('mine.json'), getPath('hard.json'));

test.each([
  ['import', 'level.tmx', './level.tmx', 'level.tmx'],
  ['import', 'level.tmx', 'tiles.tsx', 'tiles.tsx'],
  ['compare', 'mine.json', 'soft.json', 'mine.json'],
  ['compare', 'mine.json', 'hard.json', 'mine.json'],
])('%s %s rejects --out %s', (command, source, out, input) => {
  const { status, stdout, stderr } = runCli(command, source, '--out', out);
  expect([status, stdout, readFile(input)]).toEqual([2, '', INPUTS[input]]);
  expect(stderr).toContain(`would replace ${input}`);
});

test('an empty --out is rejected', () => {
  expect(runCli('import', 'level.tmx', '--out', '')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--out/),
  });
});

test.each([
  ['--json', 'write ./--json'],
  ['-', 'write ./-'],
  ['new/', 'found a directory'],
  ['mine.json/new.json', 'not a directory'],
])('--out %s is rejected', (out, cause) => {
  const { status, stderr } = runCli('import', 'level.tmx', '--out', out);
  expect([status, stderr, fs.existsSync(getPath(out))]).toEqual([2, expect.stringContaining(cause), false]);
});

test('a link is written through, and the file keeps its permissions', () => {
  fs.symlinkSync('target.json', getPath('link.json'));
  runCli('import', 'boxes.csv', '--out', 'link.json');
  fs.chmodSync(getPath('target.json'), 0o600);
  runCli('import', 'level.tmx', '--out', 'link.json');
  expect(JSON.parse(readFile('target.json'))).toHaveProperty('tiles');
  expect([fs.readlinkSync(getPath('link.json')), fs.statSync(getPath('target.json')).mode & 0o777]).toEqual([
    'target.json',
    0o600,
  ]);
});

test('/dev/stdout is written to, not replaced', () => {
  runShell('echo first > log; "$0" "$1" import level.tmx --out /dev/stdout >> log');
  expect(readFile('log')).toMatch(/^first\n\{.*"tiles"/s);
});

test('a write that fails half way leaves the old file, and no other', () => {
  fs.writeFileSync(getPath('old.json'), 'old');
  const before = fs.readdirSync(cwd);
  const { status, stderr } = runShell('ulimit -f 1; "$0" "$1" import boxes.csv --out old.json');
  expect([status, readFile('old.json'), fs.readdirSync(cwd)]).toEqual([2, 'old', before]);
  expect(stderr).toContain('old.json: cannot be written');
});

test('an interrupted experiment leaves the old file', async () => {
  fs.writeFileSync(getPath('keep.csv'), 'old');
  // The code announces that the experiment is under way.
  const algorithm = { code: 'console.log("started"); export default () => ({ findPairs() { for (;;); } });' };
  fs.writeFileSync(getPath('slow.json'), JSON.stringify({ version: 1, generator: { count: 20 }, algorithm }));
  const args = ['compare', 'slow.json', '--only', 'grid', '--run-code', '--out', 'keep.csv'];
  const child = spawn(process.execPath, [CLI, ...args], { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  child.stderr.once('data', () => child.kill('SIGINT'));
  const [status] = await once(child, 'close');
  expect([status, readFile('keep.csv')]).toEqual([130, 'old']);
});
