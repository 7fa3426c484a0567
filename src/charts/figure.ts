/** Lays out a title, charts and text as one standalone SVG of the requested size. */
import { validateFigureOptions } from '../drawing/figure-options.ts';
import { formatCount, toPrintable } from '../support/format.ts';
import { InputError } from '../support/input-error.ts';
import type { ChartOptions } from './chart-options.ts';
import { DEFAULT_PAGE_WIDTH, SvgPage, truncateText } from './svg-page.ts';

export interface FigureContent {
  title: string;
  /** Drawn below the title in every figure. It may be empty. */
  caption: string;
  verdict: string;
  /** One string per paragraph. */
  method: string[];
  /**
   * Draws the charts. With `height`, their heights sum to it, excluding notes and legends, unless they need more.
   * Without it they take their natural height.
   */
  drawCharts(page: SvgPage, height?: number): void;
}

export const MAX_DEFAULT_TITLE_LENGTH = 160;
/** A figure larger than this is magnified, so that its text stays legible when it is displayed at a column's width. */
const REFERENCE_SIZE = { width: 800, height: 450 };
/** The smallest text is then 9.5 px high. */
const MIN_ZOOM = 0.9;
const ZOOM_STEP = 0.88;
const MAX_HEIGHT_PASSES = 3;
const NARROW_PAGE_WIDTH = 560;

/** Throws an InputError if the content cannot fit `options.width` and `options.height` at MIN_ZOOM. */
export function renderFigure(content: FigureContent, options: ChartOptions, document: Document): Element {
  validateFigureOptions(options);
  const { width = DEFAULT_PAGE_WIDTH, height } = options;
  const drawAtZoom = (zoom: number, chartHeight?: number): SvgPage =>
    drawPage(content, options, document, width / zoom, chartHeight);
  if (options.width === undefined && height === undefined) return drawAtZoom(1).finish();

  for (const zoom of listZooms(width, height)) {
    const page = height ? fitHeight((chartHeight) => drawAtZoom(zoom, chartHeight), height / zoom) : drawAtZoom(zoom);
    if (page && !page.isTooNarrow) return page.finish({ width, height: height ?? Math.ceil(page.height * zoom) });
  }
  const smallestPage = drawAtZoom(MIN_ZOOM, 0);
  if (smallestPage.isTooNarrow || !height)
    throw new InputError(`a width of ${formatCount(width)} px is too small for the chart's labels`);
  throw createHeightError(width, Math.max(height + 1, computeMinHeight(smallestPage)));
}

/**
 * Throws an InputError if `options.height` cannot hold `title` and charts of `minChartHeight`. This is a lower bound,
 * so `renderFigure` may still reject a size that passes.
 */
export function checkFigureHeight(
  title: string,
  minChartHeight: number,
  options: ChartOptions,
  document: Document,
): void {
  const { width = DEFAULT_PAGE_WIDTH, height = Infinity } = options;
  const drawCharts = (page: SvgPage): void => {
    page.y += minChartHeight;
    page.hasCharts = true;
  };
  const content = { title, caption: '', verdict: '', method: [], drawCharts };
  const minHeight = computeMinHeight(drawPage(content, options, document, width / MIN_ZOOM));
  if (height < minHeight) throw createHeightError(width, minHeight);
}

const computeMinHeight = (smallestPage: SvgPage): number => Math.ceil(smallestPage.height * MIN_ZOOM) + 1;

function createHeightError(width: number, minHeight: number): InputError {
  return new InputError(
    `at a width of ${formatCount(width)} px the figure needs a height of at least ${formatCount(minHeight)} px, or fewer algorithms, panels or paragraphs`,
  );
}

/** The magnifications to try, in descending order. */
function listZooms(width: number, height = Infinity): number[] {
  const zooms: number[] = [];
  const preferredZoom = Math.max(1, Math.min(width / REFERENCE_SIZE.width, height / REFERENCE_SIZE.height));
  for (let zoom = preferredZoom; zoom > MIN_ZOOM; zoom *= ZOOM_STEP) zooms.push(zoom);
  return [...zooms, MIN_ZOOM];
}

/** Returns the page whose charts take all of `pageHeight` that the text leaves, or undefined if they need more. */
function fitHeight(draw: (chartHeight: number) => SvgPage, pageHeight: number): SvgPage | undefined {
  let chartHeight = pageHeight;
  for (let pass = 0; pass < MAX_HEIGHT_PASSES && chartHeight > 0; pass++) {
    const page = draw(chartHeight);
    const excess = page.height - pageHeight;
    // A page with no chart cannot grow.
    if (Math.abs(excess) <= 0.5 || (excess < 0 && (pass > 0 || !page.hasCharts))) return page;
    chartHeight -= excess;
  }
  return undefined;
}

function drawPage(
  content: FigureContent,
  options: ChartOptions,
  document: Document,
  width: number,
  chartHeight?: number,
): SvgPage {
  const { title = truncateText(content.title, MAX_DEFAULT_TITLE_LENGTH), theme } = options;
  const { hasVerdict = true, hasMethod = true } = options;
  const isNarrow = width < NARROW_PAGE_WIDTH;
  const page = new SvgPage(document, title.trim() || content.title, { width, theme, margin: isNarrow ? 14 : 24 });
  const description = [content.caption, content.verdict, ...content.method].filter(Boolean);
  page.addElement('desc', {}).textContent = description.map(toPrintable).join('\n');

  const muted = { fill: page.mutedColor };
  page.y -= 4;
  if (title.trim()) page.addParagraph(title, isNarrow ? 16 : 20, { 'font-weight': 700 });
  if (content.caption) page.addParagraph(content.caption, 12, muted);
  if (hasVerdict && content.verdict) {
    page.y += 4;
    page.addParagraph(content.verdict, 13);
  }
  page.y += 10;
  content.drawCharts(page, chartHeight);
  if (!page.hasCharts) page.addNote('These algorithms have no measurements for these panels.');
  if (hasMethod) {
    page.y += 8;
    for (const paragraph of content.method) page.addParagraph(paragraph, 10.5, muted);
  }
  page.y -= 8;
  return page;
}
