import type { Point, Shape } from './shapes.ts';

/** How far inside its hull a vertex may lie, relative to the polygon's size. It allows for rounded coordinates. */
const CONVEX_TOLERANCE = 1e-6;
/** An edge shorter than this fraction of the polygon's size is a rounding error. */
const MIN_RELATIVE_EDGE_LENGTH = 1e-12;

/** Positive when a → b → c turns clockwise on a y-down screen; twice the triangle's area. */
function computeCrossProduct(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/**
 * Returns the convex hull, clockwise on screen from the leftmost point (Andrew's monotone chain, O(n log n)). It
 * normalizes a polygon of either winding, with repeated or collinear vertices. Collinear points give their two
 * endpoints, and a single point gives itself.
 */
export function computeConvexHull(points: readonly Point[]): Point[] {
  const sorted = points
    .toSorted((a, b) => a[0] - b[0] || a[1] - b[1])
    .filter((point, i, all) => i === 0 || point[0] !== all[i - 1][0] || point[1] !== all[i - 1][1]);
  if (sorted.length < 3) return sorted;
  return [...computeHalfHull(sorted), ...computeHalfHull(sorted.toReversed())];
}

/** Returns one half of the hull, without its last point, which starts the other half. */
function computeHalfHull(sorted: readonly Point[]): Point[] {
  const halfHull: Point[] = [];
  for (const point of sorted) {
    while (
      halfHull.length >= 2 &&
      computeCrossProduct(halfHull[halfHull.length - 2], halfHull[halfHull.length - 1], point) <= 0
    )
      halfHull.pop();
    halfHull.push(point);
  }
  return halfHull.slice(0, -1);
}

/**
 * Removes edges of nearly zero length, such as the one that closes a polygon generated up to cos 2π. After a
 * translation, the normal of such an edge could point in any direction.
 */
function removeDegenerateEdges(hull: Point[]): Point[] {
  const [first] = hull;
  const minLength = MIN_RELATIVE_EDGE_LENGTH * measureSize(hull);
  return hull.filter((point, i) => {
    if (i === 0) return true;
    const isApartFromPrevious = computeManhattanDistance(point, hull[i - 1]) > minLength;
    const isLast = i === hull.length - 1;
    return isApartFromPrevious && (!isLast || computeManhattanDistance(point, first) > minLength);
  });
}

function computeManhattanDistance(a: Point, b: Point): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/** Returns the largest Manhattan distance from the first vertex to another. */
function measureSize(hull: readonly Point[]): number {
  return Math.max(...hull.map((point) => computeManhattanDistance(point, hull[0])));
}

/** Compares areas: a concave or self-intersecting polygon has a different area from its convex hull. */
export function isConvex(points: readonly Point[]): boolean {
  const hull = computeConvexHull(points);
  const size = measureSize(hull);
  const magnitude = Math.abs(hull[0][0]) + Math.abs(hull[0][1]);
  const tolerance = size * (size * CONVEX_TOLERANCE + 8 * magnitude * Number.EPSILON);
  return !(Math.abs(Math.abs(computeSignedArea(points)) - computeSignedArea(hull)) > tolerance);
}

function computeSignedArea(points: readonly Point[]): number {
  let doubleArea = 0;
  for (let i = 2; i < points.length; i++) doubleArea += computeCrossProduct(points[0], points[i - 1], points[i]);
  return doubleArea / 2;
}

/** Any shape as a convex hull inflated by a radius. A circle has one point and a capsule two; other shapes have radius 0. */
export interface Outline {
  points: Point[];
  radius: number;
}

export function toOutline(shape: Shape): Outline {
  if (shape.type === 'circle') return { points: [[shape.x, shape.y]], radius: shape.radius };
  if (shape.type === 'capsule') return { points: computeConvexHull([shape.start, shape.end]), radius: shape.radius };
  if (shape.type === 'polygon') return { points: removeDegenerateEdges(computeConvexHull(shape.points)), radius: 0 };
  const { x, y } = shape;
  const maxX = x + shape.width;
  const maxY = y + shape.height;
  const corners: Point[] = [
    [x, y],
    [maxX, y],
    [maxX, maxY],
    [x, maxY],
  ];
  return { points: maxX > x && maxY > y ? corners : computeConvexHull(corners), radius: 0 };
}

/** The inverse of `toOutline`. A box is returned as a polygon. */
export function toShape({ points, radius }: Outline): Shape {
  if (points.length === 1) return { type: 'circle', x: points[0][0], y: points[0][1], radius };
  return radius > 0 ? { type: 'capsule', start: points[0], end: points[1], radius } : { type: 'polygon', points };
}

export interface AreaMoments {
  area: number;
  centroid: Point;
  /** Moment of inertia about the centroid, per unit of mass. */
  inertiaPerMass: number;
}

/**
 * Sums over a triangle fan. Coordinates are relative to the first vertex, which keeps precision far from the origin.
 */
export function computeAreaMoments({ points, radius }: Outline): AreaMoments {
  const [originX, originY] = points[0];
  if (points.length === 1) {
    return { area: Math.PI * radius * radius, centroid: points[0], inertiaPerMass: (radius * radius) / 2 };
  }
  if (radius > 0) return computeCapsuleMoments(points[0], points[1], radius);
  let area = 0;
  let sumX = 0;
  let sumY = 0;
  let secondMoment = 0;
  for (let i = 2; i < points.length; i++) {
    const ax = points[i - 1][0] - originX;
    const ay = points[i - 1][1] - originY;
    const bx = points[i][0] - originX;
    const by = points[i][1] - originY;
    const triangleArea = (ax * by - ay * bx) / 2;
    area += triangleArea;
    sumX += (triangleArea * (ax + bx)) / 3;
    sumY += (triangleArea * (ay + by)) / 3;
    secondMoment += (triangleArea * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by)) / 6;
  }
  if (!(area > 0)) {
    // A segment is treated as a thin rod.
    const dx = points[1][0] - originX;
    const dy = points[1][1] - originY;
    return { area: 0, centroid: [originX + dx / 2, originY + dy / 2], inertiaPerMass: (dx * dx + dy * dy) / 12 };
  }
  const x = sumX / area;
  const y = sumY / area;
  // The parallel axis theorem moves the second moment from the first vertex to the centroid.
  return { area, centroid: [originX + x, originY + y], inertiaPerMass: secondMoment / area - x * x - y * y };
}

/** Sums over a rectangle and two half discs. */
function computeCapsuleMoments(start: Point, end: Point, radius: number): AreaMoments {
  const dx = end[0] - start[0];
  const dy = end[1] - start[1];
  const length = Math.sqrt(dx * dx + dy * dy);
  const rectangleArea = 2 * radius * length;
  const discArea = Math.PI * radius * radius;
  const area = rectangleArea + discArea;
  const rectangleMoment = (rectangleArea * (4 * radius * radius + length * length)) / 12;
  // The parallel axis theorem, for half discs whose centroids lie `centroidOffset` beyond the endpoints.
  const centroidOffset = (4 * radius) / (3 * Math.PI);
  const discMoment = discArea * ((radius * radius) / 2 + (length * length) / 4 + length * centroidOffset);
  return {
    area,
    centroid: [start[0] + dx / 2, start[1] + dy / 2],
    inertiaPerMass: (rectangleMoment + discMoment) / area,
  };
}
