/** What a plan will run, derived without running it. */
import { sum } from 'd3-array';
import { PROBES } from './experiment.ts';
import { getAxes, getKind, getStage } from './kinds.ts';
import { expandOptions } from './option-candidates.ts';
import type { Result } from './result.ts';
import { createCandidates } from './lane-candidates.ts';
import { getLabel, type BenchmarkCandidate } from './stages.ts';
import { countMaxTuningRuns } from './tuning.ts';
import { listGridPoints } from './variables.ts';

export type PlannedExperiment = Pick<Result, 'plan' | 'scene'>;

function listCandidates({ plan, scene }: PlannedExperiment): BenchmarkCandidate[] {
  const candidates = createCandidates(getStage(plan), plan.contestants, scene);
  return getKind(plan).firesBullets ? candidates : expandOptions(candidates, getAxes({ plan, scene }));
}

/** The algorithms that will take part, under the labels that the result will have. */
export function listParticipants(experiment: PlannedExperiment): { id: string; label: string }[] {
  const idsByLabel = new Map(listCandidates(experiment).map((candidate) => [getLabel(candidate), candidate.id]));
  return [...idsByLabel].map(([label, id]) => ({ id, label }));
}

/** An upper bound on the number of runs. A run is one candidate in one trial, and has the plan's `budgetMs`. */
export function countMaxRuns(experiment: PlannedExperiment): number {
  const { plan } = experiment;
  const candidates = listCandidates(experiment);
  if (getKind(plan).isSearch) return sum(candidates, ({ id }) => countMaxTuningRuns(id));
  const axes = getAxes(experiment);
  const probeCount = axes.length === 0 && getStage(plan) === 'broad' ? PROBES.smaller.length + 1 : 0;
  return candidates.length * (probeCount + listGridPoints(axes.filter(({ applyToScene }) => applyToScene)).length);
}
