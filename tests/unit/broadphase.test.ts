import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createLibraryIndex, loadLibraries } from '../../src/catalog/libraries/load.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import { LayeredIndex } from '../../src/kit/broadphase/layered-index.ts';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { STRATEGIES } from '../../src/kit/broadphase/registry.ts';
import { Ray } from '../../src/kit/broadphase/ray.ts';
import { sweepBoxes } from '../../src/kit/geometry/sweep.ts';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { createIndex, ADAPTERS } from '../../src/catalog/create-index.ts';
import { WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { broadPhaseIds, createBroadPhase } from '../../src/index.ts';
import { IndexList } from '../../src/kit/buffers.ts';
import { Random } from '../../src/support/random.ts';
import { defineCorpusTests } from '../helpers/corpus.ts';
import { findOverlappingPairs, toSortedPairs } from '../helpers/oracles.ts';
import { createUniformArbitrary, SEED } from '../helpers/shapes.ts';
import { computePairChecksum, PairSorter } from '../../src/support/pairs.ts';
import { sortIndices } from '../../src/support/sort-indices.ts';

const flattenBoxes = (boxes) => Float64Array.from(boxes.flat());
const toSortedBounds = ([x0, y0, x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
const anyBox = (position, size) => fc.tuple(position, position, size, size).map(([x, y, w, h]) => [x, y, x + w, y + h]);

/** Small integer coordinates make touching, coincident and zero-size boxes common. */
const onLattice = anyBox(fc.integer({ min: -8, max: 8 }), fc.nat(4));
const ordinary = anyBox(createUniformArbitrary(-300, 300), createUniformArbitrary(0, 60));
const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
const extreme = fc.tuple(finite, finite, finite, finite).map(toSortedBounds);
const farAway = anyBox(createUniformArbitrary(1e12, 1e12 + 40), createUniformArbitrary(0, 20));
const frame = fc.oneof(
  ...[onLattice, ordinary, extreme, fc.oneof(onLattice, ordinary, extreme, farAway)].map((box) =>
    fc.array(box, { maxLength: 90, size: 'max' }),
  ),
);

function anyOptionValues(specs) {
  const anyValue = (spec) => {
    if (spec.choices) return fc.constantFrom(...Object.keys(spec.choices));
    const typical = createUniformArbitrary(...spec.slider).map((value) => (spec.integer ? Math.round(value) : value));
    return fc.oneof(typical, fc.constantFrom(...spec.limits, ...spec.slider));
  };
  return fc.record(Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, anyValue(spec)])), {
    requiredKeys: [],
  });
}

function createScatteredBoxes(count, side) {
  const random = new Random(7);
  return Array.from({ length: count }, () => {
    const [x, y] = [random.nextInRange(0, side), random.nextInRange(0, side)];
    return [x, y, x + 10, y + 10];
  });
}

function runSearch(id, boxes, options = {}) {
  const [strategy, pairs, work] = [createIndex(id, options), new PairList(), new WorkCounters()];
  strategy.update(flattenBoxes(boxes), 0, work);
  strategy.collect(pairs, work);
  return { strategy, pairs, work };
}

describe.each(broadPhases)('$id', ({ id, options: specs, quadratic }) => {
  test('finds exactly the overlapping pairs, over frames whose count changes, with any options', async () => {
    const frames = fc.array(fc.tuple(frame, fc.oneof(fc.constant(0), fc.nat(90))), { minLength: 1, maxLength: 4 });
    const property = fc.property(anyOptionValues(specs), frames, (options, sequence) => {
      const broadPhase = createBroadPhase(id, options);
      for (const [boxes, staticCount] of sequence) {
        expect(toSortedPairs(broadPhase.findPairs(flattenBoxes(boxes), staticCount))).toEqual(
          findOverlappingPairs(boxes, staticCount),
        );
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 300 });
  });

  test.each([
    ['NaN', [0, NaN, 1, 1]],
    ['infinite', [0, 0, Infinity, 1]],
    ['inverted', [2, 0, 1, 1]],
  ])('rejects a box that is %s by its index, and still works afterwards', (_, invalid) => {
    const broadPhase = createBroadPhase(id);
    const valid = [0, 0, 1, 1];
    expect(() => broadPhase.findPairs(flattenBoxes([valid, valid, invalid]))).toThrow(RangeError);
    expect(() => broadPhase.findPairs(flattenBoxes([valid, valid, invalid]))).toThrow(/Box 2 /);
    expect([...broadPhase.findPairs(flattenBoxes([valid, valid]))]).toEqual([0, 1]);
  });

  test('finds exactly the pairs between two sets, and does not affect findPairs', async () => {
    const calls = fc.array(fc.tuple(frame, frame, fc.nat(90), fc.boolean()), { minLength: 1, maxLength: 3 });
    const property = fc.property(anyOptionValues(specs), calls, (options, sequence) => {
      const [broadPhase, control] = [createBroadPhase(id, options), createBroadPhase(id, options)];
      for (const [a, other, staticCount, isSameSet] of sequence) {
        const b = isSameSet ? a.toReversed() : other;
        const within = broadPhase.findPairs(flattenBoxes(a), staticCount);
        const expectedResult = findOverlappingPairs([...a, ...b]).filter(([i, j]) => i < a.length && j >= a.length);
        expect(toSortedPairs(broadPhase.findPairsBetween(flattenBoxes(a), flattenBoxes(b))).join(' ')).toBe(
          expectedResult.map(([i, j]) => [i, j - a.length]).join(' '),
        );
        // The order shows the state of a structure that is kept between calls.
        expect(within.join()).toBe(control.findPairs(flattenBoxes(a), staticCount).join());
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 60 });
  });

  test('rejects an invalid box in either of two sets by its set and index, and still works afterwards', () => {
    const { findPairsBetween } = createBroadPhase(id);
    const valid = flattenBoxes([[0, 0, 1, 1]]);
    const invalid = Float64Array.of(...valid, 2, 0, 1, 1);
    expect(() => findPairsBetween(invalid, valid)).toThrow(/^Box 1 of a /);
    expect(() => findPairsBetween(flattenBoxes([]), invalid)).toThrow(/^Box 1 of b /);
    expect(() => findPairsBetween(valid, invalid.subarray(1))).toThrow(/^b has length 7/);
    expect([...findPairsBetween(valid, valid)]).toEqual([0, 0]);
  });

  const worstCases = [
    ['a uniform distribution', []],
    ['a far outlier', [[1e15, -1e15, 1e15 + 1, -1e15 + 1]]],
    ['an oversized box', [[-1e300, -1e300, 1e300, 1e300]]],
    ['a tiny cell size', [], { cellSize: 1e-300, stripHeight: 1e-300 }],
  ];
  test.each(quadratic ? [] : worstCases)(
    'does a small fraction of the work of brute force on %s',
    (_, extra, options) => {
      const { work, strategy } = runSearch(id, [...createScatteredBoxes(5000, 2200), ...extra], options);
      expect(strategy.measureBytes()).toBeLessThan(16e6);
      expect(work.bodyTests + work.nodeTests).toBeLessThan((5000 * 4999) / 2 / 25);
    },
  );

  defineCorpusTests('pairs', id, ({ boxes, expect: pairs }) => {
    expect(toSortedPairs(createBroadPhase(id).findPairs(flattenBoxes(boxes)))).toEqual(pairs);
  });
});

await loadLibraries(libraries.map(({ id }) => id));

describe.each([...broadPhases, ...libraries])('the index of $id', (entry) => {
  const create = (options) => (entry.load ? createLibraryIndex(entry, options) : createIndex(entry.id, options));

  test('tracks bodies that move, teleport, appear and disappear in one buffer, and answers queries', async () => {
    const property = fc.property(
      anyOptionValues(entry.options),
      fc.nat(),
      fc.boolean(),
      (options, seed, isOnLattice) => {
        const [index, pairs, found, work, random] = [
          create(options),
          new PairList(),
          new IndexList(),
          new WorkCounters(),
          new Random(seed),
        ];
        const randomNumber = (low, high) =>
          isOnLattice ? 4 * Math.round(random.nextInRange(low, high) / 4) : random.nextInRange(low, high);
        const createRandomBox = (size = random.next() < 0.05 ? 150 : 16) => {
          const [x, y] = [randomNumber(-120, 120), randomNumber(-120, 120)];
          return [x, y, x + randomNumber(0, size), y + randomNumber(0, size)];
        };
        const buffer = new Float64Array(4 * 400);
        let boxes = Array.from({ length: 120 }, () => createRandomBox());
        const staticCount = seed % 3 === 0 ? 0 : seed % 100;
        for (let tick = 0; tick < 12; tick++) {
          const [teleports, isStaticBoxEdited] = [[0, 0, 0.1, 1][tick % 4], tick % 5 === 4];
          boxes = boxes.flatMap((box, i) => {
            if (i < staticCount) return [isStaticBoxEdited && i === 0 ? createRandomBox() : box];
            if (tick % 3 === 1 && random.next() < 0.15) return [];
            const [dx, dy] = random.next() < 0.5 ? [0, 0] : [randomNumber(-3, 3), randomNumber(-3, 3)];
            return [
              random.next() < teleports ? createRandomBox() : box.map((edge, side) => edge + (side % 2 ? dy : dx)),
            ];
          });
          if (tick % 3 === 2) boxes.push(...Array.from({ length: 20 }, () => createRandomBox()));
          buffer.set(boxes.flat());
          index.update(buffer.subarray(0, 4 * boxes.length), staticCount, work);
          index.collect(pairs, work);
          expect(toSortedPairs(pairs.view()).join(' ')).toBe(findOverlappingPairs(boxes, staticCount).join(' '));

          const area = tick === 0 ? [-1e300, -1e300, 1e300, 1e300] : createRandomBox(90);
          index.query(Float64Array.from(area), found, work);
          sortIndices(found);
          expect([...found.items.subarray(0, found.length)]).toEqual(
            findOverlappingPairs([...boxes, area], boxes.length).map(([i]) => i),
          );
        }
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 40 });
  });

  defineCorpusTests('pairs', `index of ${entry.id}`, ({ boxes, expect: expectedResult }) => {
    const [index, pairs] = [create({}), new PairList()];
    index.update(flattenBoxes(boxes), 0, new WorkCounters());
    index.collect(pairs, new WorkCounters());
    expect(toSortedPairs(pairs.view())).toEqual(expectedResult);
  });
});

const withTraversal = broadPhases.filter(({ id }) => ADAPTERS[id]?.castRay);

describe.each(withTraversal)('a ray through $id', ({ id, options: specs }) => {
  /** Returns the nearest box hit, or all that tie, among those that `traverse` visits. */
  function findFirstHits(boxes, [x, y], [dx, dy], maxTime, traverse) {
    const ray = Object.assign(new Ray(), { dx, dy, maxTime, hitsOnGraze: true });
    ray.origin.set([x, y, x, y]);
    const hits = new Set();
    traverse(ray, (i) => {
      if (!sweepBoxes(ray.origin, 0, boxes, i, ray)) return;
      if (ray.time < ray.maxTime) hits.clear();
      ray.maxTime = ray.time;
      hits.add(i);
    });
    return [...hits].sort().join();
  }

  test('visits every box that brute force hits first, with ties, grazes and any options', async () => {
    const boxLists = fc.oneof(
      ...[onLattice, ordinary, fc.oneof(onLattice, ordinary, farAway, extreme)].map((box) =>
        fc.array(box, { minLength: 1, maxLength: 90, size: 'max' }),
      ),
    );
    // These sizes put cell edges on box edges, exactly or within rounding error.
    const options = fc.oneof(anyOptionValues(specs), fc.record({ cellSize: fc.constantFrom(1, 2, 0.1, 0.3) }));
    let hitCount = 0;
    const property = fc.property(options, boxLists, fc.constantFrom(1, 0.1), fc.nat(), (chosen, list, scale, seed) => {
      const [index, work, random] = [createIndex(id, chosen), new WorkCounters(), new Random(seed)];
      const boxes = flattenBoxes(list).map((edge) => edge * scale);
      const pick = (values) => values[Math.floor(random.next() * values.length)];
      const pickCorner = (i = Math.floor(random.next() * list.length)) => [
        boxes[4 * i + pick([0, 2])],
        boxes[4 * i + pick([1, 3])],
      ];
      index.update(boxes, seed % 2 ? 0 : seed % (list.length + 1), work);
      for (let n = 0; n < 30; n++) {
        const from = pick([pickCorner(), [pick([-9, 0, 3]) * scale, pick([-4, 0, 20]) * scale], [-700, 31.7]]);
        const toCorner = pickCorner().map((edge, axis) => edge - from[axis]);
        const delta = pick([toCorner, [pick([-1, 0, 1, 6e-17]), pick([-1, 0, 1])]]);
        if (!delta.every(Number.isFinite)) continue;
        const cast = (traverse) => findFirstHits(boxes, from, delta, n % 2 ? 1 : 1000, traverse);
        const expectedResult = cast((_, visit) => list.forEach((_box, i) => visit(i)));
        expect(cast((ray, visit) => index.castRay(ray, visit, work))).toBe(expectedResult);
        hitCount += +(expectedResult !== '');
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 150 });
    expect(hitCount).toBeGreaterThan(1000);
  });

  test('stops at the nearest hit', () => {
    const boxes = flattenBoxes(Array.from({ length: 1000 }, (_, n) => [20 * n, 0, 20 * n + 10, 10]));
    const index = createIndex(id);
    index.update(boxes, 0, new WorkCounters());
    for (const dx of [-1, 1]) {
      const work = new WorkCounters();
      const traverse = (ray, visit) => index.castRay(ray, (i) => (work.bodyTests++, visit(i)), work);
      expect(findFirstHits(boxes, [9995, 5], [dx, 0], 1e5, traverse)).toBe(dx < 0 ? '499' : '500');
      expect(work.bodyTests + work.nodeTests + work.visits).toBeLessThan(120);
    }
  });
});

test('static boxes are reindexed only when they change', () => {
  const inserted = [];
  const index = new LayeredIndex(() => ({ update: (boxes) => inserted.push(boxes.length / 4) }));
  const boxes = flattenBoxes(createScatteredBoxes(10, 100));
  for (const changed of [39, 38, 0]) {
    boxes[changed] -= 1;
    index.update(boxes, 7, new WorkCounters());
  }
  expect(inserted).toEqual([7, 3, 3, 7, 3]);
});

test.each(['spatial-hash', 'hierarchical-grid', 'quadtree', 'bvh', 'dynamic-tree', 'sweep-and-prune', 'auto'])(
  '%s is not slowed by two distant clusters',
  (id) => {
    const cluster = createScatteredBoxes(2500, 1500);
    const { work } = runSearch(id, [...cluster, ...cluster.map((box) => box.map((edge) => edge + 1e9))]);
    expect(work.bodyTests + work.nodeTests).toBeLessThan((5000 * 4999) / 2 / 25);
  },
);

test.each([
  ['in a row', (i) => [2 * i, 0, 2 * i + 1, 1]],
  ['at one position', () => [0, 0, 1, 1]],
  ['nested', (i) => [-i, -i, i, i]],
])('the dynamic tree stays shallow for boxes %s', (_, createBox) => {
  const index = createIndex('dynamic-tree');
  index.update(flattenBoxes(Array.from({ length: 20_000 }, (_, i) => createBox(i))), 0, new WorkCounters());
  const { height, root } = index.indexesByKind.colliding[0].strategy.tree;
  expect(height[root]).toBeLessThan(60);
});

test.each([
  ['sweep-and-prune', 2],
  ['dynamic-tree', 1],
])('%s updates only the boxes that moved', (id, repairs) => {
  const boxes = Array.from({ length: 50 }, (_, i) => [20 * i, 0, 20 * i + 5, 5]);
  const { strategy, work } = runSearch(id, boxes);
  work.reset();
  strategy.update(flattenBoxes(boxes.with(10, [245, 0, 250, 5])), 0, work);
  expect(work.repairs).toBe(repairs);
});

test.each(broadPhases.filter((entry) => !entry.quadratic))('$id does as little work at any scale', ({ id }) => {
  for (const scale of [1e-250, 1e250]) {
    const { work } = runSearch(
      id,
      createScatteredBoxes(5000, 2200).map((box) => box.map((edge) => edge * scale)),
    );
    expect(work.bodyTests + work.nodeTests).toBeLessThan((5000 * 4999) / 2 / 25);
  }
});

test.each(Object.keys(ADAPTERS))('every field that a snapshot of %s names exists', (id) => {
  const strategy = STRATEGIES[id].create({});
  const { persistentFields = [], queryState } = ADAPTERS[id];
  const isMissing = (path) => path.split('.').reduce((object, name) => object?.[name], strategy) === undefined;
  expect([...persistentFields, ...(queryState?.fields ?? [])].filter(isMissing)).toEqual([]);
});

test('a restored BVH that is refitted rebuilds on the same tick as the original', () => {
  const boxes = flattenBoxes(createScatteredBoxes(50, 200));
  const [original, copy] = [0, 1].map(() => createIndex('bvh', { rebuildEvery: 5 }));
  for (let tick = 0; tick < 3; tick++) original.update(boxes, 0, new WorkCounters());
  copy.restore(original.save());
  expect(copy.indexesByKind.colliding[0].strategy.ticksSinceBuild).toBe(2);
});

test('brute force counts n (n - 1) / 2 AABB tests', () => {
  expect(runSearch('brute-force', createScatteredBoxes(100, 300)).work.bodyTests).toBe(4950);
});

test('the library says what it expected of an id, an option or a buffer', () => {
  expect(broadPhaseIds).toEqual(expect.arrayContaining(['brute-force', 'grid', 'quadtree', 'bvh']));
  expect(() => createBroadPhase('octree')).toThrow(/id is "octree": expected one of brute-force, grid/);
  expect(() => createBroadPhase('grid', { cellSize: 0 })).toThrow(/cellSize is 0: expected a finite number above 0/);
  expect(() => createBroadPhase('grid', { cellsize: 8 })).toThrow(/"cellsize": grid takes cellSize/);
  expect(() => createBroadPhase('grid').findPairs(new Float64Array(5))).toThrow(/four numbers per box/);
  expect(() => createBroadPhase('grid').findPairs(new Float64Array(4), -1)).toThrow(/staticCount/);
});

test('too many pairs throw an error that names the limit', () => {
  const coincident = flattenBoxes(Array.from({ length: 6400 }, () => [0, 0, 1, 1]));
  expect(() => createBroadPhase('grid').findPairs(coincident)).toThrow(/20,000,000 pairs/);
});

test('sorting keeps the checksum; a lost, added or repeated pair changes it', () => {
  const { pairs } = runSearch('bvh', createScatteredBoxes(300, 200));
  const [checksum, expected] = [computePairChecksum(pairs), toSortedPairs(pairs.view())];
  new PairSorter().sort(pairs, 300);
  expect([...pairs.view()]).toEqual(expected.flat());
  expect(computePairChecksum(pairs)).toBe(checksum);
  pairs.count--;
  expect(computePairChecksum(pairs)).not.toBe(checksum);
  pairs.add(...expected[0]);
  expect(computePairChecksum(pairs)).not.toBe(checksum);
});

test.each([
  ['long parallel bars', 20_000, (n) => [0, 2 * n, 1e5, 2 * n + 1]],
  ['coincident points, among boxes', 20_000, (n) => (n % 2 ? [-50, -50, -50, -50] : [20 * n, 0, 20 * n + 10, 10])],
])('a dynamic tree finds no pair among %s', (_, count, createBox) => {
  const boxes = Float64Array.from(Array.from({ length: count }, (__, n) => createBox(n)).flat());
  expect(createBroadPhase('dynamic-tree').findPairs(boxes)).toHaveLength(0);
});
