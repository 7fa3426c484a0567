/**
 * The AABB test: do two axis-aligned bounding boxes (AABBs) overlap?
 *
 * Box b can be pushed out of box a in four directions. If any of the four
 * distances is 0 or less, the boxes are already apart. Otherwise the shortest
 * one is the minimum translation vector.
 *
 * Cost: four subtractions.
 *
 * Scope: any two axis-aligned boxes. Touching is not overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };
export type Point = [x: number, y: number];
export type Contact = { depth: number; normal: Point };

/** Moving `b` by `depth` along `normal` separates it from `a`. */
export function collideBoxes(a: Box, b: Box): Contact | null {
  // 1. Measure how far b must move in each direction to clear a.
  const right = a.maxX - b.minX;
  const left = b.maxX - a.minX;
  const down = a.maxY - b.minY;
  const up = b.maxY - a.minY;

  // 2. The penetration depth is the shortest of the four distances.
  const depthX = Math.min(left, right);
  const depthY = Math.min(up, down);
  const depth = Math.min(depthX, depthY);
  if (depth <= 0) {
    return null;
  }

  // 3. The normal is the direction of that distance. A tie goes to y.
  const signX = right < left ? 1 : -1;
  const signY = down < up ? 1 : -1;
  const normal: Point = depthX < depthY ? [signX, 0] : [0, signY];
  return { depth, normal };
}

// Example: b overlaps the right side of a.
export const input = {
  a: { minX: 90, minY: 80, maxX: 200, maxY: 170 },
  b: { minX: 170, minY: 115, maxX: 240, maxY: 175 },
};

if (import.meta.main) {
  console.log(collideBoxes(input.a, input.b));
}
