import { FLOAT_ZERO } from '../kit/float-zero.ts';
import type { BodyMove } from './observation.ts';

/** A cursor over the segments of one move. A segment joins two consecutive known positions of the body. */
export class PathSegment {
  fromX = FLOAT_ZERO;
  fromY = FLOAT_ZERO;
  toX = FLOAT_ZERO;
  toY = FLOAT_ZERO;
  /** Whether the body is known to have moved in a straight line. Otherwise it may have taken any plausible path. */
  isStraight = false;
  isLast = false;

  private nextWaypoint = 0;
  private waypointCount = 0;

  get dx(): number {
    return this.toX - this.fromX;
  }

  get dy(): number {
    return this.toY - this.fromY;
  }

  /** The Manhattan length. */
  get length(): number {
    return Math.abs(this.dx) + Math.abs(this.dy);
  }

  /** Call before `advance`. If `usesWaypoints` is false, the whole move is one segment. */
  reset(move: BodyMove, usesWaypoints: boolean): void {
    this.toX = move.previousX;
    this.toY = move.previousY;
    this.isLast = false;
    this.nextWaypoint = 0;
    this.waypointCount = usesWaypoints ? move.waypointCount : 0;
  }

  /** Moves to the next segment. Returns false after the last. */
  advance(move: BodyMove): boolean {
    if (this.isLast) return false;
    const index = this.nextWaypoint++;
    this.fromX = this.toX;
    this.fromY = this.toY;
    this.isLast = index === this.waypointCount;
    this.toX = this.isLast ? move.x : move.waypoints[2 * index];
    this.toY = this.isLast ? move.y : move.waypoints[2 * index + 1];
    this.isStraight = index > 0 && !this.isLast;
    return true;
  }
}

/** The Manhattan length of the path from the previous position through every waypoint. */
export function computePathLength(move: BodyMove): number {
  const { waypoints, waypointCount } = move;
  let length = 0;
  let x = move.previousX;
  let y = move.previousY;
  for (let offset = 0; offset < 2 * waypointCount; offset += 2) {
    length += Math.abs(waypoints[offset] - x) + Math.abs(waypoints[offset + 1] - y);
    x = waypoints[offset];
    y = waypoints[offset + 1];
  }
  return length + Math.abs(move.x - x) + Math.abs(move.y - y);
}
