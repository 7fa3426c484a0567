import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeFailedTrials } from '../../src/experiments/verdict.ts';
import { hasUntrustedCode } from '../../src/store/algorithm.ts';
import { checkCodeModule } from '../../src/user-code/check/check.ts';
import { InputHistory, locateEndlessLoop } from '../../src/user-code/endless-loop.ts';
import { mergeFiles } from '../../src/user-code/merge-files.ts';
import { callDefaultExport, loadModule } from '../../src/user-code/module.ts';
import { createUserCodeServices } from '../../src/user-code/services.ts';
import { WorkerClient } from '../../src/workers/client.ts';
import { bundleModule } from '../helpers/bundle.ts';
import { createLocalWorkers } from '../helpers/workers.ts';

const ENTRY = "import { search } from './lib/search.js';\nexport default () => ({ findPairs: search });";
const createCode = (body) => ({
  code: ENTRY,
  files: { 'lib/search.ts': `let calls = 0;\nexport function search() {\n${body}\n}` },
});

/** Each reading of the worker's clock takes 100 ms. */
function createFastWorker() {
  let nowMs = 0;
  return new WorkerClient(createLocalWorkers(() => createUserCodeServices({ stepMs: 1, now: () => (nowMs += 100) })));
}

test('each instance evaluates imported files again', async () => {
  const module = await loadModule(createCode('return ++calls;'));
  const [first, second] = [callDefaultExport(module), callDefaultExport(module)];
  expect([first.findPairs(), first.findPairs(), second.findPairs()]).toEqual([1, 2, 1]);
});

test.each([
  ['null.x;', 'throw', /^in lib\/search\.ts, line 3: TypeError/],
  ['while (true);', 'stopped', /^in lib\/search\.ts, line 3: .* endless loop/],
])('the check names the file and line of "%s"', async (body, kind, message) => {
  const { failure } = await checkCodeModule(createFastWorker(), createCode(body));
  expect(failure).toMatchObject({ kind, message: expect.stringMatching(message) });
});

test('a replay locates a loop that depends on earlier inputs', async () => {
  const history = new InputHistory();
  const code = createCode('calls++;\nwhile (calls > 2);\nreturn [];');
  const locateAfterInput = () => {
    history.add({ boxes: new Float64Array(4), staticCount: 0 });
    return locateEndlessLoop(createFastWorker(), code, history);
  };
  expect([await locateAfterInput(), await locateAfterInput()]).toEqual([undefined, undefined]);
  expect(await locateAfterInput()).toMatch(/^in lib\/search\.ts, line 4: /);
});

test('consent covers every file', () => {
  const trustedCode = createCode('');
  const others = [createCode('1;'), { code: ENTRY }, { code: ENTRY, files: { ...trustedCode.files, 'a.ts': '' } }];
  const isUntrusted = (algorithm) => hasUntrustedCode({ scene: { algorithm }, trustedCode });
  expect([createCode(''), ...others].map(isUntrusted)).toEqual([false, true, true, true]);
});

test('dropped files get the paths that they are imported by', () => {
  const added = [
    { name: 'search.ts', text: "import './cells';" },
    { name: 'cells.ts', text: '' },
    { name: 'grid.ts', text: ENTRY },
  ];
  const { entry, files } = mergeFiles({ entry: 'main.ts', files: { 'main.ts': '' } }, added);
  expect([entry, Object.keys(files)]).toEqual(['grid.ts', ['grid.ts', 'lib/search.ts', 'lib/cells.ts']]);
});

const hasJsc = !spawnSync('jsc', ['-e', '0']).error;

test.runIf(hasJsc || process.env.CI)('an error has its file and line in JavaScriptCore', async () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'loader-'));
  writeFileSync(join(directory.path, 'module.mjs'), await bundleModule('src/user-code/module.ts'));
  const codes = [createCode('null.x;'), { code: '\nexport default () => ({ findPairs: () => null.x });' }];
  const script = `import { describeError, instantiateBroadPhase, loadModule } from './module.mjs';
    for (const code of ${JSON.stringify(codes)}) {
      const module = await loadModule(code);
      try { instantiateBroadPhase(module).findPairs(); } catch (error) { print(describeError(error, module)); }
    }`;
  writeFileSync(join(directory.path, 'main.mjs'), script);
  const output = execFileSync('jsc', ['-m', 'main.mjs'], { cwd: directory.path, encoding: 'utf8' });
  expect(output).toMatch(/^in lib\/search\.ts, line 3: TypeError.*\nline 2: TypeError/);
});

const loadResult = async (code, files) =>
  callDefaultExport(await loadModule({ code, entry: 'main.mjs', files })).result;
const returnValue = (expression) => `export default () => ({ result: ${expression} });`;

test.each([
  ['several declarators', "import { w, h } from './a.js';", 'export const w = 16, { h = 8 } = {}', '[w, h]', [16, 8]],
  [
    'a live binding',
    "import { n, add } from './a.js'; add();",
    'export let n = 1, m;\nexport function add() { n += 1; }',
    'n',
    2,
  ],
  [
    'a function that a cycle calls early',
    "import { one } from './a.js'; export function getOne() { return 1; }",
    "import { getOne } from './main.mjs'; export const one = getOne();",
    'one',
    1,
  ],
  ['compiled CommonJS', "import a from './a.js';", 'exports.__esModule = true; exports.x = 3;', 'a.x', 3],
  ['a variable named exports', 'const exports = 4; const module = { exports };', '', 'module.exports', 4],
])('modules behave as they do in Node with %s', async (_, imports, importedCode, expression, expected) => {
  expect(await loadResult(`${imports}\n${returnValue(expression)}`, { 'a.js': importedCode })).toEqual(expected);
});

test('an import of a name that is not exported is an error at its line', async () => {
  const code = `\nimport { Width } from './a.js';\n${returnValue('Width')}`;
  const files = { 'a.js': 'export const width = 1;' };
  await expect(checkCodeModule(createFastWorker(), { code, entry: 'main.mjs', files })).rejects.toThrow(
    /in main\.mjs, line 2: .*no export named "Width"/,
  );
});

test('a verdict gives the location of an endless loop that timed out', () => {
  const note = 'over its budget of 1 s; in lib/search.ts, line 3: it gave no answer in 3 s';
  const score = { id: 'own', key: 'own', label: 'Your algorithm', options: {}, agrees: true, ending: 'cut off', note };
  expect(describeFailedTrials([{ scores: [score] }], 'broad').at(-1)).toContain('in lib/search.ts, line 3');
});
