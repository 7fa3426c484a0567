/** The full Minkowski difference A − B. GJK itself never computes it. */
import { computeConvexHull, toOutline, type Outline } from '../kit/geometry/polygon.ts';
import { toConvex } from '../kit/geometry/to-convex.ts';
import { mergeBounds, type Bounds, type Point } from '../kit/geometry/shapes.ts';
import { Manifold } from '../kit/narrowphase/manifold.ts';
import { Support } from '../kit/narrowphase/support.ts';
import { addLegendLabel, createArea, createDot, createLabel, createLine } from './marks.ts';
import type { Mark } from '../drawing/mark.ts';
import { MTV_LEGEND_LABEL } from './shared-marks.ts';
import { computePairBounds, type Pair } from './pair.ts';
import {
  computeBounds,
  getCenter,
  clampPoint,
  clampBounds,
  expandBounds,
  getLength,
  subtractVectors,
  ORIGIN,
  addScaledVector,
  scaleVector,
  getLongestSide,
} from '../drawing/vectors.ts';
import type { Contact, LengthFormatter } from './format.ts';

/**
 * The edges of A − B are those of `a` and of `b` reversed, so one support query between each two adjacent edge
 * normals finds every vertex.
 */
export function computeDifference({ a, b }: Pair): Outline {
  const angles = [...computeNormalAngles(toOutline(a).points, 1), ...computeNormalAngles(toOutline(b).points, -1)].sort(
    (p, q) => p - q,
  );
  const [first, second, support, out] = [toConvex(a), toConvex(b), new Support(), new Manifold()];
  const points = angles.map((angle, n): Point => {
    const between = (angle + (angles[n + 1] ?? angles[0] + 2 * Math.PI)) / 2;
    support.directionX = Math.cos(between);
    support.directionY = Math.sin(between);
    support.search(first, second, out);
    return [support.x, support.y];
  });
  return { points: computeConvexHull(points), radius: first.radius + second.radius };
}

function computeNormalAngles(points: Point[], sign: number): number[] {
  return points.map((point, n) => {
    const [x, y] = subtractVectors(points[(n + 1) % points.length], point);
    return Math.atan2(-sign * x, sign * y);
  });
}

/** The bounds of the difference and the origin. A very large difference is cropped to the part near the origin. */
export function computeDifferenceBounds(pair: Pair, { points, radius }: Outline): Bounds {
  const fullBounds = expandBounds(computeBounds(points), radius);
  const origin = computeBounds([ORIGIN]);
  const size = getLongestSide(computePairBounds(pair));
  const maxDistance = getLength(clampPoint(ORIGIN, fullBounds)) + 2 * size;
  return expandBounds(clampBounds(mergeBounds(fullBounds, origin), expandBounds(origin, maxDistance)), size / 4);
}

export function createDifferenceMarks(difference: Outline, size: number): Mark[] {
  const { points, radius } = difference;
  const topmost = points.reduce((top, point) => (point[1] < top[1] ? point : top));
  return [
    createLine('body', 'thin', [-9 * size, 0], [9 * size, 0]),
    createLine('body', 'thin', [0, -9 * size], [0, 9 * size]),
    addLegendLabel('Minkowski difference A − B', createArea('difference', 'filled', points, radius)),
    ...(radius > 0 ? [addLegendLabel('Core, without the radius', createArea('difference', 'dashed', points))] : []),
    createDot('text', ORIGIN),
    createLabel('text', 'origin', ORIGIN, getCenter(computeBounds(points))),
    createLabel('difference', 'A − B', addScaledVector(topmost, [0, -radius]), [0, -1]),
  ];
}

/** An arrow from the origin to the nearest point of the difference's boundary. */
export function createPenetrationMarks({ depth, normal }: Contact, lengths: LengthFormatter): Mark[] {
  const boundaryPoint = scaleVector(normal, depth);
  return [
    addLegendLabel(MTV_LEGEND_LABEL, createLine('bad', 'arrow', ORIGIN, boundaryPoint)),
    createLabel('bad', lengths.formatLength(depth), boundaryPoint, normal),
  ];
}
