/** Whatever the Experiments view offers can run. */
import { expect, test } from 'vitest';
import { Experiment } from '../../src/experiments/experiment.ts';
import { getAxes } from '../../src/experiments/kinds.ts';
import { Recorder } from '../../src/experiments/recorder.ts';
import { STAGES } from '../../src/experiments/stages.ts';
import { listGridPoints, getAxisValue } from '../../src/experiments/variables.ts';
import { findPreset, presets } from '../../src/scene/presets.ts';
import { createExperimentSetup } from '../../src/store/experiments.ts';
import { createModelWorkers } from '../helpers/workers.ts';

const setUp = (scene, state) =>
  createExperimentSetup({ kind: 'sweep', picked: {}, ticked: {}, budgetMs: 2000, ...state }, scene);

/** Runs `plan` up to its first trial, and builds the scene of every cell. It throws what the experiment would. */
async function startPlan(plan, scene) {
  const axes = getAxes({ plan, scene }).filter(({ applyToScene }) => applyToScene);
  for (const at of listGridPoints(axes))
    axes.reduce((cell, axis, n) => axis.applyToScene(cell, getAxisValue(axis, at[n])), scene);
  const experiment = new Experiment(plan, scene, createModelWorkers(), () => experiment.cancel());
  await experiment.run();
}

test.each(presets)('every variable that is offered for $name can run, at every stage', async ({ scene }) => {
  let planCount = 0;
  for (const stage of Object.keys(STAGES)) {
    const { variables, canRun } = setUp(scene, { stage });
    if (!canRun) continue;
    if ((scene.generator?.count ?? 0) < 100) expect(new Recorder(scene, undefined, stage).bodies).toBeGreaterThan(0);
    for (const { name } of variables) {
      const { plan } = setUp(scene, { stage, picked: { vary: name } });
      expect(plan.vary).toBe(name);
      await startPlan(plan, scene);
      const map = setUp(scene, { kind: 'map', stage, picked: { y: name } });
      if (map.canRun) await startPlan(map.plan, scene);
      planCount++;
    }
  }
  expect(planCount).toBeGreaterThan(0);
});

test('an option is offered only while a candidate that has it is selected', () => {
  const { scene } = findPreset('bullet-through-wall');
  const listOffered = (ticked) => setUp(scene, { stage: 'motion', ticked }).variables.map(({ name }) => name);
  expect(listOffered({})).toContain('substeps');
  expect(listOffered({})).not.toContain('subStepCount');
  expect(listOffered({ substeps: false })).not.toContain('substeps');
  expect(listOffered({ 'npm:box2d3': true })).toContain('subStepCount');
});

test('Run is disabled, with the cause, if no selected candidate can be tuned', () => {
  const ticked = Object.fromEntries(STAGES.broad.entries.map(({ id }) => [id, id === 'brute-force']));
  expect(setUp(findPreset('tiny-scene').scene, { kind: 'tune', ticked })).toMatchObject({
    canRun: false,
    blockingReason: 'None of the selected algorithms has options to tune.',
  });
});
