/**
 * The separating axis test (SAT) for two convex polygons.
 *
 * Two convex polygons are apart exactly when one of them lies wholly outside
 * an edge of the other. So try every edge, and stop at the first that
 * separates them. If none does, they overlap, and the edge with the least
 * penetration gives the minimum translation vector.
 *
 * Cost: 2 × n × m dot products for polygons of n and m vertices that overlap,
 * and usually far fewer for polygons that are apart.
 *
 * Scope: convex polygons whose vertices are distinct and run clockwise on
 * screen. Touching is not overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Point = [x: number, y: number];
export type Contact = { depth: number; normal: Point };

/** Moving `b` by `depth` along `normal` separates it from `a`. */
export function collidePolygons(a: Point[], b: Point[]): Contact | null {
  const contactA = findLeastPenetration(a, b);
  if (!contactA) return null;
  const contactB = findLeastPenetration(b, a);
  if (!contactB) return null;

  if (contactA.depth <= contactB.depth) return contactA;
  // The normal of an edge of b points towards a, so reverse it.
  const [x, y] = contactB.normal;
  return { depth: contactB.depth, normal: [-x, -y] };
}

/** Tries each edge of `polygon`. Returns null if one separates the two. */
function findLeastPenetration(
  polygon: Point[],
  other: Point[],
): Contact | null {
  let best: Contact = { depth: Infinity, normal: [0, 0] };
  for (let i = 0; i < polygon.length; i++) {
    // 1. Rotate the edge by 90° to get the axis that points out of it.
    const [x, y] = polygon[i];
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    const axisX = nextY - y;
    const axisY = x - nextX;
    const length = Math.hypot(axisX, axisY);

    // 2. Project the other polygon onto the axis, measuring from the edge.
    let minProjection = Infinity;
    for (let j = 0; j < other.length; j++) {
      const [otherX, otherY] = other[j];
      const projection = (otherX - x) * axisX + (otherY - y) * axisY;
      minProjection = Math.min(minProjection, projection);
    }

    // 3. Stop if no vertex is behind the edge. Otherwise keep the least depth.
    const depth = -minProjection / length;
    if (depth <= 0) {
      return null;
    }
    if (depth < best.depth) {
      best = { depth, normal: [axisX / length, axisY / length] };
    }
  }
  return best;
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
