/** The library's queries on two shapes. They validate their arguments, and allocate only their results. */
import { throwArgumentError } from '../argument-error.ts';
import { overlapsBox, writeBounds } from '../geometry/boxes.ts';
import { checkBox, checkCircle, checkPoint, checkShape } from '../geometry/check-shape.ts';
import { Convex, MAX_VERTICES } from '../geometry/convex.ts';
import type { BoxShape, CircleShape, Shape } from '../geometry/shapes.ts';
import { Sweep, sweepBoxes } from '../geometry/sweep.ts';
import { writeConvex } from '../geometry/to-convex.ts';
import { VertexRing } from '../geometry/vertex-ring.ts';
import { collideAabbs } from './aabb.ts';
import { collideGjk } from './gjk.ts';
import { Manifold } from './manifold.ts';
import { collideBoxes, collideCircles, collideSat } from './sat.ts';

/** A smaller magnitude is flushed to 0, since its square would lose precision. It is far below the minimum size. */
const MIN_COORDINATE = 1e-130;

function createConvexBuffer(): Convex {
  const convex = new Convex();
  convex.xy = new Float64Array(2 * MAX_VERTICES);
  return convex;
}

/** Every call overwrites these before it reads them, so none depends on an earlier one. */
const convexA = /* @__PURE__ */ createConvexBuffer();
const convexB = /* @__PURE__ */ createConvexBuffer();
const ringA = /* @__PURE__ */ new VertexRing();
const ringB = /* @__PURE__ */ new VertexRing();
const manifold = /* @__PURE__ */ new Manifold();
const sweep = /* @__PURE__ */ new Sweep();
const moverBounds = /* @__PURE__ */ new Float64Array(4);
const targetBounds = /* @__PURE__ */ new Float64Array(4);

const flush = (value: number): number => (Math.abs(value) < MIN_COORDINATE ? 0 : value);

function writeFlushedConvex(shape: Shape, out: Convex, ring: VertexRing): void {
  const { xy, end } = writeConvex(shape, out, ring);
  for (let offset = 0; offset < end; offset++) if (Math.abs(xy[offset]) < MIN_COORDINATE) xy[offset] = 0;
}

/** This and `testShapes` validate `a` and `b`, and return whether they overlap. If so, `manifold` has the result. */
function testCircles(a: CircleShape, b: CircleShape): boolean {
  checkCircle(a, 'a');
  checkCircle(b, 'b');
  const dx = flush(b.x) - flush(a.x);
  const dy = flush(b.y) - flush(a.y);
  const radiusSum = a.radius + b.radius;
  // Comparing squares rejects most pairs without a square root.
  return dx * dx + dy * dy < radiusSum * radiusSum && collideCircles(dx, dy, radiusSum, manifold);
}

/** It is branchless, because each comparison is unpredictable. */
function areBoxesApart(a: BoxShape, b: BoxShape): boolean {
  return (+(a.x > b.x + b.width) | +(b.x > a.x + a.width) | +(a.y > b.y + b.height) | +(b.y > a.y + a.height)) !== 0;
}

function testShapes(a: Shape, b: Shape, method: 'sat' | 'gjk'): boolean {
  checkShape(a, 'a', ringA);
  checkShape(b, 'b', ringB);
  const areBoxes = a.type === 'box' && b.type === 'box';
  if (areBoxes && areBoxesApart(a, b)) return false;
  writeFlushedConvex(a, convexA, ringA);
  writeFlushedConvex(b, convexB, ringB);
  manifold.axes = manifold.projections = 0;
  if (method === 'gjk') return collideGjk(convexA, convexB, manifold);
  if (areBoxes && convexA.vertexCount === 4 && convexB.vertexCount === 4)
    return collideBoxes(convexA, convexB, manifold);
  return collideSat(convexA, convexB, manifold);
}

/** Moving b by depth × normal separates the two. Shapes that only touch give null. */
export function collide(
  a: Shape,
  b: Shape,
  method: 'sat' | 'gjk' = 'sat',
): { depth: number; normal: [number, number] } | null {
  if (method !== 'sat' && method !== 'gjk') throwArgumentError('method', method, 'one of sat, gjk');
  const isOverlapping =
    a?.type === 'circle' && b?.type === 'circle' && method === 'sat' ? testCircles(a, b) : testShapes(a, b, method);
  if (!isOverlapping) return null;
  // Adding 0 turns -0 into 0, which callers' equality checks tell apart.
  return { depth: manifold.depth, normal: [manifold.normalX + 0, manifold.normalY + 0] };
}

/**
 * First contact of a moving box; time is in [0, 1] and normal is the target's face.
 * A box that starts inside the target gives time 0 and the face that is the shortest way out.
 * Otherwise the box is not inside at x + dx * time, y + dy * time, nor at the end of a move that gives null.
 */
export function sweepBox(
  box: BoxShape,
  delta: [number, number],
  target: BoxShape,
): { time: number; normal: [number, number] } | null {
  checkBox(box, 'box');
  checkPoint(delta, 'delta');
  checkBox(target, 'target');
  writeBounds(target.x, target.y, target, targetBounds);
  sweep.dx = delta[0];
  sweep.dy = delta[1];
  if (isInsideTarget(box, 0)) return { time: 0, normal: findExitNormal() };

  // The caller's x + dx * time rounds differently from the sweep, so it is evaluated here, and `time` is reduced until
  // the box is outside.
  const isHit = sweepBoxes(moverBounds, 0, targetBounds, 0, sweep);
  if (!isHit && !isInsideTarget(box, 1)) return null;
  const normal: [number, number] = isHit ? [sweep.normalX, sweep.normalY] : findExitNormal();
  let time = isHit ? sweep.time : 1;
  for (let reduction = Number.EPSILON; isInsideTarget(box, time); reduction *= 2) time *= 1 - reduction;
  return { time, normal };
}

/** Moves `moverBounds` to where `box` is at `time`, and tests it against `targetBounds`. */
function isInsideTarget(box: BoxShape, time: number): boolean {
  writeBounds(box.x + sweep.dx * time, box.y + sweep.dy * time, box, moverBounds);
  return overlapsBox(targetBounds, 0, moverBounds, 0);
}

/** Returns the face of `targetBounds` that is the shortest way out for `moverBounds`. */
function findExitNormal(): [number, number] {
  manifold.axes = manifold.projections = 0;
  collideAabbs(targetBounds, 0, moverBounds, 0, manifold);
  return [manifold.normalX, manifold.normalY];
}
