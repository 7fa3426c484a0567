/**
 * The slab test of one cast against the entries of an `RTree`, with the divisions and the choice of sides done once.
 *
 * The cast is padded by twice its slop, which must be positive. That covers the rounding of the reciprocals, so the test
 * may accept a box that the cast narrowly misses, and never rejects one that it reaches.
 */
import type { Ray } from '../broadphase/ray.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';

export class RaySlabs {
  /** The result of `testBox`, which is negative if the cast starts inside. Returning a float could allocate. */
  entryTime = 0;
  /** The padded box at the start of the cast, and its bounds up to `maxTime`. */
  private readonly origin = new Float64Array(4);
  private readonly bounds = new Float64Array(4);
  private inverseX = 0;
  private inverseY = 0;
  /** The sides of a box through which the cast enters. `side ^ 2` is the opposite side. */
  private nearSideX = MIN_X;
  private nearSideY = MIN_Y;

  begin({ origin, dx, dy, slop }: Ray): void {
    this.origin[MIN_X] = origin[MIN_X] - 2 * slop;
    this.origin[MIN_Y] = origin[MIN_Y] - 2 * slop;
    this.origin[MAX_X] = origin[MAX_X] + 2 * slop;
    this.origin[MAX_Y] = origin[MAX_Y] + 2 * slop;
    this.inverseX = 1 / dx;
    this.inverseY = 1 / dy;
    this.nearSideX = MIN_X | (+(this.inverseX < 0) << 1);
    this.nearSideY = MIN_Y | (+(this.inverseY < 0) << 1);
  }

  /** Returns the bounds of `ray` up to its `maxTime`. */
  computeBounds({ dx, dy, maxTime }: Ray): Float64Array {
    const { origin, bounds, nearSideX, nearSideY } = this;
    bounds[nearSideX] = origin[nearSideX];
    bounds[nearSideY] = origin[nearSideY];
    bounds[nearSideX ^ 2] = origin[nearSideX ^ 2] + dx * maxTime;
    bounds[nearSideY ^ 2] = origin[nearSideY ^ 2] + dy * maxTime;
    return bounds;
  }

  /** Whether the cast reaches box `index`, which must overlap its bounds. */
  testBox(boxes: Float64Array, index: number): boolean {
    const { origin, inverseX, inverseY, nearSideX, nearSideY } = this;
    const enterX = (boxes[4 * index + nearSideX] - origin[nearSideX ^ 2]) * inverseX;
    const enterY = (boxes[4 * index + nearSideY] - origin[nearSideY ^ 2]) * inverseY;
    const exitX = (boxes[4 * index + (nearSideX ^ 2)] - origin[nearSideX]) * inverseX;
    const exitY = (boxes[4 * index + (nearSideY ^ 2)] - origin[nearSideY]) * inverseY;
    if (!(+(enterX <= exitY) & +(enterY <= exitX))) return false;
    this.entryTime = Math.max(enterX, enterY);
    return true;
  }
}
