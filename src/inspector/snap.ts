/** Snaps a drag to contact. A pointer moves in whole screen pixels, so by itself it skips the position of contact. */
import type { Point } from '../kit/geometry/shapes.ts';
import { computeDifference } from './difference.ts';
import { computePairBounds, type Pair } from './pair.ts';
import { traceGjk, traceSat } from './traces.ts';
import {
  getPerpendicular,
  computeDotProduct,
  getLength,
  subtractVectors,
  addScaledVector,
  scaleVector,
  getLongestSide,
  normalizeVector,
} from '../drawing/vectors.ts';

interface Separation {
  /** Negative while the shapes overlap. */
  distance: number;
  /** The unit direction in which a moves towards b. */
  direction: Point;
}

/** The signed distance from the origin to the boundary of the Minkowski difference. */
function computeSeparation(pair: Pair): Separation {
  const { points, radius } = computeDifference(pair);
  const edges = points.map((start, index) => {
    const end = points[(index + 1) % points.length];
    const tangent = normalizeVector(subtractVectors(end, start));
    const direction = scaleVector(getPerpendicular(tangent), -1);
    const isBesideOrigin = computeDotProduct(start, tangent) < 0 && computeDotProduct(end, tangent) > 0;
    return { distance: -computeDotProduct(start, direction), direction, isBesideOrigin };
  });
  const farthestEdge = edges.reduce((best, edge) => (edge.distance > best.distance ? edge : best));
  const containsOrigin = points.length > 2 && farthestEdge.distance <= 0;
  const vertex = points.reduce((best, point) => (getLength(point) < getLength(best) ? point : best));
  const { distance, direction } =
    containsOrigin || farthestEdge.isBesideOrigin
      ? farthestEdge
      : { distance: getLength(vertex), direction: normalizeVector(scaleVector(vertex, -1)) };
  return { distance: distance - radius, direction };
}

const isOverlapping = (pair: Pair): boolean => traceSat(pair).contact !== null || traceGjk(pair).contact !== null;

/** Removes the error of a sum of decimal fractions, such as 0.1 + 0.2. */
export const roundPoint = (point: Point): Point => point.map((part) => Number(part.toPrecision(14))) as Point;

/**
 * The offset nearest to `offset` at which the shapes touch without overlapping, or `offset` itself if that is more than
 * `maxDistance` away. `getPair` translates a by its argument if `sign` is 1, and b if `sign` is -1.
 */
export function snapToContact(
  offset: Point,
  getPair: (offset: Point) => Pair,
  sign: 1 | -1,
  maxDistance: number,
): Point {
  const pair = getPair(offset);
  const { distance, direction } = computeSeparation(pair);
  if (Math.abs(distance) > maxDistance) return offset;
  const contact = addScaledVector(offset, direction, sign * distance);
  if (!isOverlapping(getPair(roundPoint(contact)))) return roundPoint(contact);
  // Contact with a slanted edge is rarely representable in floating point, so take the smallest gap that is.
  for (let gap = Number.EPSILON * getLongestSide(computePairBounds(pair)); gap < maxDistance; gap *= 2) {
    const candidate = addScaledVector(contact, direction, -sign * gap);
    if (!isOverlapping(getPair(candidate))) return candidate;
  }
  return offset;
}
