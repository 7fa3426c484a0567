/** Turns the live comparison into a data file or a report. Loaded on demand. */
import { toCsv, toJson } from '../charts/comparison-data.ts';
import { renderComparisonHtml } from '../charts/comparison-report.ts';
import type { DataFormat } from '../charts/experiments/formats.ts';
import type { Report } from '../charts/report.ts';
import { getBrowserName } from '../page-workers/browser-name.ts';
import { createFileBlob } from './files.ts';

export function renderComparisonFile(format: DataFormat, comparison: Omit<Report, 'engine'>): Promise<Blob> {
  const report = { ...comparison, engine: getBrowserName() };
  if (format === 'html') return createFileBlob(format, renderComparisonHtml(report, document));
  return createFileBlob(format, (format === 'csv' ? toCsv : toJson)(report));
}
