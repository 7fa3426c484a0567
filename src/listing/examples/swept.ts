/**
 * Swept movement with sliding.
 *
 * Find the first solid on the path, and move only as far as that. Remove the
 * part of the remaining move that points into the solid, and sweep what is
 * left, since the slide can hit something else.
 *
 * Cost: one slab sweep for each solid, in each of at most two passes. No
 * speed can tunnel. In a large level, pass only the solids near the path.
 *
 * Scope: an axis-aligned box among still, axis-aligned boxes. It must start
 * outside all of them.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

/** `x` and `y` are the top left corner. */
export type Box = { x: number; y: number; width: number; height: number };

/** `time` is the fraction of the move before the hit, from 0 to 1. */
type Hit = { time: number; axis: 'x' | 'y'; isCorner: boolean };

/** In px: a smaller gap or overlap is a rounding error. */
const EPSILON = 1e-9;

/** Returns the position at which the box ends. */
export function moveBox(solids: Box[], start: Box, dx: number, dy: number) {
  const box = { ...start };
  while (dx !== 0 || dy !== 0) {
    // 1. Move as far as the first hit, or the whole way if there is none.
    const hit = findFirstHit(solids, box, dx, dy);
    const time = hit ? hit.time : 1;
    box.x += dx * time;
    box.y += dy * time;

    // 2. Keep the rest of the move, without its blocked component.
    dx = hit?.axis === 'x' ? 0 : dx * (1 - time);
    dy = hit?.axis === 'y' ? 0 : dy * (1 - time);
  }
  return { x: box.x, y: box.y };
}

/** Returns the earliest hit of the move, by the slab sweep. */
function findFirstHit(solids: Box[], box: Box, dx: number, dy: number) {
  let first: Hit | null = null;
  for (const { x, y, width, height } of solids) {
    const [enterX, exitX] = intersectSlab(x - box.x, box.width, width, dx);
    const [enterY, exitY] = intersectSlab(y - box.y, box.height, height, dy);
    const time = Math.max(enterX, enterY);
    if (time < 0 || time > 1 || time >= Math.min(exitX, exitY)) continue;
    // In a tie a face beats a corner, or the box would snag on seams.
    if (
      !first ||
      time < first.time ||
      (time === first.time && first.isCorner)
    ) {
      const axis = enterX > enterY ? 'x' : 'y';
      first = { time, axis, isCorner: enterX === enterY };
    }
  }
  return first;
}

/** Returns when the box starts and stops overlapping a solid on one axis. */
function intersectSlab(
  offset: number,
  boxSize: number,
  solidSize: number,
  delta: number,
): number[] {
  const [low, high] = [offset - boxSize, offset + solidSize].map((gap) =>
    Math.abs(gap) < EPSILON ? 0 : gap,
  );
  if (delta > 0) return [low / delta, high / delta];
  if (delta < 0) return [high / delta, low / delta];
  return [low < 0 && high > 0 ? -Infinity : Infinity, Infinity];
}

// Example: a fast box hits the floor, slides, and stops at a thin wall.
export const input = {
  solids: [
    { x: 0, y: 96, width: 320, height: 32 },
    { x: 192, y: 0, width: 2, height: 96 },
  ],
  box: { x: 10, y: 40, width: 20, height: 20 },
  dx: 600,
  dy: 300,
};

if (import.meta.main) {
  console.log(moveBox(input.solids, input.box, input.dx, input.dy));
}
