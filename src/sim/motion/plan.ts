import { reserveRows } from '../../kit/buffers.ts';
import type { Bodies } from '../bodies.ts';

const COLUMNS = [
  'dx',
  'dy',
  'startX',
  'startY',
  'hitCounts',
  'firstNormalX',
  'firstNormalY',
  'lastNormalX',
  'lastNormalY',
  'reportsGround',
] as const;

/** The moves of one tick, by body: the requested displacements and their results. */
export class Plan {
  dx = new Float64Array(0);
  dy = new Float64Array(0);
  /** Where the move began. */
  startX = new Float64Array(0);
  startY = new Float64Array(0);
  /** The number of solids hit, and the normals of the first and the last hit. */
  hitCounts = new Uint32Array(0);
  firstNormalX = new Float64Array(0);
  firstNormalY = new Float64Array(0);
  lastNormalX = new Float64Array(0);
  lastNormalY = new Float64Array(0);
  /** 1 if a user's movement function returned `onGround: true`. */
  reportsGround = new Uint8Array(0);
  /** 1 for a body whose contacts the solver handles: it rotates, or touches another moving body. */
  isSolved: Uint8Array = new Uint8Array(0);
  /** The index of the body that the user is dragging, which makes no move, or -1. */
  draggedBody = -1;
  /** The greatest distance that a one-way platform has risen without pushing the bodies in its path. */
  maxRise = 0;

  /** The rows of the non-static bodies at the last `reset`. The displacements and counts of all other rows are 0. */
  private firstUsedRow = 0;
  private endUsedRow = 0;

  /** Its cost does not depend on the number of static bodies, whose `startX` and `startY` are not set. */
  reset(bodies: Bodies, draggedBody: number): void {
    if (this.dx.length < bodies.count) reserveRows(this, COLUMNS, bodies.count);
    this.draggedBody = draggedBody;
    this.maxRise = 0;
    const { dx, dy, hitCounts, reportsGround, startX, startY } = this;
    for (let row = this.firstUsedRow; row < this.endUsedRow; row++)
      dx[row] = dy[row] = hitCounts[row] = reportsGround[row] = 0;
    const { x, y, staticCount, count } = bodies;
    for (let row = staticCount; row < count; row++) {
      startX[row] = x[row];
      startY[row] = y[row];
    }
    this.firstUsedRow = staticCount;
    this.endUsedRow = count;
  }
}
