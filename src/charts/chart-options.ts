/** The options of an exported chart, in the dialog and on the command line. */
import type { FigureOptions } from '../drawing/figure-options.ts';

export const CHART_TYPES = { bar: 'Bar', box: 'Box' };
export type ChartType = keyof typeof CHART_TYPES;

export const SCALES = { linear: 'Linear', log: 'Log' };
export type Scale = keyof typeof SCALES;
/** The scale of a chart type, unless another is requested. */
export const DEFAULT_SCALES: Record<ChartType, Scale> = { bar: 'linear', box: 'log' };

export const PANELS = {
  faults: { label: 'Faults', help: 'The faults of each motion method.' },
  time: { label: 'Time', help: 'How long each algorithm takes.' },
  work: { label: 'Work', help: 'The count of tests that each algorithm makes.' },
  winners: { label: 'Winners', help: 'The best algorithm in each cell.' },
  history: { label: 'Time, tick by tick', help: 'How the times changed during the run.' },
};
export type Panel = keyof typeof PANELS;

export interface ChartOptions extends FigureOptions {
  chart?: ChartType;
  scale?: Scale;
  /** The ids of the algorithms to draw. The default is all. */
  shownIds?: string[];
  /** The default is all that the chart has. */
  panels?: Panel[];
  /** Both default to true. */
  hasVerdict?: boolean;
  hasMethod?: boolean;
}

/** The options that apply to one chart. `chart` and `scale` hold their defaults, and are undefined if they do not apply. */
export interface ChartControls {
  chart?: ChartType;
  scale?: Scale;
  panels: Panel[];
}

export interface Series {
  id: string;
  label: string;
}

/** The sentence that a figure shows if it omits algorithms. */
export function describeSelection(shownCount: number, totalCount: number, hasRanks: boolean): string[] {
  if (shownCount === totalCount) return [];
  const rankNote = hasRanks && shownCount > 1 ? ` Ranks are among these ${shownCount}.` : '';
  return [
    `${shownCount} of the ${totalCount} algorithms measured ${shownCount === 1 ? 'is' : 'are'} shown.${rankNote}`,
  ];
}

/** A verdict covers every measured algorithm, so it names that scope in a figure that omits some. */
export function formatVerdict(sentences: string[], shownCount: number, totalCount: number): string {
  return (shownCount < totalCount ? `Verdict on all ${totalCount} algorithms: ` : '') + sentences.join(' ');
}
