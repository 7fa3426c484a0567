/** An experiment's chart before it runs: its rows and the axes of its variables, with no measured value. */
import * as Plot from '@observablehq/plot';
import { max } from 'd3-array';
import { listParticipants, type PlannedExperiment } from '../../experiments/forecast.ts';
import { getAxes } from '../../experiments/kinds.ts';
import { formatAxisLabel, formatAxisTick, listGridPoints, type Axis } from '../../experiments/variables.ts';
import { estimateTextWidth, SvgPage, truncateText } from '../svg-page.ts';
import { createVariableAxis } from './curve-axes.ts';
import { CURVE_MARGIN } from './curve-chart.ts';
import { AXIS, createAxisMark, getColor } from './style.ts';

const TIME_LABEL = 'ms/frame, log scale';
const MARGIN = { marginTop: 6, marginRight: 12, marginBottom: 40 };
const MAX_HEIGHT = 440;
const ROW_HEIGHT = { min: 15, max: 26 };
const PLACEHOLDER = { fill: 'currentColor', fillOpacity: 0.05 };

export function renderEmptyChart(experiment: PlannedExperiment, document: Document, width: number, maxHeight: number) {
  const axes = getAxes(experiment);
  const height = Math.min(MAX_HEIGHT, maxHeight, axes.length > 0 ? width : Infinity);
  const page = new SvgPage(document, 'The chart that Run will fill', { width, isBare: true });
  let options: Plot.PlotOptions;
  if (axes.length === 0) options = createRowOptions(experiment, width, height);
  else options = axes.length === 1 ? createCurveOptions(axes[0], width) : createMapOptions(axes);
  page.addRow([Plot.plot({ document, width, height, ...MARGIN, ...options })]);
  return page.finish();
}

function createRowOptions(experiment: PlannedExperiment, width: number, height: number): Plot.PlotOptions {
  const rows = listParticipants(experiment);
  const maxLabelLength = Math.floor(width / 2 / estimateTextWidth('n', 12));
  const formatLabel = ({ label }: { label: string }): string => truncateText(label, maxLabelLength);
  const verticalMargin = MARGIN.marginTop + MARGIN.marginBottom;
  const rowHeight = Math.max(ROW_HEIGHT.min, Math.min(ROW_HEIGHT.max, (height - verticalMargin) / rows.length));
  return {
    height: rowHeight * rows.length + verticalMargin,
    marginLeft: 26 + max(rows, (row) => estimateTextWidth(formatLabel(row), 12))!,
    y: { type: 'band', domain: rows.map(({ label }) => label), axis: null, padding: 0.3 },
    marks: [
      Plot.cell(rows, { y: 'label', ...PLACEHOLDER, rx: 3 }),
      Plot.dot(rows, { y: 'label', frameAnchor: 'left', dx: -12, r: 4, fill: getColor }),
      Plot.text(rows, { y: 'label', text: formatLabel, frameAnchor: 'left', textAnchor: 'end', dx: -22, fontSize: 12 }),
      Plot.frame({ anchor: 'bottom', strokeOpacity: 0.4 }),
      Plot.text([TIME_LABEL], { frameAnchor: 'bottom', dy: 22 }),
    ],
  };
}

function createCurveOptions(axis: Axis, width: number): Plot.PlotOptions {
  const { marginRight } = CURVE_MARGIN;
  const marginLeft = 28;
  const x = createVariableAxis(axis, axis.values, width - marginLeft - marginRight);
  return {
    marginLeft,
    marginRight,
    x,
    marks: [
      Plot.frame(PLACEHOLDER),
      createAxisMark('x', x),
      Plot.text([TIME_LABEL], { frameAnchor: 'left', textAnchor: 'middle', rotate: -90, dx: -16 }),
    ],
  };
}

function createMapOptions(axes: Axis[]): Plot.PlotOptions {
  const [x, y] = axes.map((axis) => ({
    ...AXIS,
    type: 'band' as const,
    grid: false,
    tickSize: 0,
    padding: 0.04,
    domain: axis.values,
    tickFormat: (value: number) => formatAxisTick(axis, value),
    label: formatAxisLabel(axis),
  }));
  return {
    marginLeft: 28 + max(y.domain, (value) => estimateTextWidth(y.tickFormat(value), 11))!,
    x,
    y: { ...y, reverse: true },
    marks: [Plot.cell(listGridPoints(axes), { x: (point) => point[0], y: (point) => point[1], ...PLACEHOLDER })],
  };
}
