/**
 * Swept AABB: the time of impact of a moving box against a stationary one.
 *
 * Expand the target by the mover's size (their Minkowski sum), and the mover reduces to a point and its path to a ray.
 * On each axis the expanded target is a slab, and the ray is inside it between an entry time and an exit time. The
 * boxes overlap only while the ray is inside both slabs: from the later entry to the earlier exit. The axis entered
 * last gives the face that was hit.
 *
 * Cost: four divisions, whatever the length of the move, and there is no tunnelling at any speed. It is exact only for
 * axis-aligned boxes; `cast.ts` handles the other shapes.
 */
import { FLOAT_ZERO } from '../float-zero.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from './boxes.ts';

/** The inputs and results of a swept test. It is reused between tests, so that they allocate nothing. */
export class Sweep {
  /** Input: the displacement of the mover. */
  dx = FLOAT_ZERO;
  dy = FLOAT_ZERO;
  /** Input to `sweepBoxes`: a contact after this time is ignored. */
  maxTime = 1;
  /** Input to `sweepBoxes`: a grazing contact counts as a hit. Rays need this, because their mover has no size. */
  hitsOnGraze = false;
  /**
   * Input to `castShapes`, in pixels: a move that penetrates by at most this is no hit, and a mover that starts at most
   * this deep counts as touching.
   */
  slop = FLOAT_ZERO;
  /** Result: the fraction of the move at first contact, from 0 to `maxTime`. */
  time = FLOAT_ZERO;
  /** Result: the target's outward normal. */
  normalX = FLOAT_ZERO;
  normalY = FLOAT_ZERO;
  /**
   * Result: the contact is corner to corner, so either face's normal is valid. Callers should prefer a face hit at the
   * same time, or bodies catch on the seams between tiles.
   */
  atCorner = false;
  /** Optional input: `sweepBoxes` calls it with the x slab and then the y slab, relative to the mover. */
  trace: ((low: number, high: number, enter: number, exit: number) => void) | undefined = undefined;

  setHit(time: number, normalX: number, normalY: number): this {
    this.time = time;
    this.normalX = normalX;
    this.normalY = normalY;
    return this;
  }
}

/**
 * Moves box `i` of `movers` by `sweep.dx, sweep.dy` against box `j` of `targets`. It is a hit only if continuing would
 * overlap: sliding along a face or grazing a corner is no hit, unless `hitsOnGraze`. Boxes that overlap at the start
 * are no hit either; separate them first.
 */
export function sweepBoxes(movers: Float64Array, i: number, targets: Float64Array, j: number, sweep: Sweep): boolean {
  const { dx, dy, hitsOnGraze } = sweep;
  // The expanded target, relative to the mover.
  const lowX = targets[4 * j + MIN_X] - movers[4 * i + MAX_X];
  const highX = targets[4 * j + MAX_X] - movers[4 * i + MIN_X];
  const lowY = targets[4 * j + MIN_Y] - movers[4 * i + MAX_Y];
  const highY = targets[4 * j + MAX_Y] - movers[4 * i + MIN_Y];

  // With no motion on an axis the ray is in that slab always or never. Dividing would give 0 / 0 on its edge.
  let enterX = Infinity;
  let exitX = Infinity;
  if (dx !== 0) {
    enterX = (dx > 0 ? lowX : highX) / dx;
    exitX = (dx > 0 ? highX : lowX) / dx;
  } else if (hitsOnGraze ? lowX <= 0 && highX >= 0 : lowX < 0 && highX > 0) {
    enterX = -Infinity;
  }
  let enterY = Infinity;
  let exitY = Infinity;
  if (dy !== 0) {
    enterY = (dy > 0 ? lowY : highY) / dy;
    exitY = (dy > 0 ? highY : lowY) / dy;
  } else if (hitsOnGraze ? lowY <= 0 && highY >= 0 : lowY < 0 && highY > 0) {
    enterY = -Infinity;
  }
  sweep.trace?.(lowX, highX, enterX, exitX);
  sweep.trace?.(lowY, highY, enterY, exitY);

  const enter = Math.max(enterX, enterY);
  const exit = Math.min(exitX, exitY);
  if (enter < 0 || enter > sweep.maxTime || (hitsOnGraze ? enter > exit : enter >= exit)) return false;

  // A tie reports the horizontal face, so that a character lands on a ledge instead of sliding off it.
  const isHitOnX = enterX > enterY;
  // Adding 0 turns -0 into 0.
  sweep.time = enter + 0;
  sweep.normalX = isHitOnX ? -Math.sign(dx) : 0;
  sweep.normalY = isHitOnX ? 0 : -Math.sign(dy);
  sweep.atCorner = enterX === enterY;
  return true;
}
