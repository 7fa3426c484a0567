import type { Rgb, Rgba } from './color.ts';
import type { OverdrawLimiter } from './overdraw.ts';

/** In CSS pixels. */
export interface ViewportSize {
  width: number;
  height: number;
  /** The area that the camera's home is fitted to, so that viewports of different sizes share a scale. */
  fitSize?: { width: number; height: number };
}

/** A rectangle of one colour, whose alpha varies from left to right. It may extend beyond the viewport. */
export interface ShadedRect {
  /** Integers. */
  left: number;
  top: number;
  right: number;
  bottom: number;
  color: Rgb;
  /** From 0 to 255. `alphaCount` of them, from `firstAlpha` on, are stretched over the rectangle's width. */
  alphas: Uint8Array;
  firstAlpha: number;
  alphaCount: number;
}

/** Receives rectangles that are drawn behind all other kinds of mark in their layer. */
export interface PixelSink {
  /** The edges are integers, and the rectangle is at least one pixel wide and high. */
  add(left: number, top: number, right: number, bottom: number, color: Rgba): void;
  /** It is drawn behind the marks of all layers. */
  addShaded(rect: ShadedRect): void;
}

/**
 * Receives a viewport's marks as plain numbers in screen pixels, so that a frame of 100,000 bodies needs no object per
 * body. `MarkRecorder` turns them into `Mark` objects for the SVG renderer, and the page's `TriangleBatch` into
 * triangles for WebGL. `Layer` is the sink's own representation of a sequence of marks.
 */
export interface MarkSink<Layer = unknown> {
  /** Applies to the marks that follow. */
  color: Rgba;
  /** Counts the marks of the current layer. */
  readonly overdraw: OverdrawLimiter;
  /** For the small marks of a dense world. A vector sink omits it, and receives exact shapes instead. */
  readonly pixelRects?: PixelSink;

  /** Calls `paint`, and returns the marks that it added. */
  recordLayer(size: ViewportSize, paint: () => void): Layer;
  /** The edges are integers, and are not antialiased. */
  addRect(left: number, top: number, right: number, bottom: number): void;
  addLine(x0: number, y0: number, x1: number, y1: number, width: number): void;
  addDot(x: number, y: number, radius: number): void;
  /** A convex polygon, whose vertices are the first `vertexCount` x, y pairs of `xy`. The caller reuses `xy`. */
  addPolygon(xy: Float64Array, vertexCount: number): void;
}
