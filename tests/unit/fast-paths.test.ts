/** The paths that skip work on common inputs give the results of the general ones. */
import { expect, test } from 'vitest';
import { collide, createBroadPhase, iou, nms } from '../../src/index.ts';
import { sortByDescendingScore } from '../../src/kit/broadphase/sort-by-score.ts';
import { toOutline } from '../../src/kit/geometry/polygon.ts';
import { VertexRing } from '../../src/kit/geometry/vertex-ring.ts';
import { toConvex } from '../../src/kit/geometry/to-convex.ts';
import { Random } from '../../src/support/random.ts';

const createIntegerSource = (seed) => {
  const random = new Random(seed);
  return (limit) => Math.floor(limit * random.next());
};

/** Each vertex is `step` places further round a circle, so a step of 2 gives a star. */
const createRegularPoints = (count, step, phase = 0) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (step * i + phase)) / count;
    return [10 * Math.cos(angle), 10 * Math.sin(angle)];
  });

function createBounds(count, nextInteger) {
  return Array.from({ length: count }, () => {
    const [x, y] = [nextInteger(60), nextInteger(60)];
    return [x, y, x + nextInteger(12), y + nextInteger(12)];
  });
}

function findWinding(points) {
  const ring = new VertexRing();
  ring.read(points);
  return ring.winding;
}

test('a polygon has a winding only if it is strictly convex', () => {
  const square = [
    [0, 0],
    [4, 0],
    [4, 4],
    [0, 4],
  ];
  expect([square, square.toReversed(), createRegularPoints(256, 1)].map(findWinding)).toEqual([1, -1, 1]);
  const others = [
    square.toSpliced(1, 0, [2, 0]),
    square.toSpliced(1, 0, [2, 1]),
    [...square, [0, 0]],
    createRegularPoints(5, 2),
  ];
  expect(others.map(findWinding)).toEqual([0, 0, 0, 0]);
  const star = { type: 'polygon', points: createRegularPoints(5, 2) };
  expect(() => collide(star, star)).toThrow('expected a convex polygon');
});

test('toConvex gives the vertices of the hull, in its order', () => {
  const nextInteger = createIntegerSource(1);
  const shapes = Array.from({ length: 1000 }, () => [
    { type: 'polygon', points: Array.from({ length: 1 + nextInteger(5) }, () => [nextInteger(5), nextInteger(5)]) },
    { type: 'polygon', points: createRegularPoints(3 + nextInteger(9), 2 * nextInteger(2) - 1, nextInteger(8) / 2) },
    { type: 'box', x: nextInteger(5), y: nextInteger(5), width: nextInteger(3), height: nextInteger(3) },
    { type: 'capsule', start: [nextInteger(3), nextInteger(3)], end: [nextInteger(3), nextInteger(3)], radius: 1 },
  ]).flat();
  const actual = shapes.map(toConvex).map(({ xy, end }) => [...xy.subarray(0, end)]);
  expect(actual).toEqual(shapes.map((shape) => toOutline(shape).points.flat()));
});

test('collide gives a box and a circle the results of the equal polygon and capsule', () => {
  const nextInteger = createIntegerSource(2);
  const createPosition = () => ({ x: nextInteger(6), y: nextInteger(6) });
  const createBox = () => ({ type: 'box', ...createPosition(), width: nextInteger(4), height: nextInteger(4) });
  const createCircle = () => ({ type: 'circle', ...createPosition(), radius: nextInteger(3) });
  const toEqualShape = (shape) => {
    const { points, radius } = toOutline(shape);
    return shape.type === 'box'
      ? { type: 'polygon', points }
      : { type: 'capsule', start: points[0], end: points[0], radius };
  };
  const pairs = Array.from({ length: 1000 }, () => [
    [createBox(), createBox()],
    [createCircle(), createCircle()],
  ]).flat();
  expect(pairs.map(([a, b]) => collide(a, b))).toEqual(
    pairs.map(([a, b]) => collide(toEqualShape(a), toEqualShape(b))),
  );
});

test('scores are sorted as by a stable sort', () => {
  const nextInteger = createIntegerSource(3);
  for (let count = 0; count < 70; count++) {
    const scores = Array.from({ length: count }, () => [-Infinity, 0, 0.5, 1, Infinity][nextInteger(5)]);
    const expected = [...scores.keys()].toSorted(
      (a, b) => Number(scores[b] > scores[a]) - Number(scores[b] < scores[a]),
    );
    expect(sortByDescendingScore(scores)).toEqual(expected);
  }
});

test.each([0, 1, 50, 399, 400])('nms of %i boxes equals a greedy loop', (count) => {
  const nextInteger = createIntegerSource(count);
  const boxes = createBounds(count, nextInteger);
  const scores = boxes.map(() => nextInteger(20));
  const expected = [];
  for (const i of [...scores.keys()].toSorted((a, b) => scores[b] - scores[a]))
    if (expected.every((j) => iou(boxes[i], boxes[j]) <= 0.25)) expected.push(i);
  expect(nms(boxes, scores, 0.25)).toEqual(expected);
});

test('the default broad phase stays exact while its count crosses the size of a tiny set', () => {
  const nextInteger = createIntegerSource(4);
  const [broadPhase, reference] = [createBroadPhase(), createBroadPhase('grid')];
  const boxes = Float64Array.from(createBounds(600, nextInteger).flat());
  const listPairs = (found) =>
    Array.from({ length: found.length / 2 }, (_, n) => `${found[2 * n]}-${found[2 * n + 1]}`).toSorted();
  for (const count of [12, 600, 600, 600, 40, 12, 41, 600, 0, 12]) {
    boxes[4 * nextInteger(12) + 2]++;
    const frame = boxes.subarray(0, 4 * count);
    expect(listPairs(broadPhase.findPairs(frame))).toEqual(listPairs(reference.findPairs(frame)));
  }
  expect(() => broadPhase.findPairs(Float64Array.of(0, 0, 1, 1, 0, NaN, 1, 1))).toThrow('Box 1 of boxes');
});
