/** Validates an array of boxes, and finds those that changed, in AssemblyScript with SIMD. A `v128` contains one corner of a box. */

/** A box is four 64-bit floats: minX, minY, maxX and maxY. */
const BOX_BYTES = 32;
/** The byte offset of maxX in a box. */
const MAX_CORNER_OFFSET = 16;

/** Returns false if a box is inverted or not finite, and also if its size overflows. */
export function hasValidSizes(boxes: usize, count: i32): bool {
  const infinity = f64x2.splat(Infinity);
  let isValid = i32x4.splat(-1);
  for (let box = boxes; box < boxes + BOX_BYTES * count; box += BOX_BYTES) {
    const size = f64x2.sub(v128.load(box, MAX_CORNER_OFFSET), v128.load(box));
    isValid = v128.and(isValid, v128.and(f64x2.ge(size, f64x2.splat(0)), f64x2.lt(size, infinity)));
  }
  return i64x2.all_true(isValid);
}

/** Writes to `changed` each index from `start` up to `end` at which the two arrays differ, and returns their count. */
export function findChanged(boxes: usize, before: usize, start: i32, end: i32, changed: usize): i32 {
  let count = 0;
  for (let i = start; i < end; i++, boxes += BOX_BYTES, before += BOX_BYTES) {
    const min = f64x2.ne(v128.load(boxes), v128.load(before));
    const max = f64x2.ne(v128.load(boxes, MAX_CORNER_OFFSET), v128.load(before, MAX_CORNER_OFFSET));
    // Branchless: the index is always written, and `count` advances only if the box changed.
    store<i32>(changed + 4 * count, i);
    count += i32(i64x2.bitmask(v128.or(min, max)) !== 0);
  }
  return count;
}
