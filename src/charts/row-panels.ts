/** The panels of a row chart: times as boxes or bars, and counts. */
import * as Plot from '@observablehq/plot';
import type { Timing } from '../measure/timing.ts';
import type { ChartType, Scale } from './chart-options.ts';
import type { RowPanel } from './row-chart.ts';

export interface TimeRow {
  color: string;
  text: string;
  timing: Pick<Timing, 'medianMs' | 'p5Ms' | 'quartilesMs' | 'p95Ms'> | null;
  pinnedMs?: number;
}

export interface CountRow {
  color: string;
  text: string;
  /** Null if it was not counted. */
  count: number | null;
  /** The part of `count` that is drawn solid. The default is all of it. */
  firstPart?: number;
}

const SECOND_PART_OPACITY = 0.4;

const computeDotRadius = (thickness: number): number => Math.min(7, Math.max(4, thickness / 3));
/** The options that give a mark at `y` a height of `thickness` px. */
const createExtent = (thickness: number) => ({
  y1: 'y',
  y2: 'y',
  insetTop: -thickness / 2,
  insetBottom: -thickness / 2,
});

/** A faint line along each row, which leads the eye from its label to a mark that does not start at the axis. */
const createGuides = (rows: unknown[]): Plot.Markish => Plot.ruleY([...rows.keys()], { strokeOpacity: 0.1 });

/** `unit` is what one time is measured over. */
export function createTimePanel(rows: TimeRow[], unit: 'frame' | 'tick', chart: ChartType, scale: Scale): RowPanel {
  const timed = rows.flatMap(({ color, timing }, y) => (timing ? [{ y, color, ...timing }] : []));
  const pinned = rows.flatMap(({ pinnedMs }, y) => (pinnedMs === undefined ? [] : [{ y, pinnedMs }]));
  const createTimeMarks = (thickness: number): Plot.Markish[] => {
    if (chart === 'box') {
      const quartiles = timed.map(({ y, color, quartilesMs: [x1, x2] }) => ({ y, color, x1, x2 }));
      // The insets keep the colour visible beside the median when the quartiles coincide.
      const boxStyle = { fill: 'color', insetLeft: -2, insetRight: -2, rx: 2 };
      return [
        Plot.ruleY(timed, { y: 'y', x1: 'p5Ms', x2: 'p95Ms', stroke: 'color', strokeWidth: 1.5 }),
        Plot.rect(quartiles, { ...createExtent(0.8 * thickness), x1: 'x1', x2: 'x2', ...boxStyle }),
        Plot.ruleX(timed, { ...createExtent(thickness + 2), x: 'medianMs', strokeWidth: 2 }),
      ];
    }
    const whisker = { strokeOpacity: 0.6, strokeWidth: 1 };
    return [
      Plot.ruleY(timed, { y: 'y', x1: 'medianMs', x2: 'p95Ms', ...whisker }),
      Plot.ruleX(timed, { ...createExtent(Math.min(8, thickness)), x: 'p95Ms', ...whisker }),
      // A log axis has no zero, so the length of a bar on it would be arbitrary.
      scale === 'log'
        ? Plot.dot(timed, { y: 'y', x: 'medianMs', fill: 'color', r: computeDotRadius(thickness) })
        : Plot.rect(timed, { ...createExtent(thickness), x1: 0, x2: 'medianMs', fill: 'color' }),
    ];
  };
  return {
    axisLabel: `ms/${unit}`,
    scale,
    values: [
      ...timed.flatMap(({ p5Ms, medianMs, p95Ms }) => [chart === 'box' ? p5Ms : medianMs, p95Ms]),
      ...pinned.map(({ pinnedMs }) => pinnedMs),
    ],
    texts: rows.map(({ text }) => text),
    createMarks: (thickness) => [
      chart === 'box' || scale === 'log' ? createGuides(rows) : null,
      createTimeMarks(thickness),
      Plot.dot(pinned, { y: 'y', x: 'pinnedMs', symbol: 'diamond2', r: 4.5 }),
    ],
  };
}

/** Explains the marks of `createTimePanel`. */
export function describeTimeMarks(unit: 'frame' | 'tick', chart: ChartType, scale: Scale): string {
  if (chart === 'box') return `Tick: median. Bar: the middle half of the ${unit}s. Line: 5th to 95th percentile.`;
  if (scale === 'linear') return 'Bar: median. Line: up to the 95th percentile.';
  return 'Dot: median, as a log axis has no zero for a bar to start from. Line: up to the 95th percentile.';
}

/** Counts are bars on a linear scale, and dots on a log scale, where a count of 0 has only its text. */
export function createCountPanel(rows: CountRow[], axisLabel: string, scale: Scale): RowPanel {
  const counted = rows.flatMap(({ color, count, firstPart = count }, y) =>
    count ? [{ y, color, count, firstPart }] : [],
  );
  const createMarks = (thickness: number): Plot.Markish[] => {
    if (scale === 'log')
      return [
        createGuides(rows),
        Plot.dot(counted, { y: 'y', x: 'count', fill: 'color', r: computeDotRadius(thickness) }),
      ];
    const bar = { ...createExtent(thickness), fill: 'color' };
    return [
      Plot.rect(counted, { ...bar, x1: 0, x2: 'firstPart' }),
      Plot.rect(counted, { ...bar, x1: 'firstPart', x2: 'count', fillOpacity: SECOND_PART_OPACITY }),
    ];
  };
  return {
    axisLabel,
    scale,
    values: counted.map(({ count }) => count),
    texts: rows.map(({ text }) => text),
    createMarks,
  };
}
