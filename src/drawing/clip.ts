import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import { addScaledVector, subtractVectors } from './vectors.ts';

/** The part of a convex polygon, or of a segment of two points, that lies within `bounds` (Sutherland–Hodgman). */
export function clipToBounds(points: Point[], bounds: Bounds): Point[] {
  const isSegment = points.length === 2;
  return bounds.reduce((remaining, limit, sideIndex) => {
    const getInwardDistance = (point: Point): number => (sideIndex < 2 ? 1 : -1) * (point[sideIndex % 2] - limit);
    const clipped: Point[] = [];
    for (const [index, point] of remaining.entries()) {
      const next = remaining[(index + 1) % remaining.length];
      const distance = getInwardDistance(point);
      const nextDistance = getInwardDistance(next);
      if (distance >= 0) clipped.push(point);
      // A segment has no closing edge.
      if (isSegment && index === 1) continue;
      if (distance < 0 !== nextDistance < 0)
        clipped.push(addScaledVector(point, subtractVectors(next, point), distance / (distance - nextDistance)));
    }
    return clipped;
  }, points);
}
