/**
 * The contact point of two convex shapes, given the contact normal.
 *
 * Each shape's support feature towards the other is a vertex or a face, and so an interval along the tangent. The point
 * is the middle of the intersection of the two intervals. A radius only offsets a feature along the normal.
 *
 * Cost: O(n + m) for shapes of n and m vertices. It has no tolerance in pixels, so it works in any unit.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from './boxes.ts';
import type { Convex } from './convex.ts';
import type { Point } from './shapes.ts';

/** In radians. A face within this angle of the contact plane is flush with it. */
const FLUSH_ANGLE = 1e-6;

type Normal = { normalX: number; normalY: number };

/**
 * Returns the point of `obstacle` that `mover` touches. `normal` is the obstacle's outward unit normal there. If the
 * shapes overlap, it is the point of the obstacle's surface that the mover leaves last along the normal.
 */
export function findContactPoint(mover: Convex, obstacle: Convex, normal: Normal): Point {
  const { normalX, normalY } = normal;
  const { xy, radius } = obstacle;
  const support = findSupportVertex(obstacle, normal, 1);
  const start = findFeatureEnd(obstacle, support, normal, 1, -1);
  const end = findFeatureEnd(obstacle, support, normal, 1, 1);
  const length = measureAlongTangent(xy, start, xy, end, normal);

  const moverSupport = findSupportVertex(mover, normal, -1);
  let distance = 0;
  for (let side = -1; side <= 1; side += 2) {
    const vertex = findFeatureEnd(mover, moverSupport, normal, -1, side);
    distance += Math.min(length, Math.max(0, measureAlongTangent(xy, start, mover.xy, vertex, normal)));
  }
  distance /= 2;
  const directionX = length > 0 ? (xy[end] - xy[start]) / length : 0;
  const directionY = length > 0 ? (xy[end + 1] - xy[start + 1]) / length : 0;
  // Adding 0 turns -0 into 0.
  return [
    xy[start] + directionX * distance + normalX * radius + 0,
    xy[start + 1] + directionY * distance + normalY * radius + 0,
  ];
}

/** `findContactPoint` for two boxes and a normal along an axis, which is the usual case and several times as fast. */
export function findBoxContactPoint(mover: Float64Array, obstacle: Float64Array, { normalX, normalY }: Normal): Point {
  // Adding 0 turns -0 into 0.
  if (normalY === 0)
    return [obstacle[normalX > 0 ? MAX_X : MIN_X] + 0, findSharedMiddle(mover, obstacle, MIN_Y, MAX_Y)];
  return [findSharedMiddle(mover, obstacle, MIN_X, MAX_X), obstacle[normalY > 0 ? MAX_Y : MIN_Y] + 0];
}

function findSharedMiddle(mover: Float64Array, obstacle: Float64Array, minSide: number, maxSide: number): number {
  const start = Math.min(obstacle[maxSide], Math.max(obstacle[minSide], mover[minSide]));
  const end = Math.min(obstacle[maxSide], Math.max(obstacle[minSide], mover[maxSide]));
  return (start + end) / 2 + 0;
}

/** The offset from vertex `from` to vertex `to` along (-normalY, normalX). It stays accurate far from the origin. */
function measureAlongTangent(
  fromXy: Float64Array,
  from: number,
  toXy: Float64Array,
  to: number,
  { normalX, normalY }: Normal,
): number {
  return (toXy[to + 1] - fromXy[from + 1]) * normalX - (toXy[to] - fromXy[from]) * normalY;
}

/** Returns the offset in `xy` of the vertex that is farthest along `sign` times the normal. */
function findSupportVertex({ xy, start, end }: Convex, { normalX, normalY }: Normal, sign: number): number {
  let support = start;
  for (let v = start + 2; v < end; v += 2)
    if (sign * ((xy[v] - xy[support]) * normalX + (xy[v + 1] - xy[support + 1]) * normalY) > 0) support = v;
  return support;
}

/**
 * Of the vertices that are flush with `support`, which `findSupportVertex` found for `sign`, returns the farthest along
 * `side` (-1 or 1) times the tangent.
 */
function findFeatureEnd(
  { xy, start, end }: Convex,
  support: number,
  normal: Normal,
  sign: number,
  side: number,
): number {
  let farthest = support;
  let maxProjection = 0;
  for (let v = start; v < end; v += 2) {
    const depth = sign * ((xy[support] - xy[v]) * normal.normalX + (xy[support + 1] - xy[v + 1]) * normal.normalY);
    const projection = side * measureAlongTangent(xy, support, xy, v, normal);
    if (projection <= maxProjection || depth > FLUSH_ANGLE * projection) continue;
    farthest = v;
    maxProjection = projection;
  }
  return farthest;
}
