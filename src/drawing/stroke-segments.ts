/** The strokes of marks as line segments, which labels avoid. All coordinates are in picture pixels. */
import type { Point } from '../kit/geometry/shapes.ts';
import type { Mark, PolygonMark } from './mark.ts';
import { addScaledVector } from './vectors.ts';

export type Segment = [start: Point, end: Point];
type Outline = Pick<PolygonMark, 'points' | 'radius'>;

/** The vertex count of the polygon that approximates a rounded outline. */
const ROUND_VERTEX_COUNT = 32;

/** A `path` mark is opaque, so it has no segments. */
export function listStrokeSegments(mark: Mark): Segment[] {
  if (mark.kind === 'group') return mark.marks.flatMap(listStrokeSegments);
  if (!mark.strokeWidth || !('points' in mark) || mark.points.length === 0) return [];
  if (mark.kind === 'polygon') return listOutlineSegments(mark);
  return connectPoints(mark.points.map((point) => addScaledVector(point, mark.offset ?? [0, 0], 1)));
}

export function listOutlineSegments(polygon: Outline): Segment[] {
  const vertices = computeOutline(polygon);
  return connectPoints([...vertices, ...vertices.slice(0, 1)]);
}

function connectPoints(points: Point[]): Segment[] {
  return points.slice(1).map((point, index) => [points[index], point]);
}

/** With a `radius`, the vertices are the support points of the inflated polygon in evenly spaced directions. */
function computeOutline({ points, radius }: Outline): Point[] {
  if (!radius) return points;
  return Array.from({ length: ROUND_VERTEX_COUNT }, (_, index) => {
    const angle = (2 * Math.PI * index) / ROUND_VERTEX_COUNT;
    const direction: Point = [Math.cos(angle), Math.sin(angle)];
    const projectPoint = ([x, y]: Point): number => x * direction[0] + y * direction[1];
    const support = points.reduce((best, point) => (projectPoint(point) > projectPoint(best) ? point : best));
    return addScaledVector(support, direction, radius);
  });
}
