import { describe, expect, test } from 'vitest';
import { summariseExperiment } from '../../src/charts/experiments/data.ts';
import { formatCommand } from '../../src/charts/experiments/method.ts';
import { createTables } from '../../src/charts/experiments/tables.ts';
import { Experiment } from '../../src/experiments/experiment.ts';
import { createVerdict } from '../../src/experiments/findings.ts';
import { Recorder } from '../../src/experiments/recorder.ts';
import { updateScore, createEmptyScore, rankScores } from '../../src/experiments/score.ts';
import { findFirstFailingSpeed } from '../../src/experiments/tunnelling.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { World } from '../../src/sim/world.ts';
import { createModelWorkers } from '../helpers/workers.ts';
import { createTestScene } from '../helpers/worlds.ts';

const loadPreset = (name) => findPreset(name).scene;
const runExperiment = (plan, scene, model = { readingMs: 5 }) =>
  new Experiment({ kind: 'race', budgetMs: 1e9, ...plan }, scene, createModelWorkers(model)).run();
const getRows = (result) => summariseExperiment({ result }).results;

describe('the narrow phase', () => {
  test('has the contacts of the simulation as its expected result', () => {
    const scene = loadPreset('sat-vs-gjk');
    const world = new World(createWorldSetup(scene), getLaneMethod(scene.lanes[1]));
    for (const { found } of new Recorder(scene, undefined, 'narrow').record(5)) {
      world.step();
      expect(found).toBe(world.detection.contacts.count);
    }
  });

  test('over the vertices, SAT works as their square and GJK does not, and boxes alone are inexact', async () => {
    const scene = loadPreset('sat-vs-gjk');
    const plan = { kind: 'sweep', stage: 'narrow', vary: 'vertices', values: [32, 64] };
    const result = await runExperiment({ ...plan, contestants: ['aabb', 'sat', 'gjk'] }, scene);
    const of = (id) => getRows(result).filter((row) => row.id === id);
    const growth = (id) => of(id)[1].projections / of(id)[0].projections;
    expect(growth('sat')).toBeCloseTo(4, 0);
    expect(growth('gjk')).toBeLessThan(2.6);
    expect(['aabb', 'sat', 'gjk'].map((id) => of(id).every(({ agrees }) => agrees))).toEqual([false, true, true]);
    expect(
      formatCommand({ result: { ...result, plan: { ...result.plan, contestants: ['sat'], budgetMs: 500 } } }),
    ).toBe('collision-lab sweep scene.json --stage narrow --vary vertices --values 32,64 --only sat --budget 0.5');
  });
});

describe('queries', () => {
  const few = (name) => ({ ...loadPreset(name), generator: { ...loadPreset(name).generator, count: 1000 } });
  const brief = { stage: 'query', kind: 'sweep', vary: 'count', values: [400] };

  test.each(['ray-fan', 'view-culling', 'detections-nms', 'nearest-neighbours'])('of %s are checked', async (name) => {
    const overrideMethods = ({ id }, { query }) =>
      id === 'sweep-and-prune' && { query: (area, found, work) => (query(area, found, work), (found.length >>= 1)) };
    const result = await runExperiment({ ...brief, contestants: ['grid', 'sweep-and-prune'] }, few(name), {
      readingMs: 5,
      overrideMethods,
    });
    expect(getRows(result).map(({ id, agrees }) => [id, agrees])).toEqual([
      ['grid', true],
      ['sweep-and-prune', false],
    ]);
  });

  test('are counted and timed without the update of the index', async () => {
    const overrideMethods = (_, { update }, spend) => ({ update: (...given) => (spend(100), update(...given)) });
    const plan = { stage: 'query', kind: 'sweep', vary: 'rays', values: [10], contestants: ['brute-force', 'grid'] };
    const [brute, grid] = getRows(await runExperiment(plan, loadPreset('ray-fan'), { readingMs: 5, overrideMethods }));
    expect([brute.boxTests, grid.medianMs]).toEqual([10 * 400, 5]);
  });

  test('are not what a broad-phase benchmark on their scene timed, and it says so first', async () => {
    const { sentences } = createVerdict(await runExperiment({ contestants: ['grid'] }, loadPreset('ray-fan'), {}));
    expect(sentences[0]).toMatch(/^This timed only the search for pairs.*the stage "query"/);
  });
});

describe('motion', () => {
  const bullet = loadPreset('bullet-through-wall');

  test('is ranked by faults before time, with the options of the lanes', async () => {
    const result = await runExperiment({ stage: 'motion', contestants: ['discrete', 'substeps'] }, bullet);
    const [discrete] = result.trials[0].scores;
    discrete.timing.medianMs /= 100;
    result.trials[0].scores = rankScores(result.trials[0].scores);
    expect(getRows(result)).toMatchObject([
      { label: '4 substeps', faultCount: 0, standing: 'fastest' },
      { label: 'Discrete', faults: { tunnelled: 1 }, standing: 'more faults' },
    ]);
    expect(createVerdict(result).sentences[0]).toMatch(/^Use “4 substeps”: no fault seen/);
  });

  test('over a slider and an option, has a fault exactly where no substep lands in the wall', async () => {
    const plan = {
      kind: 'map',
      stage: 'motion',
      x: 'Bullet speed',
      y: 'substeps',
      values: [50, 60],
      yValues: [1, 4, 8],
    };
    const found = getRows(await runExperiment({ ...plan, contestants: ['substeps', 'swept'] }, bullet));
    // The bullet's front starts at 0, and overlaps the wall between 30 and 42.
    const misses = (step) => +![...Array(20).keys()].some((n) => n * step > 30 && n * step < 42);
    expect(found.map(({ faultCount }) => faultCount)).toEqual(
      [1, 4, 8].flatMap((n) => [misses(50 / n), misses(60 / n)]),
    );
  });
});

test('a cell size that the grid overrode is reported as it ran, and is not ranked', async () => {
  const plan = { kind: 'sweep', vary: 'cellSize', values: [4, 128], contestants: ['grid'] };
  const result = await runExperiment(plan, loadPreset('sparse-universe'), {
    computeCost: ({ options }) => options.cellSize,
  });
  expect(getRows(result)).toMatchObject([{ cellSize: 64, asked: 4, standing: null }, { cellSize: 128 }]);
  expect(createTables(result)[0].rows).toEqual([['Uniform grid', 'ran at 64', '128 ms']]);
  expect(createVerdict(result).sentences[0]).toContain('Cell size = 128 px');
});

test('a recording with one busy frame says how few of its frames were used', async () => {
  const createFrame = (count) => Array.from({ length: count }, (_, n) => [n, 10 * n, count, 4, 4]).flat();
  const frames = Array.from({ length: 40 }, (_, n) => createFrame(n === 20 ? 200 : 5));
  const scene = createTestScene({ footage: { ids: Array.from({ length: 200 }, (_, n) => `b${n}`), frames } });
  const { method, results } = summariseExperiment({
    result: await runExperiment({ contestants: ['grid'] }, scene, {}),
  });
  expect(method[0]).toContain('only 3 frames of the recording');
  expect(results[0].distinctFrames).toBe(3);
});

test('a wide gap within the noise is too noisy to tell, and a narrow one is a tie', () => {
  const createScore = (key, roundsMs) => {
    const score = createEmptyScore({ key, id: 'grid', options: {} });
    updateScore(
      score,
      roundsMs.map((ms) => ({ samples: [ms], frames: 1, framesPerSample: 1, work: 0 })),
    );
    return score;
  };
  const standings = (other) =>
    rankScores([createScore('a', [1, 1, 1, 1, 1]), createScore('b', other)]).map(({ rank }) => rank.standing);
  expect(standings([0.3, 0.5, 2, 9, 30])).toEqual(['too noisy', 'too noisy']);
  expect(standings([1.05, 1.05, 1.05, 1.05, 1.05])).toEqual(['tie', 'tie']);
  expect(standings([2, 2, 2, 2, 2])).toEqual(['fastest', 'slower']);
});

test('an engine is benchmarked with its faults, and its map has the speed at which it first fails', async () => {
  const plan = { stage: 'motion', contestants: ['npm:matter-js', 'swept'] };
  expect(getRows(await runExperiment(plan, loadPreset('bullet-through-wall')))).toMatchObject([
    { id: 'swept', faultCount: 0 },
    { id: 'npm:matter-js', faults: { tunnelled: 1 }, ending: 'finished' },
  ]);
  // It pushes a body out by the nearer side, so half of wall and bullet together is too much.
  expect(await findFirstFailingSpeed({ id: 'npm:matter-js', options: {} }, 4, 8)).toBe(7);
});
