import { describe, expect, test } from 'vitest';
import { computeMetrics } from '../../src/live/metrics.ts';
import { createFrame } from '../../src/live/frame.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { JOB_OPTIONS } from '../../src/scene/jobs.ts';
import { GENERATOR_PARAMETERS } from '../../src/scene/generator-parameters.ts';
import { ALGORITHMS } from '../../src/scene/algorithms.ts';
import { loadSceneLibraries, VIEW_FIELD } from '../../src/scene/lanes.ts';
import { presets } from '../../src/scene/presets.ts';
import { applySlider } from '../../src/scene/sliders.ts';
import { LimitError } from '../../src/support/limits.ts';
import { COMMON_OPTIONS } from '../../src/catalog/motion-options.ts';
import { createBox } from '../helpers/shapes.ts';
import { createTestScene, createSteadyClock, createTestWorld } from '../helpers/worlds.ts';

const CROWD = { count: 60, density: 0.3, moving: 0.8, shapes: ['box', 'circle', 'polygon'] };
const LANES = [{ broadPhase: 'grid' }, { broadPhase: 'bvh' }];

/** Runs a scene as the worker does. Every body must still be somewhere, and every lane must have been right. */
async function expectSound(scene, ticks = 5) {
  await loadSceneLibraries(scene);
  const lab = new Timeline(scene, createSteadyClock()).runTo(ticks);
  for (const { boxes } of createFrame(lab).worlds) expect(boxes.every(Number.isFinite)).toBe(true);
  expect(computeMetrics(lab).tick).toBe(ticks);
  expect(lab.lanes.map(({ runner }) => runner.disagreedAt)).toEqual(scene.lanes.map(() => null));
}

/** Each slider at each of its ends, and each choice. */
const listEnds = (specs) =>
  Object.entries(specs).flatMap(([name, spec]) =>
    (spec.slider ?? Object.keys(spec.choices)).map((value) => ({ [name]: value })),
  );

const everyLane = Object.entries(ALGORITHMS).flatMap(([view, entries]) =>
  entries.map(({ id, options }) => ({ lane: { view, [VIEW_FIELD[view]]: id }, id, view, options })),
);

describe('sliders at both ends', () => {
  test.each(listEnds(GENERATOR_PARAMETERS))('of the scene: %j', (end) =>
    expectSound(createTestScene({ generator: { ...CROWD, ...end }, lanes: LANES }), end.count > 1000 ? 1 : 5),
  );

  test.each(everyLane)('of $id', async ({ lane, view, options }) => {
    for (const end of [{}, ...listEnds({ ...options, ...(view === 'motion' && COMMON_OPTIONS) })]) {
      await expectSound(createTestScene({ generator: CROWD, gravity: [0, 1000], lanes: [{ ...lane, ...end }] }));
    }
  });

  test.each(Object.entries(JOB_OPTIONS))('of the job %s', async (type, options) => {
    for (const end of listEnds(options)) {
      await expectSound(createTestScene({ generator: CROWD, job: { type, ...end }, lanes: LANES }));
    }
  });

  test.each(presets.filter(({ scene }) => scene.sliders.length > 0))('of the preset $name', async ({ scene }) => {
    for (const slider of scene.sliders) {
      for (const end of [slider.min, slider.max]) {
        await expectSound({ ...scene, bodies: applySlider(scene, slider, end) }, 30);
      }
    }
  });
});

test.each([0, 1])('every algorithm does every job on %i bodies', async (count) => {
  for (const { lane } of everyLane) {
    for (const job of [undefined, ...Object.keys(JOB_OPTIONS).map((type) => ({ type }))]) {
      await expectSound(
        createTestScene({ bodies: Array(count).fill({ shape: createBox(0, 0, 5, 5) }), job, lanes: [lane] }),
        2,
      );
    }
  }
});

test('too many contacts are refused, though their pairs are within the limit', () => {
  const heap = (count) => () => createTestWorld({ bodies: Array(count).fill({ shape: createBox(0, 0, 5, 5) }) });
  expect(heap(1500)).toThrow(
    new LimitError('More than 1,000,000 pairs are in contact, which is the limit for one tick'),
  );
  expect(heap(500)().detection.contacts.count).toBe((500 * 499) / 2);
});
