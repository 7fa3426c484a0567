/**
 * The slab sweep (swept AABB): when does a moving box first hit a still one?
 *
 * Grow the target by the size of the mover, and the mover becomes a point
 * that travels along a ray. On each axis the grown target is an interval,
 * called a slab. The boxes overlap only while the ray is inside both slabs:
 * from the later entry to the earlier exit.
 *
 * Cost: four divisions, however long the move is, so nothing can tunnel.
 *
 * Scope: two axis-aligned boxes that do not overlap at the start. Sliding
 * along a face or grazing a corner is not a hit.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };
export type Point = [x: number, y: number];

/** `time` is the fraction of the move before the hit, from 0 to 1. */
export type Hit = { time: number; normal: Point };

export function sweepBox(
  mover: Box,
  dx: number,
  dy: number,
  target: Box,
): Hit | null {
  // 1. Find the sides of each slab, as distances from the mover.
  const lowX = target.minX - mover.maxX;
  const highX = target.maxX - mover.minX;
  const lowY = target.minY - mover.maxY;
  const highY = target.maxY - mover.minY;

  // 2. Find when the ray enters and exits each slab.
  const [enterX, exitX] = intersectSlab(lowX, highX, dx);
  const [enterY, exitY] = intersectSlab(lowY, highY, dy);

  // 3. It must be inside both at once, starting during the move.
  const enter = Math.max(enterX, enterY);
  const exit = Math.min(exitX, exitY);
  if (enter >= exit || enter < 0 || enter > 1) {
    return null;
  }

  // 4. The slab that was entered last has the face that was hit.
  const isSideHit = enterX > enterY;
  const normal: Point = isSideHit ? [-Math.sign(dx), 0] : [0, -Math.sign(dy)];
  return { time: enter, normal };
}

/** Returns the entry and exit times of a ray that moves by `delta`. */
function intersectSlab(low: number, high: number, delta: number): number[] {
  if (delta > 0) return [low / delta, high / delta];
  if (delta < 0) return [high / delta, low / delta];
  // With no motion, the ray is inside the slab either always or never.
  const isInside = low < 0 && high > 0;
  return [isInside ? -Infinity : Infinity, Infinity];
}

// Example: the mover hits the left side of the target.
export const input = {
  mover: { minX: 20, minY: 30, maxX: 60, maxY: 60 },
  dx: 250,
  dy: 160,
  target: { minX: 160, minY: 95, maxX: 200, maxY: 165 },
};

if (import.meta.main) {
  console.log(sweepBox(input.mover, input.dx, input.dy, input.target));
}
