/** The inspected pair of shapes, their poses, and the world bounds to show. */
import { computeAreaMoments, toOutline, toShape } from '../kit/geometry/polygon.ts';
import { toConvex } from '../kit/geometry/to-convex.ts';
import {
  computeShapeBounds,
  translateShape,
  mergeBounds,
  type Bounds,
  type Point,
  type Shape,
} from '../kit/geometry/shapes.ts';
import { toUnitVector, toRadians } from '../kit/geometry/trig.ts';
import { findContactPoints } from '../kit/narrowphase/contact-points.ts';
import { collideGjk } from '../kit/narrowphase/gjk.ts';
import { Manifold } from '../kit/narrowphase/manifold.ts';
import {
  getPerpendicular,
  getCenter,
  clampPoint,
  clampBounds,
  expandBounds,
  getLength,
  subtractVectors,
  addScaledVector,
  scaleVector,
  getLongestSide,
} from '../drawing/vectors.ts';

export interface Pair {
  a: Shape;
  b: Shape;
  /** The displacement of `a`, for the sweep view. */
  move: Point;
}

export type Side = 'a' | 'b';
export const SIDES: readonly Side[] = ['a', 'b'];

/** Stored separately from the shape, so that undoing a rotation restores the shape exactly. */
export interface Pose {
  offset: Point;
  /** Clockwise, about the shape's centroid. */
  degrees: number;
}

export const IDENTITY_POSE: Pose = { offset: [0, 0], degrees: 0 };

/** Beside a much larger shape, the view extends this many times the smaller shape's size to each side. */
const CONTEXT_SIZE_RATIO = 3;

export function getCentroid(shape: Shape): Point {
  return computeAreaMoments(toOutline(shape)).centroid;
}

export function applyPose(shape: Shape, { offset, degrees }: Pose): Shape {
  if (shape.type === 'circle' || degrees % 360 === 0) return translateShape(shape, ...offset);
  const pivot = getCentroid(shape);
  const [cos, sin] = toUnitVector(toRadians(degrees));
  const outline = toOutline(shape);
  const points = outline.points.map((point) => {
    const relative = subtractVectors(point, pivot);
    return addScaledVector(
      addScaledVector(pivot, offset),
      addScaledVector(scaleVector(relative, cos), getPerpendicular(relative), sin),
    );
  });
  return toShape({ ...outline, points });
}

/**
 * The bounds of both shapes, cropped to the smaller one's neighbourhood if the other is much larger. The size is
 * never 0.
 */
export function computePairBounds({ a, b }: Pick<Pair, 'a' | 'b'>): Bounds {
  const [small, large] = [a, b].map(computeShapeBounds).sort((p, q) => getLongestSide(p) - getLongestSide(q));
  const both = mergeBounds(small, large);
  if (getLongestSide(both) === 0) return expandBounds(both, 1);
  if (getLongestSide(small) === 0) return both;
  const gap = getLength(subtractVectors(clampPoint(getCenter(small), large), getCenter(small)));
  return clampBounds(both, expandBounds(small, gap + CONTEXT_SIZE_RATIO * getLongestSide(small)));
}

/** The largest power of ten that does not exceed `length`. */
export function floorToPowerOfTen(length: number): number {
  return 10 ** Math.floor(Math.log10(length));
}

/** The deepest contact point or, without a contact, the centre of the pair's bounds. */
export function computeFocusPoint(pair: Pair): Point {
  const [a, b, out] = [toConvex(pair.a), toConvex(pair.b), new Manifold()];
  if (!collideGjk(a, b, out)) return getCenter(computePairBounds(pair));
  findContactPoints(a, b, out);
  const deepest = out.pointCount > 1 && out.pointDepth[1] > out.pointDepth[0] ? 1 : 0;
  return [out.pointX[deepest], out.pointY[deepest]];
}
