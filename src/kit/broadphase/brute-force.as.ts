/** The loops of `brute-force.ts` in AssemblyScript with SIMD. A `v128` contains one corner of a box, so one comparison covers both axes. */

/** A box is four 64-bit floats: minX, minY, maxX and maxY. */
const BOX_BYTES = 32;
const MAX_CORNER_OFFSET = 16;
const PAIR_BYTES = 8;

/** Writes the overlapping pairs among `count` boxes to `pairs`, lower index first, and returns how many there are. */
export function findPairs(boxes: usize, count: i32, pairs: usize): i32 {
  let pairCount = 0;
  for (let i = 1; i < count; i++) {
    const box = boxes + BOX_BYTES * i;
    const min = v128.load(box);
    const max = v128.load(box, MAX_CORNER_OFFSET);
    for (let other = boxes; other < box; other += BOX_BYTES) {
      const isApart = v128.or(f64x2.le(v128.load(other, MAX_CORNER_OFFSET), min), f64x2.le(max, v128.load(other)));
      if (v128.any_true(isApart)) continue;
      store<i32>(pairs + PAIR_BYTES * pairCount, <i32>(other - boxes) / BOX_BYTES);
      store<i32>(pairs + PAIR_BYTES * pairCount, i, 4);
      pairCount++;
    }
  }
  return pairCount;
}
