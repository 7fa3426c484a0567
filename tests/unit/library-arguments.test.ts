import { describe, expect, test } from 'vitest';
import { broadPhaseIds, collide, createBroadPhase, iou, nms, sweepBox } from '../../src/index.ts';

const BOX = { type: 'box', x: 0, y: 0, width: 4, height: 4 };
const CIRCLE = { type: 'circle', x: 5, y: 2, radius: 2 };
const TRIANGLE = {
  type: 'polygon',
  points: [
    [3, 2],
    [9, -9],
    [9, 9],
  ],
};
const BOUNDS = [0, 0, 4, 4];
const findPairs = (...args) => createBroadPhase('grid').findPairs(...args);
const findPairsBetween = (...args) => createBroadPhase('grid').findPairsBetween(...args);

const INVALID_VALUES = [
  null,
  NaN,
  '1',
  true,
  1n,
  Symbol('invalid'),
  () => 1,
  new Map(),
  [[null]],
  new DataView(new ArrayBuffer(32)),
];

/** Every copy of the value in which it, or one part of it, is replaced. */
function* generateMutations(value, invalidValue) {
  yield invalidValue;
  if (typeof value !== 'object') return;
  for (const key of Object.keys(value).filter((each) => each !== 'type'))
    for (const part of generateMutations(value[key], invalidValue))
      yield Object.assign(structuredClone(value), { [key]: part });
}

test.each([
  [createBroadPhase, { id: 'grid', options: { cellSize: 8 } }],
  [findPairs, { boxes: BOUNDS, staticCount: 1 }],
  [findPairsBetween, { a: BOUNDS, b: BOUNDS }],
  [collide, { a: BOX, b: CIRCLE, method: 'gjk' }],
  [collide, { a: TRIANGLE, b: BOX }],
  [sweepBox, { box: BOX, delta: [1, 1], target: BOX }],
  [iou, { a: BOUNDS, b: BOUNDS }],
  [nms, { boxes: [BOUNDS], scores: [1], threshold: 0.5 }],
])('an invalid value anywhere in an argument throws an error that names it (%#)', (call, args) => {
  call(...Object.values(args));
  for (const name of Object.keys(args)) {
    for (const mutation of INVALID_VALUES.flatMap((invalidValue) => [...generateMutations(args[name], invalidValue)])) {
      const attempt = () => call(...Object.values({ ...args, [name]: mutation }));
      expect(attempt).toThrow(RangeError);
      expect(attempt).toThrow(new RegExp(`^(Box 0 of )?(${name}|Option cellSize)\\b.*: expected `));
    }
  }
});

test.each([
  [() => nms([BOUNDS]), 'scores is undefined'],
  [() => createBroadPhase('grid', 32), 'options is 32'],
  [() => collide({ ...BOX, angle: 45 }, BOX), 'a.angle is 45'],
  [() => collide(BOX, { ...TRIANGLE, x: 10 }), 'b.x is 10'],
  [() => collide(BOX, { ...CIRCLE, scale: { x: 1, y: 2 } }), 'b.scale is'],
  [() => sweepBox(BOX, [1, 0], { ...BOX, rotation: 1 }), 'target.rotation is 1'],
  [() => sweepBox({ ...BOX, ...CIRCLE }, [1, 0], BOX), 'box.type is "circle"'],
  [() => collide({ ...CIRCLE, radius: 1e160 }, CIRCLE), 'a.radius is 1e+160'],
  [() => collide({ ...CIRCLE, radius: 1e-160 }, CIRCLE), 'a.radius is 1e-160'],
  [() => collide(BOX, scaleNumbers(TRIANGLE, 1e-160)), 'The size of b'],
  [() => collide(BOX, { ...BOX, x: 1e17 }), 'b.width is 4'],
  [() => sweepBox(BOX, [1e200, 0], BOX), 'delta[0] is 1e+200'],
])('an argument that would give a wrong result is rejected (%#)', (attempt, message) => {
  expect(attempt).toThrow(RangeError);
  expect(attempt).toThrow(message);
});

test('unrelated fields and identity transforms are accepted', () => {
  const extras = { id: 'a', velocity: [1, 2], angle: 0, scale: 1, offset: { x: 0, y: 0 } };
  expect(collide({ ...BOX, ...extras }, { ...CIRCLE, angle: 30 })).toEqual({ depth: 1, normal: [1, 0] });
  expect(sweepBox({ ...BOX, ...extras, type: undefined }, [4, 0], { ...BOX, x: 6 }).time).toBe(0.5);
});

test.each(broadPhaseIds)('%s takes any list of numbers', (id) => {
  const boxes = [0, 0, 4, 4, 2, 2, 6, 6];
  for (const list of [boxes, Float32Array.from(boxes)])
    expect([...createBroadPhase(id).findPairs(list, 1)]).toEqual([0, 1]);
});

function scaleNumbers(value, factor) {
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? part * factor : part));
}

// Scaling by a power of two is exact, so the results must equal the scaled results at ordinary size.
describe.each([2 ** -332, 2 ** 495])('at the end of the range, %d', (factor) => {
  test.each(['sat', 'gjk'])('%s is exact', (method) => {
    for (const a of [BOX, CIRCLE, TRIANGLE]) {
      for (const b of [BOX, CIRCLE, TRIANGLE]) {
        const { depth, normal } = collide(a, b, method);
        expect(collide(scaleNumbers(a, factor), scaleNumbers(b, factor), method)).toEqual({
          depth: depth * factor,
          normal,
        });
      }
    }
  });

  test('sweepBox is exact', () => {
    expect(sweepBox(...scaleNumbers([BOX, [8, 1], { ...BOX, x: 6 }], factor))).toEqual({ time: 0.25, normal: [-1, 0] });
  });
});

test.each(['sat', 'gjk'])('%s gives a unit normal for nearly coincident centres', (method) => {
  const { normal } = collide({ ...CIRCLE, x: 0 }, { ...CIRCLE, x: 3e-162 }, method);
  expect(Math.hypot(...normal)).toBe(1);
});

test.each([5e-324, 1.1e-162, 1e-160, 1e154, 5e307])('iou is right at a scale of %d', (factor) => {
  expect(
    iou(
      ...scaleNumbers(
        [
          [-3, -3, 1, 3],
          [-1, -3, 3, 3],
        ],
        factor,
      ),
    ),
  ).toBeCloseTo(1 / 3, 14);
});
