/**
 * The expanding polytope algorithm (EPA).
 *
 * GJK ends with a triangle that lies inside the Minkowski difference and contains the origin. The minimum translation
 * vector runs from the origin to the nearest point on the boundary of the difference. To find it, take the polytope's
 * edge nearest the origin and find the support point along its normal. If that point is beyond the edge, it becomes a
 * new vertex. If not, the edge is on the boundary, and since all other edges are further away and can only move
 * outwards, it contains the nearest point.
 *
 * Cost: O(n + m) per iteration. A shallow overlap takes about log (n + m) iterations, because each halves the part of
 * the boundary that remains. The worst case is two concentric regular polygons: all edges are equally near, and every
 * one is expanded.
 */
import type { Convex } from '../geometry/convex.ts';
import type { Manifold } from './manifold.ts';
import { MAX_POINTS, type Polytope } from './polytope.ts';
import type { Support } from './support.ts';

/** By edge: the distance from the origin to the edge's line. Edge `i` starts at point `i`. Reused by every call. */
const distances = /* @__PURE__ */ new Float64Array(MAX_POINTS);

/**
 * Expands `polytope` and writes the depth and normal to `out`. Returns false if the origin lies on the boundary, which
 * means that the shapes only touch.
 */
export function expandPolytope(a: Convex, b: Convex, polytope: Polytope, support: Support, out: Manifold): boolean {
  for (let edge = 0; edge < polytope.count; edge++) updateEdgeDistance(polytope, edge);
  while (polytope.count < MAX_POINTS) {
    const edge = findNearestEdge(polytope);
    support.setDirectionToEdgeNormal(polytope, edge);
    const reachesOrigin = support.search(a, b, out);
    out.trace?.search?.('epa', support, polytope, edge);
    if (!reachesOrigin) return false;
    if (!support.isBeyond(polytope, edge)) break;
    splitEdge(polytope, edge, support);
  }
  return true;
}

function findNearestEdge({ count }: Polytope): number {
  let nearest = 0;
  for (let edge = 1; edge < count; edge++) if (distances[edge] < distances[nearest]) nearest = edge;
  return nearest;
}

/** Replaces an edge with two that meet at the support point. */
function splitEdge(polytope: Polytope, edge: number, support: Support): void {
  for (let i = polytope.count; i > edge + 1; i--) distances[i] = distances[i - 1];
  polytope.insert(edge + 1, support);
  updateEdgeDistance(polytope, edge);
  updateEdgeDistance(polytope, edge + 1);
}

function updateEdgeDistance(polytope: Polytope, edge: number): void {
  const { x, y } = polytope;
  const next = polytope.getNextIndex(edge);
  const normalX = y[next] - y[edge];
  const normalY = x[edge] - x[next];
  distances[edge] = (x[edge] * normalX + y[edge] * normalY) / Math.sqrt(normalX * normalX + normalY * normalY);
}
