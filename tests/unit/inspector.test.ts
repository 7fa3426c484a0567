import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { computeDifference } from '../../src/inspector/difference.ts';
import { layOutLabels } from '../../src/drawing/labels.ts';
import { computePairBounds, applyPose } from '../../src/inspector/pair.ts';
import { clipToBounds } from '../../src/drawing/clip.ts';
import { fitView, toScreen } from '../../src/drawing/view.ts';
import { projectShape } from '../../src/inspector/shared-marks.ts';
import { traceGjk, traceSat, traceSweep } from '../../src/inspector/traces.ts';
import { VIEWS } from '../../src/inspector/views.ts';
import { formatFixed } from '../../src/inspector/format.ts';
import { getVertices, translateTestShape, computeSignedDepth } from '../helpers/oracles.ts';
import { shapeArbitrary, createBox, createCircle, createPolygon, SEED } from '../helpers/shapes.ts';
import { moveOnce } from '../helpers/worlds.ts';

const createPair = (a, b, move = [0, 0]) => ({ a, b, move });
const checkAllPairs = (check) =>
  fc.assert(
    fc.property(shapeArbitrary, shapeArbitrary, (a, b) => void check(createPair(a, b))),
    { seed: SEED, numRuns: 300 },
  );

function getSteps(view, pair) {
  const { stepCount, step } = VIEWS[view].explain(pair);
  return Array.from({ length: stepCount }, (_, index) => step(index));
}

const getLastStep = (view, pair) => getSteps(view, pair).at(-1);
const getFigureValues = ({ figures }) => Object.fromEntries(figures.map(({ name, value }) => [name, value]));
const getLabelTexts = ({ marks }) => marks.flatMap((mark) => mark.text ?? []);

describe('the AABB view', () => {
  test('gives the four comparisons, the translation and the IoU', () => {
    const step = getLastStep('aabb', createPair(createBox(0, 0, 100, 50), createBox(80, 20, 60, 60)));
    expect(getFigureValues(step)).toEqual({
      'A left < B right': '0.0 < 140.0 ✓',
      'B left < A right': '80.0 < 100.0 ✓',
      'A top < B bottom': '0.0 < 80.0 ✓',
      'B top < A bottom': '20.0 < 50.0 ✓',
      Translation: '(20.0, 0.0) px',
      IoU: (600 / (5000 + 3600 - 600)).toFixed(3),
    });
    expect(getLabelTexts(step)).toEqual(['x: overlap 20.0 px', 'y: overlap 30.0 px', 'MTV 20.0 px']);
  });

  test('fails one comparison for boxes that touch', () => {
    const pair = createPair(createBox(0, 0, 100, 50), createBox(20, 50, 60, 60));
    expect(Object.values(getFigureValues(getLastStep('aabb', pair))).filter((value) => value.endsWith('✗'))).toEqual([
      '50.0 < 50.0 ✗',
    ]);
    expect(VIEWS.aabb.explain(pair)).toMatchObject({ collides: false, note: undefined });
  });

  test('notes that it tests only a shape’s bounding box', () => {
    const explanation = VIEWS.aabb.explain(createPair(createBox(0, 0, 10, 10), createCircle(14, 14, 5)));
    expect(explanation).toMatchObject({ collides: true, note: expect.stringMatching(/^B is not an axis-aligned box/) });
  });
});

describe('the SAT view', () => {
  test('steps through every edge, and ends on the minimum translation vector', () => {
    const pair = createPair(createBox(0, 0, 100, 50), createBox(80, 20, 60, 60));
    expect(traceSat(pair).steps.map(({ depth }) => depth)).toEqual([80, 20, 30, 140, 30, 140, 80, 20]);
    expect(getLastStep('sat', pair).caption).toMatch(/Axis 2 has the least depth, 20.0 px/);
  });

  test('stops at the first gap', () => {
    const steps = getSteps('sat', createPair(createBox(0, 0, 100, 50), createBox(107, 20, 60, 60)));
    expect(steps).toHaveLength(3);
    expect(getLabelTexts(steps[1])).toEqual(expect.arrayContaining(['gap 7.0 px', 'separating line']));
  });

  test('reports a gap that lies behind the edge being tried', () => {
    expect(getSteps('sat', createPair(createBox(0, 0, 10, 10), createBox(0, 20, 10, 10)))[0].caption).toMatch(
      /The gap is behind A/,
    );
  });

  test('draws projections whose overlap equals the depth that sat reports', async () => {
    await checkAllPairs((pair) => {
      for (const { normal, depth } of traceSat(pair).steps) {
        const axis = { origin: [0, 0], direction: normal };
        expect(projectShape(pair.a, axis).max - projectShape(pair.b, axis).min).toBeCloseTo(depth, 9);
      }
    });
  });
});

describe('the Minkowski difference', () => {
  test('of two boxes is a box of both sizes', () => {
    const { points } = computeDifference(createPair(createBox(0, 0, 4, 2), createBox(10, 10, 1, 3)));
    expect(points).toEqual(getVertices(createBox(-11, -13, 5, 5)));
  });

  test('contains the origin at the penetration depth, and every difference of two vertices', async () => {
    await checkAllPairs((pair) => {
      const { points, radius } = computeDifference(pair);
      const computeDepth = (x, y) => computeSignedDepth(createPolygon(...points), createCircle(x, y, 0));
      expect(computeDepth(0, 0) + radius).toBeCloseTo(computeSignedDepth(pair.a, pair.b), 7);
      for (const [ax, ay] of getVertices(pair.a)) {
        for (const [bx, by] of getVertices(pair.b)) expect(computeDepth(ax - bx, ay - by)).toBeGreaterThan(-1e-7);
      }
    });
  });
});

test('the GJK view shows true support points, and EPA’s polytope grows around the origin', async () => {
  let epaSteps = 0;
  await checkAllPairs((pair) => {
    traceGjk(pair).steps.forEach(({ stage, polytope, normal: [x, y], found, cornerA, cornerB }, n, steps) => {
      const project = (shape) => getVertices(shape).map((corner) => corner[0] * x + corner[1] * y);
      expect(found).toEqual([cornerA[0] - cornerB[0], cornerA[1] - cornerB[1]]);
      expect(found[0] * x + found[1] * y).toBeCloseTo(Math.max(...project(pair.a)) - Math.min(...project(pair.b)), 9);
      if (stage === 'gjk') return void expect(polytope.length).toBeLessThan(3);
      epaSteps++;
      expect(polytope).toHaveLength(steps[n - 1].polytope.length + 1);
      expect(computeSignedDepth(createPolygon(...polytope), createCircle(0, 0, 0))).toBeGreaterThan(-1e-9);
    });
  });
  expect(epaSteps).toBeGreaterThan(50);
});

describe('the sweep view', () => {
  const [crate, wall] = [createBox(0, 0, 30, 24), createBox(120, 35, 24, 85)];

  test('gives each slab’s times, and the slide that a swept world makes', () => {
    const pair = createPair(crate, wall, [200, 80]);
    expect(traceSweep(pair).slabs).toEqual([
      { low: 90, high: 144, enter: 90 / 200, exit: 144 / 200 },
      { low: 11, high: 120, enter: 11 / 80, exit: 120 / 80 },
    ]);
    const [x, y] = moveOnce(crate, pair.move, { solids: [wall] }, { motion: 'swept' }).bounds;
    expect(getFigureValues(getLastStep('sweep', pair))).toMatchObject({
      'Time of hit': 't = 0.450',
      Normal: '(−1.00, 0.00)',
      Slide: `(${(x - 90).toFixed(1)}, ${(y - 36).toFixed(1)}) px`,
    });
  });

  test.each([
    [crate, [200, 10], /never inside both/],
    [crate, [200, 0], /never inside both/],
    [crate, [0, 0], /never inside both/],
    [crate, [50, 20], /at t = 1.80, but the move ends/],
    [crate, [-200, -80], /moving away/],
    [translateTestShape(crate, 100, 40), [5, 5], /already overlap/],
  ])('explains why %j moving by %j does not hit', (a, move, reason) => {
    expect(getLastStep('sweep', createPair(a, wall, move)).caption).toMatch(reason);
  });
});

describe.each(Object.keys(VIEWS))('the %s view', (view) => {
  const translateFar = (shape) => translateTestShape(shape, 999_999_000, -999_999_000);
  test.each([
    ['coincident points', createBox(1, 1, 0, 0), createBox(1, 1, 0, 0)],
    ['circles with one centre', createCircle(1, 1, 2), createCircle(1, 1, 3)],
    ['collinear segments', createBox(0, 0, 5, 0), createBox(2, 0, 5, 0)],
    ['a circle on a corner', createBox(0, 0, 5, 5), createCircle(5, 5, 1)],
    [
      'tiny shapes far from the origin',
      translateFar(createCircle(0, 0, 0.01)),
      translateFar(createBox(0, 0, 0.02, 0.01)),
    ],
    ['a small circle on a very large box', createCircle(0, 0, 1), createBox(-1e9, 0.5, 2e9, 1e6)],
  ])('has bounds of nonzero size, and no NaN, for %s', (_, a, b) => {
    for (const move of [
      [0, 0],
      [3, 1],
    ]) {
      const { bounds, differenceBounds = bounds } = VIEWS[view].explain(createPair(a, b, move));
      for (const [minX, minY, maxX, maxY] of [bounds, differenceBounds]) {
        expect(Math.min(maxX - minX, maxY - minY)).toBeGreaterThan(0);
        expect(Math.max(maxX - minX, maxY - minY)).toBeLessThan(100);
      }
      // JSON writes a number that is not finite as null.
      expect(JSON.stringify(getSteps(view, createPair(a, b, move)))).not.toMatch(/null|NaN|Infinity|undefined/);
    }
  });
});

test('a shape rotates about its centroid, and 360 degrees restores the box', () => {
  const plank = createBox(0, 0, 8, 2);
  expect(applyPose(plank, { offset: [10, 0], degrees: 90 }).points).toEqual([
    [15, -3],
    [15, 5],
    [13, 5],
    [13, -3],
  ]);
  expect(applyPose(plank, { offset: [10, 0], degrees: 360 })).toEqual(createBox(10, 0, 8, 2));
});

test('a tiny pair 1e9 px from the origin fills the picture', () => {
  const bounds = computePairBounds(createPair(createBox(1e9 - 1, 0, 0.25, 0.25), createBox(1e9 - 0.75, 0, 0.25, 0.25)));
  expect(toScreen(fitView(bounds, 400, 400), [1e9 - 0.5, 0.25])).toEqual([400, 300]);
});

test('clipping keeps a segment’s direction, and a polygon’s part in view', () => {
  const screen = [0, 0, 8, 8];
  expect(
    clipToBounds(
      [
        [16, 4],
        [-16, 4],
      ],
      screen,
    ),
  ).toEqual([
    [8, 4],
    [0, 4],
  ]);
  expect(
    clipToBounds(
      [
        [9, 0],
        [20, 4],
      ],
      screen,
    ),
  ).toEqual([]);
  expect(clipToBounds(getVertices(createBox(-8, 4, 32, 16)), screen).sort()).toEqual(
    getVertices(createBox(0, 4, 8, 4)).sort(),
  );
});

test('labels with one anchor do not overlap, and stay inside the picture', () => {
  const label = { text: 'a label', fontSize: 12, position: [195, 100], labelDirection: [1, 0] };
  const labelBounds = layOutLabels([label, label, label], [0, 0, 200, 200]);
  for (const [n, [minX, minY, maxX, maxY]] of labelBounds.entries()) {
    expect(maxX).toBeLessThanOrEqual(200);
    for (const other of labelBounds.slice(n + 1)) {
      expect(minX >= other[2] || maxX <= other[0] || minY >= other[3] || maxY <= other[1]).toBe(true);
    }
  }
});

test('formatFixed shows no nonzero value as 0', () => {
  expect([0, -0, 0.0004, -12.34].map((value) => formatFixed(value, 1))).toEqual(['0.0', '0.0', '0.0004', '−12.3']);
});
