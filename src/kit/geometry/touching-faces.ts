/**
 * The faces at which two polygons touch.
 *
 * A vertex on a face, or two flush faces, give one normal. Two vertices give two: the polygons can slide past each other
 * along either face, so a cast alone cannot determine which one is hit.
 *
 * Cost: O(n × m) for polygons of n and m vertices.
 */
import { FLOAT_ZERO } from '../float-zero.ts';
import type { Convex } from './convex.ts';

/** Two unit normals whose cross product is at most this count as the same direction. */
const MAX_PARALLEL_SINE = 1e-6;

export class TouchingFace {
  /** The target's outward unit normal. */
  normalX = FLOAT_ZERO;
  normalY = FLOAT_ZERO;
  /** How far the mover is behind the plane of the face. It is negative in front of it. */
  depth = FLOAT_ZERO;
}

/** The inputs and results of a query. It is reused between queries, so that they allocate nothing. */
export class TouchingFaces {
  /** Input: a translation of the mover. */
  offsetX = FLOAT_ZERO;
  offsetY = FLOAT_ZERO;
  /** Input: a face is touched if the mover is at most this far behind its plane. */
  tolerance = FLOAT_ZERO;
  /** Result: the two outermost faces, in the winding order of `Convex`. With one face, both hold it. */
  readonly first = new TouchingFace();
  readonly last = new TouchingFace();
  private count = 0;

  /** Returns whether `mover`, which must touch `target`, does so vertex to vertex. A round shape has no vertices. */
  findCorner(mover: Convex, target: Convex): boolean {
    if (mover.radius + target.radius > 0) return false;
    this.count = 0;
    this.addFaces(target, mover, 1);
    this.addFaces(mover, target, -1);
    const { first, last } = this;
    return this.count > 1 && first.normalX * last.normalY - first.normalY * last.normalX > MAX_PARALLEL_SINE;
  }

  /** Adds the faces of `owner` that `other` touches. `sign` is 1 if `owner` is the target, and -1 if it is the mover. */
  private addFaces(owner: Convex, other: Convex, sign: number): void {
    const { first, last, tolerance } = this;
    const { xy } = owner;
    for (let v = owner.start; v < owner.end; v += 2) {
      const next = owner.getNextOffset(v);
      const axisX = xy[next + 1] - xy[v + 1];
      const axisY = xy[v] - xy[next];
      const length = Math.sqrt(axisX * axisX + axisY * axisY);
      if (length === 0) continue;
      const offset = sign * (this.offsetX * axisX + this.offsetY * axisY);
      const minGap = -tolerance * length;
      let gap = Infinity;
      for (let w = other.start; w < other.end && gap >= minGap; w += 2)
        gap = Math.min(gap, (other.xy[w] - xy[v]) * axisX + (other.xy[w + 1] - xy[v + 1]) * axisY + offset);
      if (gap < minGap) continue;

      // Adding 0 turns -0 into 0.
      const normalX = (sign * axisX) / length + 0;
      const normalY = (sign * axisY) / length + 0;
      if (this.count === 0 || normalX * first.normalY - normalY * first.normalX > 0) {
        first.normalX = normalX;
        first.normalY = normalY;
        first.depth = -gap / length;
      }
      if (this.count === 0 || last.normalX * normalY - last.normalY * normalX > 0) {
        last.normalX = normalX;
        last.normalY = normalY;
        last.depth = -gap / length;
      }
      this.count++;
    }
  }
}
