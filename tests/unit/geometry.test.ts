import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { castShapes } from '../../src/kit/geometry/cast.ts';
import { computeAreaMoments, toOutline } from '../../src/kit/geometry/polygon.ts';
import { toConvex } from '../../src/kit/geometry/to-convex.ts';
import { Sweep } from '../../src/kit/geometry/sweep.ts';
import { toUnitVector, toRadians } from '../../src/kit/geometry/trig.ts';
import { sweepBox } from '../../src/index.ts';
import { TileMap } from '../../src/kit/tiles/tile-map.ts';
import { Random } from '../../src/support/random.ts';
import { defineCorpusTests } from '../helpers/corpus.ts';
import { translateTestShape, computeSignedDepth } from '../helpers/oracles.ts';
import {
  shapeArbitrary,
  createUniformArbitrary,
  createBox,
  createCircle,
  createPolygon,
  SEED,
} from '../helpers/shapes.ts';

describe('sweepBox', () => {
  const wall = createBox(30, -40, 8, 80);

  test.each([
    ['hits a wall that it would tunnel through', createBox(-4, 0, 4, 2), [50, 0], { time: 0.6, normal: [-1, 0] }],
    ['pushes at a face that it rests on', createBox(38, 0, 4, 2), [-1, 9], { time: 0, normal: [1, 0] }],
    ['ends flush', createBox(31, -50, 4, 2), [0, 8], { time: 1, normal: [0, -1] }],
    ['starts inside', createBox(35, 0, 2, 2), [-90, 0], { time: 0, normal: [1, 0] }],
    ['slides along a face', createBox(26, -90, 4, 2), [-0, 200], null],
    ['grazes a corner', createBox(16, -32, 4, 2), [20, -20], null],
    ['does not move', createBox(26, 0, 4, 2), [0, 0], null],
    ['leaves a face', createBox(26, 0, 4, 2), [-5, 0], null],
  ])('a box that %s', (_, mover, delta, hit) => {
    expect(sweepBox(mover, delta, wall)).toEqual(hit);
  });

  test('a box moved by the time, or all the way on a miss, is never inside, and can then slide and leave', () => {
    const random = new Random(1);
    const randomTenths = (low, high) => Math.round(10 * random.nextInRange(low, high)) / 10;
    const failures = [];
    for (let trial = 0; trial < 60_000; trial++) {
      const floor = createBox(-500, randomTenths(50, 400), 1000, 16);
      const mover = createBox(randomTenths(-50, 50), randomTenths(-50, 10), randomTenths(1, 30), randomTenths(1, 30));
      const gap = floor.y - mover.y - mover.height;
      const [dx, dy] = [randomTenths(-9, 9), trial % 4 === 0 ? gap : gap + randomTenths(0, 99)];
      const time = sweepBox(mover, [dx, dy], floor)?.time ?? 1;
      const landed = { ...mover, x: mover.x + dx * time, y: mover.y + dy * time };
      const isOnTop = landed.y + landed.height <= floor.y && Math.abs(time - gap / dy) < 1e-12;
      if (!isOnTop || sweepBox(landed, [5, 0], floor) || sweepBox(landed, [0, -5], floor))
        failures.push([mover, dy, floor]);
    }
    expect(failures.slice(0, 3)).toEqual([]);
  });

  test('rejects a move that is not finite', () => {
    expect(() => sweepBox(createBox(0, 0, 1, 1), [NaN, 0], wall)).toThrow(/delta/);
  });

  defineCorpusTests('sweep', 'sweepBox', ({ box: mover, delta, target, expect: expected }) => {
    const hit = sweepBox(mover, delta, target);
    if (!expected) return void expect(hit).toBeNull();
    expect(hit.time).toBeCloseTo(expected.time, 9);
    expect(Math.hypot(...hit.normal)).toBe(1);
    if (expected.normal) expect(hit.normal).toEqual(expected.normal);
  });
});

test('a cast of any shapes stops where they first touch, and misses only if they never overlap', async () => {
  let hits = 0;
  const isExact = fc.property(
    shapeArbitrary,
    shapeArbitrary,
    createUniformArbitrary(-25, 25),
    createUniformArbitrary(-25, 25),
    createUniformArbitrary(0.3, 3),
    (shape, target, x, y, scale) => {
      const mover = translateTestShape(shape, x, y);
      fc.pre(computeSignedDepth(mover, target) < -1e-6);
      const sweep = Object.assign(new Sweep(), { dx: -x * scale, dy: -y * scale });
      const computeDepth = (time, push = 0) =>
        computeSignedDepth(
          translateTestShape(mover, sweep.dx * time + sweep.normalX * push, sweep.dy * time + sweep.normalY * push),
          target,
        );
      const hit = castShapes(toConvex(mover), toConvex(target), sweep);
      for (let n = 1; n <= 12; n++) expect(computeDepth(((hit ? sweep.time : 1) * n) / 12)).toBeLessThan(1e-7);
      if (!hit) return;
      hits++;
      expect(computeDepth(sweep.time)).toBeCloseTo(0, 7);
      expect(computeDepth(sweep.time, 1)).toBeCloseTo(-1, 6);
    },
  );
  await fc.assert(isExact, { seed: SEED, numRuns: 800 });
  expect(hits).toBeGreaterThan(200);
});

test('portable sine and cosine match the engine, and are exact at right angles', () => {
  for (let angle = -7; angle < 7; angle += 0.013) {
    const [cos, sin] = toUnitVector(angle);
    expect(Math.hypot(cos - Math.cos(angle), sin - Math.sin(angle))).toBeLessThan(2e-15);
  }
  expect(toUnitVector(toRadians(90)).map((value) => value + 0)).toEqual([0, 1]);
  expect(toUnitVector(toRadians(-180)).map((value) => value + 0)).toEqual([-1, 0]);
});

test.each([
  [createBox(1e9, 20, 6, 4), 24, [1e9 + 3, 22], (36 + 16) / 12],
  [createCircle(1, 2, 3), 9 * Math.PI, [1, 2], 4.5],
  [createPolygon([0, 0], [0, 3], [6, 0]), 9, [2, 1], (36 + 9) / 18],
])('area, centroid and inertia of %j match their closed forms', (shape, area, centroid, inertiaPerMass) => {
  expect(computeAreaMoments(toOutline(shape))).toEqual({
    area,
    centroid,
    inertiaPerMass: expect.closeTo(inertiaPerMass, 12),
  });
});

test.each([0.1, 1, 16, 17.3])('a box on the edges of %d px tiles covers only the cells between them', (size) => {
  const tiles = new TileMap(size, []);
  for (let cell = -500; cell < 500; cell++) {
    expect([tiles.getFirstCell(cell * size) + 0, tiles.getLastCell((cell + 1) * size) + 0]).toEqual([
      cell + 0,
      cell + 0,
    ]);
  }
});

test('a polygon whose last vertex is within rounding error of its first has no extra edge', () => {
  const ring = Array.from({ length: 7 }, (_, n) => [
    10 * Math.cos((n * Math.PI) / 3),
    10 * Math.sin((n * Math.PI) / 3),
  ]);
  expect(toOutline(createPolygon(...ring.with(6, [10 + 2e-15, -9e-15]).with(0, [10 + 2e-15, 0]))).points).toHaveLength(
    6,
  );
});
