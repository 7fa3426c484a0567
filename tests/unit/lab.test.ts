import { describe, expect, test, vi } from 'vitest';
import { createIndex } from '../../src/catalog/create-index.ts';
import { calibrateClock } from '../../src/measure/clock.ts';
import { computeMetrics } from '../../src/live/metrics.ts';
import { FALSE_POSITIVE, TOUCHING } from '../../src/live/body-flags.ts';
import { createFrame } from '../../src/live/frame.ts';
import { Lab } from '../../src/live/lab.ts';
import { rankTimings, rankRounds, summariseTicks, summariseRounds } from '../../src/measure/timing.ts';
import { loadSceneLibraries } from '../../src/scene/lanes.ts';
import { createBox, createCircle } from '../helpers/shapes.ts';
import { runTicks, createTestScene, createSteadyClock } from '../helpers/worlds.ts';

// One test needs a library registry that has not loaded rbush.
vi.hoisted(() => vi.resetModules());

const gas = { restitution: 1, generator: { count: 300, density: 0.3, shapes: ['circle'] } };
const threeBroadPhases = [{ broadPhase: 'grid' }, { broadPhase: 'quadtree' }, { broadPhase: 'bvh' }];
const createLab = (fields, budget = undefined) => new Lab(createTestScene(fields), createSteadyClock(), budget);
const editLane = (lab, index, change) =>
  lab.configure({ ...lab.scene, lanes: lab.scene.lanes.with(index, { ...lab.scene.lanes[index], ...change }) });

describe('lanes', () => {
  test('share a world exactly when all that affects the outcome is equal', () => {
    const lanes = [
      {},
      { broadPhase: 'bvh', substeps: 9 },
      { motion: 'substeps' },
      { motion: 'substeps', substeps: 4 },
      { narrowPhase: 'aabb' },
    ];
    expect(createFrame(createLab({ ...gas, lanes })).lanes.map((lane) => lane.world)).toEqual([0, 0, 1, 1, 2]);
  });

  test('switch broad phase mid-run without changing what happens', () => {
    const switched = runTicks(20, createLab({ ...gas, lanes: threeBroadPhases }));
    editLane(switched, 0, { broadPhase: 'brute-force' });
    const [first, second] = computeMetrics(runTicks(20, switched)).lanes;
    expect(first.counts).toMatchObject({ boxTests: 44_850, pairs: second.counts.pairs });
    expect(switched.runs[0].world.hash()).toBe(runTicks(40, createLab(gas)).runs[0].world.hash());
  });

  test('switch motion mid-run by branching from where they are', () => {
    const lab = runTicks(20, createLab({ ...gas, lanes: threeBroadPhases }));
    const hash = lab.runs[0].world.hash();
    editLane(lab, 2, { motion: 'swept' });
    expect(lab.runs.map(({ world }) => [world.tick, world.hash()])).toEqual([
      [20, hash],
      [20, hash],
    ]);
  });

  test('run in an order that rotates', () => {
    const lab = createLab({ ...gas, lanes: threeBroadPhases });
    const order = [];
    lab.lanes.forEach(({ runner }, index) => (runner.search = () => order.push(index)));
    runTicks(3, lab);
    expect(order).toEqual([1, 2, 0, 2, 0, 1, 0, 1, 2]);
  });

  test('that lose a pair are marked, cannot win, and do not disturb the world', () => {
    const lab = runTicks(5, createLab({ ...gas, lanes: threeBroadPhases }));
    const careless = createIndex('grid');
    const collect = careless.collect.bind(careless);
    careless.collect = (pairs, work) => (collect(pairs, work), pairs.count--);
    lab.lanes[0].runner.index = careless;
    const { lanes } = computeMetrics(runTicks(60, lab));
    expect(lanes.map((lane) => [lane.disagreedAt, lane.rank?.standing])).toEqual([
      [6, undefined],
      [null, 'tie'],
      [null, 'tie'],
    ]);
    expect(lab.runs[0].world.hash()).toBe(runTicks(65, createLab(gas)).runs[0].world.hash());
  });

  test('timed on different phases are not ranked against each other', () => {
    const { lanes } = computeMetrics(
      runTicks(60, createLab({ ...gas, lanes: [...threeBroadPhases, { view: 'contacts' }] })),
    );
    expect(lanes.map((lane) => [lane.phase, lane.rank !== null])).toEqual([
      ...threeBroadPhases.map(() => ['broad', true]),
      ['narrow', false],
    ]);
  });

  test('are measured only after warm-up, which starts again on a change', () => {
    const lab = runTicks(50, createLab({ ...gas, lanes: threeBroadPhases }));
    expect(computeMetrics(lab).measuredTicks).toBe(20);
    editLane(lab, 0, { cellSize: 64 });
    expect(computeMetrics(runTicks(5, lab))).toMatchObject({ measuredTicks: 0, lanes: [{ timing: null }, {}, {}] });
  });

  test('that would test every pair of a huge scene are suspended, and the others continue', () => {
    const { lanes } = computeMetrics(
      runTicks(2, createLab({ ...gas, lanes: [{ broadPhase: 'brute-force' }, {}] }, { tests: 40_000, ms: Infinity })),
    );
    expect(lanes[0]).toMatchObject({ suspended: expect.stringContaining('Suspended'), disagreedAt: null });
    expect(lanes[1].counts.pairs).toBeGreaterThan(0);
  });
});

test.each([
  ['turns quadratic', { tests: 40_000, ms: Infinity }, [true, false]],
  ['keeps taking too long', { tests: Infinity, ms: 0.15 }, [true, true]],
])('a lane that %s is suspended, until its options change', (_, budget, suspended) => {
  const lab = runTicks(2, createLab({ ...gas, lanes: [{ broadPhase: 'quadtree', maxDepth: 0 }, {}] }, budget));
  expect(computeMetrics(lab).lanes.map((lane) => lane.suspended?.includes('far too slow') ?? false)).toEqual(suspended);
  editLane(lab, 0, { maxDepth: 9 });
  expect(computeMetrics(lab).lanes[0].suspended).toBeNull();
});

test('a lane waits for its library, and then shows the counts that it cannot give as missing', async () => {
  const lab = createLab({ ...gas, lanes: [{}, { broadPhase: 'npm:rbush' }] });
  expect(computeMetrics(runTicks(1, lab)).lanes[1].suspended).toBe('Loading rbush…');
  await loadSceneLibraries(lab.scene);
  const [ours, theirs] = computeMetrics(runTicks(40, lab)).lanes;
  expect(theirs).toMatchObject({
    suspended: null,
    disagreedAt: null,
    bytes: null,
    counts: { boxTests: NaN, pairs: ours.counts.pairs },
  });
  expect(ours).toMatchObject({
    bytes: expect.any(Number),
    update: { medianMs: expect.closeTo(0.1) },
    search: { medianMs: expect.closeTo(0.1) },
  });
});

test('a frame distinguishes contacts from broad-phase false positives', () => {
  const bodies = [
    { shape: createCircle(0, 0, 10) },
    { shape: createCircle(16, 16, 10) },
    { shape: createBox(20, 14, 20, 4) },
    { shape: createBox(90, 0, 1, 1) },
  ];
  const [world] = createFrame(createLab({ bodies })).worlds;
  expect([...world.flags]).toEqual([FALSE_POSITIVE, FALSE_POSITIVE | TOUCHING, TOUCHING, 0]);
  expect([...world.pairTouches]).toEqual([0, 1]);
});

describe('timing', () => {
  const steady = (ms, wobble = 0.01) =>
    summariseTicks(
      Array.from({ length: 101 }, (_, n) => ms * (1 + (wobble * (n - 50)) / 50)),
      0.005,
    );

  test('gives the median and p95', () => {
    expect(
      summariseTicks(
        Array.from({ length: 101 }, (_, n) => 101 - n),
        0.005,
      ),
    ).toMatchObject({ medianMs: 51, p95Ms: 96, ticksPerSample: 1 });
  });

  test("averages ticks that are shorter than the clock's step", () => {
    const readings = Array.from({ length: 300 }, (_, n) => (n % 5 === 0 ? 0.1 : 0));
    expect(summariseTicks(readings, 0.1).medianMs).toBeCloseTo(0.02, 2);
  });

  test('is unknown, not 0, when the clock never moved', () => {
    expect(summariseTicks([0, 0, 0, 0], 0.1)).toBeNull();
  });

  test('ranks close timings as a tie, and ranks none while one timing is missing', () => {
    expect(rankTimings([steady(2), steady(1), steady(1.2)]).map((place) => place.standing)).toEqual([
      'slower',
      'fastest',
      'slower',
    ]);
    expect(rankTimings([steady(1.03), steady(1), steady(3)])).toMatchObject([
      { standing: 'tie' },
      { standing: 'tie' },
      { ratio: 3 },
    ]);
    expect(rankTimings([steady(1), steady(2), null])).toBeNull();
  });

  test('does not rank a high-variance timing as a tie', () => {
    const standings = (timings) => rankTimings(timings).map((place) => place.standing);
    expect(standings([steady(1), steady(1.7), steady(4, 9)])).toEqual(['fastest', 'slower', 'slower']);
    const stalled = summariseTicks([12, 0.4, 0.33, 0.3, 16, 0.32, 0.33], 0.005);
    expect(standings([stalled, steady(0.07)])).toEqual(['slower', 'fastest']);
  });

  test('reports overlapping wide intervals as too noisy, not as a tie', () => {
    const standings = (timings) => rankTimings(timings).map((place) => place.standing);
    expect(standings([steady(1, 0.9), steady(1.2, 0.9), steady(9)])).toEqual(['too noisy', 'too noisy', 'slower']);
    expect(standings([steady(1, 0.9), steady(1.01, 0.9)])).toEqual(['too noisy', 'too noisy']);
    expect(standings([steady(1), steady(1.02), steady(1.1, 0.9)])).toEqual(['tie', 'tie', 'too noisy']);
    const byRounds = (...rounds) =>
      rankRounds(
        rounds.map((times) =>
          summariseRounds(
            times.map((ms) => [ms]),
            1,
          ),
        ),
      ).map((place) => place.standing);
    expect(byRounds([1, 1, 1, 1, 1], [0.5, 0.6, 2, 9, 9])).toEqual(['too noisy', 'too noisy']);
    expect(byRounds([1, 2, 3, 4, 5], [1.05, 2.1, 3.1, 4.1, 5])).toEqual(['tie', 'tie']);
  });

  test('detects a ratio of 29 from a few high-variance samples', () => {
    const unsteady = summariseTicks([0.4, 9, 0.5, 14, 2.02, 0.45, 11], 0.005);
    expect(rankTimings([unsteady, steady(0.07)])).toMatchObject([{ standing: 'slower' }, { standing: 'fastest' }]);
  });

  test("finds a clock's step", () => {
    let readings = 0;
    expect(calibrateClock(() => Math.floor(readings++ / 7) * 0.1).stepMs).toBe(0.1);
  });
});
