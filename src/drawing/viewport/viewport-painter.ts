import type { Point } from '../../kit/geometry/shapes.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import { DOT_STYLE, DOT_STYLE_COUNT, SINGLE_PIXEL_SIZE, type Dots } from '../../live/culling/dots.ts';
import { DENSE_BODY_COUNT, restoreCoordinate } from '../../live/culling/view.ts';
import { computeScale, type Camera } from '../camera.ts';
import { LIMITS } from '../../support/limits.ts';
import type { MarkSink, PixelSink, ViewportSize } from './sink.ts';
import { TRANSPARENT, type Rgb, type Rgba, type Theme } from './color.ts';

/** In screen pixels. A smaller body is drawn as a dot, which takes one triangle. */
const DOT_SIZE = 3;
/** In a dense world, dots and rectangles of up to this area are added as pixels. */
const MAX_PIXEL_RECT_AREA = 64;
const CIRCLE_SEGMENTS = 32;
/** The segments of each end of a capsule. */
const CAPSULE_END_SEGMENTS = 24;

const screenVertices = new Float64Array(2 * LIMITS.polygonVertices);

/** The world to paint, its target viewport, and the colours. `color` is the lane's. */
export interface PaintContext {
  viewport: ViewportPainter;
  world: WorldFrame;
  color: Rgb;
  theme: Theme;
}

/**
 * Converts world geometry to marks in one viewport's screen pixels, and culls what lies outside it.
 * Coordinates are made relative to the camera here, in 64-bit floats, because renderers have only 32-bit precision.
 */
export class ViewportPainter {
  readonly sink: MarkSink;
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  /** The visible world bounds. */
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;

  /** Defined in a dense world, unless the sink is a vector one. */
  private readonly pixelRects: PixelSink | undefined;
  private maxPixelRectArea = MAX_PIXEL_RECT_AREA;

  constructor(sink: MarkSink, camera: Camera, size: ViewportSize, bodyCount: number) {
    const { width, height, fitSize = size } = size;
    this.pixelRects = bodyCount > DENSE_BODY_COUNT ? sink.pixelRects : undefined;
    this.sink = sink;
    this.width = width;
    this.height = height;
    this.scale = computeScale(camera, fitSize.width, fitSize.height);
    this.minX = camera.x - width / 2 / this.scale;
    this.minY = camera.y - height / 2 / this.scale;
    this.maxX = camera.x + width / 2 / this.scale;
    this.maxY = camera.y + height / 2 / this.scale;
  }

  /**
   * Calls `paint`, and in a dense world adds its rectangles of any size as pixels. A large triangle would make the sink
   * draw every dot above it as triangles too.
   */
  paintBehindDots(paint: () => void): void {
    this.maxPixelRectArea = Infinity;
    paint();
    this.maxPixelRectArea = MAX_PIXEL_RECT_AREA;
  }

  toScreenX(worldX: number): number {
    return (worldX - this.minX) * this.scale;
  }

  toScreenY(worldY: number): number {
    return (worldY - this.minY) * this.scale;
  }

  isVisible(minX: number, minY: number, maxX: number, maxY: number): boolean {
    return minX <= this.maxX && maxX >= this.minX && minY <= this.maxY && maxY >= this.minY;
  }

  /** Snapped to whole pixels and at least one pixel wide, so that it also draws sharp axis-aligned lines. */
  fillBox(minX: number, minY: number, maxX: number, maxY: number): void {
    if (!this.isVisible(minX, minY, maxX, maxY)) return;
    const left = roundToPixel(Math.max(-1, this.toScreenX(minX)));
    const top = roundToPixel(Math.max(-1, this.toScreenY(minY)));
    const right = roundToPixel(Math.min(this.width, this.toScreenX(maxX)));
    const bottom = roundToPixel(Math.min(this.height, this.toScreenY(maxY)));
    if (!this.sink.overdraw.tryAdd(left, top, right - left, bottom - top, this.sink.color)) return;
    this.fillScreenRect(left, top, Math.max(right, left + 1), Math.max(bottom, top + 1));
  }

  /** Fills a convex polygon whose `points` are in fractions of the square of `size` at `x, y`. */
  fillPolygon(points: readonly Point[], x: number, y: number, size: number): void {
    for (let index = 0; index < points.length; index++) {
      screenVertices[2 * index] = this.toScreenX(x + points[index][0] * size);
      screenVertices[2 * index + 1] = this.toScreenY(y + points[index][1] * size);
    }
    this.sink.addPolygon(screenVertices, points.length);
  }

  private fillScreenRect(left: number, top: number, right: number, bottom: number): void {
    const { sink, pixelRects } = this;
    if (pixelRects && (right - left) * (bottom - top) <= this.maxPixelRectArea)
      pixelRects.add(left, top, right, bottom, sink.color);
    else sink.addRect(left, top, right, bottom);
  }

  /** A circle, in screen pixels. */
  fillScreenDot(x: number, y: number, radius: number): void {
    if (!this.pixelRects || 2 * radius >= DOT_SIZE) return this.sink.addDot(x, y, Math.max(0.6, radius));
    const side = Math.max(1, Math.round(2 * radius));
    const left = Math.round(x - side / 2);
    const top = Math.round(y - side / 2);
    this.fillScreenRect(left, top, left + side, top + side);
  }

  /** `width` is in screen pixels. At 1, the edges are rectangles, which are sharper than lines. */
  strokeBox(minX: number, minY: number, maxX: number, maxY: number, width = 1): void {
    if (width !== 1) {
      this.strokeLine(minX, minY, maxX, minY, width);
      this.strokeLine(minX, maxY, maxX, maxY, width);
      this.strokeLine(minX, minY, minX, maxY, width);
      this.strokeLine(maxX, minY, maxX, maxY, width);
      return;
    }
    this.fillBox(minX, minY, maxX, minY);
    this.fillBox(minX, maxY, maxX, maxY);
    this.fillBox(minX, minY, minX, maxY);
    this.fillBox(maxX, minY, maxX, maxY);
  }

  strokeLine(x0: number, y0: number, x1: number, y1: number, width = 1): void {
    if (!this.isVisible(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1))) return;
    this.sink.addLine(this.toScreenX(x0), this.toScreenY(y0), this.toScreenX(x1), this.toScreenY(y1), width);
  }

  /** A line between the AABB centres of the bodies at indices `i` and `j`. */
  strokeLink({ boxes }: WorldFrame, i: number, j: number, width = 1): void {
    const getCenter = (body: number, axis: number): number => (boxes[4 * body + axis] + boxes[4 * body + axis + 2]) / 2;
    this.strokeLine(getCenter(i, 0), getCenter(i, 1), getCenter(j, 0), getCenter(j, 1), width);
  }

  /** In screen pixels. */
  strokeScreenCircle(x: number, y: number, radius: number, width: number): void {
    for (let n = 0; n < CIRCLE_SEGMENTS; n++) {
      const [from, to] = [n, n + 1].map((corner) => (2 * Math.PI * corner) / CIRCLE_SEGMENTS);
      const [x0, y0] = [x + radius * Math.cos(from), y + radius * Math.sin(from)];
      this.sink.addLine(x0, y0, x + radius * Math.cos(to), y + radius * Math.sin(to), width);
    }
  }

  /** The centre of a body's AABB, in screen pixels. */
  getScreenCenter({ boxes }: WorldFrame, i: number): [x: number, y: number] {
    return [
      this.toScreenX((boxes[4 * i] + boxes[4 * i + 2]) / 2),
      this.toScreenY((boxes[4 * i + 1] + boxes[4 * i + 3]) / 2),
    ];
  }

  /** The longer side of a body's AABB, in screen pixels. */
  getScreenSize({ boxes }: WorldFrame, i: number): number {
    return Math.max(boxes[4 * i + 2] - boxes[4 * i], boxes[4 * i + 3] - boxes[4 * i + 1]) * this.scale;
  }

  /**
   * The fast path for a dense scene's body that covers one pixel. Returns false, and paints nothing, for any other
   * body. */
  tryFillPixel({ boxes }: WorldFrame, i: number, color: Rgba): boolean {
    const width = boxes[4 * i + 2] - boxes[4 * i];
    const height = boxes[4 * i + 3] - boxes[4 * i + 1];
    if (!this.pixelRects || width * this.scale >= SINGLE_PIXEL_SIZE || height * this.scale >= SINGLE_PIXEL_SIZE)
      return false;
    const x = this.toScreenX(boxes[4 * i] + width / 2);
    const y = this.toScreenY(boxes[4 * i + 1] + height / 2);
    if (x >= 0 && y >= 0 && x < this.width && y < this.height)
      this.pixelRects.add(x | 0, y | 0, (x | 0) + 1, (y | 0) + 1, color);
    return true;
  }

  /** `getColor` takes a dot's `DOT_STYLE` bits. */
  fillDots(dots: Dots, getColor: (style: number) => Rgba): void {
    const { sink, pixelRects, width, height } = this;
    const { grid, centers, styles } = dots;
    const colors = Int32Array.from({ length: DOT_STYLE_COUNT }, (_, style) => getColor(style));
    const firstX = this.toScreenX(restoreCoordinate(0, grid.minX, grid.step));
    const firstY = this.toScreenY(restoreCoordinate(0, grid.minY, grid.step));
    const screenStep = grid.step * this.scale;
    for (let index = 0; index < styles.length; index++) {
      const x = firstX + centers[2 * index] * screenStep;
      const y = firstY + centers[2 * index + 1] * screenStep;
      const color = colors[styles[index]];
      if (color === TRANSPARENT || x < -1 || y < -1 || x > width + 1 || y > height + 1) continue;
      const side = styles[index] & DOT_STYLE.wide ? 2 : 1;
      if (pixelRects) {
        const left = roundToPixel(x - side / 2);
        const top = roundToPixel(y - side / 2);
        pixelRects.add(left, top, left + side, top + side, color);
      } else {
        sink.color = color;
        this.fillScreenDot(x, y, side / 2);
      }
    }
  }

  /** Fills the body at index `i`, translated by (` dx`, ` dy`). */
  fillBody(world: WorldFrame, i: number, dx = 0, dy = 0): void {
    const { boxes } = world;
    if (!this.isVisible(boxes[4 * i] + dx, boxes[4 * i + 1] + dy, boxes[4 * i + 2] + dx, boxes[4 * i + 3] + dy)) return;
    const size = this.getScreenSize(world, i);
    if (size >= DOT_SIZE && !this.isWithinOverdrawLimit(world, i, dx, dy)) return;
    const isCircle = world.radius[i] > 0 && world.vertexStart[i + 1] - world.vertexStart[i] === 2;
    if (size < DOT_SIZE || isCircle) {
      const x = this.toScreenX((boxes[4 * i] + boxes[4 * i + 2]) / 2 + dx);
      const y = this.toScreenY((boxes[4 * i + 1] + boxes[4 * i + 3]) / 2 + dy);
      return this.fillScreenDot(x, y, size / 2);
    }
    const count = this.projectVertices(world, i, dx, dy);
    if (count > 2) this.sink.addPolygon(screenVertices, count);
    else this.sink.addLine(screenVertices[0], screenVertices[1], screenVertices[2], screenVertices[3], 1);
  }

  private isWithinOverdrawLimit({ boxes }: WorldFrame, i: number, dx: number, dy: number): boolean {
    const left = this.toScreenX(boxes[4 * i] + dx);
    const top = this.toScreenY(boxes[4 * i + 1] + dy);
    const width = this.toScreenX(boxes[4 * i + 2] + dx) - left;
    const height = this.toScreenY(boxes[4 * i + 3] + dy) - top;
    return this.sink.overdraw.tryAdd(left, top, width, height, this.sink.color);
  }

  /** Outlines the body at index `i`, translated by (` dx`, ` dy`). */
  strokeBody(world: WorldFrame, i: number, dx: number, dy: number, width: number): void {
    const end = 2 * this.projectVertices(world, i, dx, dy);
    for (let v = 0, last = end - 2; v < end; last = v, v += 2) {
      this.sink.addLine(
        screenVertices[last],
        screenVertices[last + 1],
        screenVertices[v],
        screenVertices[v + 1],
        width,
      );
    }
  }

  /** Writes a body's vertices, in screen pixels, to `screenVertices`, and returns their count. */
  private projectVertices(
    { vertices, vertexStart, radius, boxes }: WorldFrame,
    i: number,
    dx: number,
    dy: number,
  ): number {
    const start = vertexStart[i];
    if (start === vertexStart[i + 1]) {
      screenVertices[0] = screenVertices[6] = this.toScreenX(boxes[4 * i] + dx);
      screenVertices[1] = screenVertices[3] = this.toScreenY(boxes[4 * i + 1] + dy);
      screenVertices[2] = screenVertices[4] = this.toScreenX(boxes[4 * i + 2] + dx);
      screenVertices[5] = screenVertices[7] = this.toScreenY(boxes[4 * i + 3] + dy);
      return 4;
    }
    if (radius[i] > 0 && vertexStart[i + 1] - start === 4)
      return this.projectCapsule(vertices, start, radius[i], dx, dy);
    const count = radius[i] > 0 ? CIRCLE_SEGMENTS : (vertexStart[i + 1] - start) / 2;
    for (let n = 0; n < count; n++) {
      const angle = (2 * Math.PI * n) / count;
      screenVertices[2 * n] = this.toScreenX(
        dx + (radius[i] > 0 ? vertices[start] + radius[i] * Math.cos(angle) : vertices[start + 2 * n]),
      );
      screenVertices[2 * n + 1] = this.toScreenY(
        dy + (radius[i] > 0 ? vertices[start + 1] + radius[i] * Math.sin(angle) : vertices[start + 2 * n + 1]),
      );
    }
    return count;
  }

  /** As `projectVertices`, for the capsule whose endpoints start at offset `start` of `vertices`. */
  private projectCapsule(vertices: Float64Array, start: number, radius: number, dx: number, dy: number): number {
    const axisAngle = Math.atan2(vertices[start + 3] - vertices[start + 1], vertices[start + 2] - vertices[start]);
    let offset = 0;
    for (let end = 0; end < 2; end++) {
      for (let n = 0; n <= CAPSULE_END_SEGMENTS; n++) {
        const angle = axisAngle + Math.PI * (0.5 + end + n / CAPSULE_END_SEGMENTS);
        screenVertices[offset++] = this.toScreenX(dx + vertices[start + 2 * end] + radius * Math.cos(angle));
        screenVertices[offset++] = this.toScreenY(dy + vertices[start + 2 * end + 1] + radius * Math.sin(angle));
      }
    }
    return offset / 2;
  }
}

/** `Math.round` for a `coordinate` above -4.5, as a 32-bit integer and without a branch. */
function roundToPixel(coordinate: number): number {
  return ((coordinate + 4.5) | 0) - 4;
}
