/**
 * The interface of the ray traversals. A traversal calls `visit` with each box that the ray may hit, roughly nearest
 * first, and `visit` runs the exact test. On a hit it lowers `maxTime`, which must be finite, and the traversal prunes
 * everything beyond. A box reached exactly at `maxTime` is still visited, so the caller decides how to break ties.
 */
import { MAX_X, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { Sweep } from '../geometry/sweep.ts';

export type RayVisitor = (i: number) => void;

export class Ray extends Sweep {
  /** The start, as a box of zero size. Tree traversals also accept a box with a size, which makes it a box cast. */
  origin: Float64Array = new Float64Array(4);
  /** The result of `computeEntryTime`, or Infinity for a miss. It is a field because returning a float can allocate. */
  entryTime = 0;

  /** Slab test against box `node`, expanded by `slop`. Unlike in `sweepBoxes`, starting inside is a hit at time 0. */
  computeEntryTime(boxes: Float64Array, node: number): this {
    const { origin, slop } = this;
    let entryTime = 0;
    let exitTime = this.maxTime;
    for (let axis = MIN_X; axis <= MIN_Y; axis++) {
      const delta = axis === MIN_X ? this.dx : this.dy;
      const low = boxes[4 * node + axis] - origin[axis + MAX_X] - slop;
      const high = boxes[4 * node + axis + MAX_X] - origin[axis] + slop;
      if (delta !== 0) {
        entryTime = Math.max(entryTime, (delta > 0 ? low : high) / delta);
        exitTime = Math.min(exitTime, (delta > 0 ? high : low) / delta);
      } else if (low > 0 || high < 0) entryTime = Infinity;
    }
    this.entryTime = entryTime <= exitTime ? entryTime : Infinity;
    return this;
  }
}
