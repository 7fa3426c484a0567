import type { ViewportSize } from '../../drawing/viewport/sink.ts';
import { ensureCapacity } from '../../kit/buffers.ts';
import { VERTEX_SIZE, type BatchRange } from './triangle-batch.ts';

/** A cell of the mask is 2 × 2 pixels. */
const CELL_SHIFT = 1;
/** A triangle covers only the pixels whose centres it contains. */
const PIXEL_CENTER = 0.5;

/** The cells of a viewport that the bounding box of some triangle overlaps. */
export class CoverageMask {
  isEmpty = true;

  private cells = new Uint8Array(0);
  private columnCount = 0;
  private width = 0;
  private height = 0;

  reset({ width, height }: ViewportSize): void {
    this.isEmpty = true;
    this.width = width;
    this.height = height;
    this.columnCount = (width >> CELL_SHIFT) + 1;
    const cellCount = this.columnCount * ((height >> CELL_SHIFT) + 1);
    this.cells = ensureCapacity(this.cells, cellCount).fill(0, 0, cellCount);
  }

  addTriangles(vertices: Float32Array, { start, count }: BatchRange): void {
    const { cells, columnCount, width, height } = this;
    this.isEmpty &&= count === 0;
    for (let a = VERTEX_SIZE * start; a < VERTEX_SIZE * (start + count); a += 3 * VERTEX_SIZE) {
      const b = a + VERTEX_SIZE;
      const c = b + VERTEX_SIZE;
      const firstColumn = toCell(Math.min(vertices[a], vertices[b], vertices[c]), width);
      const lastColumn = toCell(Math.max(vertices[a], vertices[b], vertices[c]) - PIXEL_CENTER, width);
      const firstRow = toCell(Math.min(vertices[a + 1], vertices[b + 1], vertices[c + 1]), height);
      const lastRow = toCell(Math.max(vertices[a + 1], vertices[b + 1], vertices[c + 1]) - PIXEL_CENTER, height);
      for (let row = firstRow; row <= lastRow; row++)
        for (let column = firstColumn; column <= lastColumn; column++) cells[row * columnCount + column] = 1;
    }
  }

  /** The rectangle must lie within the viewport. */
  overlapsRect(left: number, top: number, right: number, bottom: number): boolean {
    const { cells, columnCount } = this;
    for (let row = top >> CELL_SHIFT; row <= (bottom - 1) >> CELL_SHIFT; row++) {
      for (let column = left >> CELL_SHIFT; column <= (right - 1) >> CELL_SHIFT; column++)
        if (cells[row * columnCount + column]) return true;
    }
    return false;
  }
}

function toCell(coordinate: number, maxCoordinate: number): number {
  return Math.max(0, Math.min(maxCoordinate, coordinate)) >> CELL_SHIFT;
}
