import { describe, expect, test } from 'vitest';
import { computeConvexHull } from '../../src/kit/geometry/polygon.ts';
import { toConvex } from '../../src/kit/geometry/to-convex.ts';
import { collide } from '../../src/index.ts';
import { collideGjk } from '../../src/kit/narrowphase/gjk.ts';
import { Manifold } from '../../src/kit/narrowphase/manifold.ts';
import { collideSat } from '../../src/kit/narrowphase/sat.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { Random } from '../../src/support/random.ts';
import { getVertices, translateTestShape } from '../helpers/oracles.ts';
import { createBox, createCircle, createPolygon, SEED } from '../helpers/shapes.ts';
import { runTicks, getBodyState, createTestScene, createTestWorld } from '../helpers/worlds.ts';

const random = new Random(SEED);
const randomInteger = (low, high) => Math.floor(random.nextInRange(low, high + 1));
const callRandom = (...factories) => factories[randomInteger(0, factories.length - 1)]();

function createEllipsePolygon(x, y, width, height, sides, phase = random.next()) {
  const angles = Array.from({ length: sides }, (_, n) => phase + (2 * Math.PI * n) / sides);
  return createPolygon(...angles.map((angle) => [x + width * Math.cos(angle), y + height * Math.sin(angle)]));
}

function rotateShape(shape, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return createPolygon(...getVertices(shape).map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]));
}

const randomSize = () => random.nextInRange(0.5, 12);
const createCentredShape = (width = randomSize(), height = randomSize()) =>
  callRandom(
    () => createBox(-width, -height, 2 * width, 2 * height),
    () => createCircle(0, 0, width),
    () => createEllipsePolygon(0, 0, width, height, randomInteger(3, 9)),
    () => createEllipsePolygon(0, 0, width, width, randomInteger(3, 40)),
  );
const createRandomShape = () =>
  translateTestShape(createCentredShape(), random.nextInRange(-10, 10), random.nextInRange(-10, 10));
/** Small integer coordinates make touching shapes, ties, points and segments common. */
const createLatticeShape = () =>
  callRandom(
    () => createBox(randomInteger(-3, 2), randomInteger(-3, 2), randomInteger(0, 4), randomInteger(0, 4)),
    () => createCircle(randomInteger(-4, 4), randomInteger(-4, 4), randomInteger(0, 5)),
    () =>
      createPolygon(
        ...computeConvexHull(
          Array.from({ length: randomInteger(2, 6) }, () => [randomInteger(-4, 4), randomInteger(-4, 4)]),
        ),
      ),
  );
const translateFar = (pair) => pair.map((shape) => translateTestShape(shape, 999_999_000, -999_999_000));

/** How far b must move along the normal to clear a. */
function computeSeparation(a, b, [x, y]) {
  const [fromX, fromY] = getVertices(a)[0];
  const project = (shape) => getVertices(shape).map(([px, py]) => (px - fromX) * x + (py - fromY) * y);
  return Math.max(...project(a)) - Math.min(...project(b)) + (a.radius ?? 0) + (b.radius ?? 0);
}

function runContactTest(contactTest, a, b, contactMargin = 0) {
  const manifold = Object.assign(new Manifold(), { contactMargin });
  return { overlaps: contactTest(toConvex(a), toConvex(b), manifold), ...manifold };
}

describe('GJK agrees with SAT', () => {
  const createRotatedStack = () => {
    const [angle, side, penetration] = [
      random.nextInRange(0, 7),
      randomSize(),
      callRandom(random.next.bind(random), () => 1e-7) / 4,
    ];
    return [
      createBox(0, 0, side, side),
      createBox(randomInteger(0, 1) * random.next() * side, side - penetration, side, side),
    ].map((shape) => rotateShape(shape, angle));
  };
  const createAdjacentPair = () => {
    const a = createBox(random.nextInRange(-9, 9), random.nextInRange(-9, 9), randomSize(), randomSize());
    return [a, createBox(a.x + a.width, a.y + randomInteger(-1, 1) * random.next(), randomSize(), randomSize())];
  };
  const createManySidedPair = () =>
    [0, randomInteger(0, 3) * randomSize()].map((x) =>
      createEllipsePolygon(x, 0, 9, randomInteger(8, 9), randomInteger(200, 256)),
    );

  test.each([
    ['anywhere', 3000, () => [createRandomShape(), createRandomShape()], 0.3],
    ['on a grid', 4000, () => [createLatticeShape(), createLatticeShape()], 0.3],
    ['that are concentric', 1000, () => [createCentredShape(), createCentredShape()], 1],
    ['that coincide', 500, () => Array(2).fill(callRandom(createRandomShape, createLatticeShape)), 0.7],
    ['with parallel faces', 1000, createRotatedStack, 1],
    ['that touch at fractional coordinates', 500, createAdjacentPair, 0],
    ['of up to 256 vertices', 60, createManySidedPair, 0.5],
    ['a billion pixels out', 1000, () => translateFar([createRandomShape(), createRandomShape()]), 0.3, 1e-6],
    ['on a grid a billion pixels out', 1000, () => translateFar([createLatticeShape(), createLatticeShape()]), 0.3],
    ['of very different sizes', 500, () => [createBox(-1e9, 0, 2e9, 1e4), createRandomShape()], 0.7],
  ])('on pairs %s', (_, count, makePair, minOverlapFraction, tolerance = 1e-9) => {
    let overlaps = 0;
    for (let n = 0; n < count; n++) {
      const [a, b] = makePair();
      const [expected, actual] = [runContactTest(collideSat, a, b), runContactTest(collideGjk, a, b)];
      const normal = [actual.normalX, actual.normalY];
      const errors = [
        actual.depth - expected.depth,
        Math.hypot(...normal) - 1,
        computeSeparation(a, b, normal) - actual.depth,
      ];
      const isCorrect =
        actual.overlaps === expected.overlaps && !(actual.overlaps && !(Math.hypot(...errors) < tolerance));
      if (!isCorrect) expect.fail(JSON.stringify({ a, b, expected, found: actual }));
      overlaps += actual.overlaps;
    }
    expect(overlaps).toBeGreaterThanOrEqual(minOverlapFraction * count);
    if (minOverlapFraction === 0) expect(overlaps).toBe(0);
  });
});

test('a gap within contactMargin is a contact, at its true distance', () => {
  const corners = [createBox(0, 0, 10, 10), createBox(13, 14, 10, 10)];
  expect(runContactTest(collideGjk, ...corners, 5.5)).toMatchObject({
    overlaps: true,
    depth: -5,
    normalX: 0.6,
    normalY: 0.8,
  });
  expect(runContactTest(collideGjk, ...corners, 5).overlaps).toBe(false);
});

test.each([1e-100, 1e149])('shapes of size %d end the search, with the right depth', (scale) => {
  const contact = collide(
    createBox(0, 0, 2 * scale, 2 * scale),
    createBox(scale, scale / 2, 2 * scale, 2 * scale),
    'gjk',
  );
  expect(contact.depth / scale).toBeCloseTo(1, 12);
});

test('on 256 vertices, a shallow overlap takes a few searches where SAT takes every edge', () => {
  const pair = [createEllipsePolygon(0, 0, 10, 10, 256), createEllipsePolygon(12, 15, 10, 10, 256)];
  expect(runContactTest(collideSat, ...pair)).toMatchObject({ overlaps: true, axes: 512, projections: 512 * 256 });
  const { axes, projections } = runContactTest(collideGjk, ...pair);
  expect(axes).toBeLessThan(16);
  expect(projections).toBe(axes * 512);
});

describe.each(['sat', 'gjk'])('under %s', (narrowPhase) => {
  test('a crate that may turn slides along a floor without catching', () => {
    const bodies = [
      { id: 'crate', shape: createBox(0, 4, 12, 12), velocity: [60, 0], rotates: true },
      { shape: createBox(0, 16, 320, 16), static: true },
    ];
    const { bounds, velocity } = getBodyState(
      runTicks(180, createTestWorld({ gravity: [0, 500], bodies }, { narrowPhase })),
      'crate',
    );
    expect(velocity[0]).toBeCloseTo(60, 1);
    expect(bounds[3] - bounds[1]).toBeCloseTo(12, 1);
  });

  test('a stack of boxes that may turn comes to rest upright', () => {
    const bodies = [0, 1, 2, 3, 4, 5].map((n) => ({
      id: `${n}`,
      shape: createBox(n % 2, -21 * (n + 1), 20, 20),
      rotates: true,
    }));
    const floor = { shape: createBox(-100, 0, 200, 20), static: true };
    const world = runTicks(
      600,
      createTestWorld({ gravity: [0, 500], friction: 0.5, bodies: [...bodies, floor] }, { narrowPhase }),
    );
    for (let n = 0; n < bodies.length; n++) {
      const { bounds, velocity, spin } = getBodyState(world, `${n}`);
      expect(Math.abs(bounds[0] - (n % 2))).toBeLessThan(1);
      expect(Math.abs(bounds[3] + 20 * n)).toBeLessThan(0.5 * (n + 1));
      expect(Math.hypot(...velocity, spin)).toBeLessThan(0.1);
    }
  });
});

test('the vertices parameter sets every polygon’s vertex count, and leaves the bodies’ motion as it was', () => {
  const generateBodies = (vertices) =>
    createWorldSetup(createTestScene({ generator: { count: 40, shapes: ['polygon'], vertices } })).bodies;
  const countVertices = (bodies) => new Set(bodies.map(({ shape }) => shape.points.length));
  expect(countVertices(generateBodies(256))).toEqual(new Set([256]));
  expect(countVertices(generateBodies(undefined))).toEqual(new Set([3, 4, 5, 6, 7, 8]));
  expect(generateBodies(256).map((body) => body.velocity)).toEqual(
    generateBodies(undefined).map((body) => body.velocity),
  );
});

test('too many generated vertices are rejected before any is allocated', () => {
  expect(() => createTestScene({ generator: { count: 50_000, vertices: 256 } })).toThrow(/limit is 2,000,000 vertices/);
});
