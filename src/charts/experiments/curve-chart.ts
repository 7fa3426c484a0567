import * as Plot from '@observablehq/plot';
import { listCrossovers, createCurves, fitExponent, MIN_FIT_BODIES, type Curve } from '../../experiments/curves.ts';
import { getAxes, getStage } from '../../experiments/kinds.ts';
import type { Result } from '../../experiments/result.ts';
import { STAGES } from '../../experiments/stages.ts';
import { isLogScale, type Axis } from '../../experiments/variables.ts';
import { formatMs, formatNumber, toMidSentence } from '../../support/format.ts';
import { estimateTextWidth, type SvgPage } from '../svg-page.ts';
import { createValueAxis, createVariableAxis } from './curve-axes.ts';
import { appendElement, layOutLabels, spreadPositions, type LineLabel } from './curve-labels.ts';
import { listDefaultCurveIds } from './curve-selection.ts';
import { createAxisMark, getColor, getDash } from './style.ts';

export const CURVE_PANEL_HEIGHT = 340;
export const CURVE_MARGIN = { marginTop: 20, marginRight: 24, marginBottom: 42, marginLeft: 58 };
/** From this width, the two panels are side by side. */
export const MIN_TWO_COLUMN_WIDTH = 1040;
const MIN_PLOT_HEIGHT = 40;
const PINNED_LINE_STYLE = { strokeOpacity: 0.3, strokeWidth: 3 };
const BUDGET_DASH = '2 3';

export type CurveMetric = 'times' | 'tests';

export interface CurveChartOptions {
  /** In px. The default is the page's inner width. */
  width?: number;
  /** The height of all panels together in px, without the note below them. */
  height?: number;
  scale?: 'log' | 'linear';
  /** The algorithms to draw. The default is `listDefaultCurveIds(result)`. */
  ids?: readonly string[];
  /** The panels to draw. The default is both. */
  metrics?: readonly CurveMetric[];
}

interface CurvePanel {
  metric: CurveMetric;
  unit: string;
  width: number;
  height: number;
  isLinear: boolean;
  axis: Axis;
  /** The values of the variable that were measured, in ascending order. */
  xs: number[];
  curves: Curve[];
  pinnedCurves: Curve[];
  budgetMs?: number;
  crossovers: number[];
}

/** Draws time and work against the variable. */
export function drawCurveCharts(
  page: SvgPage,
  result: Result,
  frameBudgetMs: number,
  pinned?: Result,
  options: CurveChartOptions = {},
): void {
  const { ids = listDefaultCurveIds(result), width = page.innerWidth, scale = 'log' } = options;
  const [axis] = getAxes(result);
  const isShown = ({ id }: Curve): boolean => ids.includes(id);
  const allCurves = createCurves(result);
  const curves = allCurves.filter(isShown);
  const pinnedCurves = pinned && getAxes(pinned)[0].name === axis.name ? createCurves(pinned).filter(isShown) : [];
  const metrics = (options.metrics ?? (['times', 'tests'] as const)).filter((metric) =>
    curves.some((curve) => curve[metric].length > 0),
  );
  if (metrics.length === 0) return;
  const listXs = (list: Curve[]) => list.flatMap(({ times }) => times.map(([x]) => x));
  const xs = [...new Set(listXs([...allCurves, ...pinnedCurves]))].sort((a, b) => a - b);
  const crossovers = metrics.includes('times') ? listVisibleCrossovers(result, curves) : [];
  const isScaling = axis.name === 'count';
  const columnCount = width >= MIN_TWO_COLUMN_WIDTH ? metrics.length : 1;
  const rowCount = metrics.length / columnCount;

  const panels = metrics.map((metric) =>
    createPanel(page.document, {
      metric,
      unit: `${metric === 'times' ? 'ms' : toMidSentence(STAGES[getStage(result.plan)].work ?? '')}/frame`,
      width: width / columnCount,
      height: options.height === undefined ? CURVE_PANEL_HEIGHT : options.height / rowCount,
      isLinear: scale === 'linear',
      axis,
      xs,
      curves: curves.filter((curve) => curve[metric].length > 0),
      pinnedCurves,
      budgetMs: isScaling && metric === 'times' ? frameBudgetMs : undefined,
      crossovers: metric === 'times' ? crossovers : [],
    }),
  );
  if (columnCount > 1) page.addRow(panels);
  else for (const panel of panels) page.addRow([panel]);

  const notes = [
    curves.length < allCurves.length && `${curves.length} of ${allCurves.length} algorithms are shown.`,
    isScaling && `n is the number of bodies, and each exponent is fitted from ${MIN_FIT_BODIES} up.`,
    crossovers.length > 0 && 'Vertical lines mark where the lead changes.',
    curves.some(({ times }) => times.at(-1)![0] < xs.at(-1)!) &&
      'A cross ends a line that has no ranked time beyond it.',
    curves.some(({ faulty }) => faulty[0]) && 'A ring marks a run with faults.',
    pinnedCurves.length > 0 && 'Faint lines are the pinned result.',
  ];
  if (notes.some(Boolean)) page.addNote(notes.filter(Boolean).join(' '));
}

/** The x values at which the lead passes from one of `curves` to another. */
function listVisibleCrossovers(result: Result, curves: Curve[]): number[] {
  const [axis] = getAxes(result);
  if (!isLogScale(axis) || axis.values[0] <= 0 || !axis.applyToScene || getStage(result.plan) === 'motion') return [];
  const labels = curves.map(({ label }) => label);
  return listCrossovers(result)
    .filter(({ from, to }) => labels.includes(from) && labels.includes(to))
    .map(({ at }) => at);
}

function listLineLabels({ metric, axis, xs, curves, budgetMs }: CurvePanel): LineLabel[] {
  const labels = curves.map((curve): LineLabel => {
    const [endX, endValue] = curve[metric].at(-1)!;
    return {
      name: curve.label,
      color: getColor(curve),
      dash: getDash(curve),
      exponent: axis.name === 'count' ? fitExponent(curve[metric])?.toFixed(2) : undefined,
      endValue,
      reachesEdge: endX === xs.at(-1),
    };
  });
  if (budgetMs === undefined) return labels;
  const name = `Frame budget, ${formatMs(budgetMs)}`;
  return [...labels, { name, color: 'currentColor', dash: BUDGET_DASH, endValue: budgetMs, reachesEdge: true }];
}

function createPanel(document: Document, panel: CurvePanel): Element {
  const { metric, width, isLinear, xs, curves, pinnedCurves, crossovers } = panel;
  const { marginLeft, marginBottom } = CURVE_MARGIN;
  const labels = layOutLabels(listLineLabels(panel), width, panel.height - CURVE_MARGIN.marginTop - marginBottom);
  const marginTop = CURVE_MARGIN.marginTop + labels.top;
  const marginRight = Math.max(CURVE_MARGIN.marginRight, labels.right);
  const plotHeight = Math.max(MIN_PLOT_HEIGHT, panel.height - marginTop - marginBottom);
  const budget = panel.budgetMs === undefined ? [] : [panel.budgetMs];
  const values = [...curves, ...pinnedCurves].flatMap((curve) => curve[metric].map(([, value]) => value));
  const x = createVariableAxis(panel.axis, xs, width - marginLeft - marginRight, isLinear);
  const y = createValueAxis([...values, ...budget], panel.unit, plotHeight, isLinear);
  const earlyEnds = curves.filter(({ times }) => times.at(-1)![0] < xs.at(-1)!).map((curve) => curve[metric].at(-1)!);
  const chart = Plot.plot({
    document,
    width,
    height: marginTop + plotHeight + marginBottom,
    marginTop,
    marginRight,
    marginBottom,
    marginLeft,
    x,
    y,
    marks: [
      createAxisMark('x', x),
      createAxisMark('y', y),
      pinnedCurves.map((curve) => Plot.line(curve[metric], { stroke: getColor(curve), ...PINNED_LINE_STYLE })),
      Plot.ruleY(budget, { strokeDasharray: BUDGET_DASH }),
      Plot.ruleX(crossovers, { strokeOpacity: 0.45 }),
      curves.map((curve) => [
        Plot.line(curve[metric], { stroke: getColor(curve), strokeWidth: 2, strokeDasharray: getDash(curve) }),
        Plot.dot(curve[metric], { fill: getColor(curve), r: 2.5 }),
        Plot.dot(metric === 'times' ? curve.faulty : [], { stroke: 'currentColor', r: 6 }),
      ]),
      Plot.dot(earlyEnds, { symbol: 'times', stroke: 'currentColor', r: 4 }),
    ],
  });
  labels.draw(chart, chart.scale('y')!.apply, [marginTop, marginTop + plotHeight]);
  drawCrossoverLabels(chart, crossovers, chart.scale('x')!.apply, [marginLeft, width - marginRight], marginTop - 6);
  return chart;
}

/** Writes each crossover's value above the plot area, on `baseline` and within `xRange`. */
function drawCrossoverLabels(
  chart: Element,
  crossovers: number[],
  toX: (value: number) => number,
  [left, right]: [number, number],
  baseline: number,
): void {
  const sorted = crossovers.toSorted((a, b) => a - b);
  const pitch = 6 + Math.max(0, ...sorted.map((value) => estimateTextWidth(formatNumber(value), 11)));
  const positions = spreadPositions(sorted.map(toX), pitch, [left + pitch / 2, right - pitch / 2]);
  for (const [index, value] of sorted.entries())
    appendElement(chart, 'text', { x: positions[index], y: baseline }).textContent = formatNumber(value);
}
