/** The layout of a figure of viewports. One plan serves every frame of an animation, so that nothing moves. */
import { validateFigureOptions } from '../../drawing/figure-options.ts';
import type { Mark } from '../../drawing/mark.ts';
import { arrangeInRows, computeViewportLayout, type LayoutCell } from '../../drawing/viewport/layout.ts';
import { mergeLegendEntries } from '../../drawing/viewport/legend-entry.ts';
import { formatCount } from '../../support/format.ts';
import { InputError } from '../../support/input-error.ts';
import { LIMITS } from '../../support/limits.ts';
import { collectFigureContent, type FigureContent } from './content.ts';
import { layOutHeaders, type HeaderLayout } from './header.ts';
import { layOutLegend } from './legend-marks.ts';
import type { ViewportFigureOptions, ViewportFigureSource } from './source.ts';
import { TITLE_STYLE, wrapToWidth } from './text.ts';

/** In pixels: about the width of a blog's column. */
export const DEFAULT_VIEWPORT_FIGURE_WIDTH = 800;
/** A figure is laid out at no more than about this size, and magnified by a whole number, so that its text scales too. */
const MAX_LAYOUT_SIDE = 1300;

/** In layout pixels. */
export const MARGIN = 16;
const GAP = 14;
const SECTION_GAP = 8;
const TICK_LABEL_WIDTH = 84;
const MIN_CELL_WIDTH = 240;
const MIN_DRAWING_HEIGHT = 24;
/** Without a `height`: a typical header, and the lowest drawing that has room for captions. */
const TYPICAL_HEADER_HEIGHT = 44;
const MIN_AUTOMATIC_DRAWING_HEIGHT = 72;
/** Without a `height`, in widths of the figure: the height that the arrangement aims for, and that of the tallest drawing. */
const TARGET_HEIGHT_RATIO = 0.7;
const MAX_DRAWING_HEIGHT_RATIO = 0.85;
const MAX_TITLE_LINES = 3;

export interface FigurePlan {
  /** The size of the file, in pixels. */
  width: number;
  height: number;
  /** File pixels per layout pixel. All other lengths are in layout pixels. */
  scale: number;
  titleLines: string[];
  header: HeaderLayout;
  /** One for each viewport, with its header. All have the same size. */
  cells: LayoutCell[];
  legend: { marks: Mark[]; top: number; height: number };
}

/** File pixels per layout pixel, for a file of this size. */
export function computeFigureScale(width: number, height = Infinity): number {
  return Math.ceil(Math.min(width, 2 * height) / MAX_LAYOUT_SIDE);
}

/**
 * For an animation, `contents` has the `collectFigureContent` of every frame, and the plan has room for each. Throws an
 * InputError if the options leave no room for the viewports.
 */
export function planViewportFigure(
  source: ViewportFigureSource,
  options: ViewportFigureOptions = {},
  contents: readonly FigureContent[] = [collectFigureContent(source, options)],
): FigurePlan {
  validateFigureOptions(options);
  if (contents[0].panels.length === 0) throw new InputError('the figure must have at least one viewport');
  const { width = DEFAULT_VIEWPORT_FIGURE_WIDTH, title = source.scene.title } = options;
  const scale = computeFigureScale(width, options.height);
  const innerWidth = Math.floor(width / scale) - 2 * MARGIN;
  const titleLines = wrapToWidth(title, TITLE_STYLE, innerWidth, MAX_TITLE_LINES);
  const top = MARGIN + (titleLines.length > 0 ? titleLines.length * TITLE_STYLE.lineHeight + SECTION_GAP : 0);
  const entries = mergeLegendEntries(contents.flatMap((content) => content.legend));
  const legend = layOutLegend(options.hasLegend === false ? [] : entries, innerWidth, TICK_LABEL_WIDTH);
  const outerHeight = top + SECTION_GAP + legend.height + MARGIN;
  const [minX, minY, maxX, maxY] = source.camera.home;
  const area = { width: innerWidth, aspectRatio: (maxX - minX) / (maxY - minY) };

  const getInnerHeight = (fileHeight: number): number => Math.floor(fileHeight / scale) - outerHeight;
  let grid = layOutGrid(contents, area, options.height && getInnerHeight(options.height));
  const height = options.height ?? Math.min(LIMITS.maxFigureSide, scale * (outerHeight + grid.height));
  if (grid.height > getInnerHeight(height)) grid = layOutGrid(contents, area, getInnerHeight(height));
  if (grid.fitSize.height < MIN_DRAWING_HEIGHT)
    throw new InputError(
      `${formatCount(width)} × ${formatCount(height)} px leaves no room for the viewports. Increase the size, or draw fewer viewports`,
    );
  const cells = grid.cells.map((cell) => ({
    x: MARGIN + Math.round(cell.x),
    y: top + Math.round(cell.y),
    width: Math.floor(cell.width),
    height: Math.floor(cell.height),
  }));
  return {
    width,
    height,
    scale,
    titleLines,
    header: grid.header,
    cells,
    legend: { ...legend, top: top + grid.height + SECTION_GAP },
  };
}

/** Without `fixedHeight`, each drawing takes the scene's `aspectRatio`. */
function layOutGrid(
  contents: readonly FigureContent[],
  { width, aspectRatio }: { width: number; aspectRatio: number },
  fixedHeight: number | undefined,
) {
  const request = {
    viewportCount: contents[0].panels.length,
    width,
    height: fixedHeight ?? TARGET_HEIGHT_RATIO * width,
    chromeHeight: TYPICAL_HEADER_HEIGHT,
    aspectRatio,
    gap: GAP,
    minCellWidth: MIN_CELL_WIDTH,
  };
  const { rowLengths, fitSize: estimatedSize } = computeViewportLayout(request);
  const rowCount = rowLengths.length;
  const cellWidth = Math.floor(estimatedSize.width);
  const header = layOutHeaders(
    contents.flatMap(({ panels }) => panels),
    cellWidth,
  );
  const drawingHeight = Math.max(
    MIN_AUTOMATIC_DRAWING_HEIGHT,
    Math.round(Math.min(cellWidth / aspectRatio, MAX_DRAWING_HEIGHT_RATIO * width)),
  );
  const height = fixedHeight ?? rowCount * (header.height + drawingHeight + GAP) - GAP;
  const { cells: fullWidthCells, fitSize } = arrangeInRows(
    { ...request, height, chromeHeight: header.height },
    rowCount,
  );
  // A shorter row is centred, since wider cells at the common scale would have empty sides.
  const cells = [...Map.groupBy(fullWidthCells, ({ y }) => y).values()].flatMap((row) => {
    const pitch = fitSize.width + GAP;
    const left = (width + GAP - row.length * pitch) / 2;
    return row.map((cell, column) => ({ ...cell, x: left + column * pitch, width: cellWidth }));
  });
  return { cells, header, height, fitSize: { width: cellWidth, height: Math.floor(fitSize.height) } };
}
