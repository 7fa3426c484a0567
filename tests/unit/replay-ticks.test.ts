/** The frames of an animation equal those of the live run, and producing them does not affect that run. */
import { afterEach, expect, test, vi } from 'vitest';
import { createServices } from '../../src/experiments/services.ts';
import { createReplayServices } from '../../src/page-workers/replay-services.ts';
import { replayTicks } from '../../src/store/replay-ticks.ts';
import { createLabStore } from '../../src/store/store.ts';
import { createGridCode } from '../helpers/broad-phase-code.ts';
import { PIXEL_STEPS } from '../helpers/movement-code.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createLocalHosts, createLocalWorkers } from '../helpers/workers.ts';

vi.stubGlobal('requestAnimationFrame', setImmediate);
const clock = { stepMs: 1, now: () => performance.now() };
const waitUntil = (check) => vi.waitFor(check, { timeout: 30_000, interval: 1 });
const getState = () => lab.state.getState();
let lab;
let factory;
afterEach(() => lab.close());

async function openPreset(preset) {
  lab = createLabStore(createLocalHosts(clock), createMemoryStorage(), { preset, playing: false });
  const userCodeWorkers = createLocalWorkers(() => createServices(clock));
  factory = createLocalWorkers(() => createReplayServices(clock, userCodeWorkers));
  await waitUntil(() => expect(getState().frame).not.toBeNull());
  await waitUntilRunning();
}

const waitUntilRunning = () =>
  waitUntil(() => expect(getState().metrics.lanes.filter((lane) => lane.suspended)).toEqual([]));

async function stepTicks(tickCount) {
  const expectedTick = getState().frame.tick + tickCount;
  for (let index = 0; index < tickCount; index++) lab.actions.step();
  await waitUntil(() => expect(getState().frame.tick).toBe(expectedTick));
  return getState();
}

function startReplay(ticks, signal = new AbortController().signal) {
  return replayTicks({ state: getState(), recordedScene: lab.actions.getRecordedScene(), factory }, ticks, signal);
}

async function expectSameFrames(liveStates) {
  const stateBefore = getState();
  const replayedStates = await Array.fromAsync(startReplay(liveStates.map(({ frame }) => frame.tick)));
  expect(replayedStates.map(({ frame }) => frame)).toEqual(liveStates.map(({ frame }) => frame));
  expect(getState()).toBe(stateBefore);
  expect(factory.open).toBe(0);
}

test('replays held buttons and a change of method', async () => {
  await openPreset('seam-snag');
  lab.actions.setButton('left', true);
  const first = await stepTicks(12);
  lab.actions.setButton('left', false);
  lab.actions.setButton('jump', true);
  lab.actions.editLane(getState().scene.lanes[0].id, { motion: 'discrete' });
  await expectSameFrames([first, await stepTicks(9)]);
});

test('replays a drag of a static body', async () => {
  await openPreset('bullet-through-wall');
  const first = await stepTicks(1);
  lab.actions.dragBody(1, 70, 0);
  lab.actions.releaseBody();
  const second = await stepTicks(1);
  expect(second.frame.worlds[0].x).not.toEqual(first.frame.worlds[0].x);
  await expectSameFrames([second]);
});

test('replays engines', async () => {
  await openPreset('engines-bullet');
  await expectSameFrames([await stepTicks(1), await stepTicks(1)]);
});

test('replays a movement function, but only one that the user has agreed to run', async () => {
  await openPreset('seam-snag');
  lab.actions.set({ trustedCode: { code: PIXEL_STEPS } });
  lab.actions.editLane(getState().scene.lanes[0].id, { motion: 'own' });
  await stepTicks(1);
  await waitUntilRunning();
  await expectSameFrames([await stepTicks(10)]);

  lab.actions.set({ trustedCode: null });
  const [{ metrics }] = await Array.fromAsync(startReplay([5]));
  expect(metrics.lanes[0].suspended).toBeTruthy();
});

test('waits for the result of a user’s broad phase', async () => {
  await openPreset('why-broad-phase');
  lab.actions.set({ trustedCode: { code: createGridCode() } });
  lab.actions.editLane(getState().scene.lanes[0].id, { broadPhase: 'own' });
  const [{ metrics }] = await Array.fromAsync(startReplay([0]));
  expect(metrics.lanes[0].suspended).toBeNull();
});

test('an abort terminates the worker', async () => {
  await openPreset('seam-snag');
  const controller = new AbortController();
  const states = startReplay([0, 1, 2], controller.signal);
  await states.next();
  controller.abort();
  expect(factory.open).toBe(0);
  await expect(states.next()).rejects.toBe(controller.signal.reason);
  expect(factory.started).toHaveLength(1);
});
