/** The axes of a curve chart, as options of Observable Plot's scales. */
import { nice, ticks } from 'd3-array';
import { formatAxisLabel, formatAxisTick, isLogScale, type Axis } from '../../experiments/variables.ts';
import { estimateTextWidth } from '../svg-page.ts';
import { AXIS, createLogAxis, formatShortTick } from './style.ts';

const TICK_FONT_SIZE = 11;
const TICK_GAP = 8;
const LINEAR_TICK_PITCH = 80;

/** The axis of the variable over its ascending `values`. A count on a linear chart is linear too, so that nᵏ keeps its shape. */
export function createVariableAxis(axis: Axis, values: readonly number[], plotWidth: number, isLinear = false) {
  const isLinearCount = isLinear && axis.name === 'count';
  const isLog = isLogScale(axis) && values[0] > 0 && !isLinearCount;
  const last = values.at(-1)!;
  const domain = values.length > 1 ? [isLinearCount ? 0 : values[0], last] : [last / 2 || -1, last];
  const tickFormat = (value: number) => (value >= 1e4 ? formatShortTick(value) : formatAxisTick(axis, value));
  const transform = isLog ? Math.log : Number;
  const toPixels = (value: number) => (plotWidth * transform(value)) / (transform(last) - transform(domain[0]));
  const measureTick = (value: number) => estimateTextWidth(tickFormat(value), TICK_FONT_SIZE) + TICK_GAP;
  const visibleTicks: number[] = [];
  for (const value of isLinearCount ? ticks(domain[0], last, plotWidth / LINEAR_TICK_PITCH) : values) {
    const previous = visibleTicks.at(-1);
    const overlaps =
      previous !== undefined && toPixels(value) - toPixels(previous) < (measureTick(value) + measureTick(previous)) / 2;
    if (!overlaps) visibleTicks.push(value);
  }
  const label = formatAxisLabel(axis) + (isLog ? ', log scale' : '');
  return { ...AXIS, type: isLog ? 'log' : 'linear', domain, ticks: visibleTicks, tickFormat, label } as const;
}

/** The axis of a measurement in `unit`. */
export function createValueAxis(values: readonly number[], unit: string, plotHeight: number, isLinear: boolean) {
  const maxTickCount = Math.max(2, Math.floor(plotHeight / (TICK_FONT_SIZE + TICK_GAP)));
  if (isLinear) {
    const tickCount = Math.min(5, maxTickCount / 2);
    const domain = nice(0, Math.max(...values), tickCount);
    const linearTicks = ticks(...domain, tickCount);
    return { ...AXIS, type: 'linear', domain, ticks: linearTicks, tickFormat: formatShortTick, label: unit } as const;
  }
  const axis = createLogAxis(values);
  const stride = Math.ceil(axis.ticks.length / maxTickCount);
  return { ...axis, ticks: axis.ticks.filter((_, index) => index % stride === 0), label: `${unit}, log scale` };
}
