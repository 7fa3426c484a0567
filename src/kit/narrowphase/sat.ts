/**
 * The separating axis test (SAT).
 *
 * Two convex shapes are separated exactly when a line fits between them, and if any line does, one along an edge does.
 * So test each edge: if the other shape is entirely outside it, stop. If no edge separates them they overlap, and the
 * edge with the least penetration gives the minimum translation vector. A circle has no edges; it needs one extra axis,
 * from the polygon's nearest vertex to its centre. A capsule needs both: the normals of its two sides, and the axis
 * through the nearest pair of vertices.
 *
 * Cost: O(n × m) for polygons of n and m vertices, and far less for separated shapes, since the first separating edge
 * ends the test. It wins on the shapes with few vertices that games use, and loses to GJK on those with many.
 *
 * Projections are divided by the axis's length last. With integer vertices they are then exact, so shapes that only
 * touch are never reported as overlapping.
 */
import type { Convex } from '../geometry/convex.ts';
import type { Manifold } from './manifold.ts';

/** Returns whether `a` and `b` overlap. If they do, `out` has the depth and the normal from a to b. */
export function collideSat(a: Convex, b: Convex, out: Manifold): boolean {
  out.depth = Infinity;
  if (a.isCircle && b.isCircle) return testCircles(a, b, out);
  const overlapsOnAxesOfA = a.isCircle ? testVertexAxis(b, a, -1, out) : testEdgeAxes(a, b, 1, out);
  if (!overlapsOnAxesOfA) return false;
  const overlapsOnAxesOfB = b.isCircle ? testVertexAxis(a, b, 1, out) : testEdgeAxes(b, a, -1, out);
  if (!overlapsOnAxesOfB) return false;
  if (b.isCapsule && !a.isCircle) return testVertexAxis(a, b, 1, out);
  if (a.isCapsule && !b.isCircle) return testVertexAxis(b, a, -1, out);
  return out.depth < Infinity;
}

/**
 * Tests the normal of each edge of `owner`, and keeps the least penetration in `out`. Returns false at a separating
 * axis. `sign` is -1 when `owner` is b, to keep the normal pointing from a to b.
 */
function testEdgeAxes(owner: Convex, other: Convex, sign: number, out: Manifold): boolean {
  const { xy, start, end } = owner;
  const { xy: otherXy, start: otherStart, end: otherEnd, vertexCount: otherVertexCount } = other;
  const { trace, contactMargin } = out;
  const radiusSum = owner.radius + other.radius;
  const firstX = otherXy[otherStart];
  const firstY = otherXy[otherStart + 1];
  for (let v = start; v < end; v += 2) {
    const x = xy[v];
    const y = xy[v + 1];
    const next = v + 2 === end ? start : v + 2;
    const axisX = xy[next + 1] - y;
    const axisY = x - xy[next];
    const length = Math.sqrt(axisX * axisX + axisY * axisY);
    if (length === 0) continue;
    out.axes++;
    out.projections += otherVertexCount;

    let minProjection = (firstX - x) * axisX + (firstY - y) * axisY;
    for (let w = otherStart + 2; w < otherEnd; w += 2) {
      const distance = (otherXy[w] - x) * axisX + (otherXy[w + 1] - y) * axisY;
      if (distance < minProjection) minProjection = distance;
    }
    const depth = radiusSum - minProjection / length;
    trace?.axis?.('edge', owner, v, sign * axisX, sign * axisY, depth);
    if (depth <= -contactMargin) return false;
    if (depth < out.depth) {
      out.depth = depth;
      out.normalX = (sign * axisX) / length;
      out.normalY = (sign * axisY) / length;
    }
  }
  return true;
}

/**
 * Tests the axis through the nearest pair of vertices, from `owner` to `rounded`, which is a circle or a capsule.
 * Returns false if it separates them.
 */
function testVertexAxis(owner: Convex, rounded: Convex, sign: number, out: Manifold): boolean {
  const { xy } = owner;
  let axisX = 0;
  let axisY = 0;
  let nearestVertex = owner.start;
  let lengthSquared = Infinity;
  for (let w = rounded.start; w < rounded.end; w += 2) {
    const centreX = rounded.xy[w];
    const centreY = rounded.xy[w + 1];
    for (let v = owner.start; v < owner.end; v += 2) {
      const dx = centreX - xy[v];
      const dy = centreY - xy[v + 1];
      if (dx * dx + dy * dy >= lengthSquared) continue;
      lengthSquared = dx * dx + dy * dy;
      axisX = dx;
      axisY = dy;
      nearestVertex = v;
    }
  }
  // If the two vertices coincide, this axis is undefined and the edge normals are sufficient.
  if (lengthSquared === 0) return true;
  out.axes++;
  out.projections += owner.vertexCount * rounded.vertexCount;

  let minProjection = Infinity;
  for (let w = rounded.start; w < rounded.end; w += 2) {
    const centreX = rounded.xy[w];
    const centreY = rounded.xy[w + 1];
    for (let v = owner.start; v < owner.end; v += 2) {
      minProjection = Math.min(minProjection, (centreX - xy[v]) * axisX + (centreY - xy[v + 1]) * axisY);
    }
  }
  const length = Math.sqrt(lengthSquared);
  const depth = owner.radius + rounded.radius - minProjection / length;
  out.trace?.axis?.('corner', owner, nearestVertex, sign * axisX, sign * axisY, depth);
  if (depth <= -out.contactMargin) return false;
  if (depth < out.depth) {
    out.depth = depth;
    out.normalX = (sign * axisX) / length;
    out.normalY = (sign * axisY) / length;
  }
  return true;
}

function testCircles(a: Convex, b: Convex, out: Manifold): boolean {
  out.axes++;
  out.projections += 2;
  const dx = b.xy[b.start] - a.xy[a.start];
  const dy = b.xy[b.start + 1] - a.xy[a.start + 1];
  const isOverlapping = collideCircles(dx, dy, a.radius + b.radius, out);
  out.trace?.axis?.('centres', a, a.start, out.normalX, out.normalY, out.depth);
  return isOverlapping;
}

/** Two circles have one axis, through their centres. `dx, dy` is the vector from the centre of a to that of b. */
export function collideCircles(dx: number, dy: number, radiusSum: number, out: Manifold): boolean {
  const distance = Math.sqrt(dx * dx + dy * dy);
  out.depth = radiusSum - distance;
  // For concentric circles, every direction gives the same depth.
  out.normalX = distance > 0 ? dx / distance : 1;
  out.normalY = distance > 0 ? dy / distance : 0;
  return out.depth > -out.contactMargin;
}

/** The edges of two axis-aligned boxes are parallel, so those of `a` give every axis. Both must have an area. */
export function collideBoxes(a: Convex, b: Convex, out: Manifold): boolean {
  out.depth = Infinity;
  return testEdgeAxes(a, b, 1, out);
}
