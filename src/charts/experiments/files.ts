import { createVerdict } from '../../experiments/findings.ts';
import { renderHtmlPage, PAGE_WIDTH } from '../html-page.ts';
import { formatExperimentCsv, summariseExperiment } from './data.ts';
import type { DataFormat } from './formats.ts';
import { formatCommand, describeExperimentMethod, formatTitle, type ResultView } from './method.ts';
import { renderInlineCharts } from './render-svg.ts';
import { createTables } from './tables.ts';

/** Renders an experiment's data or report as the text of a file. */
export function renderExperimentFile(format: DataFormat, view: ResultView, document: Document): string {
  const { result, pinned, frameBudgetMs } = view;
  const { plan, scene } = result;
  if (format === 'csv') return formatExperimentCsv(result);
  if (format === 'json') return `${JSON.stringify({ ...summariseExperiment(view), plan, scene }, null, 2)}\n`;
  return renderHtmlPage(document, {
    title: formatTitle(result),
    ...createVerdict(result, frameBudgetMs),
    charts: renderInlineCharts(view, document, PAGE_WIDTH),
    tables: createTables(result, frameBudgetMs, pinned),
    method: describeExperimentMethod(view),
    scene,
    reproductionStep: `run: ${formatCommand(view)}`,
  });
}
