import { isValidScore, type Score } from '../../experiments/score.ts';
import { formatCompactCount, formatMedianInMs, toMidSentence } from '../../support/format.ts';
import { DEFAULT_SCALES, type ChartOptions } from '../chart-options.ts';
import { drawRowCharts } from '../row-chart.ts';
import { createCountPanel, createTimePanel, describeTimeMarks } from '../row-panels.ts';
import type { SvgPage } from '../svg-page.ts';
import { getColor } from './style.ts';
import { formatScoreOutcome, formatStanding } from './tables.ts';

/** On a narrower page, the work counts are drawn only if `panels` asks for them. */
const MIN_WIDTH_FOR_WORK_CHART = 800;

interface DistributionOptions extends Pick<ChartOptions, 'chart' | 'scale' | 'panels' | 'height'> {
  /** The name of the stage's work count, if it has one. */
  work?: string;
  pinned?: Score[];
}

/** Draws one row per score, named by its `label`: the distribution of its times, and beside that its work count. */
export function drawDistributionChart(page: SvgPage, scores: Score[], options: DistributionOptions): void {
  const { work, pinned = [], chart = 'box', scale = DEFAULT_SCALES[chart], height } = options;
  const { panels = page.innerWidth >= MIN_WIDTH_FOR_WORK_CHART ? ['time', 'work'] : ['time'] } = options;
  const rows = scores.map((score) => ({ label: score.label! }));
  const timeRows = scores.map((score) => ({
    color: getColor(score),
    text: formatScoreOutcome(
      score,
      score.rank?.standing === 'more faults' ? '' : formatStanding(score),
      formatMedianInMs,
    ),
    timing: score.timing,
    pinnedMs: pinned.filter(isValidScore).find(({ key }) => key === score.key)?.timing.medianMs,
  }));
  const countRows = scores.map((score) => ({
    color: getColor(score),
    text: score.boxTests === null ? 'not given' : formatCompactCount(score.boxTests),
    count: score.boxTests,
  }));
  const hasTime = panels.includes('time');
  const rowPanels = [
    ...(hasTime ? [createTimePanel(timeRows, 'frame', chart, scale)] : []),
    ...(work && panels.includes('work') ? [createCountPanel(countRows, `${toMidSentence(work)}/frame`, scale)] : []),
  ];
  drawRowCharts(page, [{ rows, panels: rowPanels }], height);
  const diamond = timeRows.some(({ pinnedMs }) => pinnedMs !== undefined) ? ' Diamond: the pinned median.' : '';
  if (hasTime) page.addNote(describeTimeMarks('frame', chart, scale) + diamond);
}
