import { toScreen, toWorld, type View } from '../../drawing/view.ts';

/** In screen pixels. Smaller cells would lengthen the path without adding visible detail. */
const MIN_CELL_SIZE = 2;

/** The visible cells of a grid, as one SVG path whose length is bounded by the view's size in pixels. */
export class Raster {
  /** `cellSize` is `2 ** level` times the constructor's `unitSize`. */
  readonly level: number;
  readonly cellSize: number;
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly columns: number;
  readonly rows: number;
  readonly cells: Uint8Array;
  private readonly view: View;

  constructor(view: View, unitSize: number) {
    this.view = view;
    this.level = Math.max(0, Math.ceil(Math.log2(MIN_CELL_SIZE / (unitSize * view.scale))));
    this.cellSize = unitSize * 2 ** this.level;
    [this.firstColumn, this.firstRow] = toWorld(view, [0, 0]).map((coordinate) =>
      Math.floor(coordinate / this.cellSize),
    );
    [this.columns, this.rows] = [view.width, view.height].map(
      (size) => Math.ceil(size / view.scale / this.cellSize) + 1,
    );
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** Sets every cell that overlaps these world bounds to 1. */
  fillBox(minX: number, minY: number, maxX = minX, maxY = minY): void {
    const { cellSize, firstColumn, firstRow, columns, rows } = this;
    const [left, top] = [Math.floor(minX / cellSize) - firstColumn, Math.floor(minY / cellSize) - firstRow];
    const right = Math.min(columns, Math.max(left + 1, Math.ceil(maxX / cellSize) - firstColumn));
    const bottom = Math.min(rows, Math.max(top + 1, Math.ceil(maxY / cellSize) - firstRow));
    if (right <= 0) return;
    for (let row = Math.max(0, top); row < bottom; row++)
      this.cells.fill(1, row * columns + Math.max(0, left), row * columns + right);
  }

  /**
   * One rectangle for each horizontal run of cells that hold `value`. `heightRatio` is the fraction of a cell's
   * height to draw.
   */
  toPathData(value = 1, heightRatio = 1): string {
    const { cells, columns, rows } = this;
    const [originX, originY] = toScreen(this.view, [this.firstColumn * this.cellSize, this.firstRow * this.cellSize]);
    const size = this.cellSize * this.view.scale;
    const parts: string[] = [];
    for (let row = 0; row < rows; row++) {
      // On whole pixels, so that no hairline shows between two rows.
      const top = Math.round(originY + row * size);
      const bottom = Math.max(top + 1, Math.round(originY + (row + heightRatio) * size));
      for (let column = 0; column < columns; column++) {
        if (cells[row * columns + column] !== value) continue;
        const left = Math.round(originX + column * size);
        while (column + 1 < columns && cells[row * columns + column + 1] === value) column++;
        parts.push(`M${left} ${top}H${Math.round(originX + (column + 1) * size)}V${bottom}H${left}z`);
      }
    }
    return parts.join('');
  }
}
