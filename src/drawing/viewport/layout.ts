/** Arranges viewports in an area so that their common scene is drawn as large as possible. All lengths are in px. */

export interface LayoutRequest {
  viewportCount: number;
  width: number;
  height: number;
  /** The height of one viewport's header, notes and footer together. */
  chromeHeight: number;
  /** The scene's width divided by its height. */
  aspectRatio: number;
  /** The distance between adjacent cells. */
  gap?: number;
  /** The cell width that a header and footer need. An arrangement with narrower cells is penalised. */
  minCellWidth?: number;
}

/** One viewport's rectangle, chrome included, relative to the area's top left corner. */
export interface LayoutCell {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface ViewportLayout {
  /** The number of viewports in each row, from the top. Adjacent counts differ by at most 1. */
  rowLengths: number[];
  /** The length of the longest row. */
  columnCount: number;
  /** In reading order. The cells of each row span the whole width, so a shorter row has wider cells. */
  cells: LayoutCell[];
  /** The smallest drawing area of any cell. Fitting the scene to it in every cell gives all viewports one scale. */
  fitSize: { width: number; height: number };
}

const DEFAULT_GAP = 6;
const DEFAULT_MIN_CELL_WIDTH = 330;
const MIN_DRAWING_HEIGHT = 90;
/** The exponent of the penalty for an undersized cell: 10% too small costs a third of the score. */
const UNDERSIZE_EXPONENT = 4;
/** The score multiplier for rows of unequal length, which are harder to compare than a regular grid. */
const UNEQUAL_ROWS_FACTOR = 0.9;

/** The result depends only on `request`, so it is stable for as long as the caller holds `chromeHeight` constant. */
export function computeViewportLayout(request: LayoutRequest): ViewportLayout {
  const candidates = Array.from({ length: Math.max(1, request.viewportCount) }, (_, index) =>
    arrangeInRows(request, index + 1),
  );
  return candidates.reduce((best, layout) =>
    scoreLayout(layout, request) > scoreLayout(best, request) ? layout : best,
  );
}

/** The arrangement with exactly `rowCount` rows of equal height. The longer rows come first. */
export function arrangeInRows(request: LayoutRequest, rowCount: number): ViewportLayout {
  const { viewportCount, width, height, chromeHeight, gap = DEFAULT_GAP } = request;
  const divideLength = (length: number, count: number): number => Math.max(0, (length - gap * (count - 1)) / count);
  const rowLengths = Array.from({ length: rowCount }, (_, row) => Math.ceil((viewportCount - row) / rowCount));
  const columnCount = Math.max(1, rowLengths[0]);
  const cellHeight = divideLength(height, rowCount);
  const cells = rowLengths.flatMap((rowLength, row) => {
    const cellWidth = divideLength(width, rowLength);
    return Array.from({ length: rowLength }, (_, column) => ({
      x: column * (cellWidth + gap),
      y: row * (cellHeight + gap),
      width: cellWidth,
      height: cellHeight,
    }));
  });
  const fitSize = { width: divideLength(width, columnCount), height: Math.max(1, cellHeight - chromeHeight) };
  return { rowLengths, columnCount, cells, fitSize };
}

/** The scene's drawn height, reduced by the penalties for undersized cells and unequal rows. */
function scoreLayout({ rowLengths, columnCount, fitSize }: ViewportLayout, request: LayoutRequest): number {
  const { aspectRatio, minCellWidth = DEFAULT_MIN_CELL_WIDTH } = request;
  const sceneHeight = Math.min(fitSize.width / aspectRatio, fitSize.height);
  const sizeRatio = Math.min(1, fitSize.width / minCellWidth, fitSize.height / MIN_DRAWING_HEIGHT);
  const regularity = rowLengths.at(-1) === columnCount ? 1 : UNEQUAL_ROWS_FACTOR;
  return sceneHeight * sizeRatio ** UNDERSIZE_EXPONENT * regularity;
}
