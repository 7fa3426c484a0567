import { MAX_X, MAX_Y, MIN_X, MIN_Y } from './boxes.ts';

/** A smaller area may be subnormal, and so have lost precision. */
const MIN_AREA = 1e-300;

/** Intersection over union (IoU) of boxes `i` and `j`. It is 0 if their intersection has no area. */
export function computeIou(boxes: Float64Array, i: number, j: number): number {
  const a = 4 * i;
  const b = 4 * j;
  const width = Math.min(boxes[a + MAX_X], boxes[b + MAX_X]) - Math.max(boxes[a + MIN_X], boxes[b + MIN_X]);
  const height = Math.min(boxes[a + MAX_Y], boxes[b + MAX_Y]) - Math.max(boxes[a + MIN_Y], boxes[b + MIN_Y]);
  // Two negative lengths would multiply to a positive area.
  if (width <= 0 || height <= 0) return 0;
  const intersection = width * height;
  const areaA = (boxes[a + MAX_X] - boxes[a + MIN_X]) * (boxes[a + MAX_Y] - boxes[a + MIN_Y]);
  const areaB = (boxes[b + MAX_X] - boxes[b + MIN_X]) * (boxes[b + MAX_Y] - boxes[b + MIN_Y]);
  const ratio = intersection / (areaA + areaB - intersection);
  return ratio > 0 && intersection > MIN_AREA ? Math.min(1, ratio) : computeRescaledIou(boxes, i, j);
}

/** Areas overflow or underflow long before lengths do, so this measures each length relative to the intersection's. */
function computeRescaledIou(boxes: Float64Array, i: number, j: number): number {
  const computeRelativeLength = (box: number, axis: number): number => {
    const min = boxes[4 * box + axis];
    const max = boxes[4 * box + MAX_X + axis];
    const intersectionMin = Math.max(boxes[4 * i + axis], boxes[4 * j + axis]);
    const intersectionMax = Math.min(boxes[4 * i + MAX_X + axis], boxes[4 * j + MAX_X + axis]);
    // Halving keeps a difference finite that would overflow.
    const scale = max - min < Infinity ? 1 : 0.5;
    return (scale * max - scale * min) / (scale * intersectionMax - scale * intersectionMin);
  };
  return (
    1 /
    (computeRelativeLength(i, 0) * computeRelativeLength(i, 1) +
      computeRelativeLength(j, 0) * computeRelativeLength(j, 1) -
      1)
  );
}
