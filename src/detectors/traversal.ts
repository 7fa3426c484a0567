/**
 * Detects a body that entered a solid through one face and left through another, in one tick or several. A move is not
 * a fault if any plausible path is clear: straight, x then y, y then x, or sliding along what it hits.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import type { Solid } from '../kit/movement/solid-query.ts';
import { MoveResult } from '../kit/movement/movement.ts';
import { Delta } from '../kit/movement/moving-shape.ts';
import { swept } from '../kit/movement/swept.ts';
import type { Tunnel } from './faults.ts';
import { InnerShape } from './inner-shape.ts';
import type { MoveProbe } from './move-probe.ts';
import { STATIC_SOLIDS } from './observation.ts';
import type { PathSegment } from './path-segment.ts';

/** Two faces are opposite, or at least perpendicular, if the dot product of their normals is below these. */
const OPPOSITE_DOT = -0.5;
const PERPENDICULAR_DOT = 0.1;
const NO_OPTIONS = {};

/** How a body entered the solid that it is still inside. */
export interface SolidEntry extends Tunnel {
  /** `STATIC_SOLIDS`, or the id of a moving obstacle. */
  scope: number;
  /** The last position at which it overlapped nothing. */
  clearX: number;
  clearY: number;
  /** The normal of the face that it entered through. */
  normalX: number;
  normalY: number;
}

export class TraversalDetector {
  readonly innerShape = new InnerShape();
  /** The results of `checkSegment`: a completed traversal, or the entry of a body that is still inside. */
  tunnel: Tunnel | undefined;
  entry: SolidEntry | undefined;

  private readonly probe: MoveProbe;
  private readonly delta = new Delta();
  private readonly sweepResult = new MoveResult();

  constructor(probe: MoveProbe) {
    this.probe = probe;
  }

  /**
   * Moves the inner shape along `segment`, among the solids of `scope`. `previousEntry` is the `entry` of the previous
   * call. `isEndClear` skips the overlap query at the segment's end.
   */
  checkSegment(segment: PathSegment, scope: number, previousEntry: SolidEntry | undefined, isEndClear: boolean): void {
    this.tunnel = this.entry = undefined;
    const isInside = !isEndClear && this.isInsideAt(segment.toX, segment.toY);
    if (previousEntry) {
      if (isInside) this.entry = previousEntry;
      else this.checkExit(segment, previousEntry);
      return;
    }
    // To get from one side to another, the inner shape must move at least its own thickness.
    if (!isInside && segment.length < this.innerShape.thickness) return;
    const firstHit = this.findFirstHit(segment.fromX, segment.fromY, segment.toX, segment.toY);
    if (!firstHit) return;
    const entry = this.createEntry(segment, scope, firstHit);
    // A body that began inside a solid has to cross part of it to get out.
    if (this.isInsideAt(segment.fromX, segment.fromY)) return;
    if (isInside) this.entry = entry;
    else this.checkSingleTickTraversal(segment, entry);
  }

  isSegmentClear({ fromX, fromY, toX, toY }: PathSegment): boolean {
    return !this.findFirstHit(fromX, fromY, toX, toY);
  }

  private checkSingleTickTraversal(segment: PathSegment, entry: SolidEntry): void {
    const dot = this.computeExitDot(segment, entry);
    if (dot >= (entry.scope === STATIC_SOLIDS ? PERPENDICULAR_DOT : OPPOSITE_DOT)) return;
    // Alternative paths are irrelevant if the segment is known to be straight.
    if ((segment.isStraight && dot < OPPOSITE_DOT) || !this.hasClearPath(entry, segment, true)) this.tunnel = entry;
  }

  private checkExit(segment: PathSegment, entry: SolidEntry): void {
    if (this.computeExitDot(segment, entry) < OPPOSITE_DOT && !this.hasClearPath(entry, segment, false))
      this.tunnel = { ...entry, wasInside: true };
  }

  /** The dot product of the normals of the entry face and the exit face. */
  private computeExitDot(segment: PathSegment, entry: SolidEntry): number {
    const exit = this.findFirstHit(segment.toX, segment.toY, segment.fromX, segment.fromY);
    return exit ? exit.normalX * entry.normalX + exit.normalY * entry.normalY : 1;
  }

  private hasClearPath(entry: SolidEntry, { toX, toY }: PathSegment, isSingleTick: boolean): boolean {
    const { clearX, clearY, scope } = entry;
    const isClearVia = (viaX: number, viaY: number): boolean =>
      !this.findFirstHit(clearX, clearY, viaX, viaY) &&
      !this.findFirstHit(viaX, viaY, toX, toY) &&
      !this.isInsideAt(viaX, viaY);
    if (isClearVia(toX, clearY) || isClearVia(clearX, toY)) return true;

    const { innerShape, delta } = this;
    const { move, solids } = this.probe;
    const usesRequest = isSingleTick && move.hasIntent && scope === STATIC_SOLIDS;
    delta.dx = usesRequest ? move.requestedX : toX - clearX;
    delta.dy = usesRequest ? move.requestedY : toY - clearY;
    innerShape.moveTo(clearX, clearY);
    swept(solids, innerShape, delta, NO_OPTIONS, this.sweepResult);
    const remaining = Math.abs(innerShape.x - toX) + Math.abs(innerShape.y - toY);
    return remaining <= move.thickness && !this.findFirstHit(innerShape.x, innerShape.y, toX, toY);
  }

  /**
   * Call with the inner shape at the start of `segment`. The entry's position is halfway through `solid`, or the
   * segment's end if that is nearer.
   */
  private createEntry({ fromX, fromY, dx, dy }: PathSegment, scope: number, solid: Solid): SolidEntry {
    const { innerShape } = this;
    const { id, box, time, normalX, normalY } = solid;
    const width = box[MAX_X] - box[MIN_X] + innerShape.box[MAX_X] - innerShape.box[MIN_X];
    const height = box[MAX_Y] - box[MIN_Y] + innerShape.box[MAX_Y] - innerShape.box[MIN_Y];
    const duration = Math.min(width / Math.abs(dx) || Infinity, height / Math.abs(dy) || Infinity);
    const midTime = Math.min(1, time + duration / 2);
    const x = innerShape.centerX + dx * midTime;
    const y = innerShape.centerY + dy * midTime;
    return { solid: id, x, y, scope, clearX: fromX, clearY: fromY, normalX, normalY };
  }

  private isInsideAt(x: number, y: number): boolean {
    this.innerShape.moveTo(x, y);
    return this.probe.solids.queryOverlaps(this.innerShape) > 0;
  }

  private findFirstHit(fromX: number, fromY: number, toX: number, toY: number): Solid | undefined {
    const { innerShape, delta } = this;
    const { solids } = this.probe;
    delta.dx = toX - fromX;
    delta.dy = toY - fromY;
    innerShape.moveTo(fromX, fromY);
    solids.queryPath(innerShape, delta);
    return solids.sweep(innerShape, delta);
  }
}
