import { describe, expect, test } from 'vitest';
import { createIndex } from '../../src/catalog/create-index.ts';
import { createBroadPhase } from '../../src/index.ts';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { BudgetExceededError, WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { IndexList } from '../../src/kit/buffers.ts';
import { Random } from '../../src/support/random.ts';
import { Workload } from '../bench/workloads.ts';
import { findOverlappingPairs, toSortedPairs } from '../helpers/oracles.ts';

const COUNT = 4000;
const SWEEP = 'striped-sweep-simd';
const recordFrames = (name, ticks, count = COUNT) => new Workload(name, count).record(ticks);
const flattenBoxes = (boxes) => Float64Array.from(boxes.flat());

/** Returns each tick's settings and AABB tests per box, and checks that the pairs equal the BVH's. */
function runFrames(frames, index = createIndex('auto')) {
  const [pairs, work, bvh] = [new PairList(), new WorkCounters(), createBroadPhase('bvh')];
  return frames.map((boxes, tick) => {
    work.reset();
    index.update(boxes, 0, work);
    index.collect(pairs, work);
    if (tick < 8 || tick % 16 === 0)
      expect(toSortedPairs(pairs.view()).join()).toBe(toSortedPairs(bvh.findPairs(boxes)).join());
    return { ...index.getSettings(), tests: (work.bodyTests + work.nodeTests) / (boxes.length / 4) };
  });
}

function countStrategyChanges(ticks) {
  const chosen = ticks.filter(({ status }) => status === 'chosen').map(({ strategy }) => strategy);
  return chosen.filter((strategy, n) => n > 0 && strategy !== chosen[n - 1]).length;
}

describe('strategy selection', () => {
  test.each(['uniform', 'clustered', 'power-law', 'fast', 'one-giant', 'teleporting'])(
    'is the SIMD sweep throughout on %s',
    (name) =>
      expect(new Set(runFrames(recordFrames(name, 40)).map(({ strategy }) => strategy))).toEqual(new Set([SWEEP])),
  );

  test.each(['far-crowds', 'parked-points', 'long-bars'])('converges on %s, and no tick is quadratic', (name) => {
    const ticks = runFrames(recordFrames(name, 240));
    expect(Math.max(...ticks.map(({ tests }) => tests))).toBeLessThan(COUNT / 5);
    expect(countStrategyChanges(ticks.slice(50))).toBe(0);
    expect(ticks.slice(50).filter(({ status }) => status === 'trying').length).toBeLessThan(40);
    expect(ticks.findLast(({ status }) => status === 'chosen').strategy).not.toBe(SWEEP);
  });

  test('switches when the workload changes, and back when it reverts', () => {
    const ticks = runFrames([
      ...recordFrames('uniform', 5),
      ...recordFrames('far-crowds', 20),
      ...recordFrames('uniform', 150),
    ]);
    expect([4, 24, 174].map((tick) => ticks[tick].strategy)).toEqual([SWEEP, 'spatial-hash', SWEEP]);
  });

  test.each([1, 2, 7])('does not oscillate when the scene alternates every %i ticks', (period) => {
    const scenes = [recordFrames('uniform', 400, 1500), recordFrames('far-crowds', 400, 1500)];
    const ticks = runFrames(scenes[0].map((_, tick) => scenes[Math.floor(tick / period) % 2][tick]));
    expect(countStrategyChanges(ticks.slice(100))).toBeLessThanOrEqual(4);
  });

  test('is brute force for few boxes, and only then', () => {
    const ticks = runFrames([
      ...recordFrames('uniform', 5, 8),
      ...recordFrames('uniform', 10, 3000),
      ...recordFrames('uniform', 40, 8),
    ]);
    expect([4, 14, 54].map((tick) => ticks[tick].strategy)).toEqual(['brute-force', SWEEP, 'brute-force']);
  });

  test('changes for static boxes that are only ever queried', () => {
    const [index, work] = [createIndex('auto'), new WorkCounters()];
    const clusters = recordFrames('far-crowds', 1, 2 * COUNT)[0];
    index.update(clusters, COUNT + 1, work);
    index.collect(new PairList(), work);
    expect(work.bodyTests / COUNT).toBeLessThan(COUNT / 20);
  });

  test('respects the caller’s maxBodyTests', () => {
    const [index, work] = [createIndex('auto'), Object.assign(new WorkCounters(), { maxBodyTests: 1000 })];
    index.update(recordFrames('long-bars', 1)[0], 0, work);
    expect(() => index.collect(new PairList(), work)).toThrow(BudgetExceededError);
    expect(work.maxBodyTests).toBe(1000);
  });
});

describe('sleep', () => {
  test('starts for stationary boxes, and ends when they move', () => {
    const ticks = runFrames([...recordFrames('at-rest', 5), ...recordFrames('fast', 3)]);
    expect(ticks[4].asleep / COUNT).toBeCloseTo(0.95, 1);
    expect(ticks[7].asleep).toBeUndefined();
  });

  test('ends if a few large, fast boxes make it more expensive than staying awake', () => {
    const [stationary] = recordFrames('uniform', 1);
    const frames = Array.from({ length: 100 }, (_, tick) => {
      const boxes = stationary.slice();
      for (let i = 0; i < 40; i++)
        boxes.set(
          [0, 0, 500, 500].map((edge) => edge + 30 * i + 300 * (tick % 2)),
          4 * i,
        );
      return boxes;
    });
    const asleep = runFrames(frames).filter((tick) => tick.asleep).length;
    expect(asleep).toBeGreaterThan(0);
    expect(asleep).toBeLessThan(20);
  });

  test.each([1, 2, 3, 4])(
    'keeps pairs and queries exact as boxes move, teleport, resize, appear and disappear (seed %i)',
    (seed) => {
      const random = new Random(seed);
      const randomNumber = (low, high) =>
        seed % 2 ? Math.round(random.nextInRange(low, high)) : random.nextInRange(low, high);
      const createRandomBox = (size = 14, [x, y] = [randomNumber(0, 300), randomNumber(0, 300)]) => [
        x,
        y,
        x + randomNumber(0, size),
        y + randomNumber(0, size),
      ];
      const [index, pairs, found, work] = [createIndex('auto'), new PairList(), new IndexList(), new WorkCounters()];
      const staticCount = seed > 2 ? 50 : 0;
      let boxes = Array.from({ length: 650 }, () => createRandomBox());
      let ticksAsleep = 0;
      for (let tick = 0; tick < 70; tick++) {
        boxes = boxes.map((box, i) => {
          const roll = i < staticCount ? 1 : random.next();
          if (roll < 0.002) return createRandomBox(60);
          if (roll < 0.004) return box.with(3, box[3] + 1);
          return i >= staticCount && i % 25 === 0 ? box.map((edge, side) => edge + (side % 2 ? 1 : -2)) : box;
        });
        if (tick % 7 === 3) boxes = boxes.slice(0, -15);
        if (tick % 7 > 4) boxes.push(...Array.from({ length: 8 }, () => createRandomBox()));
        index.update(flattenBoxes(boxes), staticCount, work);
        index.collect(pairs, work);
        expect(toSortedPairs(pairs.view()).join(' ')).toBe(findOverlappingPairs(boxes, staticCount).join(' '));
        const area = createRandomBox(90);
        index.query(Float64Array.from(area), found, work);
        expect(Array.from(found.items.subarray(0, found.length).toSorted())).toEqual(
          findOverlappingPairs([...boxes, area], boxes.length).map(([i]) => i),
        );
        ticksAsleep += +(index.getSettings().asleep > 0);
      }
      expect(ticksAsleep).toBeGreaterThan(50);
    },
  );

  test('rejects an invalid sleeping, static or new box, and stays correct afterwards', () => {
    const broadPhase = createBroadPhase();
    const frames = recordFrames('at-rest', 24, 1000);
    for (const frame of frames.splice(0, 4)) broadPhase.findPairs(frame, 10);
    for (const i of [3, 700, 1000]) {
      for (const invalidBox of [
        [0, NaN, 1, 1],
        [0, 0, Infinity, 1],
        [2, 0, 1, 1],
      ]) {
        const frame = frames.shift();
        const corrupted = Float64Array.of(...frame, 0, 0, 1, 1);
        corrupted.set(invalidBox, 4 * i);
        for (let n = 0; n < 2; n++) expect(() => broadPhase.findPairs(corrupted, 10)).toThrow(`Box ${i} of boxes`);
        expect(toSortedPairs(broadPhase.findPairs(frame, 10))).toEqual(
          toSortedPairs(createBroadPhase('bvh').findPairs(frame, 10)),
        );
      }
    }
  });

  test('works for two instances that are called alternately', () => {
    const [first, second] = [createIndex('auto'), createIndex('auto')];
    const others = recordFrames('at-rest', 8, 900);
    recordFrames('at-rest', 8, 1500).forEach((frame, tick) => [
      runFrames([frame], first),
      runFrames([others[tick]], second),
    ]);
    expect([first, second].map((index) => index.getSettings().asleep > 0)).toEqual([true, true]);
  });
});

test.each(['at-rest', 'parked-points', 'long-bars'])('a restored state continues identically, on %s', (name) => {
  const frames = recordFrames(name, 60, 1500);
  for (const tick of [1, 3, 20]) {
    const [original, copy] = [createIndex('auto'), createIndex('auto')];
    runFrames(frames.slice(0, tick), original);
    const state = original.save();
    const rest = runFrames(frames.slice(tick), original);
    for (const index of [copy, original]) {
      index.restore(state);
      expect(runFrames(frames.slice(tick), index)).toEqual(rest);
    }
  }
});
