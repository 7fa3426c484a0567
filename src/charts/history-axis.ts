import type { LaneMetrics } from '../live/metrics.ts';

/** The axis is logarithmic if the ratio between the lanes' medians exceeds this. */
const LOG_SCALE_RATIO = 30;

export type Metric = 'times' | 'work';

/** Computes the y axis of the lanes' history, for the live panel and the export. */
export function computeHistoryAxis(lanes: readonly LaneMetrics[], metric: Metric, showsAll: boolean) {
  const sortedSeries = lanes
    .map((lane) => lane[metric].map(([, value]) => value).sort((a, b) => a - b))
    .filter((values) => values.length);
  const medians = sortedSeries.map((sorted) => sorted[sorted.length >> 1]);
  const isLog = Math.min(...medians) > 0 && Math.max(...medians) / Math.min(...medians) > LOG_SCALE_RATIO;
  // A few stalls would compress the lines, so the live time axis ends at the 95th percentile and clips the rest.
  const quantile = showsAll || metric === 'work' ? 1 : 0.95;
  const top =
    1.15 * Math.max(0, ...sortedSeries.map((sorted) => sorted[Math.ceil(quantile * (sorted.length - 1))])) || 1;
  const bottom = isLog ? Math.min(...sortedSeries.flat().filter((value) => value > 0)) : 0;
  const unit = metric === 'times' ? 'ms' : 'tests';
  return { isLog, bottom, top, label: `${unit}/tick${isLog ? ', log scale' : ''}` };
}
