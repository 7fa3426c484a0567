import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toConvex } from '../../src/kit/geometry/to-convex.ts';
import { collide } from '../../src/index.ts';
import { findContactPoints } from '../../src/kit/narrowphase/contact-points.ts';
import { Manifold } from '../../src/kit/narrowphase/manifold.ts';
import { narrowPhases } from '../../src/catalog/narrow-phases.ts';
import { defineCorpusTests } from '../helpers/corpus.ts';
import { translateTestShape, computeSignedDepth } from '../helpers/oracles.ts';
import { shapeArbitrary, createBox, createCircle, createPolygon, SEED } from '../helpers/shapes.ts';

describe.each(narrowPhases.filter((entry) => entry.test))('$id', ({ id, test: contactTest }) => {
  function findPoints(a, b) {
    const [manifold, first, second] = [new Manifold(), toConvex(a), toConvex(b)];
    if (!contactTest(first, second, manifold)) return [];
    findContactPoints(first, second, manifold);
    const { pointCount, pointX, pointY, pointDepth } = manifold;
    return Array.from({ length: pointCount }, (_, n) => [pointX[n], pointY[n], pointDepth[n]]).sort(
      (p, q) => p[0] - q[0],
    );
  }

  test('gives the depth of the Minkowski difference, and a unit normal that separates', async () => {
    let overlaps = 0;
    const property = fc.property(shapeArbitrary, shapeArbitrary, (a, b) => {
      const [contact, depth] = [collide(a, b, id), computeSignedDepth(a, b)];
      expect(contact?.depth ?? 0).toBeCloseTo(Math.max(0, depth), 7);
      if (!contact) return;
      overlaps++;
      const [x, y] = contact.normal;
      expect(Math.hypot(x, y)).toBeCloseTo(1, 12);
      expect(computeSignedDepth(a, translateTestShape(b, x * contact.depth, y * contact.depth))).toBeCloseTo(0, 6);
    });
    await fc.assert(property, { seed: SEED, numRuns: 3000 });
    expect(overlaps).toBeGreaterThan(600);
  });

  test('puts contact points on both shapes, to within the depth', async () => {
    const property = fc.property(shapeArbitrary, shapeArbitrary, (a, b) => {
      const contact = collide(a, b, id);
      const points = findPoints(a, b);
      expect(points.length > 0).toBe(contact !== null);
      for (const [x, y] of points) {
        for (const shape of [a, b])
          expect(computeSignedDepth(shape, createCircle(x, y, 0))).toBeGreaterThan(-contact.depth - 0.25);
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 1000 });
  });

  test('gives two points where faces meet, and one at a corner or a circle', () => {
    const floor = createBox(0, 10, 100, 10);
    expect(findPoints(createBox(90, 1, 20, 10), floor)).toEqual([
      [90, 10.5, 1],
      [100, 10.5, 1],
    ]);
    expect(findPoints(createPolygon([50, 12], [40, 0], [60, 0]), floor)).toEqual([[50, 11, 2]]);
    expect(findPoints(floor, createCircle(30, 7, 5))).toEqual([[30, 11, 2]]);
  });

  test.each([
    ['boxes side by side', createBox(0, 0, 3, 3), createBox(3, 1, 3, 3)],
    ['circles', createCircle(0, 0, 6), createCircle(5, 12, 7)],
    ['a circle and a corner', createBox(-5, -5, 5, 5), createCircle(8, 15, 17)],
    ['a circle and a slope', createPolygon([0, 0], [40, 30], [0, 30]), createCircle(23, 11, 5)],
    ['two slopes', createPolygon([0, 0], [21, 9], [0, 9]), createPolygon([7, 3], [14, 6], [14, -5])],
    ['two points', createBox(1, 1, 0, 0), createBox(1, 1, 0, 0)],
  ])('does not report touching as overlapping: %s', (_, a, b) => {
    expect([collide(a, b, id), collide(b, a, id)]).toEqual([null, null]);
  });

  test('gives the full penetration depth when one shape contains the other', () => {
    expect(collide(createBox(0, 0, 100, 20), createBox(40, 13, 2, 2), id)).toEqual({ depth: 7, normal: [0, 1] });
  });

  test('ignores winding, repeated vertices and collinear ones', () => {
    const other = createCircle(7, -1, 3);
    const redundant = createPolygon([0, 9], [12, 0], [12, 0], [6, 0], [0, 0], [0, 9]);
    expect(collide(redundant, other, id)).toEqual({ depth: 2, normal: [0, -1] });
    expect(collide(createPolygon([0, 0], [12, 0], [0, 9]), other, id)).toEqual({ depth: 2, normal: [0, -1] });
  });

  defineCorpusTests('contact', id, ({ a, b, expect: expected, tolerance }) => {
    const contact = collide(a, b, id);
    if (!expected) return void expect(contact).toBeNull();
    expect(Math.abs(contact.depth - expected.depth)).toBeLessThanOrEqual(tolerance);
    const [x, y] = contact.normal;
    expect(Math.hypot(x, y)).toBeCloseTo(1, 9);
    if (expected.normal)
      expect(Math.hypot(x - expected.normal[0], y - expected.normal[1])).toBeLessThanOrEqual(Math.max(tolerance, 1e-9));
    else expect(computeSignedDepth(a, translateTestShape(b, x * contact.depth, y * contact.depth))).toBeLessThan(1e-9);
  });
});

test.each([
  [createPolygon([0, 0], [10, 0], [5, 2], [10, 10], [0, 10]), /b: expected a convex polygon/],
  [createPolygon([0, 0], [10, 10], [10, 0], [0, 10]), /b: expected a convex polygon/],
  [createCircle(0, NaN, 1), /b.y is NaN: expected a finite/],
  [createBox(0, 0, -1, 1), /b.width is -1: expected 0, or/],
  [{ type: 'ellipse' }, /box, circle, polygon or capsule/],
])('collide rejects %j', (shape, message) => {
  expect(() => collide(createBox(0, 0, 1, 1), shape)).toThrow(message);
});
