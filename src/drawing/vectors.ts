/** Vector and bounds arithmetic on tuples. Each call allocates its result, so hot loops use the kit instead. */
import { computeShapeBounds, type Bounds, type Point } from '../kit/geometry/shapes.ts';

export const ORIGIN: Point = [0, 0];

export const addScaledVector = (p: Point, q: Point, factor = 1): Point => [p[0] + factor * q[0], p[1] + factor * q[1]];
export const subtractVectors = (p: Point, q: Point): Point => addScaledVector(p, q, -1);
export const scaleVector = (p: Point, factor: number): Point => addScaledVector(ORIGIN, p, factor);
export const getMidpoint = (p: Point, q: Point): Point => addScaledVector(p, subtractVectors(q, p), 0.5);
export const computeDotProduct = (p: Point, axis: Point): number => p[0] * axis[0] + p[1] * axis[1];
export const getLength = (p: Point): number => Math.hypot(p[0], p[1]);
export const normalizeVector = (p: Point): Point => scaleVector(p, 1 / (getLength(p) || 1));
/** Rotates by 90° clockwise on screen. */
export const getPerpendicular = ([x, y]: Point): Point => [-y, x];

export const computeBounds = (points: Point[]): Bounds => computeShapeBounds({ type: 'polygon', points });
export const getCenter = ([minX, minY, maxX, maxY]: Bounds): Point => getMidpoint([minX, minY], [maxX, maxY]);
export const getLongestSide = ([minX, minY, maxX, maxY]: Bounds): number => Math.max(maxX - minX, maxY - minY);

export function expandBounds([minX, minY, maxX, maxY]: Bounds, x: number, y = x): Bounds {
  return [minX - x, minY - y, maxX + x, maxY + y];
}

export function getCorners([minX, minY, maxX, maxY]: Bounds): Point[] {
  return [
    [minX, minY],
    [maxX, minY],
    [maxX, maxY],
    [minX, maxY],
  ];
}

/** The nearest point within the bounds. */
export function clampPoint([x, y]: Point, [minX, minY, maxX, maxY]: Bounds): Point {
  return [Math.max(minX, Math.min(maxX, x)), Math.max(minY, Math.min(maxY, y))];
}

/** The part of `bounds` that lies within `limits`. */
export function clampBounds([minX, minY, maxX, maxY]: Bounds, limits: Bounds): Bounds {
  return [...clampPoint([minX, minY], limits), ...clampPoint([maxX, maxY], limits)];
}

export function containsPoint([x, y]: Point, [minX, minY, maxX, maxY]: Bounds): boolean {
  return x >= minX && x <= maxX && y >= minY && y <= maxY;
}
