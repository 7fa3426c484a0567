import { afterEach, expect, test, vi } from 'vitest';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { getLaneLabels } from '../../src/scene/lanes.ts';
import { createLabStore } from '../../src/store/store.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createLocalHosts } from '../helpers/workers.ts';

vi.stubGlobal('requestAnimationFrame', setImmediate);
let store;
afterEach(() => store?.close());

function createLab(preset) {
  store = createLabStore(createLocalHosts(STOPPED_CLOCK), createMemoryStorage(), { preset, playing: false });
  const lanes = () => store.state.getState().scene.lanes;
  return { ...store.actions, lanes, labels: () => getLaneLabels(lanes()) };
}

test('a custom label is removed when its settings change, and restored with them', () => {
  const { editLane, lanes, labels } = createLab('pixel-platformer');
  const { id } = lanes()[1];
  editLane(id, { cornerCorrection: 0, motion: 'pixel' });
  expect(labels()).toEqual(['Corner correction', 'No correction']);
  editLane(id, { cornerCorrection: 3 });
  expect([lanes()[0].label, lanes()[1].label]).toEqual(['Corner correction', undefined]);
  editLane(id, { cornerCorrection: 0 });
  expect(labels()).toEqual(['Corner correction', 'No correction']);
});

test('new lanes, as a tuning applies them, keep only the labels that are still true', () => {
  const { setLanes, lanes, labels } = createLab('all-in-one-corner');
  const listGridLabels = () => labels().filter((_, n) => lanes()[n].broadPhase === 'grid');
  expect(listGridLabels()).toEqual(['Grid, coarse', 'Grid, automatic']);
  setLanes(lanes().map((lane) => (lane.broadPhase === 'grid' ? { ...lane, cellSize: 128 } : lane)));
  expect(listGridLabels()).toEqual(['Grid, coarse', 'Uniform grid']);
});

test('an export right after a change has the metrics of the changed scene', async () => {
  const { editLane, lanes, getComparison } = createLab('tiny-scene');
  await vi.waitFor(() => expect(store.state.getState().metrics).not.toBeNull(), { timeout: 30_000, interval: 2 });
  editLane(lanes()[0].id, { broadPhase: 'dynamic-tree' });
  const { scene, metrics } = await getComparison();
  expect([scene.lanes[0].broadPhase, metrics.lanes[0].label]).toEqual(['dynamic-tree', 'Dynamic tree']);
});
