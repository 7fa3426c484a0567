import { copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import { FULL_TURN } from '../kit/geometry/trig.ts';
import type { Bodies } from '../sim/bodies.ts';

/** The poses of the non-static bodies before a tick. Columns are indexed by id, as a tick may add and remove bodies. */
export class PreviousPoses {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly boxes: Float64Array;
  /** The velocity at the start of the move. */
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  /** The sub-pixel remainder of a whole-pixel method. */
  readonly remainderX: Float64Array;
  readonly remainderY: Float64Array;

  private readonly bodies: Bodies;
  private readonly angle: Float64Array;
  /** The value of `captureCount` when each body was last captured. */
  private readonly capturedAt: Uint32Array;
  private captureCount = 0;

  constructor(bodies: Bodies, idCount: number) {
    this.bodies = bodies;
    this.x = new Float64Array(idCount);
    this.y = new Float64Array(idCount);
    this.angle = new Float64Array(idCount);
    this.vx = new Float64Array(idCount);
    this.vy = new Float64Array(idCount);
    this.remainderX = new Float64Array(idCount);
    this.remainderY = new Float64Array(idCount);
    this.boxes = new Float64Array(4 * idCount);
    this.capturedAt = new Uint32Array(idCount);
  }

  capturePoses(): void {
    const { bodies } = this;
    this.captureCount++;
    for (let i = bodies.staticCount; i < bodies.count; i++) {
      const id = bodies.id[i];
      this.capturedAt[id] = this.captureCount;
      this.x[id] = bodies.x[i];
      this.y[id] = bodies.y[i];
      this.angle[id] = bodies.angle[i];
      this.remainderX[id] = bodies.remainderX[i];
      this.remainderY[id] = bodies.remainderY[i];
      copyBox(bodies.boxes, i, this.boxes, id);
    }
  }

  captureVelocities(): void {
    const { bodies } = this;
    for (let i = bodies.solidCount; i < bodies.count; i++) {
      this.vx[bodies.id[i]] = bodies.vx[i];
      this.vy[bodies.id[i]] = bodies.vy[i];
    }
  }

  /** Whether body `id` existed at the last `capturePoses`. */
  has(id: number): boolean {
    return this.capturedAt[id] === this.captureCount;
  }

  /** The displacement of the body at index `i` since the last `capturePoses`. */
  getDeltaX(i: number): number {
    return this.bodies.x[i] - this.x[this.bodies.id[i]];
  }

  getDeltaY(i: number): number {
    return this.bodies.y[i] - this.y[this.bodies.id[i]];
  }

  /** From -π to π. */
  getAngleDelta(i: number): number {
    const delta = this.bodies.angle[i] - this.angle[this.bodies.id[i]];
    return delta - FULL_TURN * Math.round(delta / FULL_TURN);
  }
}

/** An upper bound on the distance from the center of rotation of the body at index `i` to any of its points. */
export function computeBoundingRadius({ extents, radius }: Bodies, i: number): number {
  const x = Math.max(-extents[4 * i + MIN_X], extents[4 * i + MAX_X]);
  const y = Math.max(-extents[4 * i + MIN_Y], extents[4 * i + MAX_Y]);
  return Math.sqrt(x * x + y * y) + radius[i];
}
