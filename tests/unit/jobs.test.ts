import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadLibraries } from '../../src/catalog/libraries/load.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { iou, nms } from '../../src/index.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { computeMetrics } from '../../src/live/metrics.ts';
import { createFrame } from '../../src/live/frame.ts';
import { Lab } from '../../src/live/lab.ts';
import { defineCorpusTests } from '../helpers/corpus.ts';
import { createBox, SEED } from '../helpers/shapes.ts';
import { runTicks, createTestScene, createSteadyClock } from '../helpers/worlds.ts';
import { MARK_SIZE } from '../../src/catalog/debug-draw.ts';

await loadLibraries(libraries.map(({ id }) => id));

describe('iou', () => {
  test.each([
    [[0, 0, 4, 4], [2, 0, 6, 4], 1 / 3],
    [[0, 0, 4, 4], [1, 1, 3, 3], 1 / 4],
    [[0, 0, 1, 1], [3, 3, 4, 4], 0],
    [[1, 1, 1, 1], [0, 0, 2, 2], 0],
    [[0, 0, 4e200, 4e200], [2e200, 0, 6e200, 4e200], 1 / 3],
    [[0, 0, 4e-200, 4e-200], [2e-200, 0, 6e-200, 4e-200], 1 / 3],
  ])('of %j and %j', (a, b, expected) => {
    expect(iou(a, b)).toBeCloseTo(expected, 12);
  });

  defineCorpusTests('iou', 'iou', ({ a, b, expect: expected }) => expect(iou(a, b)).toBeCloseTo(expected, 9));
});

describe('nms', () => {
  /** IoU by counting unit squares. */
  const squares = ([x0, y0, x1, y1]) =>
    Array.from(
      { length: (x1 - x0) * (y1 - y0) },
      (_, n) => `${x0 + (n % (x1 - x0))},${y0 + Math.floor(n / (x1 - x0))}`,
    );
  function countedIou(a, b) {
    const union = new Set([...squares(a), ...squares(b)]).size;
    return union && (squares(a).length + squares(b).length - union) / union;
  }

  test('keeps a box exactly when no better one that is kept overlaps it too much', async () => {
    const detection = fc.tuple(fc.nat(12), fc.nat(12), fc.nat(5), fc.nat(5), fc.nat(4));
    const agrees = fc.property(
      fc.array(detection, { maxLength: 40, size: 'max' }),
      fc.constantFrom(0, 0.25, 0.5, 1),
      (all, threshold) => {
        const boxes = all.map(([x, y, width, height]) => [x, y, x + width, y + height]);
        const scores = all.map((values) => values[4]);
        const kept = [];
        for (const i of [...scores.keys()].sort((a, b) => scores[b] - scores[a])) {
          if (kept.every((better) => countedIou(boxes[better], boxes[i]) <= threshold)) kept.push(i);
        }
        expect(nms(boxes, scores, threshold)).toEqual(kept);
      },
    );
    await fc.assert(agrees, { seed: SEED, numRuns: 200 });
  });

  test('throws a descriptive error for invalid input', () => {
    const unit = [0, 0, 1, 1];
    expect(() => nms([unit], [], 0.5)).toThrow('scores.length is 0: expected 1');
    expect(() => nms([unit, [0, 0, 1]], [1, 1], 0.5)).toThrow('boxes[1]');
    expect(() => nms([unit], [NaN], 0.5)).toThrow('scores[0]');
    expect(() => nms([unit], [1], NaN)).toThrow('threshold');
  });

  defineCorpusTests('nms', 'nms', ({ boxes, scores, threshold, expect: expected }) =>
    expect(nms(boxes, scores, threshold)).toEqual(expected),
  );
});

const JOBS = [
  { type: 'rays', rays: 40 },
  { type: 'culling', size: 150 },
  { type: 'culling', shape: 'cone', size: 150 },
  { type: 'nms', threshold: 0.1 },
  { type: 'neighbours' },
];

describe.each([...broadPhases, ...libraries])('through $id', ({ id }) => {
  test.each(JOBS)('the job %j gives what brute force does', (job) => {
    const generator = { count: 150, density: 0.3, sizeSpread: 5, moving: 0.7, copies: 2, speed: 200 };
    const lab = new Lab(
      createTestScene({ response: 'none', restitution: 1, generator, job, lanes: [{ broadPhase: id }] }),
      STOPPED_CLOCK,
    );
    let found = 0;
    for (let tick = 0; tick < 12; tick++) {
      lab.setPointer(60 * tick - 100, 25 * tick - 30);
      found += runTicks(1, lab).lanes[0].runner.jobExecution.resultCount;
    }
    expect(lab.lanes[0].runner).toMatchObject({ disagreedAt: null, suspended: null });
    expect(found).toBeGreaterThan(30);
  });
});

describe('on a scene with known results', () => {
  const bodies = [
    createBox(10, -1, 2, 2),
    createBox(20, -1, 2, 2),
    createBox(-30, 0, 2, 2),
    createBox(-1, 40, 2, 2),
    createBox(-2, -2, 4, 4),
  ].map((shape) => ({ shape }));
  function frameFor(job, lane = {}, pointer = [0, 0]) {
    const lab = new Lab(createTestScene({ bodies, camera: [-50, -50, 50, 50], job, lanes: [lane] }), STOPPED_CLOCK);
    lab.setPointer(...pointer);
    const { found, missed, drawing } = createFrame(runTicks(1, lab)).lanes[0].job;
    return { found: [...found], missed: [...missed], drawing: [...drawing] };
  }

  test('rays stop at the first box, count a graze, and pass out of the box that they start in', () => {
    const { found, drawing } = frameFor({ type: 'rays', rays: 4, reach: 35 });
    expect(found).toEqual([0, 2]);
    expect(
      [0, 1, 2, 3].map((n) => drawing.slice(MARK_SIZE * n + 2, MARK_SIZE * n + 4).map((value) => value + 0)),
    ).toEqual([
      [10, 0],
      [0, 35],
      [-28, 0],
      [0, -35],
    ]);
  });

  test('a rectangle and a cone see what is in them', () => {
    expect(frameFor({ type: 'culling', size: 40 }).found).toEqual([0, 4]);
    expect(frameFor({ type: 'culling', shape: 'cone', size: 45 }, {}, [0, 9]).found).toEqual([3, 4]);
  });

  test('neighbours come nearest first, and the own bucket misses those across its edge', () => {
    const job = { type: 'neighbours', neighbours: 3 };
    expect(frameFor(job, {}, [15, 1])).toMatchObject({ found: [0, 1, 4], missed: [] });
    expect(frameFor(job, { broadPhase: 'spatial-hash', cellSize: 16, ownBucketOnly: true }, [15, 1])).toMatchObject({
      found: [0, 4],
      missed: [1],
    });
    expect(frameFor({ ...job, neighbours: 9 }).found).toHaveLength(5);
  });
});

test('an incorrect job result is marked, and an approximate one is shown with its recall and not ranked', () => {
  const lanes = [
    { broadPhase: 'bvh' },
    { broadPhase: 'spatial-hash', ownBucketOnly: true },
    {},
    { broadPhase: 'quadtree' },
  ];
  const lab = new Lab(
    createTestScene({ generator: { count: 300 }, job: { type: 'neighbours' }, lanes }),
    createSteadyClock(),
  );
  const { index } = lab.lanes[0].runner;
  const query = index.query.bind(index);
  index.query = (area, found, work) => (
    query(area, found, work),
    found.length > 1 && found.length < 300 && found.length--
  );
  const [wrong, rough, exact] = computeMetrics(runTicks(45, lab)).lanes;
  expect(wrong).toMatchObject({ disagreedAt: expect.any(Number), rank: null });
  expect(rough).toMatchObject({ disagreedAt: null, rank: null });
  expect([rough.counts.recall < 0.9, exact.counts.recall, exact.rank.standing]).toEqual([true, 1, 'tie']);
});
