import { describe, expect, test } from 'vitest';
import { Sweep, sweepBoxes } from '../../src/kit/geometry/sweep.ts';
import { WorkerClient } from '../../src/workers/client.ts';
import { createSavedWork, getStorageKey } from '../../src/ui/exercises/saved-work.ts';
import { checkAnswer } from '../../src/user-code/exercises/check.ts';
import { EXERCISE_IDS } from '../../src/user-code/exercises/ids.ts';
import { slabSweep } from '../../src/user-code/exercises/slab-sweep.ts';
import { STATEMENTS, WORKLOAD } from '../../src/user-code/exercises/statements.ts';
import { createUserCodeServices } from '../../src/user-code/services.ts';
import { replaceInCode, CORRECT_ANSWERS, INCORRECT_ANSWERS } from '../helpers/exercise-answers.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createLocalWorkers } from '../helpers/workers.ts';

const check = (id, code) => checkAnswer(new WorkerClient(createLocalWorkers(() => createUserCodeServices())), id, code);
const listEdges = ({ boxes }) => boxes.flatMap(Object.values);

describe.each(EXERCISE_IDS)('%s', (id) => {
  test.each([0, 1])('right answer %i passes', async (style) => {
    const verdict = await check(id, CORRECT_ANSWERS[id][style]);
    expect(verdict).toMatchObject({ kind: 'passed' });
    expect(verdict.cases).toBeGreaterThan(500);
    if (id === 'grid') expect(verdict.steps).toBeLessThan(WORKLOAD.steps / 2);
  });

  test('the starter runs, and does not pass', async () => {
    expect((await check(id, STATEMENTS[id].starter)).kind).toBe(id === 'grid' ? 'slow' : 'wrong');
  });
});

test.each(INCORRECT_ANSWERS)('%s fails on a small case if %s', async (id, mistake, code, message) => {
  const verdict = await check(id, code);
  expect(verdict.message).toMatch(message);
  const { input, expected, actual } = verdict;
  expect(actual.words).not.toBe(expected.words);
  expect(input.boxes.length).toBeLessThanOrEqual(mistake.includes('first wall') ? 3 : 2);
  for (const value of [...listEdges(input), ...(input.move ?? [])]) {
    expect(Number.isInteger(value)).toBe(true);
    expect(Math.abs(value)).toBeLessThanOrEqual(6);
  }
  expect(listEdges(input).some((edge) => edge < 0)).toBe(mistake.includes('negative'));
});

test('a mistake that needs a fraction gets one, and the same one each time', async () => {
  const code = replaceInCode(CORRECT_ANSWERS['axis-separated'][1], 'STEP = 0.25', 'STEP = 1');
  const verdict = await check('axis-separated', code);
  expect([...listEdges(verdict.input), ...verdict.input.move].filter((value) => !Number.isInteger(value))).toHaveLength(
    1,
  );
  expect(await check('axis-separated', code)).toEqual(verdict);
});

test('boxes are drawn apart unless the mistake needs them equal', async () => {
  const [a, b] = (await check('box-test', STATEMENTS['box-test'].starter)).input.boxes;
  expect(Object.keys(a).filter((edge) => a[edge] === b[edge])).toEqual([]);
});

test('the judge of the sweep agrees with the kit', () => {
  let hits = 0;
  for (const input of [...slabSweep.cases()].filter(slabSweep.meetsPreconditions)) {
    const boxes = Float64Array.from(listEdges(input));
    const sweep = Object.assign(new Sweep(), { dx: input.move[0], dy: input.move[1] });
    const { time, normalX, normalY } = sweepBoxes(boxes, 0, boxes, 1, sweep) ? sweep : {};
    expect(slabSweep.solve(input)).toEqual(time === undefined ? null : { time, normalX, normalY });
    if (time !== undefined) hits++;
  }
  expect(hits).toBeGreaterThan(300);
});

describe('the grid counts work', () => {
  test('of the starter exactly', async () => {
    const { boxes } = WORKLOAD;
    // One call, the outer loop, and a turn and a call for each pair.
    expect((await check('grid', STATEMENTS.grid.starter)).steps).toBe(1 + boxes + boxes * (boxes - 1));
  });

  test.each([
    [
      'one huge cell',
      replaceInCode(CORRECT_ANSWERS.grid[1], '  if (boxes.length === 0)', 'cellSize = 1e9; if (boxes.length === 0)'),
    ],
    ['columns alone', replaceInCode(CORRECT_ANSWERS.grid[1], 'Math.floor((y - top) / cellSize)', '0')],
    [
      'brute force on copies, with no loop',
      `function findPairs(boxes) {
        const all = boxes.map((b, i) => [b.minX, b.minY, b.maxX, b.maxY, i]);
        return all.flatMap((a, i) =>
          all.slice(i + 1).filter((b) => a[0] < b[2] && a[2] > b[0] && a[1] < b[3] && a[3] > b[1]).map((b) => [i, b[4]]));
      }`,
    ],
  ])('and refuses %s', async (_, code) => {
    expect((await check('grid', code)).kind).toBe('slow');
  });
});

test.each([
  ['error', 'function overlaps(a, b) {\n  return a.minX <;\n}', /^line 2: /],
  ['error', 'function overlaps(a, b) {\n  return true;', /^line 2: /],
  ['error', 'function overlap() {}', /no function named overlaps/],
  ['error', '', /no function named overlaps/],
  ['error', '\nwhile (true) {}', /^line 2: .*endless loop/],
  ['throw', 'function overlaps(a, b) {\n  return a.min.x < b.max.x;\n}', /^line 2: TypeError/],
  ['throw', 'function overlaps(a, b) { return overlaps(b, a); }', /RangeError/],
  ['result', 'function overlaps(a, b) {}', /returned undefined, but should return true or false/],
  ['result', 'async function overlaps(a, b) { return true; }', /Promise/],
  [
    'endless',
    'function overlaps() {\n  for (;;) {\n    try { for (let n = 0; n < 9; n++); } catch {}\n  }\n}',
    /^line 2: .*endless loop/,
  ],
])('an error of kind %s is explained: %j', async (kind, code, message) => {
  expect(await check('box-test', code)).toMatchObject({ kind, message: expect.stringMatching(message) });
});

test.each([
  ['shortest-push', 'const shortestPush = () => ({ dx: 0, dy: 0 })', /an object with dx and dy, but .* x and y/],
  ['slab-sweep', 'const sweep = () => false', /returned false, but should return null/],
  ['grid', 'const findPairs = () => [0, 1]', /holds 0, but each item should be a pair/],
  ['grid', 'const findPairs = (boxes) => (boxes.length > 1 ? [[boxes[0], boxes[1]]] : [])', /not the index of a box/],
])('%s says what kind of result it wants: %s', async (id, code, message) => {
  expect(await check(id, code)).toMatchObject({ kind: 'result', message: expect.stringMatching(message) });
});

describe('saved work', () => {
  const readText = (work, part) => work.state.getState().texts[getStorageKey('grid', part)];

  test('typing in a tab that has missed a pass does not undo it', async () => {
    const storage = createMemoryStorage();
    const [one, other] = [0, 1].map(() => createSavedWork(storage, () => {}));
    await one.save('grid', { code: 'right', passed: 'right' });
    await other.save('grid', { code: 'later' });
    await one.load();
    expect([readText(one, 'code'), readText(one, 'passed')]).toEqual(['later', 'right']);
  });

  test('a load does not undo what is typed meanwhile', async () => {
    const work = createSavedWork(createMemoryStorage(), () => {});
    await work.save('grid', { code: 'old' });
    await Promise.all([work.load(), work.save('grid', { code: 'new' })]);
    expect(readText(work, 'code')).toBe('new');
  });

  test('what a full storage refuses stays on the page, and is saved later', async () => {
    const storage = Object.assign(createMemoryStorage(), { errorName: 'QuotaExceededError' });
    const work = createSavedWork(storage, () => {});
    await work.save('grid', { code: 'mine' });
    await work.load();
    expect([readText(work, 'code'), work.state.getState().storageError]).toEqual([
      'mine',
      'the browser’s storage is full',
    ]);
    storage.errorName = undefined;
    await work.save('box-test', { code: 'other' });
    expect([storage.entries.get(getStorageKey('grid', 'code')), work.state.getState().storageError]).toEqual([
      'mine',
      undefined,
    ]);
  });
});
