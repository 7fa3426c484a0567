import type { LaneMetrics } from '../../live/metrics.ts';
import type { LaneHistory } from '../../live/time/history.ts';
import type { Lane } from '../../scene/schema.ts';
import { useLab } from '../use-lab.ts';

/** Undefined until the worker has sent metrics for this lane. */
export function useLaneMetrics({ id }: Lane): LaneMetrics | undefined {
  return useLab((state) => state.metrics?.lanes.find((metrics) => metrics.lane.id === id));
}

export function useLaneHistory({ id }: Lane): LaneHistory | undefined {
  return useLab((state) => state.history?.lanes.find((lane) => lane.id === id));
}
