/** The scene's collision filter in the live lab and in recorded frames. */
import { expect, test, vi } from 'vitest';
import { toCsv, toJson } from '../../src/charts/comparison-data.ts';
import { createColumns } from '../../src/charts/comparison-table.ts';
import { Recorder } from '../../src/experiments/recorder.ts';
import { listStageIds } from '../../src/experiments/stages.ts';
import { NO_BUDGET } from '../../src/live/broad-phase-runner.ts';
import { Lab } from '../../src/live/lab.ts';
import { computeMetrics } from '../../src/live/metrics.ts';
import { getCounts } from '../../src/live/sample.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { detectContent } from '../../src/scene/import/detect-content.ts';
import { loadSceneLibraries } from '../../src/scene/lanes.ts';
import { NO_BROAD_PHASE, USER_BROAD_PHASE } from '../../src/scene/vocabulary.ts';
import { TEMPLATE } from '../../src/user-code/template.ts';
import { createGridCode } from '../helpers/broad-phase-code.ts';
import { createBox } from '../helpers/shapes.ts';
import { createShooter, findExpectedPairs } from '../helpers/shooter.ts';
import { createModelWorkers } from '../helpers/workers.ts';
import { createTestScene, createTestWorld } from '../helpers/worlds.ts';

function getExpected(lab) {
  const { boxes, staticCount, category, mask } = lab.runs[0].world.bodies;
  return findExpectedPairs(boxes, staticCount, category, mask);
}

test.each(listStageIds('broad'))('%s counts the allowed pairs while bodies spawn and vanish', async (broadPhase) => {
  const scene = createShooter({ hasSpawns: true, lanes: [{ broadPhase }] });
  await loadSceneLibraries(scene);
  const lab = new Lab(scene, STOPPED_CLOCK);
  for (let tick = 0; tick < 12; tick++) {
    lab.step();
    const { possible, allowed, pairs } = getExpected(lab);
    expect(getCounts(lab.lanes[0].runner)).toMatchObject({ possible, allowed, pairs: pairs.length });
  }
  lab.verifyResults(true);
  expect(lab.lanes[0].runner.disagreedAt).toBeNull();
});

test.each(['rays', 'neighbours'])('the job "%s" finds bodies of every layer', (type) => {
  const lanes = ['auto', 'grid', 'bvh', 'dynamic-tree'].map((broadPhase) => ({ broadPhase }));
  const lab = new Lab(createShooter({ hasSpawns: true, job: { type }, lanes }), STOPPED_CLOCK);
  for (let tick = 0; tick < 5; tick++) lab.step();
  expect(lab.lanes.map(({ runner }) => runner.disagreedAt)).toEqual([null, null, null, null]);
  expect(getCounts(lab.lanes[0].runner).found).toBeGreaterThan(0);
});

test('brute force is suspended by the allowed pairs, not by the body count', () => {
  const lanes = [{ broadPhase: 'brute-force' }, { broadPhase: NO_BROAD_PHASE }];
  const lab = new Lab(createShooter({ lanes }), STOPPED_CLOCK, { tests: 10_000, ms: Infinity });
  lab.step();
  const { possible, allowed } = getExpected(lab);
  expect(possible).toBeGreaterThan(10_000);
  expect(lab.lanes.map(({ runner }) => runner.suspended)).toEqual([null, expect.stringMatching(/^Suspended/)]);
  expect(getCounts(lab.lanes[0].runner).boxTests).toBe(allowed);
});

test('a world has a filter only while its masks exclude a pair', () => {
  const shape = createBox(0, 0, 10, 10);
  const world = createTestWorld({
    response: 'none',
    bodies: [{ shape }, { shape, category: 2 }, { shape, mask: 1, appearAt: 1, vanishAt: 2 }],
  });
  const getState = () => [world.bodies.filter !== undefined, world.detection.pairs.count];
  expect(getState()).toEqual([false, 1]);
  world.step();
  expect(getState()).toEqual([true, 2]);
  world.step();
  expect(getState()).toEqual([false, 1]);
  world.bodies.setMask(0, 1);
  world.step();
  expect(getState()).toEqual([true, 0]);
});

test.each([
  [
    'uses the filter',
    TEMPLATE.replace('const order =', "if (!filter && boxes.length > 16) throw new Error('No filter'); const order ="),
  ],
  ['ignores the filter', createGridCode()],
])("a user's broad phase that %s agrees in a viewport", async (_, code) => {
  const scene = createShooter({ lanes: [{ broadPhase: USER_BROAD_PHASE }], algorithm: { code } });
  const lab = new Lab(scene, STOPPED_CLOCK, NO_BUDGET, { factory: createModelWorkers(), onUpdate() {} });
  const { runner } = lab.lanes[0];
  await vi.waitFor(() => expect(runner.suspended).toBeNull(), { timeout: 10_000 });
  expect([runner.disagreedAt, runner.pairCount]).toEqual([null, getExpected(lab).pairs.length]);
});

test('the table and the exports give the allowed pairs only for a scene with a filter', () => {
  const createReport = (scene) => ({ scene, metrics: computeMetrics(new Lab(scene, STOPPED_CLOCK)), engine: 'test' });
  const listLabels = ({ metrics }) => createColumns('broad', metrics).map(({ label }) => label);
  const filtered = createReport(createShooter());
  const unfiltered = createReport(createTestScene({ generator: { count: 20 } }));
  expect(listLabels(filtered).slice(0, 4)).toEqual(['Possible', 'Allowed', 'AABB tests', 'Pairs']);
  expect(listLabels(unfiltered)).not.toContain('Allowed');
  // Bullets with 3 walls and 12 enemies, enemies with each other, and the player with the walls and enemies.
  expect(JSON.parse(toJson(filtered)).results[0].allowed).toBe(240 * 15 + 66 + 15);
  expect(toJson(filtered)).toContain('collision filter, which allows 3,681 of 32,637 possible pairs');
  expect(toCsv(filtered)).toMatch(/,possible,boxTests,.*,sceneSettings,allowed\b/);
  expect(toJson(unfiltered)).not.toContain('collision filter');
});

test('a scene file with collision layers is not taken for a Tiled map', () => {
  const detectFormat = (data) => detectContent('a.json', new TextEncoder().encode(JSON.stringify(data))).format;
  expect(detectFormat({ version: 1, layers: [{ name: 'bullets' }] })).toBe('scene');
  expect(detectFormat({ version: 1, layers: [{ name: 'ground' }], tilewidth: 16 })).toBe('tmj');
});

test.each([undefined, 60, 700])('each frame recorded at a body count of %s keeps its own filter', (bodyCount) => {
  const frames = new Recorder(createShooter({ hasSpawns: true }), bodyCount).record(20);
  expect(new Set(frames.map(({ boxes }) => boxes.length)).size).toBeGreaterThan(1);
  for (const { boxes, staticCount, filter, allowedPairs, pairs } of frames) {
    expect([filter.categories.length, filter.masks.length]).toEqual([boxes.length / 4, boxes.length / 4]);
    const expected = findExpectedPairs(boxes, staticCount, filter.categories, filter.masks);
    expect([allowedPairs, pairs]).toEqual([expected.allowed, expected.pairs.length]);
    // The bullets, of category 2, are the only bodies that are 6 px wide.
    const bulletFlags = Array.from(filter.categories, (_, i) => Math.round(boxes[4 * i + 2] - boxes[4 * i]) === 6);
    expect(Array.from(filter.categories, (category) => category === 2)).toEqual(bulletFlags);
  }
});
