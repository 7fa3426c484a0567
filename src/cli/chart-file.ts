/** Charts without a browser. Imported only for `--out`. */
import { parseHTML } from 'linkedom';
import { serializeAudit } from '../audit/report/files.ts';
import type { AuditView } from '../audit/report/format-method.ts';
import type { ChartOptions } from '../charts/chart-options.ts';
import { renderExperimentFile } from '../charts/experiments/files.ts';
import type { FileFormat } from '../charts/experiments/formats.ts';
import type { ResultView } from '../charts/experiments/method.ts';
import { checkPlannedFigureSize } from '../charts/experiments/planned-size.ts';
import { renderExperimentSvg } from '../charts/experiments/render-svg.ts';
import { readFigureMetadata } from '../charts/figure-metadata.ts';
import { PNG_SCALE, SVG_NAMESPACE } from '../charts/svg-page.ts';
import type { Result } from '../experiments/result.ts';
import { InputError, withErrorContext } from '../support/input-error.ts';
import * as output from './output.ts';

const createDocument = (): Document => parseHTML('<!doctype html><html><body></body></html>').document;

function toXml(svg: Element): string {
  svg.setAttribute('xmlns', SVG_NAMESPACE);
  return svg.outerHTML;
}

export function checkChartSize(result: Result, options: ChartOptions): void {
  withErrorContext('the figure cannot be drawn', () => checkPlannedFigureSize(result, createDocument(), options));
}

/** If the chart does not fit, drops `height` and then `width` with a note, so that the measurements are not lost. */
function renderFittingSvg(view: ResultView, options: ChartOptions): Element {
  try {
    return renderExperimentSvg(view, createDocument(), options);
  } catch (error) {
    const side = (['height', 'width'] as const).find((name) => options[name] !== undefined);
    if (!(error instanceof InputError) || !side) throw error;
    output.printError(`note: --${side} ${options[side]} was not applied: ${error.message}.`);
    return renderFittingSvg(view, { ...options, [side]: undefined });
  }
}

/** A PNG has exactly the size in `options`. If they give none, it has PNG_SCALE times the size of the SVG. */
export async function renderChartFile(
  format: FileFormat,
  view: ResultView,
  options: ChartOptions = {},
): Promise<string | Uint8Array> {
  if (format !== 'svg' && format !== 'png') return renderExperimentFile(format, view, createDocument());
  const svg = renderFittingSvg(view, options);
  if (format === 'svg') return toXml(svg);
  const [{ toPng, warnOfMissingGlyphs }, { addPngMetadata }] = await Promise.all([
    import('./png.ts'),
    import('../charts/png-metadata.ts'),
  ]);
  const markup = toXml(svg);
  warnOfMissingGlyphs(markup);
  const png = toPng(markup, options.width || options.height ? 1 : PNG_SCALE);
  return addPngMetadata(png, readFigureMetadata(svg));
}

export async function renderAuditFile(format: FileFormat, view: AuditView): Promise<string | Uint8Array> {
  const text = serializeAudit(format, view, createDocument(), toXml);
  return format === 'png' ? (await import('./png.ts')).toPng(text) : text;
}
