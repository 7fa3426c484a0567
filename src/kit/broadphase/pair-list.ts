import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';

export const MAX_PAIRS = 20_000_000;

/** Creating a view costs as much as a search among a dozen boxes, so those of up to this many pairs are reused. */
const MAX_CACHED_VIEW_COUNT = 64;

/** The input exceeds a resource limit. */
export class LimitError extends RangeError {}

/** A growable list of index pairs, stored as i0, j0, i1, j1, … with i < j. Clearing it keeps its capacity. */
export class PairList {
  indices = new Uint32Array(256);
  count = 0;
  /** By pair count: the views of `indices` that `view` has returned. */
  private views: Uint32Array[] = [];

  clear(): void {
    this.count = 0;
  }

  /** `a` and `b` may be in either order. */
  add(a: number, b: number): void {
    const offset = 2 * this.count++;
    if (offset === this.indices.length) this.grow();
    this.write(offset, a, b);
  }

  /** Adds the pair if `condition` is 1, and not if it is 0. Always writing is cheaper than an unpredictable branch. */
  addIf(condition: number, a: number, b: number): void {
    const offset = 2 * this.count;
    if (offset === this.indices.length) {
      if (condition) this.add(a, b);
      return;
    }
    this.write(offset, a, b);
    this.count += condition;
  }

  private write(offset: number, a: number, b: number): void {
    // Branchless ordering: the shift gives all ones if b < a, and then the XOR swaps the two.
    const swapMask = (a ^ b) & ((b - a) >> 31);
    this.indices[offset] = a ^ swapMask;
    this.indices[offset + 1] = b ^ swapMask;
  }

  /** Replaces each index i with `items[i]`, in the pairs from number `firstPair` on. */
  mapIndices(firstPair: number, items: Uint32Array): void {
    const { indices, count } = this;
    for (let offset = 2 * firstPair; offset < 2 * count; offset += 2)
      this.write(offset, items[indices[offset]], items[indices[offset + 1]]);
  }

  /** Doubles the capacity. Throws a LimitError if `count` exceeds MAX_PAIRS. */
  grow(): void {
    if (this.count > MAX_PAIRS) {
      this.count = 0;
      throw new LimitError(
        `More than ${MAX_PAIRS.toLocaleString('en-US')} pairs overlap, which is the limit for one tick`,
      );
    }
    const grown = new Uint32Array(Math.min(2 * this.indices.length, 2 * MAX_PAIRS));
    grown.set(this.indices);
    this.indices = grown;
    this.views = [];
  }

  /** Returns the pairs without copying them. The view is valid until the list changes. */
  view(): Uint32Array {
    const { indices, count } = this;
    if (count > MAX_CACHED_VIEW_COUNT) return indices.subarray(0, 2 * count);
    return (this.views[count] ??= indices.subarray(0, 2 * count));
  }
}

/**
 * Tests the box in `slot` against those in slots `from` up to `to`, and adds the overlapping pairs. `items` maps slots
 * to body indices. It is the innermost loop of several strategies.
 */
export function testSlotRange(
  boxes: Float64Array,
  items: Uint32Array,
  slot: number,
  from: number,
  to: number,
  pairs: PairList,
): void {
  const minX = boxes[4 * slot + MIN_X];
  const minY = boxes[4 * slot + MIN_Y];
  const maxX = boxes[4 * slot + MAX_X];
  const maxY = boxes[4 * slot + MAX_Y];
  for (let other = from; other < to; other++) {
    const offset = 4 * other;
    const overlap =
      +(minX < boxes[offset + MAX_X]) &
      +(maxX > boxes[offset + MIN_X]) &
      +(minY < boxes[offset + MAX_Y]) &
      +(maxY > boxes[offset + MIN_Y]);
    if (overlap) pairs.add(items[slot], items[other]);
  }
}
