/**
 * A polygon's points in one flat array, with their winding. Reading a caller's arrays costs more than any one test of
 * them, so they are read once, and both validation and conversion work from this copy.
 */
import { ensureCapacity } from '../buffers.ts';
import type { Convex } from './convex.ts';
import { isCoordinate } from './coordinate.ts';
import type { Point } from './shapes.ts';

/** A turn is certain, whatever the rounding, if its cross product is this fraction of the squared perimeter or more. */
const MIN_RELATIVE_TURN = 1e-9;
/** Below this, cross products approach underflow. */
const MIN_PERIMETER = 1e-90;

export class VertexRing {
  /**
   * 1 if the points are a strictly convex polygon that runs clockwise on screen, and -1 if anticlockwise. Such a
   * polygon is its own hull. It is 0 for any other, and wherever rounding could decide.
   */
  winding: -1 | 0 | 1 = 0;
  private xy = new Float64Array(16);
  /** Offsets into `xy`: one past the last y, and the leftmost vertex. Of two leftmost vertices it is the upper one. */
  private end = 0;
  private leftmost = 0;
  /** In the Manhattan metric. */
  private perimeter = 0;

  /** Returns false, and leaves `winding` at 0, if a point is not two coordinates. */
  read(points: readonly Point[]): boolean {
    const end = (this.end = 2 * points.length);
    if (this.xy.length < end) this.xy = ensureCapacity(this.xy, end);
    const { xy } = this;
    this.winding = 0;
    let perimeter = 0;
    let previousX = 0;
    let previousY = 0;
    for (let i = 0; i < points.length; i++) {
      const point = points[i];
      if (!(point?.length >= 2)) return false;
      const x = point[0];
      const y = point[1];
      if (!isCoordinate(x) || !isCoordinate(y)) return false;
      if (i > 0) perimeter += Math.abs(x - previousX) + Math.abs(y - previousY);
      xy[2 * i] = previousX = x;
      xy[2 * i + 1] = previousY = y;
    }
    this.perimeter = perimeter + Math.abs(xy[0] - previousX) + Math.abs(xy[1] - previousY);
    if (points.length >= 3 && this.perimeter >= MIN_PERIMETER) this.findWinding();
    return true;
  }

  /** Also finds `leftmost`. The loop sums conditions instead of branching on them, because they are unpredictable. */
  private findWinding(): void {
    const { xy, end, perimeter } = this;
    const certainTurn = MIN_RELATIVE_TURN * perimeter * perimeter;
    let x = xy[end - 2];
    let y = xy[end - 1];
    let edgeX = x - xy[end - 4];
    let edgeY = y - xy[end - 3];
    let turnSum = 0;
    // A star also turns one way at every vertex, but starts to run right more than once.
    let rightStartCount = 0;
    let rightStart = 0;
    for (let v = end - 2, next = 0; next < end; v = next, next += 2) {
      const nextEdgeX = xy[next] - x;
      const nextEdgeY = xy[next + 1] - y;
      x = xy[next];
      y = xy[next + 1];
      const turn = edgeX * nextEdgeY - edgeY * nextEdgeX;
      turnSum += +(turn > certainTurn) - +(turn < -certainTurn);
      const startsRight = +(edgeX <= 0) & +(nextEdgeX > 0);
      rightStartCount += startsRight;
      rightStart += startsRight * v;
      edgeX = nextEdgeX;
      edgeY = nextEdgeY;
    }
    if (rightStartCount !== 1 || 2 * Math.abs(turnSum) !== end) return;
    this.winding = turnSum > 0 ? 1 : -1;
    // Anticlockwise, a vertical left edge runs down, so its upper vertex is the one before.
    const previous = (rightStart === 0 ? end : rightStart) - 2;
    this.leftmost = turnSum < 0 && xy[previous] === xy[rightStart] ? previous : rightStart;
  }

  /** Writes the vertices to `out`, clockwise from the leftmost. `winding` must not be 0. */
  writeHull(out: Convex): void {
    const { xy, end } = this;
    const { xy: hull } = out;
    const step = 2 * this.winding;
    for (let offset = 0, v = this.leftmost; offset < end; offset += 2) {
      hull[offset] = xy[v];
      hull[offset + 1] = xy[v + 1];
      v += step;
      v += end * (+(v < 0) - +(v === end));
    }
    out.end = end;
  }
}
