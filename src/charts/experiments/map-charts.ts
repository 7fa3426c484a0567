/** Heat maps. Each cell repeats as text what its colour encodes. */
import * as Plot from '@observablehq/plot';
import { greatest, groups, max, range } from 'd3-array';
import { groupByCandidate } from '../../experiments/curves.ts';
import type { Trial } from '../../experiments/result.ts';
import { countFaults, sortValidScores, findWinners, type Score } from '../../experiments/score.ts';
import { getLabel } from '../../experiments/stages.ts';
import { formatAxisLabel, formatAxisTick, type Axis } from '../../experiments/variables.ts';
import { formatRatio } from '../../support/format.ts';
import type { Scale } from '../chart-options.ts';
import { TEXT_COLOR, truncateText, truncateToWidth, estimateTextWidth, type SvgPage } from '../svg-page.ts';
import { AXIS, getColor } from './style.ts';

const MAX_NAMED = 3;
const BAND = { ...AXIS, type: 'band', grid: false, tickSize: 0, padding: 0.04 } as const;
const MARGIN = { marginTop: 26, marginRight: 10, marginBottom: 40 };
const VERTICAL_MARGIN = MARGIN.marginTop + MARGIN.marginBottom;
const FONT_SIZE = 11;
const WINNER_OPACITY = 0.45;
/** `named` is the height of MAX_NAMED names and one more line. */
const WINNER_ROW_HEIGHTS = { min: 18, named: 58, natural: 66 };
const FAULT_ROW_HEIGHTS = { min: 13, natural: 22 };
const NATURAL_FAULT_MAP_WIDTH = 285;
const CELL_CHANNELS = { x: ({ at }: { at: number[] }) => at[0], y: ({ at }: { at: number[] }) => at[1] };

const measureTexts = (texts: string[]): number => max(texts, (text) => estimateTextWidth(text, FONT_SIZE)) ?? 0;
const measureTicks = (axis: Axis): number => measureTexts(axis.values.map((at) => formatAxisTick(axis, at)));
const computeMarginLeft = (axes: Axis[]): number => 28 + measureTicks(axes[1]);

/** The distance between the centres of adjacent cells, in a map of `width` and `height`. */
function computeCellSize(axes: Axis[], width: number, height: number) {
  return {
    width: (width - computeMarginLeft(axes) - MARGIN.marginRight) / axes[0].values.length,
    height: (height - VERTICAL_MARGIN) / axes[1].values.length,
  };
}

const computeMapHeight = (axes: Axis[], rowHeight: number): number =>
  rowHeight * axes[1].values.length + VERTICAL_MARGIN;

function createGridOptions({ document }: SvgPage, axes: Axis[], width: number, height: number) {
  const createBandScale = (axis: Axis, length: number) => ({
    ...BAND,
    domain: axis.values,
    tickFormat: formatAxisTick.bind(null, axis),
    label: truncateToWidth(formatAxisLabel(axis), length, FONT_SIZE),
    round: false,
  });
  const x = createBandScale(axes[0], width - 30);
  const y = { ...createBandScale(axes[1], height), reverse: true };
  return { document, width, height, ...MARGIN, marginLeft: computeMarginLeft(axes), x, y };
}

/** Returns the names of the winners of a cell, and how they stand against the others. */
function describeCell({ scores }: Trial): { names: string[]; standing: string; isShared: boolean } {
  const winners = findWinners(scores);
  const names = winners.map((score) => truncateText(getLabel(score), 24));
  if (names.length > MAX_NAMED) names.splice(MAX_NAMED - 1, Infinity, `and ${names.length - MAX_NAMED + 1} others`);
  if (winners.length > 1) {
    const isNoisy = winners.some(({ rank }) => rank?.standing === 'too noisy');
    return { names, standing: isNoisy ? 'too noisy' : 'tie', isShared: true };
  }
  const next = sortValidScores(scores).at(1);
  if (next?.rank?.standing === 'slower')
    return { names, standing: `by ${formatRatio(next.rank.ratio)}`, isShared: false };
  return { names, standing: next ? 'on faults' : '', isShared: false };
}

/** The winners are named in their cells if the names fit there, and otherwise in a legend. */
export function drawWinnersChart(page: SvgPage, cells: Trial[], axes: Axis[], requestedHeight?: number): void {
  const height = Math.max(
    computeMapHeight(axes, WINNER_ROW_HEIGHTS.min),
    requestedHeight ?? computeMapHeight(axes, WINNER_ROW_HEIGHTS.natural),
  );
  const cellSize = computeCellSize(axes, page.innerWidth, height);
  const descriptions = cells.map(describeCell);
  const hasNames =
    cellSize.height >= WINNER_ROW_HEIGHTS.named &&
    measureTexts(descriptions.flatMap(({ names }) => names)) <= cellSize.width;
  if (Math.max(measureTicks(axes[0]), measureTexts(descriptions.map(({ standing }) => standing))) > cellSize.width)
    page.isTooNarrow = true;
  if (!hasNames) {
    const winners = groups(
      cells.flatMap(({ scores }) => findWinners(scores)),
      getLabel,
    );
    page.addLegend(winners.map(([label, [score]]) => ({ label, color: getColor(score), opacity: WINNER_OPACITY })));
  }
  const paintedWidth = (1 - BAND.padding) * cellSize.width;
  // A cell with several winners has one stripe per winner.
  const stripes = cells.flatMap((cell) =>
    findWinners(cell.scores).map((score, index, { length }) => {
      const insets = {
        insetLeft: (paintedWidth * index) / length,
        insetRight: (paintedWidth * (length - index - 1)) / length,
      };
      return Plot.cell([cell], { ...CELL_CHANNELS, ...insets, fill: getColor(score), fillOpacity: WINNER_OPACITY });
    }),
  );
  const texts = descriptions.map(({ names, standing, isShared }) => {
    if (!hasNames) return standing;
    return (isShared ? [`${standing}:`, ...names] : [...names, standing]).join('\n');
  });
  const marks = [stripes, Plot.text(cells, { ...CELL_CHANNELS, text: texts, lineHeight: 1.2 })];
  page.addRow([Plot.plot({ ...createGridOptions(page, axes, page.innerWidth, height), marginTop: 8, marks })]);
  page.addNote('Each cell has its winner’s lead over the next. A cell in stripes is a tie, or too noisy to tell.');
}

interface FaultChartOptions {
  /** The count of the darkest colour. It is given only for a tunnelling map, whose counts are percentages. */
  maxFaults?: number;
  /** The scale of the colours. */
  scale?: Scale;
  height?: number;
}

/** Returns the column count and map height that give `mapCount` maps their largest cells. */
function arrangeFaultMaps(page: SvgPage, axes: Axis[], mapCount: number, minCellWidth: number, height?: number) {
  const minMapWidth = computeMarginLeft(axes) + MARGIN.marginRight + minCellWidth * axes[0].values.length;
  if (minMapWidth > page.innerWidth) page.isTooNarrow = true;
  const maxColumnCount = Math.max(1, Math.min(mapCount, Math.floor(page.innerWidth / minMapWidth)));
  if (height === undefined) {
    const columnCount = Math.min(3, maxColumnCount, Math.floor(page.innerWidth / NATURAL_FAULT_MAP_WIDTH)) || 1;
    return { columnCount, mapHeight: computeMapHeight(axes, FAULT_ROW_HEIGHTS.natural) };
  }
  const computeHeight = (columnCount: number): number => height / Math.ceil(mapCount / columnCount);
  const columnCount = greatest(range(1, maxColumnCount + 1), (count) => {
    const cellSize = computeCellSize(axes, page.innerWidth / count, computeHeight(count));
    return Math.min(cellSize.width / minCellWidth, cellSize.height / FAULT_ROW_HEIGHTS.min);
  })!;
  const minMapHeight = computeMapHeight(axes, FAULT_ROW_HEIGHTS.min);
  if (computeHeight(columnCount) < minMapHeight) return { columnCount: maxColumnCount, mapHeight: minMapHeight };
  return { columnCount, mapHeight: computeHeight(columnCount) };
}

/** Draws one map per candidate, and returns their total height. */
export function drawFaultCharts(page: SvgPage, cells: Trial[], axes: Axis[], options: FaultChartOptions): number {
  const { maxFaults, scale, height } = options;
  const candidates = groupByCandidate(cells, ({ faults }) => faults);
  if (candidates.length === 0) return 0;
  const scaleMax = maxFaults ?? Math.max(1, ...cells.flatMap(({ scores }) => scores.map(countFaults)));
  const minCellWidth = 3 + Math.max(measureTicks(axes[0]), measureTexts([String(scaleMax)]));
  const { columnCount, mapHeight } = arrangeFaultMaps(page, axes, candidates.length, minCellWidth, height);
  const width = page.innerWidth / columnCount;
  const computeIntensity = (score: Score): number =>
    scale === 'log' ? Math.log(countFaults(score)) / Math.log(Math.max(2, scaleMax)) : countFaults(score) / scaleMax;
  const getTextColor = (score: Score): string => {
    if (countFaults(score) === 0) return 'currentColor';
    return computeIntensity(score) > 0.55 ? '#ffffff' : TEXT_COLOR;
  };
  const charts = candidates.map((candidateScores) => {
    const title = truncateToWidth(getLabel(candidateScores[0]), width - computeMarginLeft(axes), 13);
    return Plot.plot({
      ...createGridOptions(page, axes, width, mapHeight),
      color: { type: 'linear', domain: [0, 1], range: ['#fde3c8', '#8c1d18'] },
      marks: [
        Plot.text([title], { frameAnchor: 'top-left', dy: -17, fontSize: 12, fontWeight: 700 }),
        Plot.cell(candidateScores, { ...CELL_CHANNELS, fill: 'currentColor', fillOpacity: 0.06 }),
        Plot.cell(candidateScores.filter(countFaults), { ...CELL_CHANNELS, fill: computeIntensity }),
        groups(candidateScores, getTextColor).map(([fill, sameColor]) =>
          Plot.text(sameColor, { ...CELL_CHANNELS, fill, text: countFaults }),
        ),
      ],
    });
  });
  for (let index = 0; index < charts.length; index += columnCount)
    page.addRow(charts.slice(index, index + columnCount));
  const tunnellingLegend = 'the percentage of starting offsets from which the bullet ends beyond the wall';
  const scaleNote = scale === 'log' ? ' The colours are on a log scale.' : '';
  page.addNote(`Each cell is ${maxFaults ? tunnellingLegend : 'the number of faults'}.${scaleNote}`);
  return mapHeight * Math.ceil(charts.length / columnCount);
}
