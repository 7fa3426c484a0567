/** Converts the outlines of level editors to convex shapes. */
import earcut, { deviation } from 'earcut';
import { isConvex } from '../kit/geometry/polygon.ts';
import { computeShapeBounds, type BoxShape, type Point, type Shape } from '../kit/geometry/shapes.ts';
import { toUnitVector, FULL_TURN, toRadians } from '../kit/geometry/trig.ts';
import { LIMITS } from '../support/limits.ts';

/** An affine transform. */
export type Transform = (point: Point) => Point;

const ROUND_SIDES = 24;
/** In pixels. A polyline needs a nonzero width, since overlap is strict. */
const LINE_WIDTH = 1;

/** Rotates clockwise by `degrees` about the origin, then translates to (`toX`, `toY`). */
export function createRotation(degrees: number, [toX, toY]: Point): Transform {
  const [cos, sin] = toUnitVector(toRadians(degrees % 360));
  return (point) => [toX + (cos * point[0] - sin * point[1]), toY + (sin * point[0] + cos * point[1])];
}

/** Shrinks a size for which min + (max - min) rounds above max, since boxes that touch would then overlap. */
export function createBoxFromBounds(minX: number, minY: number, maxX: number, maxY: number): BoxShape {
  const computeSpan = (min: number, max: number): number =>
    min + (max - min) > max ? (max - min) * (1 - Number.EPSILON) : max - min;
  return { type: 'box', x: minX, y: minY, width: computeSpan(minX, maxX), height: computeSpan(minY, maxY) };
}

export function createRectangle(width: number, height: number, transform: Transform): Shape {
  const corners: Point[] = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  return createConvexShape(corners.map(transform));
}

/** An ellipse or a capsule, as a rectangle with these corner radii. The result is a polygon unless it is a circle. */
export function createRoundedRectangle(
  width: number,
  height: number,
  [radiusX, radiusY]: Point,
  transform: Transform,
): Shape {
  const [x, y] = transform([width / 2, height / 2]);
  const [[ux, uy], [vx, vy]] = [transform([width, height / 2]), transform([width / 2, height])].map(([px, py]) => [
    px - x,
    py - y,
  ]);
  const radiusSquared = ux * ux + uy * uy;
  const distortion = Math.abs(radiusSquared - vx * vx - vy * vy) + Math.abs(ux * vx + uy * vy);
  if (2 * radiusX === width && 2 * radiusY === height && distortion < 1e-9 * radiusSquared)
    return { type: 'circle', x, y, radius: Math.sqrt(radiusSquared) };
  const points: Point[] = [];
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const centreX = quadrant === 0 || quadrant === 3 ? width - radiusX : radiusX;
    const centreY = quadrant < 2 ? height - radiusY : radiusY;
    for (let n = 0; n <= ROUND_SIDES / 4; n++) {
      const [cos, sin] = toUnitVector(FULL_TURN * (quadrant / 4 + n / ROUND_SIDES));
      points.push(transform([centreX + radiusX * cos, centreY + radiusY * sin]));
    }
  }
  return createConvexShape(removeRepeatedPoints(points));
}

/** A capsule that fills a rectangle. It is approximated by a polygon if `transform` distorts its round ends. */
export function createCapsule(width: number, height: number, transform: Transform): Shape {
  const radius = Math.min(width, height) / 2;
  const [first, last] = [
    [0, 0],
    [width - 2 * radius, height - 2 * radius],
  ].map(([left, top]) =>
    createRoundedRectangle(2 * radius, 2 * radius, [radius, radius], ([x, y]) => transform([left + x, top + y])),
  );
  if (width === height || first.type !== 'circle' || last.type !== 'circle')
    return createRoundedRectangle(width, height, [radius, radius], transform);
  return { type: 'capsule', start: [first.x, first.y], end: [last.x, last.y], radius: first.radius };
}

export function createPolylineShapes(points: Point[]): Shape[] {
  return points.slice(1).flatMap(([toX, toY], n) => {
    const [x, y] = points[n];
    const length = Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y));
    if (length === 0) return [];
    const [dx, dy] = [y - toY, toX - x].map((side) => (side / length) * (LINE_WIDTH / 2));
    return createConvexShape([
      [x - dx, y - dy],
      [toX - dx, toY - dy],
      [toX + dx, toY + dy],
      [x + dx, y + dy],
    ]);
  });
}

/** Returns convex parts that cover `outline`, or none if it has zero area or self-intersects. */
export function decomposePolygon(outline: Point[]): Shape[] {
  const points = removeRepeatedPoints(outline);
  if (points.length < 3) return [];
  const flat = points.flat();
  const triangles = earcut(flat);
  if (triangles.length === 0 || !(deviation(flat, null, 2, triangles) < 1e-6)) return [];
  if (points.length <= LIMITS.polygonVertices && isConvex(points)) return [createConvexShape(points)];
  return joinTriangles(points, triangles).map((ring) => createConvexShape(ring.map((n) => points[n])));
}

/** The Hertel-Mehlhorn algorithm: removes every diagonal whose removal leaves a convex part. */
function joinTriangles(points: Point[], triangles: ArrayLike<number>): number[][] {
  const parts = new Set<number[]>();
  const partWithEdge = new Map<number, number[]>();
  const getEdgeKey = (from: number, to: number): number => from * points.length + to;
  const rotateRing = (ring: number[], first: number): number[] => [
    ...ring.slice(ring.indexOf(first)),
    ...ring.slice(0, ring.indexOf(first)),
  ];
  for (let t = 0; t < triangles.length; t += 3) {
    const corners = [triangles[t], triangles[t + 1], triangles[t + 2]];
    let ring = corners;
    corners.forEach((a, n) => {
      const b = corners[(n + 1) % 3];
      const other = partWithEdge.get(getEdgeKey(b, a));
      if (!other || !parts.has(other)) return;
      const joined = [...rotateRing(ring, b), ...rotateRing(other, a).slice(1, -1)];
      if (joined.length > LIMITS.polygonVertices || !isConvex(joined.map((corner) => points[corner]))) return;
      parts.delete(other);
      ring = joined;
    });
    parts.add(ring);
    ring.forEach((a, n) => partWithEdge.set(getEdgeKey(a, ring[(n + 1) % ring.length]), ring));
  }
  return [...parts];
}

function removeRepeatedPoints(points: Point[]): Point[] {
  return points.filter(([x, y], n) => Math.abs(x - points.at(n - 1)![0]) + Math.abs(y - points.at(n - 1)![1]) > 1e-9);
}

/** An axis-aligned rectangle becomes a box, which every method handles exactly. */
function createConvexShape(points: Point[]): Shape {
  const shape: Shape = { type: 'polygon', points };
  const isAxisAligned =
    points.length === 4 && points.every(([x, y], n) => x === points.at(n - 1)![0] || y === points.at(n - 1)![1]);
  return isAxisAligned || points.length < 3 ? createBoxFromBounds(...computeShapeBounds(shape)) : shape;
}
