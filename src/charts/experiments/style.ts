import * as Plot from '@observablehq/plot';
import { formatNumber } from '../../support/format.ts';
import { getAlgorithmStyle } from '../../drawing/algorithm-colors.ts';

export const getColor = ({ id }: { id: string }): string => getAlgorithmStyle(id).color;
export const getDash = ({ id }: { id: string }): string => getAlgorithmStyle(id).dash;

export const AXIS = { labelAnchor: 'center', labelArrow: false, grid: true } as const;

/** An explicit axis mark. The default axis of a log scale leaves some ticks unlabelled. */
export function createAxisMark(
  axis: 'x' | 'y',
  { ticks, tickFormat }: { ticks: number[]; tickFormat: typeof formatShortTick },
) {
  const options = { text: tickFormat, labelAnchor: 'center', labelArrow: false } as const;
  return axis === 'x' ? Plot.axisX(ticks, options) : Plot.axisY(ticks, { ...options, labelOffset: 54 });
}

/** A log axis over some values, with ticks at powers of ten, and between them too if there are few. */
export function createLogAxis(values: readonly number[], paddingFactor = 1.25) {
  const shown = values.length > 0 ? values : [1];
  const low = Math.min(...shown) / paddingFactor;
  const high = Math.max(...shown) * paddingFactor;
  const decades = Math.log10(high / low);
  const digits = listTickDigits(decades);
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power += decades > 7 ? 2 : 1) {
    ticks.push(...digits.map((digit) => Number(`${digit}e${power}`)));
  }
  const within = ticks.filter((tick) => tick >= low && tick <= high);
  return { ...AXIS, type: 'log', domain: [low, high], ticks: within, tickFormat: formatShortTick } as const;
}

export function formatShortTick(value: number): string {
  if (value >= 1e6) return `${formatNumber(value / 1e6)}M`;
  if (value >= 1e4) return `${formatNumber(value / 1e3)}k`;
  return formatNumber(value);
}

/** The leading digits of the ticks within each decade, for an axis that spans `decades`. */
function listTickDigits(decades: number): number[] {
  if (decades > 2.5) return [1];
  return decades > 0.8 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
}
