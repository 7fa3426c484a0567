/** Swept motion between bodies that both move. */
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { translateTestShape, computeSignedDepth } from '../helpers/oracles.ts';
import { shapeArbitrary, createUniformArbitrary, createBox, createCircle, SEED } from '../helpers/shapes.ts';
import { runTicks, getBodyState, createTestWorld } from '../helpers/worlds.ts';

function sweepAll(bodies, fields = {}) {
  const named = bodies.map((body, n) => ({ id: String(n), ...body }));
  const world = runTicks(1, createTestWorld({ tickRate: 1, ...fields, bodies: named }, { motion: 'swept' }));
  return named.map(({ id }) => getBodyState(world, id));
}

const closeTo = (...values) => values.map((value) => expect.closeTo(value, 9));
const getLeftEdges = (ends) => ends.map(({ bounds }) => bounds[0]);
const headOn = [
  { shape: createBox(0, 0, 2, 2), velocity: [100, 0] },
  { shape: createBox(82, 0, 2, 2), velocity: [-100, 0] },
];

test('two bullets that collide head-on stop flush, or swap their velocities and fly back', () => {
  expect(getLeftEdges(sweepAll(headOn))).toEqual(closeTo(40, 42));
  const ends = sweepAll(headOn, { restitution: 1 });
  expect(getLeftEdges(ends)).toEqual(closeTo(-20, 102));
  expect(ends.map(({ velocity }) => velocity[0])).toEqual([-100, 100]);
});

test("a hit propagates along a row within one tick, as in Newton's cradle", () => {
  const row = [0, 20, 40, 60].map((x) => ({ shape: createCircle(x, 0, 1), velocity: [x === 0 ? 100 : 0, 0] }));
  expect(getLeftEdges(sweepAll(row, { restitution: 1 }))).toEqual(closeTo(17, 37, 57, 105));
});

test('a rebound off a wall hits a body that is far from the original path', () => {
  const bodies = [
    { shape: createBox(0, 0, 2, 2), velocity: [100, 0] },
    { shape: createBox(-30, 0, 2, 2) },
    { shape: createBox(12, -9, 1, 20), static: true },
  ];
  expect(getLeftEdges(sweepAll(bodies, { restitution: 1 }))).toEqual(closeTo(-28, -82, 12));
});

test('paths that cross at different times do not collide', () => {
  const bodies = [
    { shape: createBox(0, 20, 2, 2), velocity: [100, 0] },
    { shape: createBox(80, 0, 2, 2), velocity: [0, 100] },
  ];
  expect(sweepAll(bodies).map(({ bounds }) => bounds.slice(0, 2))).toEqual([closeTo(100, 20), closeTo(80, 100)]);
});

test('a fast kinematic body pushes a body that it would have tunnelled through', () => {
  expect(
    getLeftEdges(
      sweepAll([
        { kind: 'kinematic', shape: createBox(0, 0, 2, 2), velocity: [100, 0] },
        { kind: 'actor', shape: createBox(50, 0, 2, 2) },
      ]),
    ),
  ).toEqual(closeTo(100, 102));
});

test('any two shapes are deflected exactly when their paths would have overlapped, and keep momentum', async () => {
  let hitCount = 0;
  const speed = createUniformArbitrary(-60, 60);
  const isExact = fc.property(
    shapeArbitrary,
    shapeArbitrary,
    speed,
    speed,
    speed,
    speed,
    (a, shape, ax, ay, bx, by) => {
      const b = translateTestShape(shape, (ax - bx) / 2, (ay - by) / 2);
      fc.pre(computeSignedDepth(a, b) < -1e-6);
      const deepest = Math.max(
        ...Array.from({ length: 41 }, (_, n) =>
          computeSignedDepth(translateTestShape(a, ((ax - bx) * n) / 40, ((ay - by) * n) / 40), b),
        ),
      );
      const world = createTestWorld(
        {
          tickRate: 1,
          bodies: [
            { shape: a, velocity: [ax, ay] },
            { shape: b, velocity: [bx, by] },
          ],
        },
        { motion: 'swept' },
      );
      const { vx, vy, inverseMass } = runTicks(1, world).bodies;
      const hasHit = vx[0] !== ax || vy[0] !== ay;
      hitCount += hasHit;
      // Between samples the depth can change by half a step, so only clear cases are asserted.
      if (deepest > 1e-6) expect(hasHit).toBe(true);
      if (deepest < -Math.hypot(ax - bx, ay - by) / 80) expect(hasHit).toBe(false);
      expect((vx[0] - ax) / inverseMass[0] + (vx[1] - bx) / inverseMass[1]).toBeCloseTo(0, 6);
      expect(
        Math.max(0, ...world.detection.contacts.depth.subarray(0, world.detection.contacts.rowCount)),
      ).toBeLessThan(1e-6);
    },
  );
  await fc.assert(isExact, { seed: SEED, numRuns: 300 });
  expect(hitCount).toBeGreaterThan(80);
});

test('a very fast elastic gas keeps its energy and never overlaps', () => {
  const generator = { count: 150, speed: 1500, density: 0.1, shapes: ['circle', 'box', 'polygon'] };
  const world = runTicks(30, createTestWorld({ restitution: 1, generator }, { motion: 'swept' }));
  const computeEnergy = ({ vx, vy, inverseMass }) =>
    vx.reduce((sum, _, i) => sum + (vx[i] ** 2 + vy[i] ** 2) / inverseMass[i], 0);
  const start = computeEnergy(world.bodies);
  for (let tick = 0; tick < 200; tick++) expect(runTicks(1, world).detection.contacts.count).toBe(0);
  expect(computeEnergy(world.bodies) / start).toBeCloseTo(1, 6);
});

test('a pile of boxes still comes to rest', () => {
  const { bodies } = runTicks(
    500,
    createTestWorld(
      { gravity: [0, 400], friction: 0.5, generator: { count: 200, density: 0.35 } },
      { motion: 'swept' },
    ),
  );
  expect(Math.max(...bodies.vy.map(Math.abs))).toBeLessThan(1);
});
