/** Rejects a figure size before the experiment runs, where the plan alone shows that it is too small. */
import { validateCandidateIds } from '../../experiments/experiment.ts';
import { listParticipants } from '../../experiments/forecast.ts';
import { getAxes, getKind, getStage } from '../../experiments/kinds.ts';
import type { Result } from '../../experiments/result.ts';
import type { ChartOptions } from '../chart-options.ts';
import { checkFigureHeight } from '../figure.ts';
import { computeMinRowChartHeight } from '../row-chart.ts';
import { formatTitle } from './method.ts';
import { MIN_CURVE_HEIGHT } from './render-svg.ts';

/** Throws an InputError if the figure cannot fit `options.height`, whatever is measured. `result` needs no trials. */
export function checkPlannedFigureSize(result: Result, document: Document, options: ChartOptions): void {
  validateCandidateIds(result.plan.contestants, getStage(result.plan));
  checkFigureHeight(formatTitle(result), computeMinChartHeight(result, options), options, document);
}

function computeMinChartHeight(result: Result, { shownIds }: ChartOptions): number {
  const axisCount = getAxes(result).length;
  // The rows of a tuning and the layout of a map depend on the measurements.
  if (axisCount === 2 || getKind(result.plan).isSearch) return 0;
  const ids = listParticipants(result)
    .map(({ id }) => id)
    .filter((id) => shownIds?.includes(id) ?? true);
  if (axisCount === 0) return computeMinRowChartHeight(ids.length);
  return MIN_CURVE_HEIGHT.base + MIN_CURVE_HEIGHT.perCurve * new Set(ids).size;
}
