/** Detects two moving bodies that passed through each other in one tick, by a reverse sweep from their end positions. */
import type { Convex } from '../kit/geometry/convex.ts';
import { Delta } from '../kit/movement/moving-shape.ts';
import type { Tunnel } from './faults.ts';
import type { MoveProbe } from './move-probe.ts';
import type { BodyMove } from './observation.ts';
import { computePathLength } from './path-segment.ts';

/** In pixels: a move that goes less far into a face is along it. */
const GRAZE_DEPTH = 1e-6;

export class CrossingDetector {
  private readonly probe: MoveProbe;
  private readonly relativeDelta = new Delta();

  constructor(probe: MoveProbe) {
    this.probe = probe;
  }

  /** Returns a tunnel if the probed body entered `other` on one side and left it on the opposite side. */
  findTunnel(other: BodyMove): Tunnel | undefined {
    const { probe, relativeDelta } = this;
    const { move, solids } = probe;
    if (!isStraightMove(other) || !isStraightMove(move)) return undefined;
    const reverseX = move.previousX - move.x;
    const reverseY = move.previousY - move.y;
    relativeDelta.dx = reverseX - (other.previousX - other.x);
    relativeDelta.dy = reverseY - (other.previousY - other.y);
    const shape = probe.placeShape(0, 0);
    const solid = probe.observation.otherBodies!.getAsSolid(other.id);
    if (!solids.sweepAgainst(shape, relativeDelta, solid)) return undefined;

    const { normalX, normalY, time } = solid;
    const depth = -(relativeDelta.dx * normalX + relativeDelta.dy * normalY) * (1 - time);
    const totalWidth =
      projectWidth(shape.convex, normalX, normalY) + projectWidth(solids.getConvex(solid), normalX, normalY);
    const hasCrossed = depth > GRAZE_DEPTH && depth >= totalWidth - GRAZE_DEPTH;
    if (!hasCrossed) return undefined;
    const midTime = time + ((1 - time) * totalWidth) / depth / 2;
    return { solid: other.id, x: move.centerX + reverseX * midTime, y: move.centerY + reverseY * midTime };
  }
}

/** The line from start to end does not describe a body that was deflected during the move. */
function isStraightMove(move: BodyMove): boolean {
  if (!move.hasIntent || move.isTeleported) return false;
  const detour = computePathLength(move) - Math.abs(move.actualX) - Math.abs(move.actualY);
  return Math.max(detour, Math.abs(move.blockedX) + Math.abs(move.blockedY)) <= move.thickness;
}

/** The length of a shape's projection onto a unit axis. */
function projectWidth({ xy, start, end, radius }: Convex, axisX: number, axisY: number): number {
  let min = 0;
  let max = 0;
  for (let v = start; v < end; v += 2) {
    const projection = (xy[v] - xy[start]) * axisX + (xy[v + 1] - xy[start + 1]) * axisY;
    min = Math.min(min, projection);
    max = Math.max(max, projection);
  }
  return max - min + 2 * radius;
}
