/** The live comparison as a figure. */
import { sum } from 'd3-array';
import { getLaneStyle, type SeriesStyle } from '../drawing/algorithm-colors.ts';
import { rankLanes, type LabMetrics, type LaneMetrics } from '../live/metrics.ts';
import { groupByPhase, PHASES, sumWork, type Phase } from '../live/phases.ts';
import { formatCount, formatInMs, formatNumber, MISSING, toMidSentence } from '../support/format.ts';
import {
  DEFAULT_SCALES,
  describeSelection,
  formatVerdict,
  type ChartControls,
  type ChartOptions,
  type Panel,
  type Scale,
  type Series,
} from './chart-options.ts';
import { describeLaneFaults, describeLeads } from './comparison-verdict.ts';
import { renderFigure } from './figure.ts';
import { formatLaneFaults, formatLaneStanding, formatLaneTime } from './format-metrics.ts';
import { drawHistoryChart } from './history-chart.ts';
import { formatCaption, describeMethod, type Report } from './report.ts';
import { drawRowCharts, type RowGroup, type RowPanel } from './row-chart.ts';
import { createCountPanel, createTimePanel, describeTimeMarks } from './row-panels.ts';
import { truncateText, type SvgPage } from './svg-page.ts';

/** The history's share of a fixed height, in rows of the other charts. */
const HISTORY_WEIGHT = 8;
/** The same for the axis of a row chart. */
const AXIS_WEIGHT = 2;

type ColoredLane = LaneMetrics & { color: string };

const getSeriesId = ({ lane }: LaneMetrics): string => String(lane.id);
const isMotionLane = ({ phase }: LaneMetrics): boolean => phase === 'motion';
const getStyle = ({ lane }: LaneMetrics, { lanes }: LabMetrics): SeriesStyle =>
  getLaneStyle(
    lane,
    lanes.map((other) => other.lane),
  );

export function getComparisonControls({ lanes }: LabMetrics): ChartControls {
  const panels: Panel[] = ['time', 'work'];
  if (lanes.some(isMotionLane)) panels.unshift('faults');
  if (lanes.some(({ times }) => times.length > 1)) panels.push('history');
  return { chart: 'bar', scale: 'linear', panels };
}

export function listComparisonSeries(metrics: LabMetrics): Series[] {
  return metrics.lanes.map((lane) => ({ id: getSeriesId(lane), label: lane.label }));
}

/** Returns copies of the lanes `shownIds`, ranked against each other. */
function selectLanes(metrics: LabMetrics, shownIds?: string[]): ColoredLane[] {
  const lanes = metrics.lanes
    .filter((lane) => shownIds?.includes(getSeriesId(lane)) ?? true)
    .map((lane) => ({ ...lane, color: getStyle(lane, metrics).color }));
  if (lanes.length < metrics.lanes.length) rankLanes(lanes);
  return lanes;
}

export function renderComparisonSvg(report: Report, document: Document, options: ChartOptions = {}): Element {
  const { scene, metrics } = report;
  const lanes = selectLanes(metrics, options.shownIds);
  const hasRanks = (options.panels?.includes('time') ?? true) && lanes.some(({ rank }) => rank);
  const selection = describeSelection(lanes.length, metrics.lanes.length, hasRanks);
  const sentences = [...metrics.lanes.filter(isMotionLane).flatMap(describeLaneFaults), ...describeLeads(metrics)];
  return renderFigure(
    {
      title: scene.title,
      caption: [truncateText(formatCaption(report), 400), ...selection].join(' '),
      verdict: formatVerdict(sentences, lanes.length, metrics.lanes.length),
      method: describeMethod(report),
      drawCharts: (page, height) => drawComparisonCharts(page, metrics, { ...options, height }),
    },
    options,
    document,
  );
}

/** `options.height` is that of the charts alone. */
export function drawComparisonCharts(page: SvgPage, metrics: LabMetrics, options: ChartOptions = {}): void {
  const { chart = 'bar', scale = DEFAULT_SCALES[chart], height } = options;
  const { panels = getComparisonControls(metrics).panels } = options;
  const lanes = selectLanes(metrics, options.shownIds);
  const phaseGroups = groupByPhase(lanes).map(([phase, rows]) => {
    const timeRows = rows.map((lane) => ({ ...lane, text: formatTimeAndStanding(lane, metrics) }));
    const rowPanels = [
      ...(panels.includes('time') ? [createTimePanel(timeRows, 'tick', chart, scale)] : []),
      ...(panels.includes('work') ? [createWorkPanel(rows, phase, scale)] : []),
    ];
    return { heading: PHASES[phase].label, rows, panels: rowPanels };
  });
  const faultGroups = panels.includes('faults') ? [createFaultGroup(lanes.filter(isMotionLane), metrics.tick)] : [];
  const groups = [...faultGroups, ...phaseGroups].filter((group) => group.rows.length > 0 && group.panels.length > 0);

  const hasHistory = panels.includes('history');
  const rowWeight = sum(groups, ({ rows }) => rows.length + AXIS_WEIGHT);
  const rowShare = hasHistory ? rowWeight / (rowWeight + HISTORY_WEIGHT) : 1;
  const rowChartHeight = drawRowCharts(page, groups, height && height * rowShare);
  const notes = [
    panels.includes('time') && describeTimeMarks('tick', chart, scale),
    panels.includes('work') && scale === 'linear' && describeSecondParts(lanes),
  ].filter(Boolean);
  if (notes.length > 0) page.addNote(notes.join(' '));
  if (!hasHistory) return;
  page.addHeading('Time, tick by tick');
  drawHistoryChart(page, lanes, {
    getStyle: (lane) => getStyle(lane, metrics),
    scale: options.scale,
    height: height && height - rowChartHeight,
  });
}

function formatTimeAndStanding(lane: LaneMetrics, metrics: LabMetrics): string {
  const time = lane.timing ? formatInMs(lane.timing.medianMs) : formatLaneTime(lane, metrics);
  const parts = [time, formatLaneStanding(lane)];
  return parts.filter((part) => part !== MISSING).join(', ') || 'not timed yet';
}

function createFaultGroup(rows: ColoredLane[], tick: number): RowGroup {
  const countRows = rows.map((lane) => ({
    color: lane.color,
    text: formatLaneFaults(lane),
    count: sum(Object.values(lane.faults ?? {})),
  }));
  const panel = { ...createCountPanel(countRows, 'faults', 'linear'), isInteger: true };
  return { heading: `Faults by tick ${formatCount(tick)}`, rows, panels: [panel] };
}

function createWorkPanel(lanes: ColoredLane[], phase: Phase, scale: Scale): RowPanel {
  const { workLabel, workParts } = PHASES[phase];
  const rows = lanes.map(({ color, meanCounts, suspended }) => {
    const count = sumWork(phase, meanCounts);
    if (suspended || Number.isNaN(count)) return { color, text: 'not given', count: null };
    return { color, text: formatNumber(count), count, firstPart: meanCounts[workParts[0][0]] };
  });
  return createCountPanel(rows, `${toMidSentence(workLabel)}/tick`, scale);
}

/** Explains the pale part of the work bars, or returns '' if none has one. */
function describeSecondParts(lanes: LaneMetrics[]): string {
  const labels = lanes.flatMap(({ phase, meanCounts }) => {
    const [name, label] = PHASES[phase].workParts.at(1) ?? [];
    return name && meanCounts[name] > 0 ? [label] : [];
  });
  return labels.length > 0 ? `Pale: ${[...new Set(labels)].join('; ')}.` : '';
}
