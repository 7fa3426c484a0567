/**
 * If the walls are the only solids, a discrete move that ends inside them hits nothing. This fast path applies such
 * moves with bit-identical results, without calling the movement function.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import type { Motion } from './motion.ts';

const NO_WALLS = [-Infinity, -Infinity, Infinity, Infinity];

export function canUseFastPath(motion: Motion): boolean {
  return motion.allowsFastPath && !motion.out.trace && hasOnlyWalls(motion);
}

function hasOnlyWalls({ bodies, solids }: Motion): boolean {
  return !solids.tiles && bodies.solidCount === 0;
}

/** Whether body `i` is known to overlap no solid, without a query. */
export function isClearOfSolids(motion: Motion, i: number): boolean {
  const { boxes } = motion.bodies;
  const walls = motion.setup.walls ?? NO_WALLS;
  return (
    hasOnlyWalls(motion) &&
    boxes[4 * i + MIN_X] > walls[MIN_X] &&
    boxes[4 * i + MIN_Y] > walls[MIN_Y] &&
    boxes[4 * i + MAX_X] < walls[MAX_X] &&
    boxes[4 * i + MAX_Y] < walls[MAX_Y]
  );
}

/** Moves the bodies from `first` on, and returns the index of the first that it could not move, or the count. */
export function moveUnobstructedBodies({ bodies, plan, setup }: Motion, first: number): number {
  const { x, y, extents, radius, count } = bodies;
  const { dx, dy, draggedBody } = plan;
  const walls = setup.walls ?? NO_WALLS;
  const left = walls[MIN_X];
  const top = walls[MIN_Y];
  const right = walls[MAX_X];
  const bottom = walls[MAX_Y];
  for (let i = first; i < count; i++) {
    const toX = x[i] + dx[i];
    const toY = y[i] + dy[i];
    const isInside =
      toX + extents[4 * i + MIN_X] - radius[i] >= left &&
      toY + extents[4 * i + MIN_Y] - radius[i] >= top &&
      toX + extents[4 * i + MAX_X] + radius[i] <= right &&
      toY + extents[4 * i + MAX_Y] + radius[i] <= bottom;
    if (!isInside || i === draggedBody) return i;
    if (toX === x[i] && toY === y[i]) continue;
    x[i] = toX;
    y[i] = toY;
    bodies.commitPosition(i);
  }
  return count;
}
