import { FLOAT_ZERO } from '../float-zero.ts';
import type { Convex } from '../geometry/convex.ts';
import type { Delta } from '../movement/moving-shape.ts';

/** A unit vector against gravity. */
export type UpVector = readonly [x: number, y: number];

/** Towards the top of the screen. */
export const DEFAULT_UP: UpVector = [0, -1];

type Normal = { normalX: number; normalY: number };

/** A coordinate frame: vertical is along `up`, and horizontal is to the right of it. Without an `up`, both are always 0. */
export class UpFrame {
  private upX = FLOAT_ZERO;
  private upY = FLOAT_ZERO;

  get hasUp(): boolean {
    return this.upX !== 0 || this.upY !== 0;
  }

  setUp(up: UpVector | null): void {
    this.upX = up ? up[0] : 0;
    this.upY = up ? up[1] : 0;
  }

  getVertical({ dx, dy }: Delta): number {
    return dx * this.upX + dy * this.upY;
  }

  getHorizontal({ dx, dy }: Delta): number {
    return dy * this.upX - dx * this.upY;
  }

  /** Returns the cosine of the face's inclination: 1 for a level floor, 0 for a wall and -1 for a ceiling. */
  getNormalVertical({ normalX, normalY }: Normal): number {
    return normalX * this.upX + normalY * this.upY;
  }

  getNormalHorizontal({ normalX, normalY }: Normal): number {
    return normalY * this.upX - normalX * this.upY;
  }

  /** Returns how far the face rises for each pixel to the right. */
  computeSlope(face: Normal): number {
    return -this.getNormalHorizontal(face) / this.getNormalVertical(face);
  }

  getHeight(x: number, y: number): number {
    return x * this.upX + y * this.upY;
  }

  /** Returns the height of the lowest point of `shape`. */
  measureBottom(shape: Convex): number {
    return -measureSupport(shape, -this.upX, -this.upY);
  }

  /** Returns the largest horizontal coordinate of `shape` times `direction`, which is -1 or 1. */
  measureExtent(shape: Convex, direction: number): number {
    return measureSupport(shape, -direction * this.upY, direction * this.upX);
  }

  /** Writes a vector of this frame to `target` in world coordinates, and returns `target`. Adding 0 turns -0 into 0. */
  setDelta(target: Delta, horizontal: number, vertical: number): Delta {
    target.dx = vertical * this.upX - horizontal * this.upY + 0;
    target.dy = vertical * this.upY + horizontal * this.upX + 0;
    return target;
  }
}

/** Returns the largest projection of a shape on the unit vector x, y. */
function measureSupport({ xy, start, end, radius }: Convex, x: number, y: number): number {
  let max = -Infinity;
  for (let v = start; v < end; v += 2) max = Math.max(max, xy[v] * x + xy[v + 1] * y);
  return max + radius;
}
