import * as Plot from '@observablehq/plot';
import type { SeriesStyle } from '../drawing/algorithm-colors.ts';
import type { LaneMetrics } from '../live/metrics.ts';
import { groupByPhase, PHASES } from '../live/phases.ts';
import { formatNumber } from '../support/format.ts';
import type { Scale } from './chart-options.ts';
import { createAxisMark, createLogAxis } from './experiments/style.ts';
import { computeHistoryAxis } from './history-axis.ts';
import type { SvgPage } from './svg-page.ts';

export const HISTORY_HEIGHTS = { min: 130, natural: 220 };

interface HistoryOptions {
  getStyle(lane: LaneMetrics): SeriesStyle;
  /** By default the scale is logarithmic if the lanes' times differ widely. */
  scale?: Scale;
  height?: number;
}

/** Draws each lane's time per tick, below a legend. */
export function drawHistoryChart(page: SvgPage, lanes: LaneMetrics[], options: HistoryOptions): void {
  const { getStyle, scale, height = HISTORY_HEIGHTS.natural } = options;
  const isMixed = groupByPhase(lanes).length > 1;
  page.addLegend(
    lanes.map((lane) => ({
      ...getStyle(lane),
      label: lane.label + (isMixed ? ` (${PHASES[lane.phase].label.toLowerCase()})` : ''),
    })),
  );
  const automaticAxis = computeHistoryAxis(lanes, 'times', true);
  const isLog = scale ? scale === 'log' : automaticAxis.isLog;
  const logAxis = createLogAxis(lanes.flatMap(({ times }) => times.map(([, ms]) => ms).filter((ms) => ms > 0)));
  const linearAxis = { domain: [0, automaticAxis.top], nice: true, grid: true, ticks: 4, tickFormat: formatNumber };
  const formatIntegerTick = (value: number): string => (Number.isInteger(value) ? formatNumber(value) : '');
  const chart = Plot.plot({
    document: page.document,
    width: page.innerWidth,
    height: Math.max(HISTORY_HEIGHTS.min, height),
    marginTop: 10,
    marginRight: 20,
    marginBottom: 38,
    marginLeft: 58,
    x: { label: 'Ticks run', labelAnchor: 'center', labelArrow: false, ticks: 5, tickFormat: formatIntegerTick },
    y: {
      ...(isLog ? logAxis : linearAxis),
      label: isLog ? 'ms/tick, log scale' : 'ms/tick',
      labelAnchor: 'center',
      labelArrow: false,
    },
    marks: [
      isLog ? createAxisMark('y', logAxis) : null,
      lanes.map((lane) => {
        const { color, dash } = getStyle(lane);
        return Plot.line(lane.times, { stroke: color, strokeWidth: 1.6, strokeDasharray: dash });
      }),
    ],
  });
  page.addRow([chart]);
}
