/** A suspended workspace and a recorded run stay as they were, whatever the user does meanwhile. */
import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { InputLog } from '../../src/live/time/input-log.ts';
import { applyRecordingDelta, createRecordingEncoder } from '../../src/live/time/recording-delta.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { replaceBody } from '../../src/store/edits.ts';
import { createLabStore } from '../../src/store/store.ts';
import { createBox, SEED } from '../helpers/shapes.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createLocalHosts } from '../helpers/workers.ts';
import { createTestScene } from '../helpers/worlds.ts';

vi.stubGlobal('requestAnimationFrame', setImmediate);
const stores = [];
afterEach(() => stores.splice(0).forEach((store) => store.close()));

const BODIES = [
  { id: 'ball', shape: createBox(0, 0, 4, 4), velocity: [600, 0] },
  { id: 'wall', shape: createBox(20, -20, 20, 40), static: true },
];

function createLab(storage = createMemoryStorage()) {
  const store = createLabStore(createLocalHosts(STOPPED_CLOCK), storage, { preset: 'tiny-scene', playing: false });
  stores.push(store);
  const get = store.state.getState;
  const waitUntil = (check) => vi.waitFor(check, { interval: 1, timeout: 20_000 });
  /** Resolves to the state hash at `tick`, once the page shows that tick. */
  async function readHash(tick) {
    await waitUntil(() => expect(get().metrics?.tick).toBe(tick));
    return get().history.lanes[0].hash;
  }
  function stepTo(tick) {
    for (let count = get().frame?.tick ?? 0; count < tick; count++) store.actions.step();
    return readHash(tick);
  }
  return { ...store, ...store.actions, get, waitUntil, readHash, stepTo };
}

/** The ball bounces off the wall, which is then dragged out of its way. */
async function playAndDragWall(lab, recording?) {
  lab.openScene(createTestScene({ restitution: 1, bodies: BODIES, recording }));
  await lab.stepTo(6);
  lab.dragBody(1, 30, 500);
  lab.releaseBody(1, 0, 500);
  return lab.stepTo(10);
}

test('renaming a body after dragging a static one leaves the recorded run as it was', async () => {
  const lab = createLab();
  const expectedHash = await playAndDragWall(lab);
  lab.editScene(replaceBody(lab.get().scene, 0, { ...lab.get().scene.bodies[0], id: 'puck' }));
  await lab.readHash(0);
  expect(await lab.stepTo(10)).toBe(expectedHash);
  expect(lab.get().scene.bodies).toMatchObject([{ id: 'puck' }, { shape: { y: 480 } }]);
  expect((await lab.getRecordedScene()).bodies).toMatchObject([{ id: 'puck' }, { shape: { y: -20 } }]);
});

test('dragging a static body keeps the scene’s recording until Restart, which offers it back', async () => {
  const lab = createLab();
  const expectedHash = await playAndDragWall(lab, { ticks: 3, events: [{ tick: 1, hold: ['up'] }] });
  expect(lab.get().toasts).toEqual([]);
  lab.restart();
  await lab.readHash(0);
  lab.get().toasts[0].undo();
  expect(await lab.readHash(10)).toBe(expectedHash);
});

test('a workspace resumes in a new page with its run and an undo step that restores lanes', async () => {
  const storage = createMemoryStorage();
  const lab = createLab(storage);
  await playAndDragWall(lab);
  lab.editScene({ lanes: createTestScene({ lanes: [{ motion: 'swept' }] }).lanes, seed: 2 });
  await lab.readHash(0);
  const expectedHash = await lab.stepTo(4);
  lab.flush();

  const reloaded = createLab(storage);
  expect(await reloaded.resumeWorkspace(lab.get().workspaceId)).toBe(true);
  expect(await reloaded.readHash(4)).toBe(expectedHash);
  reloaded.undo();
  expect(reloaded.get().scene).toMatchObject({ lanes: [{ motion: 'discrete' }] });
  expect(reloaded.getRecordedScene().recording.ticks).toBe(10);
});

test('a workspace whose draft another tab has changed resumes with that tab’s scene', async () => {
  const storage = createMemoryStorage();
  const [first, second] = [createLab(storage), createLab(storage)];
  first.editScene({ seed: 2 });
  const { workspaceId, draft } = first.get();
  first.openPreset('seam-snag');
  await first.waitUntil(() => expect(first.hasUnsavedChanges()).toBe(false));
  await second.openDraft(draft);
  second.editScene({ seed: 3 });
  await second.waitUntil(() => expect(second.hasUnsavedChanges()).toBe(false));
  await first.resumeWorkspace(workspaceId);
  expect(first.get()).toMatchObject({ draft, scene: { seed: 3 }, undoSteps: [] });
});

test('a parent outlasts any number of its children, and the storage keeps the last 50 workspaces', async () => {
  const storage = createMemoryStorage();
  const lab = createLab(storage);
  const { workspaceId } = lab.get();
  for (let index = 0; index < 60; index++) lab.openChild(createTestScene({ seed: index }), { link: 'link' });
  lab.returnToParent();
  expect(lab.get()).toMatchObject({ workspaceId, parent: null, preset: 'tiny-scene' });
  const countStored = () => [...storage.entries.keys()].filter((key) => key.startsWith('workspace/')).length;
  await createLab(storage).waitUntil(() => expect(countStored()).toBe(50));
});

test('the deltas of any edits to an input log reproduce it', async () => {
  const edits = fc.array(fc.tuple(fc.constantFrom('press', 'drag', 'truncate', 'send'), fc.nat(3)), { size: 'medium' });
  const reproducesLog = fc.property(edits, (steps) => {
    const [log, encodeRecording] = [new InputLog(), createRecordingEncoder()];
    let mirroredEvents = [];
    for (const [operation, amount] of [...steps, ['send', 0]]) {
      const lastTick = log.events.at(-1)?.tick ?? 0;
      if (operation === 'press') log.add({ tick: lastTick + amount, hold: [] });
      else if (operation === 'drag') log.add({ tick: lastTick, drag: 0, to: [amount, 0] });
      else if (operation === 'truncate') log.truncateAfter(lastTick - amount);
      else {
        const delta = structuredClone(encodeRecording({ ticks: lastTick, events: log.events, earlier: [] }));
        mirroredEvents = applyRecordingDelta(mirroredEvents, delta).events;
        expect(mirroredEvents).toEqual(log.events);
      }
    }
  });
  await fc.assert(reproducesLog, { seed: SEED });
});

test('undoing an edit after dragging a static body keeps the body where it was put, and the run', async () => {
  const lab = createLab();
  const expectedHash = await playAndDragWall(lab);
  lab.editScene({ gravity: [0, 100] });
  await lab.readHash(0);
  lab.undo();
  expect(lab.get().scene.bodies[1].shape.y).toBe(480);
  await lab.waitUntil(() => expect(lab.get().history.end).toBe(10));
  expect(await lab.stepTo(10)).toBe(expectedHash);
  lab.undo();
  lab.redo();
  expect(lab.get().scene.bodies[1].shape.y).toBe(480);
});

test('code that was fixed in a counterexample is what every related scene has, in any order of visits', async () => {
  const storage = createMemoryStorage();
  const lab = createLab(storage);
  const writeCode = (code) => lab.set({ scene: { ...lab.get().scene, algorithm: { code } }, trustedCode: { code } });
  writeCode('faulty');
  const ids = [lab.get().workspaceId];
  for (const seed of [1, 2]) {
    lab.openChild(createTestScene({ seed, algorithm: { code: 'faulty' } }), { link: 'link' });
    ids.push(lab.get().workspaceId);
  }
  writeCode('fixed');
  lab.openPreset('seam-snag');
  await lab.waitUntil(() => expect(lab.hasUnsavedChanges()).toBe(false));
  for (const id of ids) {
    const reloaded = createLab(storage);
    await reloaded.restored;
    await reloaded.resumeWorkspace(id);
    expect(reloaded.get()).toMatchObject({
      scene: { algorithm: { code: 'fixed' } },
      trustedCode: { code: 'fixed' },
      toasts: [],
    });
  }
});

test('a draft that is opened in a new page has its undo history and its tick', async () => {
  const storage = createMemoryStorage();
  const lab = createLab(storage);
  lab.editScene({ seed: 2 });
  await lab.readHash(0);
  const expectedHash = await lab.stepTo(3);
  lab.flush();
  const reloaded = createLab(storage);
  await reloaded.openDraft(lab.get().draft);
  expect([await reloaded.readHash(3), reloaded.get().undoSteps.length]).toEqual([expectedHash, 1]);
});
