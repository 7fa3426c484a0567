/** A tick's fast paths do not change its result, and every incorrect lane is detected. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { LabIndex } from '../../src/catalog/lab-index.ts';
import { describeAgreement } from '../../src/charts/format-metrics.ts';
import * as output from '../../src/cli/output.ts';
import { runSceneCommand } from '../../src/cli/run.ts';
import { Bvh } from '../../src/kit/broadphase/bvh.ts';
import { Convex } from '../../src/kit/geometry/convex.ts';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { Quadtree } from '../../src/kit/broadphase/quadtree.ts';
import { BudgetExceededError } from '../../src/kit/broadphase/strategy.ts';
import { StripedSweepSimd } from '../../src/kit/broadphase/striped-sweep-simd.ts';
import { StripedSweep } from '../../src/kit/broadphase/striped-sweep.ts';
import { computeMetrics } from '../../src/live/metrics.ts';
import { Lab } from '../../src/live/lab.ts';
import { WORLD_STRATEGY } from '../../src/sim/detection.ts';
import { CROSS_CHECK_INTERVAL, PairSorter } from '../../src/support/pairs.ts';
import { Random } from '../../src/support/random.ts';
import { createBox } from '../helpers/shapes.ts';
import { runTicks, createTestScene, createSteadyClock, createTestWorld } from '../helpers/worlds.ts';

const gas = { restitution: 1, generator: { count: 300, density: 0.3, shapes: ['circle'] } };
const createLab = (...lanes) => new Lab(createTestScene({ ...gas, lanes }), createSteadyClock());
const getHash = (lab) => lab.runs[0].world.hash();
const expectedHash = (ticks) => runTicks(ticks, createTestWorld(gas)).hash();
const getMismatchTicks = (lab) => computeMetrics(lab).lanes.map((lane) => lane.disagreedAt);

/** From now on, `owner`'s searches end with `defect`. */
function injectDefect(owner, defect = (pairs) => void (pairs.count >>= 1)) {
  const { collect } = owner;
  vi.spyOn(owner, 'collect').mockImplementation(function (pairs, work) {
    collect.call(this, pairs, work);
    defect(pairs);
  });
}

afterEach(() => vi.restoreAllMocks());

describe('a lane with the same strategy as its simulation', () => {
  test('makes the only search of a tick, with the same state hash', () => {
    const lab = createLab({ broadPhase: WORLD_STRATEGY });
    const searches = vi.spyOn(LabIndex.prototype, 'collect');
    runTicks(CROSS_CHECK_INTERVAL, lab);
    expect(searches).toHaveBeenCalledTimes(CROSS_CHECK_INTERVAL + 1);
    expect([getHash(lab), getMismatchTicks(lab)]).toEqual([expectedHash(CROSS_CHECK_INTERVAL), [null]]);
  });

  test('is caught at the next cross-check if it is wrong, and its pairs are not adopted after that', () => {
    const lab = createLab({ broadPhase: WORLD_STRATEGY });
    injectDefect(lab.lanes[0].runner.index);
    expect(describeAgreement(computeMetrics(runTicks(CROSS_CHECK_INTERVAL, lab)))).toEqual({
      agrees: false,
      text: expect.stringContaining(`went wrong by tick ${CROSS_CHECK_INTERVAL}, and its world used its pairs`),
    });
    const [{ runner }] = runTicks(1, lab).lanes;
    expect(runner.pairCount).toBe(runner.run.detection.pairs.count >> 1);
  });

  test('fails the run command, however short the run', async () => {
    // The two searches of tick 0 are correct, so that only the check at the end can tell.
    let searches = 0;
    injectDefect(StripedSweepSimd.prototype, (pairs) => void (++searches > 2 && (pairs.count = 0)));
    const file = join(mkdtempSync(join(tmpdir(), 'checking-')), 'gas.json');
    writeFileSync(file, JSON.stringify({ version: 1, ...gas, lanes: [{ broadPhase: WORLD_STRATEGY }] }));
    const printed = vi.spyOn(output, 'printError').mockImplementation(() => {});
    vi.spyOn(output, 'printJson').mockImplementation(() => {});
    await runSceneCommand(file, { ticks: 2, json: true });
    rmSync(dirname(file), { recursive: true });
    const { exitCode } = process;
    process.exitCode = undefined;
    expect([exitCode, printed.mock.calls]).toEqual([1, [[expect.stringContaining('did not find the same pairs')]]]);
  });

  test('is caught at once beside a correct lane, which is not marked', () => {
    const lab = createLab({ broadPhase: WORLD_STRATEGY }, { broadPhase: 'grid' });
    injectDefect(lab.lanes[0].runner.index);
    expect(getMismatchTicks(runTicks(5, lab))).toEqual([1, null]);
  });

  test('leaves the search to the world when it is stopped halfway', () => {
    const lab = runTicks(5, createLab({ broadPhase: WORLD_STRATEGY }));
    injectDefect(lab.lanes[0].runner.index, (pairs) => {
      pairs.count >>= 1;
      throw new BudgetExceededError();
    });
    expect(computeMetrics(runTicks(15, lab)).lanes[0].suspended).toContain('Suspended');
    expect(getHash(lab)).toBe(expectedHash(20));
  });
});

describe('a defect that a lane shares with its simulation is detected', () => {
  test.each(['auto', 'striped-sweep', 'striped-sweep-simd'])('where both use a striped sweep, as %s', (broadPhase) => {
    const lab = createLab({ broadPhase });
    const lose = (pairs) => void (pairs.count = 0);
    for (const { prototype } of [StripedSweep, StripedSweepSimd]) injectDefect(prototype, lose);
    expect(getMismatchTicks(runTicks(CROSS_CHECK_INTERVAL, lab))).toEqual([CROSS_CHECK_INTERVAL]);
  });

  test('where it resolves pairs in the order found', () => {
    const lab = createLab({ broadPhase: 'bvh', pairOrder: 'found' });
    injectDefect(Bvh.prototype);
    expect(getMismatchTicks(runTicks(CROSS_CHECK_INTERVAL, lab))).toEqual([CROSS_CHECK_INTERVAL]);
  });

  test('by a dynamic tree, where long bars defeat the quadtree', () => {
    const bodies = Array.from({ length: 600 }, (_, n) => ({ shape: createBox(2 * n, 0, n % 50 ? 1 : 3, 5000) }));
    const lanes = [{ broadPhase: 'bvh', pairOrder: 'found' }];
    const open = () => new Lab(createTestScene({ bodies, lanes }), createSteadyClock());
    expect([getMismatchTicks(open()), open().runs[0].pairReference.strategy]).toEqual([[null], 'dynamic-tree']);
    injectDefect(Bvh.prototype);
    expect(getMismatchTicks(open())).toEqual([0]);
  });
});

test('a defect that a lane shares with the first cross-check strategy is attributed to that lane alone', () => {
  const lab = createLab({ broadPhase: WORLD_STRATEGY }, { broadPhase: 'quadtree' });
  injectDefect(Quadtree.prototype);
  expect(getMismatchTicks(runTicks(CROSS_CHECK_INTERVAL, lab))).toEqual([null, 1]);
});

test.each([
  { restitution: 1, generator: { count: 60, speed: 900, shapes: ['box', 'circle', 'polygon'], spin: 90 } },
  { gravity: [0, 900], friction: 0.3, generator: { count: 60, density: 0.3, asleep: 0.5 } },
  { damping: 1, generator: { count: 60, walls: false, clustering: 0.5, asleep: 0.5 } },
])('free moves end where the discrete method would put them: %j', (fields) => {
  const [plain, quick] = [createTestWorld(fields), createTestWorld(fields)];
  quick.motion.allowsFastPath = true;
  const [plainMoves, quickMoves] = [plain, quick].map((world) => {
    const moves = vi.spyOn(world.motion, 'beginMove');
    runTicks(30, world).hold(7, 40, 40);
    runTicks(30, world);
    return moves.mock.calls.length;
  });
  expect([quick.hash(), quick.bodies.vertices]).toEqual([plain.hash(), plain.bodies.vertices]);
  expect(quickMoves).toBeLessThan(plainMoves / 2);
});

test.each([
  ['vertices', ({ vertices, vertexStart }, i) => vertices.slice(vertexStart[i], vertexStart[i + 1])],
  [
    'getConvex',
    (bodies, i) => bodies.getConvex(i, new Convex()).xy.slice(bodies.vertexStart[i], bodies.vertexStart[i + 1]),
  ],
])('%s gives the current vertices of moving bodies, also after their rows have shifted', (_, readVertices) => {
  const world = createTestWorld({
    generator: { count: 40, density: 0.02, shapes: ['box', 'circle', 'polygon'], spin: 90 },
    bodies: [{ shape: { type: 'circle', x: 9, y: 9, radius: 2 }, vanishAt: 3 }],
  });
  const { bodies } = world;
  for (let tick = 0; tick < 5; tick++) {
    world.step();
    for (let i = 0; i < bodies.count; i++) {
      const offsets = bodies.offsets.slice(bodies.vertexStart[i], bodies.vertexStart[i + 1]);
      expect(readVertices(bodies, i)).toEqual(offsets.map((offset, v) => offset + (v % 2 ? bodies.y : bodies.x)[i]));
    }
  }
  expect(bodies.count).toBe(40);
});

test.each([2, 255, 256, 257, 100_000])('pairs among %i bodies are sorted, whether few or many', (bodyCount) => {
  const random = new Random(bodyCount);
  const pick = () => Math.floor(bodyCount * random.next());
  for (const count of [0, 40, 500]) {
    const given = Array.from({ length: count }, () => [pick(), pick()].sort((a, b) => a - b));
    const pairs = new PairList();
    for (const [i, j] of given) pairs.add(i, j);
    new PairSorter().sort(pairs, bodyCount);
    expect([...pairs.view()]).toEqual(given.sort((a, b) => a[0] - b[0] || a[1] - b[1]).flat());
  }
});
