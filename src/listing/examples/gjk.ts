/**
 * GJK and EPA for two convex polygons.
 *
 * Two shapes overlap exactly when their Minkowski difference, a − b, contains
 * the origin. GJK looks for a triangle of points of the difference that
 * encloses the origin. EPA then expands that triangle to find the nearest
 * edge of the difference, which gives the penetration depth.
 *
 * Cost: n + m dot products for each support point, for polygons of n and m
 * vertices. Few support points are needed, even when n and m are large.
 *
 * Scope: convex polygons, in either winding order. Touching is not
 * overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Point = [x: number, y: number];
export type Contact = { depth: number; normal: Point };

/** In px: a smaller distance is a rounding error. */
const EPSILON = 1e-9;
/** Rounding could make GJK cycle on polygons that only touch. */
const MAX_ITERATIONS = 100;

const dot = (p: Point, q: Point) => p[0] * q[0] + p[1] * q[1];
const cross = (p: Point, q: Point) => p[0] * q[1] - p[1] * q[0];
const negate = (p: Point): Point => [-p[0], -p[1]];
const subtract = (p: Point, q: Point): Point => [p[0] - q[0], p[1] - q[1]];

/** Moving `b` by `depth` along `normal` separates it from `a`. */
export function collidePolygons(a: Point[], b: Point[]): Contact | null {
  const triangle = findEnclosingTriangle(a, b);
  return triangle && expandPolytope(a, b, triangle);
}

/** GJK. Returns a clockwise triangle around the origin, if there is one. */
function findEnclosingTriangle(a: Point[], b: Point[]): Point[] | null {
  // 1. Start with any support point, and a second one beyond the origin.
  let start = findSupport(a, b, [1, 0]);
  let end = findSupport(a, b, negate(start));
  if (dot(end, start) >= 0) return null;
  if (cross(start, end) < 0) [start, end] = [end, start];

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    // 2. Search from the edge towards the origin.
    const direction = negate(computeNormal(start, end));
    const point = findSupport(a, b, direction);
    // 3. If that point does not pass the origin, no point does.
    if (dot(point, direction) <= 0) return null;
    // 4. Keep the new edge that has the origin outside it. If neither
    //    has, the triangle encloses the origin.
    if (cross(end, point) < 0) start = point;
    else if (cross(point, start) < 0) end = point;
    else return [start, end, point];
  }
  return null;
}

/** EPA. Adds points to `polytope` until its nearest edge cannot move out. */
function expandPolytope(
  a: Point[],
  b: Point[],
  polytope: Point[],
): Contact | null {
  while (true) {
    const edges = polytope.map((start, index) => {
      const end = polytope[(index + 1) % polytope.length];
      const normal = computeNormal(start, end);
      return { index, normal, depth: dot(start, normal) };
    });
    const { index, normal, depth } = edges.reduce((nearest, edge) =>
      edge.depth < nearest.depth ? edge : nearest,
    );
    const point = findSupport(a, b, normal);
    const isKnown = polytope.some(([x, y]) => x === point[0] && y === point[1]);
    if (isKnown || dot(point, normal) - depth < EPSILON) {
      return depth > EPSILON ? { depth, normal } : null;
    }
    polytope.splice(index + 1, 0, point);
  }
}

/** Returns the point of a − b that is furthest along `direction`. */
function findSupport(a: Point[], b: Point[], direction: Point): Point {
  const vertexA = findFurthestVertex(a, direction);
  const vertexB = findFurthestVertex(b, negate(direction));
  return subtract(vertexA, vertexB);
}

function findFurthestVertex(polygon: Point[], direction: Point): Point {
  return polygon.reduce((best, vertex) =>
    dot(vertex, direction) > dot(best, direction) ? vertex : best,
  );
}

/** Returns the outward unit normal of an edge of a clockwise polygon. */
function computeNormal(start: Point, end: Point): Point {
  const [dx, dy] = subtract(end, start);
  const length = Math.hypot(dx, dy);
  return [dy / length, -dx / length];
}

// Example: a quadrilateral and a triangle.
export const input: { a: Point[]; b: Point[] } = {
  a: [
    [90, 110],
    [150, 80],
    [180, 140],
    [120, 170],
  ],
  b: [
    [155, 130],
    [225, 100],
    [215, 180],
  ],
};

if (import.meta.main) {
  console.log(collidePolygons(input.a, input.b));
}
