/** Which export options apply to an experiment, and the selection of its algorithms. */
import { groups } from 'd3-array';
import { getKind, getStage, listVariedNames } from '../../experiments/kinds.ts';
import type { Plan, Result } from '../../experiments/result.ts';
import { rankScores, type Score } from '../../experiments/score.ts';
import { getLabel, STAGES } from '../../experiments/stages.ts';
import type { ChartControls, Panel, Series } from '../chart-options.ts';

/** It depends only on `plan`, so the command line can check its flags before it measures. */
export function getExperimentControls(plan: Plan): ChartControls {
  if (getKind(plan).firesBullets) return { scale: 'linear', panels: ['faults'] };
  const stage = getStage(plan);
  const axisCount = listVariedNames(plan).length;
  if (axisCount === 2)
    return stage === 'motion' ? { scale: 'linear', panels: ['faults', 'winners'] } : { panels: ['winners'] };
  const panels: Panel[] = STAGES[stage].work ? ['time', 'work'] : ['time'];
  return { chart: axisCount === 0 ? 'box' : undefined, scale: 'log', panels };
}

/** A tunnelling map saved by release 0.1.0 has labels but no ids. */
const getSeriesId = (score: Score): string => score.id || getLabel(score);

/** One entry per algorithm. Several lanes with one motion method share an entry. */
export function listExperimentSeries({ trials }: Result): Series[] {
  const allScores = trials.flatMap(({ scores }) => scores);
  return groups(allScores, getSeriesId).map(([id, scores]) => ({
    id,
    label: [...new Set(scores.map(getLabel))].join(', '),
  }));
}

/** Returns `result` with only the algorithms `ids`, ranked against each other. */
export function selectAlgorithms(result: Result, ids: readonly string[]): Result {
  const trials = result.trials.map((trial) => {
    const scores = trial.scores.filter((score) => ids.includes(getSeriesId(score)));
    return scores.length === trial.scores.length ? trial : { ...trial, scores: rankScores(scores) };
  });
  return { ...result, trials };
}
