import { describe, expect, test } from 'vitest';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { createIndex } from '../../src/catalog/create-index.ts';
import { createLibraryIndex, loadLibraries } from '../../src/catalog/libraries/load.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import { createBroadPhase } from '../../src/index.ts';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { IndexList } from '../../src/kit/buffers.ts';
import { BODY_A, BODY_B, isPairStep, KIND, STEP, STEP_SIZE, Trace, VALUE } from '../../src/live/trace.ts';
import { countAllowedPairs } from '../../src/measure/pair-counter.ts';
import { Random } from '../../src/support/random.ts';
import { findOverlappingPairs, toSortedPairs } from '../helpers/oracles.ts';

await loadLibraries(libraries.map(({ id }) => id));

const flattenBoxes = (boxes) => Float64Array.from(boxes.flat());
const formatPairs = (flat) => toSortedPairs(flat).join(' ');
const isAllowed = ({ categories, masks }, i, j) => Boolean(categories[i] & masks[j] && categories[j] & masks[i]);
const formatExpectedPairs = ({ boxes, staticCount, filter }) =>
  findOverlappingPairs(boxes, staticCount)
    .filter(([i, j]) => !filter || isAllowed(filter, i, j))
    .join(' ');

/**
 * Yields frames whose boxes, count, static count and filter all change. The groups vary from one to more than can be
 * told apart, are of very different sizes, and are either consecutive or interleaved.
 */
function* generateFrames(seed, frameCount, maxCount) {
  const random = new Random(seed);
  const pickIndex = (count) => Math.floor(random.next() * count);
  const pickItem = (items) => items[pickIndex(items.length)];
  const createBox = () => {
    const [x, y, width, height] = [60, 60, 6, 6].map(pickIndex);
    const offset = random.next() < 0.002 ? pickItem([1e9, -1e300, 1.7e308]) : 0;
    return [x + offset, y, x + width + offset, y + height];
  };
  const createBits = () => [0, 1, 2, 31].reduce((bits, bit) => (random.next() < 0.45 ? bits | (1 << bit) : bits), 0);
  let boxes = [];
  let groups = [];
  let groupIndices = [];
  let staticCount = 0;
  for (let frame = 0; frame < frameCount; frame++) {
    if (frame === 0 || random.next() < 0.3) {
      const count = pickIndex(maxCount);
      groups = Array.from({ length: pickItem([1, 2, 3, 3, 4, 6, 60]) }, () => [createBits(), createBits()]);
      boxes = Array.from({ length: count }, (_, i) => boxes[i] ?? createBox());
      groupIndices = boxes.map(() => Math.floor(groups.length * random.next() ** pickItem([1, 8, 8])));
      if (random.next() < 0.5) groupIndices.sort((a, b) => a - b);
      staticCount = pickItem([0, 0, 2, pickIndex(count)]);
    }
    const movingFraction = pickItem([0, 0.02, 0.02, 1]);
    boxes = boxes.map((box) => (random.next() < movingFraction ? createBox() : box));
    if (random.next() < 0.3) groups[pickIndex(groups.length)] = [createBits(), createBits()];
    const ArrayType = pickItem([Array, Uint32Array, Int32Array, Float64Array]);
    const [categories, masks] = [0, 1].map((field) => ArrayType.from(groupIndices, (index) => groups[index][field]));
    const filter = random.next() < 0.1 ? undefined : { categories, masks };
    yield { boxes, staticCount: Math.min(staticCount, boxes.length), filter };
  }
}

function runSearch(index, { boxes, staticCount = 0, filter }, trace = undefined) {
  const pairs = new PairList();
  const work = Object.assign(new WorkCounters(), { trace });
  index.update(flattenBoxes(boxes), staticCount, work, filter);
  index.collect(pairs, work);
  return { pairs, work };
}

describe.each(broadPhases)('$id', ({ id }) => {
  test('finds exactly the allowed pairs, under random filters that change between calls', () => {
    // `auto` puts boxes to sleep, and stops using slab masks, only with several hundred.
    const runs = [
      ...Array.from({ length: 30 }, () => 120),
      ...Array.from({ length: id === 'auto' ? 8 : 1 }, () => 1500),
    ];
    for (const [seed, maxCount] of runs.entries()) {
      const { findPairs } = createBroadPhase(id);
      for (const frame of generateFrames(seed, 10, maxCount)) {
        const found = findPairs(flattenBoxes(frame.boxes), frame.staticCount, frame.filter);
        expect(formatPairs(found), `seed ${seed}`).toBe(formatExpectedPairs(frame));
      }
    }
  });

  test('repeats a filtered search from a saved state, and its trace has every test and pair', () => {
    for (let seed = 0; seed < 6; seed++) {
      const [index, copy] = [createIndex(id), createIndex(id)];
      for (const frame of generateFrames(seed, 8, 120)) {
        copy.restore(index.save());
        const trace = new Trace(flattenBoxes(frame.boxes));
        const original = runSearch(index, frame);
        const repeated = runSearch(copy, frame, trace);
        expect(repeated.pairs.view().join()).toBe(original.pairs.view().join());
        expect({ ...repeated.work, trace: undefined }).toEqual({ ...original.work });

        const { steps, totals } = trace.toData();
        const tracedPairs = new Set();
        for (let offset = 0; offset < steps.length; offset += STEP_SIZE) {
          if (isPairStep(steps[offset + KIND]) && steps[offset + VALUE] > 0)
            tracedPairs.add(formatPairs([steps[offset + BODY_A], steps[offset + BODY_B]].sort((a, b) => a - b)));
        }
        expect(toSortedPairs(original.pairs.view()).filter((pair) => !tracedPairs.has(pair.join()))).toEqual([]);
        if (totals[STEP.abort] === 0) expect(totals[STEP.test]).toBe(original.work.bodyTests);
      }
    }
  });
});

test.each([...broadPhases, ...libraries])('the index of $id filters its pairs, and not its queries', (entry) => {
  for (let seed = 100; seed < 110; seed++) {
    const index = entry.load ? createLibraryIndex(entry) : createIndex(entry.id);
    for (const frame of generateFrames(seed, 6, 120)) {
      expect(formatPairs(runSearch(index, frame).pairs.view())).toBe(formatExpectedPairs(frame));
      const found = new IndexList();
      index.query(Float64Array.of(10, 10, 30, 30), found, new WorkCounters());
      expect([...found.items.slice(0, found.length).sort()]).toEqual(
        findOverlappingPairs([[10, 10, 30, 30], ...frame.boxes]).flatMap(([i, j]) => (i === 0 ? [j - 1] : [])),
      );
    }
  }
});

test('countAllowedPairs equals the count of a double loop', () => {
  for (const { boxes, staticCount, filter } of generateFrames(7, 60, 80)) {
    if (!filter) continue;
    const coincidentBoxes = boxes.map(() => [0, 0, 1, 1]);
    const allowed = findOverlappingPairs(coincidentBoxes, staticCount).filter(([i, j]) => isAllowed(filter, i, j));
    expect(countAllowedPairs({ boxes: flattenBoxes(boxes), staticCount, filter })).toBe(allowed.length);
  }
});

/** Bullets that ignore each other, among enemies in a row. */
function createShooter(bulletBoxes, enemyBoxes) {
  const boxes = [...bulletBoxes, ...enemyBoxes];
  const categories = boxes.map((_, i) => (i < bulletBoxes.length ? 1 : 2));
  return { boxes, filter: { categories, masks: categories.map((category) => 3 - category) } };
}
const createRow = (count, spacing) =>
  Array.from({ length: count }, (_, i) => [spacing * i, 0, spacing * i + spacing / 2, 10]);

test.each(broadPhases)('$id never compares bullets that ignore each other, even in one pile', ({ id }) => {
  const pile = Array.from({ length: 7000 }, () => [1, 1, 2, 2]);
  const { pairs, work } = runSearch(createIndex(id), createShooter(pile, createRow(20, 50)));
  expect(pairs.count).toBe(7000);
  expect(work.bodyTests).toBeLessThanOrEqual(7000 * 20);
});

test.each(broadPhases)('$id never compares those bullets when the enemies have more than 32 masks', ({ id }) => {
  const pile = Array.from({ length: 7000 }, () => [1, 1, 2, 2]);
  const shooter = createShooter(pile, createRow(40, 50));
  for (let enemy = 0; enemy < 40; enemy++) shooter.filter.masks[7000 + enemy] |= enemy << 8;
  const { pairs, work } = runSearch(createIndex(id), shooter);
  expect(pairs.count).toBe(7000);
  expect(work.bodyTests).toBeLessThanOrEqual(7000 * 40);
});

test.each(['auto', 'grid', 'bvh'])('%s never compares the boxes of a team, with four teams in four piles', (id) => {
  const teams = Array.from({ length: 2000 }, (_, i) => i % 4);
  const boxes = teams.map((team) => [100 * team, 0, 100 * team + 8, 8]);
  const filter = { categories: teams.map((team) => 1 << team), masks: teams.map((team) => ~(1 << team)) };
  const { pairs, work } = runSearch(createIndex(id), { boxes, filter });
  expect(pairs.count).toBe(0);
  expect(work.bodyTests).toBeLessThan(25 * boxes.length);
});

test('brute force makes one AABB test for each allowed pair', () => {
  expect(
    runSearch(createIndex('brute-force'), createShooter(createRow(300, 4), createRow(20, 50))).work.bodyTests,
  ).toBe(300 * 20);
});

/** Each layer is `[count, mask]`, and its category is the bit of its index. */
function createLayeredFrame(layers) {
  const categories = layers.flatMap(([count], index) => Array(count).fill(1 << index));
  const masks = layers.flatMap(([count, mask]) => Array(count).fill(mask));
  return { boxes: createRow(masks.length, 1), staticCount: 0, filter: { categories, masks } };
}

const countBoxTests = (id, frame) => runSearch(createIndex(id), frame).work.bodyTests;

test('brute force tests no excluded pair, under random filters', () => {
  const random = new Random(5);
  for (let trial = 0; trial < 200; trial++) {
    const layers = Array.from({ length: 6 }, () => [
      1 + Math.floor(20 * random.next()),
      ~(1 << Math.floor(8 * random.next())),
    ]);
    const frame = createLayeredFrame(layers);
    const allowedCount = frame.boxes.flatMap((_, j) =>
      frame.boxes.filter((_, i) => i < j && isAllowed(frame.filter, i, j)),
    ).length;
    expect(countBoxTests('brute-force', frame)).toBe(allowedCount);
  }
});

test('bullets that only meet the player are not searched against the enemies', () => {
  const frame = createLayeredFrame([
    [1, 0b111],
    [60, 0b011],
    [500, 0b001],
  ]);
  const bulletFreeFrame = createLayeredFrame([
    [1, 0b111],
    [60, 0b011],
  ]);
  // Every bullet overlaps an enemy.
  for (let i = 61; i < 561; i++) frame.boxes[i] = frame.boxes[30];
  expect(countBoxTests('brute-force', frame)).toBe((61 * 60) / 2 + 500);
  expect(countBoxTests('grid', frame)).toBeLessThan(countBoxTests('grid', bulletFreeFrame) + 600);
});

test('auto makes few AABB tests when a distant enemy puts all others in one slab', () => {
  const shooter = createShooter(createRow(5000, 2), [...createRow(200, 50), [1e9, 0, 1e9 + 1, 10]]);
  const { pairs, work } = runSearch(createIndex('auto'), shooter);
  expect(formatPairs(pairs.view())).toBe(formatExpectedPairs(shooter));
  expect(work.bodyTests).toBeLessThan((5000 * 200) / 10);
});

describe('an invalid filter', () => {
  const boxes = flattenBoxes(Array.from({ length: 3 }, () => [0, 0, 1, 1]));
  const ones = [1, 1, 1];

  test.each([
    [{ categories: [1, 1], masks: ones }, 'filter.categories has length 2: expected 3, the number of boxes'],
    [{ categories: ones, masks: new Uint32Array(4) }, 'filter.masks has length 4: expected 3, the number of boxes'],
    [{ categories: ones }, 'filter.masks is undefined: expected an array'],
    [{ categories: [1, NaN, 1], masks: ones }, 'filter.categories[1] is NaN: expected a whole number of up to 32 bits'],
    [{ categories: ones, masks: [1, 1, 2 ** 32] }, 'filter.masks[2] is 4294967296'],
    [{ categories: ones, masks: ['1', 1, 1] }, 'filter.masks[0] is "1"'],
    [null, 'filter is null: expected { categories, masks }'],
  ])('%j throws a RangeError that names it', (filter, message) => {
    const { findPairs } = createBroadPhase();
    expect(() => findPairs(boxes, 0, filter)).toThrow(RangeError);
    expect(() => findPairs(boxes, 0, filter)).toThrow(message);
    expect([...findPairs(boxes, 0, { categories: [1, 2, 1], masks: [1, 1, 1] })]).toEqual([0, 2]);
  });

  test('does not hide an invalid box that meets nothing', () => {
    const invalid = Float64Array.of(...boxes, 0, NaN, 1, 1);
    const filter = { categories: [...ones, 0], masks: [...ones, 0] };
    expect(() => createBroadPhase().findPairs(invalid, 0, filter)).toThrow(/^Box 3 of boxes/);
  });
});
