import { nice, ticks } from 'd3-array';
import { computeHistoryAxis, type Metric } from '../../charts/history-axis.ts';
import { getLaneColor } from '../../drawing/algorithm-colors.ts';
import type { LaneMetrics } from '../../live/metrics.ts';
import { formatNumber } from '../../support/format.ts';
import { useLab } from '../use-lab.ts';
import { useSize, type Size } from '../use-size.ts';

const MARGIN = { top: 24, right: 20, bottom: 22, left: 62 };

/** Drawn without Observable Plot, which would be a fifth of the initial bundle size. */
export function LiveChart({ metric }: { metric: Metric }) {
  const [ref, size] = useSize();
  const lanes = useLab((state) => state.metrics?.lanes);
  const isEmpty = !lanes?.some((lane) => lane[metric].length > 1);
  return (
    <figure
      className="live-chart faint"
      ref={ref}
      aria-label="Each algorithm, tick by tick. The table has the figures."
    >
      {isEmpty && <p>There is nothing to chart until the scene has run for more ticks.</p>}
      {lanes && !isEmpty && size.width > 0 && <Lines lanes={lanes} metric={metric} {...size} />}
    </figure>
  );
}

function Lines({ lanes, metric, width, height }: { lanes: LaneMetrics[]; metric: Metric } & Size) {
  const { isLog, bottom, top, label } = computeHistoryAxis(lanes, metric, false);
  const sceneLanes = useLab((state) => state.scene.lanes);
  const steps = lanes.flatMap((lane) => lane[metric].map(([step]) => step));
  const right = width - MARGIN.right;
  const baseline = height - MARGIN.bottom;
  const [first, last] = [Math.min(...steps), Math.max(...steps)];
  const x = (step: number): number => MARGIN.left + ((right - MARGIN.left) * (step - first)) / (last - first || 1);
  const [low, high] = isLog ? [Math.floor(Math.log10(bottom)), Math.ceil(Math.log10(top))] : nice(bottom, top, 4);
  const normalize = (value: number): number =>
    Math.max(0, Math.min(1, ((isLog ? Math.log10(value) : value) - low) / (high - low)));
  const y = (value: number): number => baseline - (baseline - MARGIN.top) * normalize(value);
  const gridValues = isLog
    ? ticks(low, high, Math.min(4, high - low)).map((power) => 10 ** power)
    : ticks(low, high, 4);
  return (
    <svg width={width} height={height} fill="currentColor" fontSize={11} aria-hidden>
      <text y={12}>{label}</text>
      {gridValues.map((gridValue) => (
        <g key={gridValue} transform={`translate(0 ${y(gridValue)})`}>
          <line x1={MARGIN.left} x2={right} stroke="currentColor" strokeOpacity={0.12} />
          <text x={MARGIN.left - 6} dy="0.32em" textAnchor="end">
            {formatNumber(gridValue)}
          </text>
        </g>
      ))}
      {steps.length > 1 &&
        ticks(first, last, 5)
          .filter(Number.isInteger)
          .map((step) => (
            <text key={step} x={x(step)} y={baseline + 16} textAnchor="middle">
              {formatNumber(step)}
            </text>
          ))}
      {lanes.map(({ lane, [metric]: series }) => (
        <polyline
          key={lane.id}
          points={series.map(([step, value]) => [x(step), y(value)]).join(' ')}
          fill="none"
          stroke={getLaneColor(lane, sceneLanes)}
          strokeWidth={1.6}
          strokeLinejoin="round"
        />
      ))}
    </svg>
  );
}
