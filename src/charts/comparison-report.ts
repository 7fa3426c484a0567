import { groupByPhase, PHASES } from '../live/phases.ts';
import { formatCount } from '../support/format.ts';
import { drawComparisonCharts } from './comparison-chart.ts';
import { createColumns } from './comparison-table.ts';
import { describeLaneFaults, describeLeads } from './comparison-verdict.ts';
import { renderHtmlPage, PAGE_WIDTH } from './html-page.ts';
import { formatCaption, describeMethod, getReproducibleScene, type Report } from './report.ts';
import { SvgPage } from './svg-page.ts';

/** The live comparison as a page. */
export function renderComparisonHtml(report: Report, document: Document): string {
  const { scene, metrics } = report;
  const phases = groupByPhase(metrics.lanes);
  const page = new SvgPage(document, scene.title, { width: PAGE_WIDTH, isBare: true });
  drawComparisonCharts(page, metrics);
  const motionLanes = metrics.lanes.filter(({ phase }) => phase === 'motion');
  return renderHtmlPage(document, {
    title: scene.title,
    sentences: [
      ...describeLeads(metrics),
      formatCaption(report),
      ...motionLanes.map((lane) => describeLaneFaults(lane).join(' ')),
    ],
    charts: page.finish(),
    tables: phases.map(([phase, lanes]) => {
      const columns = createColumns(phase, metrics, ['pairs', 'contacts']);
      return {
        title: PHASES[phase].label,
        head: ['Algorithm', ...columns.map(({ label }) => label)],
        rows: lanes.map((lane) => [lane.label, ...columns.map(({ text }) => text(lane))]),
        textColumnCount: 1,
      };
    }),
    method: describeMethod(report),
    scene: getReproducibleScene(report),
    reproductionStep: `open it in Collision Lab and play it to tick ${formatCount(metrics.tick)}. The same will happen, but the times depend on the machine.`,
  });
}
