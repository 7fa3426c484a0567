/** The path of each body in the last tick, as segments, so that rules detect what it passed as well as where it ended. */
import { copyBox, readBounds, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import type { Bounds, Point } from '../../kit/geometry/shapes.ts';
import { Sweep, sweepBoxes } from '../../kit/geometry/sweep.ts';
import type { Bodies } from '../bodies.ts';
import { MoveLog, NO_ROW, START, WAYPOINT } from './move-log.ts';

/** In pixels. A box that penetrates another by at most this depth is only flush with it. */
const GRAZE_DEPTH = 1e-6;

export interface Touch {
  other: number;
  /** The elapsed fraction of the tick. */
  time: number;
  /**
   * If the two have separated again: the body's position at impact, relative to the other's final position, and the
   * normal.
   */
  passThrough?: { position: Point; normal: Point };
}

export class Trajectories {
  /** A trajectory begins at its body's last START row, since a crushed body respawns. */
  readonly log = new MoveLog();
  private readonly bodies: Bodies;
  private readonly sweep = new Sweep();
  private readonly box = new Float64Array(4);
  private readonly sweptBox = new Float64Array(4);
  private readonly position = { x: 0, y: 0 };

  constructor(bodies: Bodies) {
    this.bodies = bodies;
  }

  start(): void {
    this.log.clear();
    this.addAll(START);
  }

  finish(): void {
    const { log, bodies } = this;
    this.addAll(WAYPOINT);
    log.linkRows(bodies.count);
    for (let row = 0; row < log.rowCount; row++) if (log.kind[row] === START) log.first[log.body[row]] = row;
  }

  /**
   * The body with the longer trajectory follows it at constant speed, and the other is assumed to move in a straight
   * line.
   */
  findFirstTouch(i: number, j: number): Touch | undefined {
    const { log, bodies, box, sweep } = this;
    const mover = this.getLength(j) > this.getLength(i) ? j : i;
    const target = i + j - mover;
    const length = this.getLength(mover);
    const start = log.first[target];
    const targetX = start === NO_ROW ? 0 : bodies.x[target] - log.x[start];
    const targetY = start === NO_ROW ? 0 : bodies.y[target] - log.y[start];
    for (let row = log.first[mover], time = 0; length > 0 && log.next[row] !== NO_ROW; row = log.next[row]) {
      const fraction = this.getSegmentLength(row) / length;
      // Coordinates are in the frame of the target, at its final position.
      const offsetX = log.x[row] - bodies.x[mover] + targetX * (1 - time);
      const offsetY = log.y[row] - bodies.y[mover] + targetY * (1 - time);
      for (let side = 0; side < 4; side++)
        box[side] =
          bodies.boxes[4 * mover + side] + (side & 1 ? offsetY : offsetX) + (side < 2 ? GRAZE_DEPTH : -GRAZE_DEPTH);
      sweep.dx = log.x[log.next[row]] - log.x[row] - targetX * fraction;
      sweep.dy = log.y[log.next[row]] - log.y[row] - targetY * fraction;
      if (sweepBoxes(box, 0, bodies.boxes, target, sweep)) {
        const sign = mover === i ? 1 : -1;
        const x = bodies.x[i] + sign * (offsetX + sweep.dx * sweep.time);
        const y = bodies.y[i] + sign * (offsetY + sweep.dy * sweep.time);
        const normal: Point = [sign * sweep.normalX, sign * sweep.normalY];
        return { other: j, time: time + fraction * sweep.time, passThrough: { position: [x, y], normal } };
      }
      time += fraction;
    }
    return undefined;
  }

  /** Returns the box around everything that body `i` covered. It is valid until the next call. */
  encloseTrajectory(i: number): Float64Array {
    const { log, sweptBox } = this;
    const { boxes, x, y } = this.bodies;
    copyBox(boxes, i, sweptBox, 0);
    for (let row = log.first[i]; row !== NO_ROW; row = log.next[row]) {
      const offsetX = log.x[row] - x[i];
      const offsetY = log.y[row] - y[i];
      sweptBox[MIN_X] = Math.min(sweptBox[MIN_X], boxes[4 * i + MIN_X] + offsetX);
      sweptBox[MIN_Y] = Math.min(sweptBox[MIN_Y], boxes[4 * i + MIN_Y] + offsetY);
      sweptBox[MAX_X] = Math.max(sweptBox[MAX_X], boxes[4 * i + MAX_X] + offsetX);
      sweptBox[MAX_Y] = Math.max(sweptBox[MAX_Y], boxes[4 * i + MAX_Y] + offsetY);
    }
    return sweptBox;
  }

  /** Returns bounds of the area that body `i` has newly covered. After a short move along an axis, that is its own box. */
  getNewlyCoveredBounds(i: number): Bounds {
    const currentBounds = readBounds(this.bodies.boxes, i);
    const sweptBounds = readBounds(this.encloseTrajectory(i), 0);
    const isAlong = (min: number, max: number): boolean =>
      sweptBounds[min ^ 1] === currentBounds[min ^ 1] && sweptBounds[max ^ 1] === currentBounds[max ^ 1];
    const isShort = (min: number, max: number): boolean =>
      isAlong(min, max) && this.getLength(i) <= currentBounds[max] - currentBounds[min];
    return isShort(MIN_X, MAX_X) || isShort(MIN_Y, MAX_Y) ? currentBounds : sweptBounds;
  }

  private addAll(kind: number): void {
    const { bodies, position } = this;
    for (let i = bodies.staticCount; i < bodies.count; i++) {
      position.x = bodies.x[i];
      position.y = bodies.y[i];
      this.log.add(kind, i, position);
    }
  }

  private getLength(i: number): number {
    const { first, next } = this.log;
    let length = 0;
    for (let row = first[i]; row !== NO_ROW && next[row] !== NO_ROW; row = next[row])
      length += this.getSegmentLength(row);
    return length;
  }

  private getSegmentLength(row: number): number {
    const { x, y, next } = this.log;
    return Math.abs(x[next[row]] - x[row]) + Math.abs(y[next[row]] - y[row]);
  }
}
