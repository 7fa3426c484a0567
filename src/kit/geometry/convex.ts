import { FLOAT_ZERO } from '../float-zero.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from './boxes.ts';

export const MAX_VERTICES = 256;

/**
 * A convex shape as the contact tests read it: a range of x, y pairs in a shared array, and a radius. Vertices are
 * clockwise on a y-down screen, so the edge (ex, ey) has the outward normal (ey, -ex). One vertex with a radius is a
 * circle, and two are a capsule. It is a reusable view: set `xy`, `start` and `end` instead of allocating another.
 */
export class Convex {
  xy: Float64Array = new Float64Array(8);
  /** Offsets into `xy`; `end` is one past the last y. */
  start = 0;
  end = 0;
  radius = FLOAT_ZERO;

  get vertexCount(): number {
    return (this.end - this.start) >> 1;
  }

  get isCircle(): boolean {
    return this.end - this.start === 2;
  }

  get isCapsule(): boolean {
    return this.radius > 0 && this.end - this.start === 4;
  }

  /** Returns the offset of the vertex after the one at `offset`, wrapping around at the end. */
  getNextOffset(offset: number): number {
    return offset + 2 === this.end ? this.start : offset + 2;
  }

  /** Writes box `i` into `xy`, which must be this view's own array and not a shared one. A point gets one vertex. */
  setBox(boxes: Float64Array, i: number): this {
    const { xy } = this;
    xy[0] = xy[6] = boxes[4 * i + MIN_X];
    xy[1] = xy[3] = boxes[4 * i + MIN_Y];
    xy[2] = xy[4] = boxes[4 * i + MAX_X];
    xy[5] = xy[7] = boxes[4 * i + MAX_Y];
    this.end = xy[0] === xy[2] && xy[1] === xy[5] ? 2 : 8;
    return this;
  }
}
