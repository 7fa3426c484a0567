/**
 * The axis-aligned bounding box (AABB) test.
 *
 * There are four directions in which to translate one box out of another: left, right, up and down. If the distance in
 * any of them is 0 or less, the boxes are separated. Otherwise the shortest is the minimum translation vector.
 * Measuring each distance, and not the length of the intersection, keeps the depth correct when one box contains the
 * other.
 *
 * Cost: four subtractions. It is exact for axis-aligned boxes. For any other shape it also reports contacts in the
 * empty corners of the bounding box.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import type { Manifold } from './manifold.ts';

/** Tests box `i` of `a` against box `j` of `b`, and writes the depth and normal to `out`. */
export function collideAabbs(a: Float64Array, i: number, b: Float64Array, j: number, out: Manifold): boolean {
  out.axes += 2;
  out.projections += 8;
  const right = a[4 * i + MAX_X] - b[4 * j + MIN_X];
  const left = b[4 * j + MAX_X] - a[4 * i + MIN_X];
  const down = a[4 * i + MAX_Y] - b[4 * j + MIN_Y];
  const up = b[4 * j + MAX_Y] - a[4 * i + MIN_Y];
  const depthX = Math.min(left, right);
  const depthY = Math.min(up, down);
  const isOnX = depthX < depthY;
  out.depth = isOnX ? depthX : depthY;
  if (isOnX) {
    out.normalX = right < left ? 1 : -1;
    out.normalY = 0;
  } else {
    out.normalX = 0;
    out.normalY = down < up ? 1 : -1;
  }
  return out.depth > -out.contactMargin;
}
