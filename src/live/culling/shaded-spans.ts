/** The shaded cells of a structure in a culled frame, aggregated to the view's pixels. All have the lane's colour. */
import { ensureCapacity } from '../../kit/buffers.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y, type Bounds } from '../../kit/geometry/boxes.ts';
import { overlapsGrid, type ViewGrid } from './view.ts';

/** Numbers per span: left, top, right, bottom. */
export const SPAN_SIZE = 4;
/** In pixels. A wider gap after a span takes more bytes than a new span does. */
const MAX_GAP = 8;

/** A span is a rectangle whose alpha varies only from left to right. Neighbouring cells of one row share a span. */
export interface ShadedSpans {
  grid: ViewGrid;
  /** In screen pixels from the min corner of `grid`. */
  bounds: Uint16Array;
  /** From 0 to 255, for each pixel column of each span in turn. */
  alphas: Uint8Array;
}

export class SpanBuilder {
  private grid!: ViewGrid;
  private bounds = new Uint16Array(0);
  private boundsLength = 0;
  private alphas = new Uint8Array(0);
  private alphaCount = 0;
  /** The last span, which may still grow to the right. */
  private left = 0;
  private top = 0;
  private right = 0;
  private bottom = 0;

  reset(grid: ViewGrid): void {
    this.grid = grid;
    this.alphas.fill(0, 0, this.alphaCount);
    this.boundsLength = this.alphaCount = this.left = this.top = this.right = this.bottom = 0;
  }

  /** Clips `cell` to the grid and snaps it as `ViewportPainter.fillBox` does. `alpha` is from 0 to 1. */
  addCell(cell: Bounds, alpha: number): void {
    const { grid } = this;
    if (!overlapsGrid(grid, cell[MIN_X], cell[MIN_Y], cell[MAX_X], cell[MAX_Y])) return;
    const { minX, minY, maxX, maxY, scale } = grid;
    const left = toPixel(cell[MIN_X] < minX ? minX : cell[MIN_X], minX, scale);
    const top = toPixel(cell[MIN_Y] < minY ? minY : cell[MIN_Y], minY, scale);
    const right = Math.max(left + 1, toPixel(cell[MAX_X] > maxX ? maxX : cell[MAX_X], minX, scale));
    const bottom = Math.max(top + 1, toPixel(cell[MAX_Y] > maxY ? maxY : cell[MAX_Y], minY, scale));
    this.addRect(left, top, right, bottom, (255 * alpha + 0.5) | 0);
  }

  private addRect(left: number, top: number, right: number, bottom: number, alpha: number): void {
    const isInLastSpan =
      top === this.top && bottom === this.bottom && left >= this.left && left <= this.right + MAX_GAP;
    if (!isInLastSpan) this.startSpan(left, top, bottom);
    const growth = Math.max(0, right - this.right);
    this.right += growth;
    this.alphaCount += growth;
    if (this.alphaCount > this.alphas.length) this.alphas = ensureCapacity(this.alphas, this.alphaCount);
    const { alphas } = this;
    const firstOffset = this.alphaCount - this.right;
    for (let offset = firstOffset + left; offset < firstOffset + right; offset++)
      alphas[offset] += (alpha * (256 - alphas[offset])) >> 8;
  }

  private startSpan(left: number, top: number, bottom: number): void {
    this.endSpan();
    this.left = this.right = left;
    this.top = top;
    this.bottom = bottom;
  }

  private endSpan(): void {
    if (this.right === this.left) return;
    const bounds = (this.bounds = ensureCapacity(this.bounds, this.boundsLength + SPAN_SIZE));
    bounds[this.boundsLength++] = this.left;
    bounds[this.boundsLength++] = this.top;
    bounds[this.boundsLength++] = this.right;
    bounds[this.boundsLength++] = this.bottom;
  }

  /** Call once after the last cell. Returns a copy. */
  finish(): ShadedSpans {
    this.endSpan();
    const { grid, bounds, alphas } = this;
    return { grid, bounds: bounds.slice(0, this.boundsLength), alphas: alphas.slice(0, this.alphaCount) };
  }
}

/** `coordinate` must be at least `gridMin`. */
function toPixel(coordinate: number, gridMin: number, scale: number): number {
  return ((coordinate - gridMin) * scale + 0.5) | 0;
}
