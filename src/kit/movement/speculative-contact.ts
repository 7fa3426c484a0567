/** One speculative contact: which solids are within the reach of a move, and the plane that stands for each. */
import { FLOAT_ZERO } from '../float-zero.ts';
import { copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { Convex } from '../geometry/convex.ts';
import { measureSeparation, Separation } from '../geometry/distance.ts';
import type { Delta, MovingShape } from './moving-shape.ts';
import { measureSideDepth, wasOnBlockingSide } from './one-way.ts';
import type { Solid, SolidQuery } from './solid-query.ts';

/** As a fraction of the coordinates' magnitude: a gap or a penetration that is only rounding error. */
const ROUNDING_TOLERANCE = 1e-11;

export class ContactBuilder {
  /** In pixels, for the move last given to `encloseMove`. */
  tolerance = FLOAT_ZERO;
  /** Input to `encloseMove`, in pixels: the limit on how far the reach extends along each axis. */
  maxReach = Infinity;

  private readonly separation = new Separation();
  private readonly boundingBox = new Convex();

  /** Writes the reach of a move to `area`: the bounding box of its path. A solid that it only touches is outside. */
  encloseMove({ box }: MovingShape, { dx, dy }: Delta, area: Float64Array): void {
    const magnitude = 1000 + Math.abs(box[MIN_X]) + Math.abs(box[MIN_Y]) + Math.abs(dx) + Math.abs(dy);
    const tolerance = (this.tolerance = ROUNDING_TOLERANCE * magnitude);
    copyBox(box, 0, area, 0);
    const reachX = Math.min(this.maxReach, Math.abs(dx) - tolerance);
    const reachY = Math.min(this.maxReach, Math.abs(dy) - tolerance);
    if (reachX > 0) area[dx < 0 ? MIN_X : MAX_X] += Math.sign(dx) * reachX;
    if (reachY > 0) area[dy < 0 ? MIN_Y : MAX_Y] += Math.sign(dy) * reachY;
  }

  /**
   * Writes the contact plane to `solid`, as its `gap` and normal. Returns whether `delta` would close more than that
   * gap. Call `encloseMove` first.
   */
  buildContact(solids: SolidQuery, shape: MovingShape, delta: Delta, solid: Solid): boolean {
    const { separation, tolerance } = this;
    solids.testCount++;
    if (solid.isOneWay && !wasOnBlockingSide(shape, solid)) return false;
    separation.dx = delta.dx;
    separation.dy = delta.dy;
    separation.tieDistance = tolerance;
    this.findClosestFeatures(solids, shape, solid);
    solid.distance = separation.gap > tolerance ? separation.gap : 0;
    solid.depth = separation.gap < -tolerance ? -separation.gap : 0;
    solid.isCornerHit = separation.atCorner;
    solid.normalX = separation.normalX;
    solid.normalY = separation.normalY;
    // A one-way platform blocks only with one side.
    const gap = solid.isOneWay ? -measureSideDepth(shape, solid) : separation.gap;
    solid.gap = gap > tolerance ? gap : 0;
    return -(delta.dx * solid.normalX + delta.dy * solid.normalY) > solid.gap + tolerance;
  }

  /** Measures the shapes that collide, which may be the bounding boxes. The result is valid until the next call. */
  findClosestFeatures(solids: SolidQuery, shape: MovingShape, solid: Solid): Separation {
    const mover = solids.isExact ? shape.convex : this.boundingBox.setBox(shape.box, 0);
    measureSeparation(mover, solids.getConvex(solid, !solids.isExact), this.separation);
    return this.separation;
  }
}
