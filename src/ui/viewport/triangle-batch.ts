import { ensureCapacity } from '../../kit/buffers.ts';
import { OverdrawLimiter } from '../../drawing/viewport/overdraw.ts';
import type { Rgba } from '../../drawing/viewport/color.ts';
import type { MarkSink, ShadedRect, ViewportSize } from '../../drawing/viewport/sink.ts';
import { PixelRects } from './pixel-rects.ts';

/** Numbers per vertex: x, y, u, v, radius. A pixel's coverage is `radius - |(u, v)|`, clamped to 0..1. */
export const VERTEX_SIZE = 5;
const SOLID = 1;
/** In pixels: a fan triangle that is lower and longer than these can miss every pixel centre, so it is drawn as a line. */
const MAX_SLIVER_INSET = 0.5;
const MIN_SLIVER_LENGTH = 4;
const SLIVER_LINE_WIDTH = 1;

export interface BatchRange {
  start: number;
  count: number;
}

/** A range of the batch's vertices, drawn over a range of its pixel rectangles. */
export interface Layer {
  triangles: BatchRange;
  pixelRects: BatchRange;
  shadedRects: ShadedRect[];
}

/**
 * Collects shapes as one list of triangles in screen pixels. One draw of a merged list is many times faster than
 * instancing where WebGL runs in software, and the coverage rule smooths edges without the cost of multisampling.
 */
export class TriangleBatch implements MarkSink<Layer> {
  vertices = new Float32Array(VERTEX_SIZE * 1024);
  colors = new Uint32Array(1024);
  count = 0;
  color: Rgba = 0;
  readonly overdraw = new OverdrawLimiter();
  readonly pixelRects = new PixelRects();

  clear(): void {
    this.count = this.pixelRects.count = 0;
  }

  recordLayer(size: ViewportSize, paint: () => void): Layer {
    const firstVertex = this.count;
    const firstRect = this.pixelRects.count;
    this.pixelRects.startLayer(size);
    this.overdraw.clear();
    paint();
    return {
      triangles: { start: firstVertex, count: this.count - firstVertex },
      pixelRects: { start: firstRect, count: this.pixelRects.count - firstRect },
      shadedRects: this.pixelRects.shadedRects,
    };
  }

  private addVertex(x: number, y: number, u: number, v: number, coverageRadius: number): void {
    const { vertices } = this;
    const offset = VERTEX_SIZE * this.count;
    vertices[offset] = x;
    vertices[offset + 1] = y;
    vertices[offset + 2] = u;
    vertices[offset + 3] = v;
    vertices[offset + 4] = coverageRadius;
    this.colors[this.count++] = this.color;
  }

  private reserve(vertexCount: number): void {
    if (this.count + vertexCount <= this.colors.length) return;
    this.colors = ensureCapacity(this.colors, this.count + vertexCount);
    this.vertices = ensureCapacity(this.vertices, VERTEX_SIZE * this.colors.length);
  }

  addRect(left: number, top: number, right: number, bottom: number): void {
    this.reserve(6);
    this.addVertex(left, top, 0, 0, SOLID);
    this.addVertex(right, top, 0, 0, SOLID);
    this.addVertex(right, bottom, 0, 0, SOLID);
    this.addVertex(left, top, 0, 0, SOLID);
    this.addVertex(right, bottom, 0, 0, SOLID);
    this.addVertex(left, bottom, 0, 0, SOLID);
  }

  addLine(x0: number, y0: number, x1: number, y1: number, width: number): void {
    const length = Math.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2);
    if (length === 0) return;
    const coverageRadius = width / 2 + 0.5;
    const dx = ((y0 - y1) / length) * coverageRadius;
    const dy = ((x1 - x0) / length) * coverageRadius;
    this.reserve(6);
    this.addVertex(x0 + dx, y0 + dy, coverageRadius, 0, coverageRadius);
    this.addVertex(x1 + dx, y1 + dy, coverageRadius, 0, coverageRadius);
    this.addVertex(x1 - dx, y1 - dy, -coverageRadius, 0, coverageRadius);
    this.addVertex(x0 + dx, y0 + dy, coverageRadius, 0, coverageRadius);
    this.addVertex(x1 - dx, y1 - dy, -coverageRadius, 0, coverageRadius);
    this.addVertex(x0 - dx, y0 - dy, -coverageRadius, 0, coverageRadius);
  }

  /** One triangle around the circle. */
  addDot(x: number, y: number, radius: number): void {
    const coverageRadius = radius + 0.5;
    const half = Math.sqrt(3) * coverageRadius;
    this.reserve(3);
    this.addVertex(x, y - 2 * coverageRadius, 0, -2 * coverageRadius, coverageRadius);
    this.addVertex(x + half, y + coverageRadius, half, coverageRadius, coverageRadius);
    this.addVertex(x - half, y + coverageRadius, -half, coverageRadius, coverageRadius);
  }

  /** A triangle fan from the polygon's centre. */
  addPolygon(xy: Float64Array, vertexCount: number): void {
    let centerX = 0;
    let centerY = 0;
    for (let v = 0; v < 2 * vertexCount; v += 2) {
      centerX += xy[v] / vertexCount;
      centerY += xy[v + 1] / vertexCount;
    }
    for (let v = 0, last = 2 * vertexCount - 2; v < 2 * vertexCount; last = v, v += 2) {
      const edgeX = xy[v] - xy[last];
      const edgeY = xy[v + 1] - xy[last + 1];
      const edgeLength = Math.sqrt(edgeX ** 2 + edgeY ** 2);
      const inset = Math.abs(edgeX * (centerY - xy[v + 1]) - edgeY * (centerX - xy[v])) / edgeLength;
      if (inset < MAX_SLIVER_INSET && edgeLength > MIN_SLIVER_LENGTH) {
        this.addLine(xy[last], xy[last + 1], xy[v], xy[v + 1], SLIVER_LINE_WIDTH);
        continue;
      }
      this.reserve(3);
      // A coverage of 0.35 at the edge compensates for the outer half of the antialiasing ramp, which no triangle
      // covers.
      this.addVertex(centerX, centerY, 0, 0, inset + 0.35);
      this.addVertex(xy[last], xy[last + 1], 0, 0, 0.35);
      this.addVertex(xy[v], xy[v + 1], 0, 0, 0.35);
    }
  }
}
