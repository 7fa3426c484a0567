import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collide, createSpace } from '../../src/index.ts';
import { castShapes } from '../../src/kit/geometry/cast.ts';
import { measureSeparation, Separation } from '../../src/kit/geometry/distance.ts';
import { computeAreaMoments, toOutline } from '../../src/kit/geometry/polygon.ts';
import { toConvex } from '../../src/kit/geometry/to-convex.ts';
import { computeShapeBounds, translateShape } from '../../src/kit/geometry/shapes.ts';
import { Sweep } from '../../src/kit/geometry/sweep.ts';
import { findContactPoints } from '../../src/kit/narrowphase/contact-points.ts';
import { Manifold } from '../../src/kit/narrowphase/manifold.ts';
import { collideSat } from '../../src/kit/narrowphase/sat.ts';
import {
  createBox,
  createCapsule,
  createCircle,
  createUniformArbitrary,
  SEED,
  shapeArbitrary,
} from '../helpers/shapes.ts';

const createPointArbitrary = (coordinate) => fc.tuple(coordinate, coordinate);
const point = createPointArbitrary(createUniformArbitrary(-12, 12));
/** Small integers often give parallel, collinear and touching segments, and equal endpoints. */
const gridPoint = createPointArbitrary(fc.integer({ min: -3, max: 3 }));
const capsuleArbitrary = fc
  .oneof(
    fc.tuple(point, point, createUniformArbitrary(0.1, 5)),
    fc.tuple(gridPoint, gridPoint, fc.constantFrom(0.5, 1, 2)),
  )
  .map((values) => createCapsule(...values));
const pairArbitrary = fc
  .tuple(capsuleArbitrary, fc.oneof(capsuleArbitrary, shapeArbitrary), fc.boolean())
  .map(([a, b, isSwapped]) => (isSwapped ? [b, a] : [a, b]));
const delta = createPointArbitrary(createUniformArbitrary(-30, 30));

const assertProperty = (arbitraries, predicate, numRuns = 1500) =>
  fc.assert(fc.property(...arbitraries, predicate), { seed: SEED, numRuns });

function getCore(shape) {
  if (shape.type === 'capsule') return [shape.start, shape.end];
  if (shape.type === 'polygon') return shape.points;
  const { x, y, width, height } = shape;
  return shape.type === 'circle'
    ? [[x, y]]
    : [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
      ];
}

/**
 * The oracle: the distance between two shapes, or minus their penetration depth. It tests every segment between two
 * points of the Minkowski difference of their cores.
 */
function computeSignedDistance(a, b) {
  const points = getCore(a).flatMap(([ax, ay]) => getCore(b).map(([bx, by]) => [ax - bx, ay - by]));
  let distance = Math.min(...points.map(([x, y]) => Math.hypot(x, y)));
  let depth = Infinity;
  for (const [x, y] of points) {
    for (const [endX, endY] of points) {
      const length = Math.hypot(endX - x, endY - y);
      if (length < 1e-9) continue;
      const [unitX, unitY] = [(endX - x) / length, (endY - y) / length];
      const along = Math.max(0, Math.min(length, -x * unitX - y * unitY));
      distance = Math.min(distance, Math.hypot(x + along * unitX, y + along * unitY));
      let support = -Infinity;
      for (const other of points) support = Math.max(support, other[0] * unitY - other[1] * unitX);
      depth = Math.min(depth, support);
    }
  }
  const areCoresOverlapping = depth > 1e-12 && depth < Infinity;
  return (areCoresOverlapping ? -depth : distance) - (a.radius ?? 0) - (b.radius ?? 0);
}

function castShape(mover, [dx, dy], target, slop = 0) {
  const sweep = Object.assign(new Sweep(), { dx, dy, slop });
  return castShapes(toConvex(mover), toConvex(target), sweep) ? sweep : null;
}

/** Checks `hit` against the oracle at 24 points of the move, and at the contact. */
function checkHit(mover, [dx, dy], target, hit) {
  const getGap = (time) => computeSignedDistance(translateShape(mover, dx * time, dy * time), target);
  for (let step = 1; step <= 24; step++) expect(getGap(((hit?.time ?? 1) * step) / 24)).toBeGreaterThan(-1e-9);
  if (!hit) return;
  expect(getGap(hit.time)).toBeCloseTo(0, 8);
  const [normalX, normalY] = hit.normal ?? [hit.normalX, hit.normalY];
  const retreated = translateShape(mover, dx * hit.time + normalX, dy * hit.time + normalY);
  expect(computeSignedDistance(retreated, target)).toBeCloseTo(1, 8);
}

describe.each(['sat', 'gjk'])('collide with %s', (method) => {
  test('gives the exact depth, and a normal that separates', async () => {
    await assertProperty([pairArbitrary], ([a, b]) => {
      const contact = collide(a, b, method);
      expect(contact?.depth ?? 0).toBeCloseTo(Math.max(0, -computeSignedDistance(a, b)), 9);
      if (!contact) return;
      const separated = translateShape(b, ...contact.normal.map((value) => value * contact.depth));
      expect(computeSignedDistance(a, separated)).toBeCloseTo(0, 8);
    });
  });

  test.each([
    ['crossing', createCapsule([5, -1], [5, 9], 2), 4],
    ['parallel', createCapsule([2, 1], [8, 1], 2), 2],
    ['collinear', createCapsule([5, 0], [15, 0], 2), 3],
    ['touching', createCapsule([2, 3], [8, 3], 2), undefined],
    ['zero-length', createCapsule([12, 0], [12, 0], 2), 1],
    ['zero-radius', createCapsule([5, 0.5], [5, 9], 0), 0.5],
  ])('handles a %s capsule', (_, other, expectedDepth) => {
    expect(collide(createCapsule([0, 0], [10, 0], 1), other, method)?.depth).toBe(expectedDepth);
  });
});

test('the separation is the signed distance', async () => {
  await assertProperty([pairArbitrary], ([a, b]) => {
    const separation = new Separation();
    measureSeparation(toConvex(a), toConvex(b), separation);
    // Two circles with one centre have no normal.
    fc.pre(separation.gap > -Infinity);
    expect(separation.gap).toBeCloseTo(computeSignedDistance(a, b), 8);
  });
});

describe('contact points', () => {
  function findContacts(a, b) {
    const manifold = new Manifold();
    collideSat(toConvex(a), toConvex(b), manifold);
    findContactPoints(toConvex(a), toConvex(b), manifold);
    return Array.from({ length: manifold.pointCount }, (_, n) => [
      manifold.pointX[n],
      manifold.pointY[n],
      manifold.pointDepth[n],
    ]);
  }

  test('the deepest lies on both shapes', async () => {
    await assertProperty([pairArbitrary], ([a, b]) => {
      const contact = collide(a, b);
      if (!contact) return;
      const shallow = translateShape(b, ...contact.normal.map((value) => value * (contact.depth - 1e-4)));
      const [[x, y, depth]] = findContacts(a, shallow).sort((one, other) => other[2] - one[2]);
      expect(depth).toBeCloseTo(1e-4, 7);
      for (const shape of [a, shallow]) expect(computeSignedDistance(createCircle(x, y, 0), shape)).toBeCloseTo(0, 3);
    });
  });

  test('a lying capsule has two, and an upright one has one', () => {
    const floor = createBox(-20, 0, 40, 5);
    expect(findContacts(createCapsule([0, -1], [6, -1], 2), floor).sort()).toEqual([
      [0, 0.5, 1],
      [6, 0.5, 1],
    ]);
    expect(findContacts(floor, createCapsule([3, -9], [3, -1], 2))).toEqual([[3, 0.5, 1]]);
  });
});

describe('casts', () => {
  test('a shape cast stops at the first contact', async () => {
    let hitCount = 0;
    await assertProperty(
      [pairArbitrary, delta, point],
      ([shape, target], [dx, dy], offset) => {
        const mover = translateShape(shape, offset[0] - dx / 2, offset[1] - dy / 2);
        fc.pre(computeSignedDistance(mover, target) > 1e-9);
        const hit = castShape(mover, [dx, dy], target);
        if (hit) hitCount++;
        checkHit(mover, [dx, dy], target, hit);
      },
      400,
    );
    expect(hitCount).toBeGreaterThan(50);
  });

  test('a ray stops at the surface, or at once from inside', async () => {
    await assertProperty(
      [capsuleArbitrary, point, point],
      (capsule, from, to) => {
        const space = createSpace();
        space.add(capsule);
        const hit = space.castRay(from, [to[0] - from[0], to[1] - from[1]]);
        const origin = createCircle(...from, 0);
        if (computeSignedDistance(origin, capsule) < 0) expect(hit.time).toBe(0);
        else checkHit(origin, [to[0] - from[0], to[1] - from[1]], capsule, hit);
      },
      600,
    );
  });

  test('a graze within the slop is no hit, and a start within it touches', () => {
    const wall = createBox(2 - 1e-7, 0, 5, 5);
    const capsule = createCapsule([0, -20], [0, -10], 2);
    expect(castShape(capsule, [0, 40], wall, 1e-6)).toBeNull();
    expect(castShape(capsule, [0, 40], wall)).not.toBeNull();
    expect(castShape(translateShape(capsule, 0, 17), [1, 0], wall, 1e-6)).toMatchObject({ time: 0, normalX: -1 });
  });

  test('shapes that overlap at the start are no hit', () => {
    expect(castShape(createCapsule([0, 0], [10, 0], 1), [-20, 0], createBox(-1, -5, 3, 10))).toBeNull();
  });
});

test('an actor lands on tiles and slides to a wall', () => {
  const space = createSpace({ tiles: { size: 10, rows: ['.....#', '.....#', '.....#', '######'] } });
  const id = space.add(createCapsule([5, 5], [5, 15], 4), { kind: 'actor' });
  expect(space.move(id, [100, 50]).onGround).toBe(true);
  expect(computeShapeBounds(space.shapeOf(id))).toEqual([42, 12, 50, 30].map((edge) => expect.closeTo(edge, 9)));
});

test('the area and inertia equal sums over a fine grid', () => {
  const [length, radius, step] = [5, 2, 0.02];
  let [count, moment] = [0, 0];
  for (let x = -5 + step / 2; x < 5; x += step) {
    for (let y = -2 + step / 2; y < 2; y += step) {
      if (Math.hypot(Math.max(0, Math.abs(x) - length / 2), y) > radius) continue;
      count++;
      moment += x * x + y * y;
    }
  }
  expect(computeAreaMoments(toOutline(createCapsule([1, 1], [4, 5], radius)))).toEqual({
    area: expect.closeTo(count * step * step, 1),
    centroid: [2.5, 3],
    inertiaPerMass: expect.closeTo(moment / count, 2),
  });
});

test.each([
  [{ start: undefined }, /a\.start/],
  [{ end: [0, NaN] }, /a\.end\[1\]/],
  [{ radius: -1 }, /a\.radius/],
  [{ angle: 1 }, /a\.angle/],
  [{ end: [1e-200, 0] }, /length of a/],
])('a capsule with %o is refused', (fields, message) => {
  expect(() => collide({ ...createCapsule([0, 0], [1, 0], 1), ...fields }, createBox(0, 0, 1, 1))).toThrow(message);
});
