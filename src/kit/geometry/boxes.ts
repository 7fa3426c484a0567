/**
 * An axis-aligned bounding box (AABB). The kit stores many in one flat Float64Array, so the minX of box `i` is `boxes[4
 * * i + MIN_X]`. Overlap is strict throughout: boxes that only touch do not overlap.
 */
export type Bounds = [minX: number, minY: number, maxX: number, maxY: number];

export const MIN_X = 0;
export const MIN_Y = 1;
export const MAX_X = 2;
export const MAX_Y = 3;

/**
 * Whether box `i` of `a` overlaps box `j` of `b`. It is branchless (`&`, not `&&`), because four comparisons cost less
 * than one mispredicted branch.
 */
export function overlapsBox(a: Float64Array, i: number, b: Float64Array, j: number): boolean {
  const inX = +(a[4 * i + MIN_X] < b[4 * j + MAX_X]) & +(a[4 * i + MAX_X] > b[4 * j + MIN_X]);
  return (inX & +(a[4 * i + MIN_Y] < b[4 * j + MAX_Y]) & +(a[4 * i + MAX_Y] > b[4 * j + MIN_Y])) !== 0;
}

/** Whether box `j` of `inner` lies within box `i` of `outer`, edges included. */
export function containsBox(outer: Float64Array, i: number, inner: Float64Array, j: number): boolean {
  const inX = outer[4 * i + MIN_X] <= inner[4 * j + MIN_X] && outer[4 * i + MAX_X] >= inner[4 * j + MAX_X];
  return inX && outer[4 * i + MIN_Y] <= inner[4 * j + MIN_Y] && outer[4 * i + MAX_Y] >= inner[4 * j + MAX_Y];
}

/** Copies box `i` of `from` to box `j` of `to`. */
export function copyBox(from: Float64Array, i: number, to: Float64Array, j: number): void {
  to[4 * j + MIN_X] = from[4 * i + MIN_X];
  to[4 * j + MIN_Y] = from[4 * i + MIN_Y];
  to[4 * j + MAX_X] = from[4 * i + MAX_X];
  to[4 * j + MAX_Y] = from[4 * i + MAX_Y];
}

/** Expands box `j` of `into` to contain box `i` of `from`. */
export function encloseBox(from: Float64Array, i: number, into: Float64Array, j: number): void {
  if (from[4 * i + MIN_X] < into[4 * j + MIN_X]) into[4 * j + MIN_X] = from[4 * i + MIN_X];
  if (from[4 * i + MIN_Y] < into[4 * j + MIN_Y]) into[4 * j + MIN_Y] = from[4 * i + MIN_Y];
  if (from[4 * i + MAX_X] > into[4 * j + MAX_X]) into[4 * j + MAX_X] = from[4 * i + MAX_X];
  if (from[4 * i + MAX_Y] > into[4 * j + MAX_Y]) into[4 * j + MAX_Y] = from[4 * i + MAX_Y];
}

/** Returns box `i` as a new tuple. It allocates, so hot loops index `boxes` directly. */
export function readBounds(boxes: Float64Array, i: number): Bounds {
  return [boxes[4 * i + MIN_X], boxes[4 * i + MIN_Y], boxes[4 * i + MAX_X], boxes[4 * i + MAX_Y]];
}

/** Writes to `out` the box that has its min corner at `x, y` and the given `size`. */
export function writeBounds(x: number, y: number, size: { width: number; height: number }, out: Float64Array): void {
  out[MIN_X] = x;
  out[MIN_Y] = y;
  out[MAX_X] = x + size.width;
  out[MAX_Y] = y + size.height;
}
