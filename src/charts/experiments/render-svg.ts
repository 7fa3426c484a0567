/** One definition of each experiment's charts, for the screen, the exports and the command line. */
import { listCells } from '../../experiments/curves.ts';
import { createVerdict } from '../../experiments/findings.ts';
import { getAxes, getKind, getStage } from '../../experiments/kinds.ts';
import { DEFAULT_FRAME_BUDGET_MS } from '../../experiments/budgets.ts';
import { getMainTrial, type Result } from '../../experiments/result.ts';
import { rankScores, type Score } from '../../experiments/score.ts';
import { getLabel, getOptionSpecs, STAGES } from '../../experiments/stages.ts';
import { listTunings } from '../../experiments/tuning.ts';
import { OFFSET_COUNT } from '../../experiments/tunnelling.ts';
import { formatSettings } from '../../support/format-settings.ts';
import { describeSelection, formatVerdict, type ChartOptions } from '../chart-options.ts';
import { renderFigure } from '../figure.ts';
import { SvgPage } from '../svg-page.ts';
import { getExperimentControls, listExperimentSeries, selectAlgorithms } from './controls.ts';
import { drawCurveCharts, MIN_TWO_COLUMN_WIDTH } from './curve-chart.ts';
import { drawFaultCharts, drawWinnersChart } from './map-charts.ts';
import { describeExperimentMethod, formatTitle, type ResultView } from './method.ts';
import { drawDistributionChart } from './distribution-chart.ts';
import { sortScores } from './tables.ts';

const CURVE_PANELS = { times: 'time', tests: 'work' } as const;
/** In px: the least height of a curve panel, and what each curve's label adds to it. */
export const MIN_CURVE_HEIGHT = { base: 130, perCurve: 12 };

/** Renders only the charts, in the colours of the containing page. */
export function renderInlineCharts(
  view: ResultView,
  document: Document,
  width: number,
  options: ChartOptions = {},
): Element {
  const page = new SvgPage(document, formatTitle(view.result), { width, isBare: true });
  drawCharts(page, view, options);
  return page.finish();
}

/** Renders a standalone SVG. By default it has the title, the verdict, all charts and the method. */
export function renderExperimentSvg(view: ResultView, document: Document, options: ChartOptions = {}): Element {
  const { result, frameBudgetMs } = view;
  const allIds = listExperimentSeries(result).map(({ id }) => id);
  const shownIds = allIds.filter((id) => options.shownIds?.includes(id) ?? true);
  const panels = options.panels ?? getExperimentControls(result.plan).panels;
  const hasRanks = panels.includes('time') || panels.includes('winners');
  const caption = [
    ...(result.isComplete ? [] : ['The experiment was stopped before its end.']),
    // A curve chart states its selection in its own note.
    ...(getAxes(result).length === 1 ? [] : describeSelection(shownIds.length, allIds.length, hasRanks)),
  ];
  return renderFigure(
    {
      title: formatTitle(result),
      caption: caption.join(' '),
      verdict: formatVerdict(createVerdict(result, frameBudgetMs).sentences, shownIds.length, allIds.length),
      method: describeExperimentMethod(view),
      drawCharts: (page, height) => drawCharts(page, view, { ...options, shownIds, panels, height }),
    },
    options,
    document,
  );
}

/** `options.height` is that of the charts alone. */
function drawCharts(page: SvgPage, view: ResultView, options: ChartOptions = {}): void {
  const axes = getAxes(view.result);
  if (axes.length === 1) return drawCurves(page, view, options);
  const result = options.shownIds ? selectAlgorithms(view.result, options.shownIds) : view.result;
  const { pinned } = view;
  if (axes.length === 2) drawMaps(page, result, options);
  else {
    const scores = getKind(result.plan).isSearch ? listTuningRows(result) : listBenchmarkRows(result);
    const { work } = STAGES[getStage(result.plan)];
    if (scores.length > 0)
      drawDistributionChart(page, scores, { ...options, work, pinned: pinned && getMainTrial(pinned)?.scores });
  }
}

function drawCurves(page: SvgPage, view: ResultView, { shownIds, panels, scale, height }: ChartOptions): void {
  const { result, pinned, frameBudgetMs = DEFAULT_FRAME_BUDGET_MS } = view;
  const metrics = (['times', 'tests'] as const).filter((metric) => panels?.includes(CURVE_PANELS[metric]) ?? true);
  const rowCount = page.innerWidth < MIN_TWO_COLUMN_WIDTH ? metrics.length : 1;
  const minPanelHeight = MIN_CURVE_HEIGHT.base + MIN_CURVE_HEIGHT.perCurve * (shownIds?.length ?? 0);
  drawCurveCharts(page, result, frameBudgetMs, pinned, {
    ids: shownIds,
    metrics,
    scale,
    height: height === undefined ? undefined : Math.max(height, rowCount * minPanelHeight),
  });
}

function drawMaps(page: SvgPage, result: Result, options: ChartOptions): void {
  const { panels = getExperimentControls(result.plan).panels, scale, height } = options;
  const axes = getAxes(result);
  const cells = listCells(result);
  const maxFaults = getKind(result.plan).firesBullets ? OFFSET_COUNT : undefined;
  const faultHeight = panels.includes('faults')
    ? drawFaultCharts(page, cells, axes, { maxFaults, scale, height: height && height / panels.length })
    : 0;
  if (panels.includes('winners')) drawWinnersChart(page, cells, axes, height && height - faultHeight);
}

function listBenchmarkRows(result: Result): Score[] {
  return sortScores(getMainTrial(result)?.scores ?? []).map((score) => ({ ...score, label: getLabel(score) }));
}

/** Each strategy with its defaults, followed by its tuned options if it has any. */
function listTuningRows(result: Result): Score[] {
  const scores = listTunings(result).flatMap(({ baseline, tuned }) => (tuned ? [baseline, tuned] : [baseline]));
  return rankScores(scores).map((score) => {
    const options = score.key === score.id ? 'default' : formatSettings(getOptionSpecs(score.id), score.options);
    return { ...score, label: `${getLabel(score)}, ${options}` };
  });
}
