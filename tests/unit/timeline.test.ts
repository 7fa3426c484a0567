import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { computeMetrics } from '../../src/live/metrics.ts';
import { createHistory } from '../../src/live/time/history.ts';
import { KEYFRAME_BUDGET, Keyframes } from '../../src/live/time/keyframes.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { readScene } from '../helpers/read-scene.ts';
import { writeScene } from '../../src/scene/write.ts';
import { loadSceneLibraries } from '../../src/scene/lanes.ts';
import { findPreset, presets } from '../../src/scene/presets.ts';
import { LIMITS } from '../../src/support/limits.ts';
import { BUTTONS } from '../../src/sim/input.ts';
import { getBodyBounds } from '../../src/sim/simulation.ts';
import { createBox, SEED } from '../helpers/shapes.ts';
import { runTicks, getBodyState, createTestScene, createTestWorld } from '../helpers/worlds.ts';

const createTimeline = (scene) =>
  new Timeline(typeof scene === 'string' ? findPreset(scene).scene : scene, STOPPED_CLOCK);
const getHashes = ({ lab }) => lab.lanes.map(({ runner }) => runner.run.world.hash());
const seek = (timeline, tick) => (timeline.seek(tick), timeline.continueSeek(), timeline);
const reloadTimeline = ({ lab, recording }) =>
  createTimeline(readScene(new TextEncoder().encode(writeScene({ ...lab.scene, recording }))));

function editLane(timeline, index, change) {
  const { scene } = timeline.lab;
  timeline.configure({ ...scene, lanes: scene.lanes.with(index, { ...scene.lanes[index], ...change }) });
}

test.each(presets)('$name reaches the same hashes and faults when rewound and replayed', async ({ scene }) => {
  await loadSceneLibraries(scene);
  // Lanes that differ only in broad phase do not affect the outcome, and the slowest of them would take minutes.
  const lanes = scene.lanes.map((lane) => (lane.pairOrder ? lane : { ...lane, broadPhase: 'grid' }));
  const timeline = createTimeline({ ...scene, lanes, job: undefined });
  const state = () => [
    getHashes(timeline),
    timeline.lab.runs.map(({ faultLog }) => [{ ...faultLog.record.faults }, faultLog.getOutcome()]),
  ];
  const ticks = timeline.lab.setup.bodies.length > 500 ? [0, 33, 37] : [0, 1, 47, 95, 130];
  const seen = ticks.map((tick) => (timeline.runTo(tick), state()));
  for (let n = ticks.length - 2; n >= 0; n--) {
    seek(timeline, ticks[n]);
    expect(state()).toEqual(seen[n]);
    timeline.runTo(ticks[n + 1]);
    expect(state()).toEqual(seen[n + 1]);
  }
});

const playground = createTestScene({
  gravity: [0, 600],
  restitution: 0.3,
  friction: 0.2,
  walls: [0, 0, 160, 100],
  tiles: { size: 10, rows: ['', '', '', '', '', '', '', '', '..####', '......###'] },
  bodies: [
    { id: 'hero', shape: createBox(20, 20, 8, 12), control: {} },
    { shape: createBox(100, 60, 30, 6), static: true },
    ...[0, 1, 2, 3, 4].map((n) => ({ shape: createBox(60 + 3 * n, 10 + 9 * n, 8, 8), rotates: true })),
  ],
  lanes: [{ motion: 'discrete' }, { motion: 'swept' }, { motion: 'discrete', broadPhase: 'bvh' }],
});

test('every tick is reproducible after any user actions, also from a saved scene', async () => {
  const changes = [
    ...['discrete', 'swept', 'pixel'].map((motion) => ({ motion })),
    ...['fixed', 'found'].map((pairOrder) => ({ pairOrder })),
    { timeStep: 'variable' },
    { broadPhase: 'quadtree' },
    { origin: 1e6 },
    { origin: undefined },
  ];
  const action = fc.oneof(
    { weight: 3, arbitrary: fc.tuple(fc.constant('run'), fc.nat(45)) },
    fc.tuple(fc.constant('setButtons'), fc.nat(7)),
    fc.tuple(fc.constant('dragBody'), fc.nat(6), fc.nat(150), fc.nat(70)),
    fc.tuple(fc.constantFrom('releaseBody', 'applySettingsNow')),
    fc.tuple(fc.constant('seek'), fc.nat(120)),
    { weight: 2, arbitrary: fc.tuple(fc.constant('change'), fc.nat(2), fc.constantFrom(...changes)) },
  );
  const property = fc.property(fc.array(action, { minLength: 8, maxLength: 24 }), (actions) => {
    const timeline = createTimeline(playground);
    for (const [name, ...values] of actions) {
      if (name === 'run') timeline.runTo(timeline.lab.tick + values[0]);
      else if (name === 'seek') seek(timeline, values[0]);
      else if (name === 'change') editLane(timeline, ...values);
      else timeline[name](...values);
    }
    const [{ tick }, expectedHashes] = [timeline.lab, getHashes(timeline)];
    const copy = reloadTimeline(timeline);
    copy.runTo(tick);
    expect(getHashes(copy)).toEqual(expectedHashes);
    seek(timeline, tick >> 1);
    expect(getHashes(timeline)).toEqual(getHashes(seek(copy, tick >> 1)));
    expect(getHashes(seek(timeline, tick))).toEqual(expectedHashes);
  });
  await fc.assert(property, { seed: SEED, numRuns: 150 });
});

describe('after a rewind', () => {
  function createWalkedTimeline() {
    const timeline = createTimeline(playground);
    timeline.setButtons(BUTTONS.right);
    timeline.runTo(50);
    timeline.setButtons(0);
    timeline.runTo(100);
    return timeline;
  }

  test('a key event discards the later history', () => {
    const timeline = seek(createWalkedTimeline(), 20);
    timeline.setButtons(BUTTONS.left);
    timeline.step();
    expect(timeline.recording).toMatchObject({
      ticks: 21,
      events: [
        { tick: 0, hold: ['right'] },
        { tick: 20, hold: ['left'] },
      ],
    });
  });

  test('a new method gets the same input, and the other lanes go on as they did', () => {
    const timeline = createWalkedTimeline();
    const before = getHashes(timeline);
    editLane(seek(timeline, 0), 0, { motion: 'swept' });
    editLane(timeline, 1, { motion: 'discrete' });
    timeline.runTo(100);
    expect(getHashes(timeline)).toEqual([before[1], before[0], before[2]]);
  });

  test('a lane reports its earlier method until applySettingsNow', () => {
    const timeline = createWalkedTimeline();
    editLane(timeline, 1, { motion: 'pixel' });
    expect(createHistory(seek(timeline, 40)).lanes[1].earlier).toEqual({ ran: 'Swept', until: 100 });
    timeline.applySettingsNow();
    expect(createHistory(timeline).lanes[1]).toMatchObject({ earlier: null, marks: [{ tick: 40, what: 'change' }] });
  });

  test('a key or a body that was held when the recording ended is released there', () => {
    const timeline = createTimeline(playground);
    timeline.setButtons(BUTTONS.right);
    timeline.dragBody(2, 140, 5);
    timeline.runTo(10);
    const copy = reloadTimeline(timeline);
    const [{ world }] = copy.runTo(40).runs;
    expect([getBodyState(world, 'hero').velocity[0], world.dragging.heldId]).toEqual([0, -1]);
  });
});

test('faults are marked at their ticks, once however often they are replayed', () => {
  const timeline = createTimeline('bullet-through-wall');
  timeline.runTo(2);
  seek(timeline, 0).runTo(2);
  expect(createHistory(timeline).lanes.map((lane) => lane.marks)).toEqual([
    [{ tick: 1, what: 'tunnelled' }],
    [],
    [],
    [],
  ]);
});

test('the first tick and body that differ are those that a plain comparison finds', () => {
  const { scene } = findPreset('pair-order');
  const worlds = scene.lanes.slice(0, 2).map((lane) => createTestWorld(scene, lane));
  while (worlds[0].hash() === worlds[1].hash()) for (const world of worlds) world.step();
  const [a, b] = worlds.map(({ bodies }) =>
    [...bodies.id].map((_, i) => [bodies.x[i], bodies.y[i], bodies.vx[i], bodies.vy[i]].join()),
  );
  const timeline = createTimeline(scene);
  timeline.runTo(worlds[0].tick + 20);
  const id = a.findIndex((state, i) => state !== b[i]);
  expect(createHistory(timeline).lanes[1].twin.first).toMatchObject({ tick: worlds[0].tick, id });
  expect(createHistory(seek(timeline, worlds[0].tick - 1)).lanes[1].twin).toMatchObject({ first: null, count: 0 });
});

test.each(['pixel', 'axis-separated', 'raycast', 'swept'])(
  '%s meets tiles in the same place far from the origin',
  (motion) => {
    const [near, far] = [undefined, 2 ** 20 + 3].map((origin) =>
      runTicks(60, createTestWorld({ ...playground, bodies: playground.bodies.slice(0, 1) }, { motion, origin })),
    );
    const hero = (world) => getBodyBounds(world, world.bodies.indexOf(0));
    expect([hero(near), hero(far)]).toEqual([
      [20, 68, 28, 80],
      [20, 68, 28, 80],
    ]);
  },
);

test.each([
  [10, KEYFRAME_BUDGET.count],
  [1e6, 8],
])('keyframes of %i numbers stay within the budget, and spread over the whole run', (numbers, count) => {
  const keyframes = new Keyframes();
  const segment = { getSegmentAt: () => segment };
  const world = { bytes: 8 * numbers };
  for (let tick = 30; tick <= 30_000; tick += 30)
    keyframes.add({ tick, states: new Map([[segment, { world }]]), indexes: new Map() });
  expect(keyframes.count).toBe(count);
  for (let tick = 0; tick <= 30_000; tick += 500) {
    expect(tick - (keyframes.findLatest(tick, [segment])?.tick ?? 0)).toBeLessThan((4 * 30_000) / count);
  }
});

test('a full input log drops new events, playback continues, and logged ticks stay reproducible', () => {
  const events = Array.from({ length: LIMITS.recordedEvents }, () => ({ tick: 0, hold: [] }));
  const timeline = createTimeline({ ...playground, recording: { ticks: 0, events, earlier: [] } });
  timeline.runTo(39);
  const before = getHashes(timeline);
  timeline.step();
  timeline.setButtons(BUTTONS.right);
  expect(getBodyState(timeline.runTo(70).runs[0].world, 'hero').velocity[0]).toBeGreaterThan(0);
  expect(createHistory(timeline)).toMatchObject({ end: 39, isFull: true });
  expect(getHashes(seek(timeline, 70))).toEqual(before);
});

describe('a looping scene', () => {
  test('returns to tick 0, and keeps its outcome and the positions of dragged static bodies', () => {
    const timeline = runTicks(2, createTimeline('bullet-through-wall'));
    timeline.dragBody(1, 10, -12);
    timeline.releaseBody();
    timeline.play();
    expect(computeMetrics(timeline.lab)).toMatchObject({
      tick: 0,
      lanes: [{ previousOutcome: { tone: 'fault' } }, {}, {}, {}],
    });
    timeline.play();
    expect(getBodyState(timeline.lab.runs[2].world, 'bullet').bounds[2]).toBe(10);
  });

  test('is replayed for a lane whose method changes', () => {
    const timeline = runTicks(2, createTimeline('bullet-through-wall'));
    editLane(timeline, 1, { substeps: 2 });
    const { detail } = computeMetrics(timeline.lab).lanes[1].outcome;
    expect(detail).toBe('Tick 1: none of the 2 positions tested was inside it.');
  });
});

describe('input', () => {
  const speeds = ({ lab }) => lab.runs.map(({ world }) => getBodyState(world, 'hero').velocity);

  test('is the scene’s own until the first press, and then the same buttons in every lane', () => {
    const timeline = runTicks(12, createTimeline('seam-snag'));
    timeline.setButtons(0);
    expect(speeds(runTicks(1, timeline)).map(([vx]) => vx)).toEqual([45, 45]);
    timeline.setButtons(BUTTONS.left);
    expect(speeds(runTicks(4, timeline)).map(([vx]) => vx)).toEqual([-15, -15]);
  });

  test('counts a tap that is over before the next tick, and stops the looping', () => {
    const timeline = runTicks(5, createTimeline('seam-snag'));
    timeline.setButtons(BUTTONS.up);
    timeline.setButtons(0);
    expect(speeds(runTicks(1, timeline)).map(([, vy]) => vy)).toEqual([-330, -330]);
    for (let tick = 0; tick < 300; tick++) timeline.play();
    expect(timeline.lab.tick).toBe(306);
  });
});
