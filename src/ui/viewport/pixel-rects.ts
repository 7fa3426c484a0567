import type { Rgba } from '../../drawing/viewport/color.ts';
import type { PixelSink, ShadedRect, ViewportSize } from '../../drawing/viewport/sink.ts';
import { ensureCapacity } from '../../kit/buffers.ts';

/** Numbers per rectangle: left, top, right, bottom. */
export const RECT_SIZE = 4;

/**
 * The rectangles that are blended into a viewport's image on the CPU. Where WebGL runs in software, tens of thousands of
 * them as triangles would block the page.
 */
export class PixelRects implements PixelSink {
  bounds = new Uint16Array(0);
  colors = new Int32Array(0);
  count = 0;
  /** Those of the current layer. */
  shadedRects: ShadedRect[] = [];

  private width = 0;
  private height = 0;

  /** The following rectangles are clipped to a viewport of this size. */
  startLayer({ width, height }: ViewportSize): void {
    this.shadedRects = [];
    this.width = width;
    this.height = height;
  }

  add(left: number, top: number, right: number, bottom: number, color: Rgba): void {
    const { width, height } = this;
    if (right <= 0 || bottom <= 0 || left >= width || top >= height) return;
    const index = this.count++;
    if (index === this.colors.length) this.grow();
    const { bounds } = this;
    bounds[RECT_SIZE * index] = Math.max(0, left);
    bounds[RECT_SIZE * index + 1] = Math.max(0, top);
    bounds[RECT_SIZE * index + 2] = Math.min(width, right);
    bounds[RECT_SIZE * index + 3] = Math.min(height, bottom);
    this.colors[index] = color;
  }

  addShaded(rect: ShadedRect): void {
    this.shadedRects.push(rect);
  }

  private grow(): void {
    this.colors = ensureCapacity(this.colors, this.count);
    this.bounds = ensureCapacity(this.bounds, RECT_SIZE * this.colors.length);
  }
}
