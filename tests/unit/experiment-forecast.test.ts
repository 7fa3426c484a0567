import { expect, test } from 'vitest';
import { describeDuration } from '../../src/charts/experiments/plan-summary.ts';
import { Experiment } from '../../src/experiments/experiment.ts';
import { countMaxRuns, listParticipants } from '../../src/experiments/forecast.ts';
import { getLabel } from '../../src/experiments/stages.ts';
import { createModelWorkers } from '../helpers/workers.ts';
import { createTestScene } from '../helpers/worlds.ts';

const scene = createTestScene({ response: 'none', generator: { count: 200 } });

test.each([
  { kind: 'race' },
  { kind: 'scaling', values: [50, 100] },
  { kind: 'sweep', vary: 'cellSize', values: [16, 32] },
  { kind: 'tune' },
])('the forecast of %j names the algorithms that run, and bounds their runs', async (fields) => {
  const plan = { contestants: ['grid', 'sweep-and-prune'], budgetMs: 1e9, ...fields };
  const { trials } = await new Experiment(plan, scene, createModelWorkers({ readingMs: 0 })).run();
  const scores = trials.flatMap((trial) => trial.scores);
  expect(listParticipants({ plan, scene }).map(({ label }) => label)).toEqual([...new Set(scores.map(getLabel))]);
  expect(countMaxRuns({ plan, scene })).toBeGreaterThanOrEqual(scores.length);
  expect(countMaxRuns({ plan, scene })).toBeLessThanOrEqual(1.5 * scores.length);
});

test('the stated duration is the number of runs times the budget', () => {
  const plan = { kind: 'scaling', contestants: ['grid', 'bvh'], budgetMs: 2000 };
  expect(describeDuration({ plan, scene })).toContain('At most about 32 s of timing: up to 16 runs');
});
