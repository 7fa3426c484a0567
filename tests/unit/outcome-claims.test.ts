/** What a lane says about its run is true of that run. */
import { expect, test } from 'vitest';
import { computeMetrics } from '../../src/live/metrics.ts';
import { createHistory } from '../../src/live/time/history.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { applySlider } from '../../src/scene/sliders.ts';
import { createBox } from '../helpers/shapes.ts';
import { createTestScene } from '../helpers/worlds.ts';

const createTimeline = (scene) => new Timeline(scene, STOPPED_CLOCK);
const getLanes = (scene, tick) => computeMetrics(createTimeline(scene).runTo(tick)).lanes;

function setViews(timeline, view) {
  const { scene } = timeline.lab;
  timeline.configure({ ...scene, lanes: scene.lanes.map((lane) => ({ ...lane, view })) });
}

const hero = { id: 'hero', shape: createBox(0, -10, 10, 10), control: {} };
const floor = { shape: createBox(-50, 0, 200, 10), static: true };
const createLevel = (fields) =>
  createTestScene({ gravity: [0, 900], lanes: [{ motion: 'character', view: 'motion' }], ...fields });

test.each([
  ['has landed', findPreset('wrong-axis-push').scene],
  ['is carried', findPreset('moving-platforms').scene],
])('a hero that %s has been played', (_, scene) => {
  expect(getLanes(scene, 40).at(-1).outcome).toMatchObject({
    tone: 'sound',
    headline: 'No fault so far',
    detail: 'Watched 1 body for 40 ticks. No key has moved the hero yet.',
  });
});

test('only a hero that has neither moved nor had input is "Not played yet"', () => {
  expect(getLanes(createLevel({ bodies: [hero, floor] }), 20)[0].outcome.headline).toBe('Not played yet');
  const wall = { shape: createBox(10, -50, 10, 50), static: true };
  const blocked = createLevel({ bodies: [hero, floor, wall], input: [{ tick: 0, hold: ['right'] }] });
  expect(getLanes(blocked, 20)[0].outcome.headline).toBe('Not moved yet');
});

test('a motion view that is chosen during a run says that it has not watched the run', () => {
  const timeline = createTimeline(findPreset('wrong-axis-push').scene);
  setViews(timeline, 'structure');
  timeline.runTo(40);
  setViews(timeline, 'motion');
  expect(computeMetrics(timeline.lab).lanes[0].outcome).toMatchObject({
    headline: 'Not watched yet',
    detail: 'Faults are checked from tick 41 on.',
  });
});

test('tick 0 of a loop has the figures of tick 0, and the previous outcome apart from them', () => {
  const { scene } = findPreset('bullet-through-wall');
  const timeline = createTimeline(scene);
  const getResults = () =>
    computeMetrics(timeline.lab).lanes.map(({ faults, outcome, counts }) => [faults, outcome, counts]);
  const expected = getResults();
  timeline.runTo(scene.playback.loop);
  timeline.play();
  expect(getResults()).toEqual(expected);
  expect(computeMetrics(timeline.lab).lanes[0].previousOutcome.headline).toBe('Passed through the wall');
  timeline.play();
  expect(computeMetrics(timeline.lab).lanes[0].previousOutcome).toBeNull();
});

test('a fault that is first watched in the second loop is listed', () => {
  const timeline = createTimeline(findPreset('wrong-axis-push').scene);
  setViews(timeline, 'structure');
  timeline.runTo(60);
  setViews(timeline, 'motion');
  for (let n = 0; n < 2 * 61; n++) timeline.play();
  expect(createHistory(timeline).lanes[0].faults.map(({ fault }) => fault)).toEqual(['thrownSideways']);
});

// The box enters the 40 px square 8 px deep, with 3 px of overlap across its path.
test.each([
  ['to the right', [37, -12], [0, 600]],
  ['to the left', [-7, -12], [0, 600]],
  ['up', [-12, -7], [600, 0]],
  ['down', [-12, 37], [600, 0]],
])('a push %s is described as that', (direction, [x, y], velocity) => {
  const bodies = [
    { shape: createBox(x, y, 10, 10), velocity },
    { shape: createBox(0, 0, 40, 40), static: true },
  ];
  const [{ outcome, faults }] = getLanes(
    createTestScene({ bodies, lanes: [{ motion: 'discrete', view: 'motion' }] }),
    1,
  );
  expect(faults.thrownSideways).toBe(1);
  expect(outcome).toMatchObject({
    headline: 'Pushed the wrong way',
    detail: `Tick 1: it hit a solid, and was pushed 3 px ${direction}, off its path.`,
  });
});

test("the guide's discrete bullet can tunnel above 6 px/tick, and does at 10 in the figure", () => {
  const { scene } = findPreset('bullet-through-wall');
  function hasTunnelled(speed, startOffset) {
    const [bullet, wall] = applySlider(scene, scene.sliders[0], speed);
    const bodies = [{ ...bullet, shape: { ...bullet.shape, x: bullet.shape.x - startOffset } }, wall];
    return getLanes({ ...scene, bodies, lanes: scene.lanes.slice(0, 1) }, 8)[0].faults.tunnelled > 0;
  }
  const canTunnel = (speed) => Array.from({ length: 4 * speed }, (_, n) => hasTunnelled(speed, n / 4)).includes(true);
  expect([canTunnel(6), canTunnel(6.5), hasTunnelled(10, 0)]).toEqual([false, true, true]);
});
