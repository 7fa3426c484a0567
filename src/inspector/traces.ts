/** Runs the kit's tests on a pair, and records the steps that they report. */
import { Convex } from '../kit/geometry/convex.ts';
import { toConvex } from '../kit/geometry/to-convex.ts';
import { computeShapeBounds, type Point } from '../kit/geometry/shapes.ts';
import { Sweep, sweepBoxes } from '../kit/geometry/sweep.ts';
import { collideGjk } from '../kit/narrowphase/gjk.ts';
import { Manifold } from '../kit/narrowphase/manifold.ts';
import { collideSat } from '../kit/narrowphase/sat.ts';
import type { AxisSource } from '../kit/narrowphase/trace.ts';
import type { Pair, Side } from './pair.ts';
import { getLength, normalizeVector, subtractVectors } from '../drawing/vectors.ts';
import type { Contact } from './format.ts';

export interface AxisStep {
  source: AxisSource;
  owner: Side;
  /** The edge, or the line from a corner or a centre to the other shape's nearest centre. */
  from: Point;
  to: Point;
  /** The axis, and the translation of `b` along it that separates the shapes. */
  normal: Point;
  depth: number;
}

export interface SearchStep {
  stage: 'gjk' | 'epa';
  /**
   * The simplex or polytope before the search. `from` is the index of the vertex or edge that the search starts
   * from.
   */
  polytope: Point[];
  from: number;
  normal: Point;
  depth: number;
  found: Point;
  cornerA: Point;
  cornerB: Point;
}

/** The inflated target's interval on one axis, relative to the moving box, and the ray's entry and exit times. */
export interface Slab {
  low: number;
  high: number;
  enter: number;
  exit: number;
}

const readVertex = ({ xy }: Convex, offset: number): Point => [xy[offset], xy[offset + 1]];

/** Returns the centre of a circle, or the endpoint of a capsule that is nearer to `point`. */
function findNearestCentre(rounded: Convex, point: Point): Point {
  const [first, last] = [readVertex(rounded, rounded.start), readVertex(rounded, rounded.end - 2)];
  return getLength(subtractVectors(last, point)) < getLength(subtractVectors(first, point)) ? last : first;
}

export function readContact({ depth, normalX, normalY }: Manifold): Contact {
  return { depth, normal: [normalX + 0, normalY + 0] };
}

export function toBoxArray({ a, b }: Pair): Float64Array {
  return Float64Array.of(...computeShapeBounds(a), ...computeShapeBounds(b));
}

export function traceSat(pair: Pair) {
  const [a, b, out] = [toConvex(pair.a), toConvex(pair.b), new Manifold()];
  const steps: AxisStep[] = [];
  out.trace = {
    axis(source, owner, vertex, x, y, depth) {
      const other = owner === a ? b : a;
      const from = readVertex(owner, vertex);
      const to = source === 'edge' ? readVertex(owner, owner.getNextOffset(vertex)) : findNearestCentre(other, from);
      steps.push({ source, owner: owner === a ? 'a' : 'b', from, to, normal: normalizeVector([x, y]), depth });
    },
  };
  return { steps, contact: collideSat(a, b, out) ? readContact(out) : null, projections: out.projections };
}

export function traceGjk(pair: Pair) {
  const [a, b, out] = [toConvex(pair.a), toConvex(pair.b), new Manifold()];
  const steps: SearchStep[] = [];
  out.trace = {
    search(stage, support, { count, x, y }, from) {
      steps.push({
        stage,
        polytope: Array.from({ length: count }, (_, i) => [x[i], y[i]]),
        from,
        ...readContact(out),
        found: [support.x, support.y],
        cornerA: readVertex(a, support.cornerA),
        cornerB: readVertex(b, support.cornerB),
      });
    },
  };
  return { steps, contact: collideGjk(a, b, out) ? readContact(out) : null, projections: out.projections };
}

export function traceSweep(pair: Pair): { slabs: Slab[]; hit: { time: number; normal: Point } | null } {
  const [boxes, sweep] = [toBoxArray(pair), new Sweep()];
  const slabs: Slab[] = [];
  [sweep.dx, sweep.dy] = pair.move;
  sweep.trace = (low, high, enter, exit) => slabs.push({ low, high, enter, exit });
  const hits = sweepBoxes(boxes, 0, boxes, 1, sweep);
  return { slabs, hit: hits ? { time: sweep.time, normal: [sweep.normalX, sweep.normalY] } : null };
}
