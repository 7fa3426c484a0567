/** The position of the letter that names a shape, on screen and in an exported figure. */
import { clipToBounds } from '../drawing/clip.ts';
import { computeBounds, containsPoint, expandBounds, getCenter } from '../drawing/vectors.ts';
import { getScreenBounds, toScreen, type View } from '../drawing/view.ts';
import { toOutline } from '../kit/geometry/polygon.ts';
import type { Point, Shape } from '../kit/geometry/shapes.ts';
import { getCentroid } from './pair.ts';

/** In screen pixels: the least distance from the picture's edge. */
const EDGE_MARGIN = 18;
/** In screen pixels. Keeps the letter off the origin of a ray. */
const RAY_ORIGIN_OFFSET = 16;

/** In screen pixels: the centroid of `shape`, or the centre of its visible part if the centroid is out of view. */
export function computeLetterPosition(shape: Shape, view: View, isRayOrigin: boolean): Point {
  const limits = expandBounds(getScreenBounds(view), -EDGE_MARGIN);
  const centroid = toScreen(view, getCentroid(shape));
  const corners = toOutline(shape).points.map((point) => toScreen(view, point));
  const visibleCorners = clipToBounds(corners, limits);
  const usesCentroid = containsPoint(centroid, limits) || visibleCorners.length === 0;
  const [x, y] = usesCentroid ? centroid : getCenter(computeBounds(visibleCorners));
  return [x, isRayOrigin ? y - RAY_ORIGIN_OFFSET : y];
}
