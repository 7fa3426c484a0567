/** SVG path data from points in picture pixels. */
import type { Point } from '../kit/geometry/shapes.ts';
import { addScaledVector, getPerpendicular, normalizeVector, subtractVectors } from './vectors.ts';

/** Two decimals are finer than any screen shows, and keep large paths short. */
export function roundCoordinate(value: number): number {
  return Math.round(100 * value) / 100;
}

export function formatPoint([x, y]: Point): string {
  return `${roundCoordinate(x)} ${roundCoordinate(y)}`;
}

export function formatLinePath(points: Point[]): string {
  return points.length === 0 ? '' : `M${points.map(formatPoint).join('L')}`;
}

export function formatCirclePath([x, y]: Point, radius: number): string {
  const formatHalf = (dx: number): string => `a${formatPoint([radius, radius])} 0 1 1 ${formatPoint([dx, 0])}`;
  return `M${formatPoint([x - radius, y])}${formatHalf(2 * radius)}${formatHalf(-2 * radius)}z`;
}

/** With a `radius`, each edge is offset outward by it, and arcs join the edges. */
export function formatPolygonPath(points: Point[], radius = 0): string {
  if (points.length === 0) return '';
  if (radius === 0) return `${formatLinePath(points)}z`;
  if (points.length === 1) return formatCirclePath(points[0], radius);
  const edges = points.map((start, index) => {
    const end = points[(index + 1) % points.length];
    const inward = getPerpendicular(normalizeVector(subtractVectors(end, start)));
    return { start: addScaledVector(start, inward, -radius), end: addScaledVector(end, inward, -radius) };
  });
  const segments = edges.map(({ end }, index) => {
    const nextStart = edges[(index + 1) % edges.length].start;
    return `L${formatPoint(end)}A${formatPoint([radius, radius])} 0 0 1 ${formatPoint(nextStart)}`;
  });
  return `M${formatPoint(edges[0].start)}${segments.join('')}z`;
}

/** A square rotated by 45°, whose corners are `radius` from its centre. */
export function formatDiamondPath([x, y]: Point, radius: number): string {
  return formatPolygonPath([
    [x, y - radius],
    [x + radius, y],
    [x, y + radius],
    [x - radius, y],
  ]);
}
