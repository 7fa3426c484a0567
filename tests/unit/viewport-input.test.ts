/** The follow camera, keyboard and touch input, and lane ids. */
import { afterEach, expect, test, vi } from 'vitest';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { presets } from '../../src/scene/presets.ts';
import { openAddress } from '../../src/store/address.ts';
import { findLaneWorld } from '../../src/store/focus-actions.ts';
import { isLargeLevel } from '../../src/store/follow-hero.ts';
import { createLabStore } from '../../src/store/store.ts';
import { CanvasController } from '../../src/ui/edit/canvas-controller.ts';
import { toWorld } from '../../src/drawing/view.ts';
import { createLocalHosts } from '../helpers/workers.ts';
import { createBox } from '../helpers/shapes.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createTestScene } from '../helpers/worlds.ts';

vi.stubGlobal('requestAnimationFrame', setImmediate);
let store;
afterEach(() => store?.close());

const waitUntil = (check) => vi.waitFor(check, { timeout: 30_000, interval: 2 });

async function openLab(fields) {
  store = createLabStore(createLocalHosts(STOPPED_CLOCK), createMemoryStorage(), {
    preset: 'tiny-scene',
    playing: false,
  });
  store.actions.openLinked(createTestScene(fields), null);
  await waitUntil(() => expect(store.state.getState().frame).not.toBeNull());
  return { ...store.actions, get: store.state.getState };
}

const CORRIDOR = {
  camera: [0, 0, 200, 100],
  walls: [0, 0, 1000, 100],
  bodies: [
    { shape: createBox(20, 40, 10, 10), control: { style: 'top-down' } },
    { shape: createBox(0, 90, 1000, 10), static: true },
  ],
};

test('the camera follows a hero through a large level, as far as its walls', async () => {
  const { get, select, nudge, pan, step } = await openLab(CORRIDOR);
  select({ id: 0, lane: get().scene.lanes[0].id });
  nudge(500, 0);
  await waitUntil(() => expect(Math.abs(get().camera.x - 525)).toBeLessThan(50));
  nudge(460, 0);
  await waitUntil(() => expect(get().camera).toMatchObject({ x: 900, y: 50 }));

  pan(-600, 0);
  step();
  await waitUntil(() => expect(get().frame.tick).toBe(1));
  expect(get().camera.x, 'a hero that stands still lets the user look around').toBe(300);
});

const getHeroBounds = (state) => [...findLaneWorld(state, state.scene.lanes[0].id).boxes].slice(-4);
function expectHeroInView(state) {
  const { home, x, y } = state.camera;
  const [minX, minY, maxX, maxY] = getHeroBounds(state);
  expect(Math.max(x - minX, maxX - x)).toBeLessThan((home[2] - home[0]) / 2);
  expect(Math.max(y - minY, maxY - y)).toBeLessThan((home[3] - home[1]) / 2);
}

test.each([
  ['a level that is barely larger than the view', 250],
  ['a large level', 2000],
])('a replay keeps the whole hero in view as it falls out of %s', async (_, floorLength) => {
  const { get, seek } = await openLab({
    camera: [0, 0, 200, 100],
    gravity: [0, 1000],
    input: [{ tick: 0, hold: ['left'] }],
    recording: { ticks: 200 },
    bodies: [
      { shape: createBox(20, 80, 10, 10), control: { style: 'platformer' } },
      { shape: createBox(0, 90, floorLength, 10), static: true },
    ],
  });
  for (const tick of [15, 40, 120, 1]) {
    seek(tick);
    await waitUntil(() => expect(get().frame.tick).toBe(tick));
    if (tick === 120) expect(getHeroBounds(get())[1]).toBeGreaterThan(300);
    expectHeroInView(get());
  }
});

test('a very long level without a camera is shown around its hero, which the camera follows', async () => {
  const { get, select, nudge } = await openLab({ bodies: CORRIDOR.bodies, walls: CORRIDOR.walls });
  expect(get().camera.home).toEqual([0, 0, 250, 100]);
  select({ id: 0, lane: get().scene.lanes[0].id });
  nudge(500, 0);
  await waitUntil(() => expect(getHeroBounds(get())[0]).toBe(520));
  expectHeroInView(get());
});

test('presets keep the view that they were framed with', () => {
  const playablePresets = presets.filter(({ scene }) => scene.bodies.some((body) => body.control));
  expect(playablePresets.length).toBeGreaterThan(0);
  expect(playablePresets.filter(({ scene }) => isLargeLevel(scene)).map(({ name }) => name)).toEqual([]);
});

test('with no body selected, a nudge aims the queries', async () => {
  const bodies = [0, 500, 1000].map((x) => ({ shape: createBox(x, 0, 10, 10) }));
  const { get, nudge } = await openLab({ bodies, job: { type: 'culling', shape: 'rectangle', size: 100 } });
  const listFoundBodies = () => [...get().frame.lanes[0].job.found];
  nudge(-500, 0);
  await waitUntil(() => expect(listFoundBodies()).toEqual([0]));
  nudge(1000, 0);
  await waitUntil(() => expect(listFoundBodies()).toEqual([2]));
});

test('a pinch pans and zooms the editor, and keeps the world points under both pointers', () => {
  const controller = new CanvasController({ scene: createTestScene({}), tool: 'box' });
  Object.assign(controller.view, { width: 400, height: 400 });
  const toWorldPoints = (...xs) => xs.map((x) => toWorld(controller.view, [x, 50]));
  const before = toWorldPoints(100, 200);
  controller.pinch([200, 50], [350, 50], [100, 50]);
  controller.pinch([100, 50], [150, 50], [350, 50]);
  expect(controller.view.scale).toBeCloseTo(2);
  expect(toWorldPoints(150, 350).flat()).toEqual(before.flat().map((value) => expect.closeTo(value)));
});

test('a resize of the editor keeps the scene in view, and keeps the zoom', () => {
  const controller = new CanvasController({ scene: createTestScene({ camera: [0, 0, 900, 450] }), tool: 'box' });
  controller.resizeView(1000, 800);
  expect(controller.view.scale).toBeCloseTo(1);
  controller.resizeView(500, 800);
  expect(controller.view).toMatchObject({ x: 450, y: 225, scale: expect.closeTo(0.5) });
  controller.zoom(4);
  controller.resizeView(1000, 800);
  expect(controller.view.scale).toBeCloseTo(4);
});

test('a lane is identified by its id, and one that replaces a removed lane inherits nothing', async () => {
  const lanes = [
    { id: 1, color: 0, motion: 'discrete' },
    { id: 0, color: 1, motion: 'swept' },
    { id: 7, color: 2, motion: 'pixel' },
  ];
  const earlier = [0, 7].map((id) => ({ until: 5, lane: { id, color: 0, motion: 'axis-separated' } }));
  const lab = await openLab({ ...CORRIDOR, lanes, recording: { ticks: 9, earlier } });
  const listEarlierMethods = () => lab.get().history?.lanes.map((lane) => [lane.id, lane.earlier?.ran]);
  const recorded = [
    [1, undefined],
    [0, 'Axis-separated'],
  ];
  await waitUntil(() => expect(listEarlierMethods()).toEqual([...recorded, [7, 'Axis-separated']]));
  expect(findLaneWorld(lab.get(), 0)).toBe(lab.get().frame.worlds[lab.get().frame.lanes[1].world]);
  await openAddress(store, new URL('https://example.org/?only=7'), lab.get().workspaceId);
  expect(lab.get().maximised).toBe(7);

  lab.editLane(0, { label: 'Second' });
  lab.removeLane(7);
  lab.addLane();
  expect(lab.get().scene.lanes).toMatchObject([{ id: 1 }, { label: 'Second' }, { id: 8, color: undefined }]);
  lab.restart();
  await waitUntil(() => expect(listEarlierMethods()).toEqual([...recorded, [8, undefined]]));
  lab.removeLane(8);
  lab.addLane();
  expect(lab.get().scene.lanes[2].id).toBe(9);
});

test('without ids, lanes and their earlier settings are matched by colour', async () => {
  const earlier = [{ until: 5, lane: { color: 3, motion: 'swept' } }];
  const { get } = await openLab({ ...CORRIDOR, lanes: [{}, { color: 3 }], recording: { ticks: 9, earlier } });
  await waitUntil(() =>
    expect(get().history?.lanes).toMatchObject([
      { id: 0, earlier: null },
      { id: 3, earlier: { ran: 'Swept' } },
    ]),
  );
  expect(createTestScene({ lanes: [{}, { id: 0 }, { id: 0 }] }).lanes.map(({ id }) => id)).toEqual([1, 0, 2]);
});
