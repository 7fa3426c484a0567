/** The transform between world coordinates and a picture's pixels. */
import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import { addScaledVector, containsPoint, expandBounds, getCenter, subtractVectors } from './vectors.ts';
export interface View {
  /** The world position at the centre of the picture. */
  x: number;
  y: number;
  /** Screen pixels per world pixel. */
  scale: number;
  /** In screen pixels. */
  width: number;
  height: number;
}

export const toScreen = ({ x, y, scale, width, height }: View, [px, py]: Point): Point => [
  width / 2 + (px - x) * scale,
  height / 2 + (py - y) * scale,
];
export const toWorld = ({ x, y, scale, width, height }: View, [px, py]: Point): Point => [
  x + (px - width / 2) / scale,
  y + (py - height / 2) / scale,
];

export const getScreenBounds = ({ width, height }: View): Bounds => [0, 0, width, height];

/** Fits `bounds` into a picture and magnifies it by `zoom`. As `zoom` rises above 1, the centre moves towards `focus`. */
export function fitView(bounds: Bounds, width: number, height: number, zoom = 1, focus = getCenter(bounds)): View {
  const scale = zoom * Math.min(width / (bounds[2] - bounds[0]), height / (bounds[3] - bounds[1]));
  const [x, y] = addScaledVector(focus, subtractVectors(getCenter(bounds), focus), 1 / Math.max(1, zoom * zoom));
  return { x, y, scale, width, height };
}

/** Whether all of the world `bounds` lie in the picture, or at most `tolerance` screen pixels outside it. */
export function isFullyVisible(view: View, [minX, minY, maxX, maxY]: Bounds, tolerance: number): boolean {
  const limits = expandBounds(getScreenBounds(view), tolerance);
  return containsPoint(toScreen(view, [minX, minY]), limits) && containsPoint(toScreen(view, [maxX, maxY]), limits);
}
