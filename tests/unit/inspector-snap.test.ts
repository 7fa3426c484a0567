import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPose } from '../../src/inspector/pair.ts';
import { snapToContact } from '../../src/inspector/snap.ts';
import { traceSat } from '../../src/inspector/traces.ts';
import { translateShape, type Point, type Shape } from '../../src/kit/geometry/shapes.ts';

const length = fc.integer({ min: 100, max: 900 }).map((value) => value / 7);
const shape = fc.oneof(
  length.map((radius): Shape => ({ type: 'circle', x: 1 / 3, y: 0, radius })),
  fc
    .tuple(length, length, fc.oneof(fc.constant(0), fc.nat(359)))
    .map(([width, height, degrees]) =>
      applyPose({ type: 'box', x: 0.1, y: 0, width, height }, { offset: [0, 0], degrees }),
    ),
);
const coordinate = fc.integer({ min: -3000, max: 3000 }).map((value) => value / 10);

test('snapped shapes do not overlap, and do after a step of 0.000001 px', async () => {
  const property = fc.property(shape, shape, fc.tuple(coordinate, coordinate), fc.boolean(), (a, b, start, movesA) => {
    const getPair = (offset: Point) => ({
      a: movesA ? translateShape(a, ...offset) : a,
      b: movesA ? b : translateShape(b, ...offset),
      move: [0, 0] as Point,
    });
    const [x, y] = snapToContact(start, getPair, movesA ? 1 : -1, 1000);
    expect(traceSat(getPair([x, y])).contact).toBeNull();
    const neighbours = [-1e-6, 0, 1e-6].flatMap((dx) => [-1e-6, 0, 1e-6].map((dy): Point => [x + dx, y + dy]));
    expect(neighbours.some((offset) => traceSat(getPair(offset)).contact)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('an offset beyond maxDistance is unchanged', () => {
  const box: Shape = { type: 'box', x: 0, y: 0, width: 10, height: 10 };
  const getPair = (offset: Point) => ({ a: translateShape(box, ...offset), b: box, move: [0, 0] as Point });
  expect(snapToContact([10.3, 2], getPair, 1, 0.5)).toEqual([10, 2]);
  expect(snapToContact([10.6, 2], getPair, 1, 0.5)).toEqual([10.6, 2]);
  expect(snapToContact([9.4, 2], getPair, 1, 0.5)).toEqual([9.4, 2]);
});
