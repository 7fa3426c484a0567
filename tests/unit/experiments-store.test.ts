import { expect, test, vi } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { createTables } from '../../src/charts/experiments/tables.ts';
import { createVerdict } from '../../src/experiments/findings.ts';
import { STAGES } from '../../src/experiments/stages.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { createExperimentsStore, createExperimentSetup } from '../../src/store/experiments.ts';
import { createModelWorkers } from '../helpers/workers.ts';
import { createMemoryStorage } from '../helpers/storage.ts';
import { createTestScene } from '../helpers/worlds.ts';

vi.stubGlobal('document', { hidden: true });

const ONLY_GRID = Object.fromEntries(STAGES.broad.entries.map(({ id }) => [id, id === 'grid']));
const createLabStub = (scene) => ({
  state: createStore(() => ({ scene, screen: 'experiments', trustedCode: null })),
  actions: { set() {} },
});

test('a cancelled run does not overwrite the previous complete result', async () => {
  const scene = createTestScene({ response: 'none', generator: { count: 300 } });
  let framesLeft = Infinity;
  const factory = createModelWorkers({ computeCost: () => (--framesLeft === 0 && actions.cancel(), 1) });
  const storage = createMemoryStorage();
  const { state, actions } = createExperimentsStore(createLabStub(scene), factory, storage);
  actions.set({ ticked: ONLY_GRID });
  await actions.run();
  const finished = state.getState().results.race;
  expect(finished.isComplete).toBe(true);

  for (let cancelCount = 0; cancelCount < 2; cancelCount++) {
    framesLeft = 400;
    await actions.run();
    expect(state.getState().results.race.isComplete).toBe(false);
  }
  expect(await storage.load('results/race')).toEqual(finished);
  actions.showFinished('race');
  expect(state.getState().results.race).toBe(finished);
});

test('a tuning that is cancelled during its search leaves the complete result visible', async () => {
  let framesLeft = Infinity;
  const factory = createModelWorkers({ computeCost: () => (--framesLeft === 0 && actions.cancel(), 1) });
  const scene = createTestScene({ response: 'none', generator: { count: 300 } });
  const { state, actions } = createExperimentsStore(createLabStub(scene), factory, createMemoryStorage());
  actions.set({ kind: 'tune', ticked: ONLY_GRID });
  await actions.run();
  const finished = state.getState().results.tune;
  framesLeft = 600;
  await actions.run();
  expect([framesLeft <= 0, finished.isComplete]).toEqual([true, true]);
  expect(state.getState().results.tune).toBe(finished);
});

test.each([
  ['uniform-gas', 'broad', 'sizeSpread'],
  ['falling-pile', 'broad', 'sizeSpread'],
  ['ray-fan', 'query', 'rays'],
  ['sat-vs-gjk', 'narrow', 'vertices'],
  ['bullet-through-wall', 'motion', 'bullet.speed'],
])('on %s the page starts at the stage %s, and a sweep varies %s', (name, stage, vary) => {
  const { scene } = findPreset(name);
  const { state } = createExperimentsStore(createLabStub(scene), createModelWorkers(), createMemoryStorage());
  expect(createExperimentSetup({ ...state.getState(), kind: 'sweep' }, scene, undefined).plan).toMatchObject({
    stage,
    vary,
  });
});

test('a tunnelling map stored by release 0.1.0 has the same cells', async () => {
  const shares = Array.from({ length: 6 }, (_, wall) => [0, 0, 0, 0.4, 0.76, 0.88, 0.94, 0.9 + wall / 100]);
  const plan = { kind: 'tunnelling', bullet: 4, contestants: ['grid'], budgetMs: 2000 };
  const storedResult = {
    version: 1,
    plan,
    scene: createTestScene({}),
    isComplete: true,
    trials: [],
    maps: [{ label: 'Old', shares }],
  };
  const storage = createMemoryStorage();
  await storage.save({ 'results/tunnelling': storedResult });
  const { state } = createExperimentsStore(createLabStub(storedResult.scene), createModelWorkers(), storage);
  await expect.poll(() => state.getState().results.tunnelling).toBeDefined();
  const result = state.getState().results.tunnelling;
  expect(createTables(result)[0].rows[3]).toEqual(['8 px', '0%', '0%', '0%', '40%', '76%', '88%', '94%', '93%']);
  expect(createVerdict(result).sentences[0]).toBe(
    '“Old” first lets a bullet through a wall of 8 px at 20 px/tick or less.',
  );
});
