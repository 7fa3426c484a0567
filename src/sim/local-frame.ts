import { computeAreaMoments, toOutline, type Outline } from '../kit/geometry/polygon.ts';
import { computeShapeBounds, type Point } from '../kit/geometry/shapes.ts';
import type { BodySpec } from './body-spec.ts';

/** A body's initial position, and its outline relative to that position. */
export interface LocalFrame {
  origin: Point;
  outline: Outline;
  /** Whether the body is a box that stays axis-aligned. */
  isBox: boolean;
}

export function computeLocalFrame({ shape, rotates, angle }: BodySpec): LocalFrame {
  if (shape.type === 'circle')
    return { origin: [shape.x, shape.y], outline: { points: [[0, 0]], radius: shape.radius }, isBox: false };
  if (shape.type === 'box' && !(rotates || angle)) {
    const { x, y, width, height } = shape;
    return { origin: [x, y], outline: toOutline({ type: 'box', x: 0, y: 0, width, height }), isBox: true };
  }
  const outline = toOutline(shape);
  const isCentred = rotates || angle || shape.type === 'capsule';
  const [x, y] = isCentred ? computeAreaMoments(outline).centroid : computeShapeBounds(shape);
  const points = outline.points.map((point): Point => [point[0] - x, point[1] - y]);
  return { origin: [x, y], outline: { points, radius: outline.radius }, isBox: false };
}
