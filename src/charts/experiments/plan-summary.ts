/** Describes what an experiment will measure, before it runs. */
import { countMaxRuns, type PlannedExperiment } from '../../experiments/forecast.ts';
import { getAxes, getKind, getStage } from '../../experiments/kinds.ts';
import type { Stage } from '../../experiments/stages.ts';
import { OFFSET_COUNT } from '../../experiments/tunnelling.ts';
import { formatAxisValue, type Axis } from '../../experiments/variables.ts';
import { formatCount, formatList, formatNumber, pluralizeNoun, quoteText } from '../../support/format.ts';

const TIMED_WORK: Record<Stage, string> = {
  broad: 'to update its structure and find the pairs',
  narrow: 'to test the shapes of the pairs',
  query: 'to answer the queries',
  motion: 'for a whole tick, and counts its faults',
};

function formatAxisRange(axis: Axis): string {
  const values = axis.values.map((value) => formatAxisValue(axis, value));
  const range = 'choices' in axis.spec ? `at ${formatList(values)}` : `from ${values[0]} to ${values.at(-1)}`;
  return `${quoteText(axis.spec.label)} ${range}`;
}

export function describeMeasurement(experiment: PlannedExperiment): string {
  const { plan } = experiment;
  const { isSearch, firesBullets } = getKind(plan);
  const stage = getStage(plan);
  const axes = getAxes(experiment);
  const ranges = formatList(axes.map(formatAxisRange));
  if (firesBullets) return `Counts how many of ${OFFSET_COUNT} bullets pass a wall, with ${ranges}.`;
  const timing = `Measures how long each algorithm takes ${TIMED_WORK[stage]}`;
  if (isSearch) return `${timing}, with its defaults and with the best options found.`;
  return axes.length > 0 ? `${timing}, with ${ranges}.` : `${timing}.`;
}

export function describeDuration(experiment: PlannedExperiment): string {
  const { plan } = experiment;
  if (getKind(plan).firesBullets)
    return 'Nothing is timed, so there is no time budget. Cancel keeps the finished maps.';
  const runCount = countMaxRuns(experiment);
  const seconds = (runCount * plan.budgetMs) / 1000;
  const limit = seconds < 120 ? `${Math.ceil(seconds)} s` : `${formatCount(Math.ceil(seconds / 60))} min`;
  const runs = `up to ${pluralizeNoun(runCount, 'run')} with a budget of ${formatNumber(plan.budgetMs / 1000)} s each`;
  return `At most about ${limit} of timing: ${runs}. A fast algorithm needs a small part of its budget. Warm-up and recording the frames are extra.`;
}
