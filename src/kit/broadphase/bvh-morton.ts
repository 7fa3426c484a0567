import { ensureCapacity } from '../buffers.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { MedianSplitter } from './bvh-median.ts';
import { toCellIndex, BoxStatistics } from './box-statistics.ts';

/**
 * Morton split for a BVH (a linear BVH): interleaving the bits of x and y gives a key that preserves locality. After
 * one radix sort, a range is split where the highest bit in which its keys differ changes to 1, which a binary search
 * finds. It is by far the fastest to build.
 */
export class MortonSplitter extends MedianSplitter {
  override readonly name = 'morton';
  private readonly sorter = new RadixSorter();
  private readonly statistics = new BoxStatistics();

  override prepare(boxes: Float64Array): void {
    const count = boxes.length / 4;
    const { minX, minY, maxX, maxY } = this.statistics.compute(boxes);
    // A quantization grid with more cells than bodies is fine enough, and shorter keys sort faster.
    const bits = Math.min(DIGIT_BITS, 3 + ((32 - Math.clz32(count)) >> 1));
    const last = (1 << bits) - 1;
    const scale = (last + 1) / Math.max(maxX - minX, maxY - minY) / 2;
    this.sorter.reserve(count);
    const { keys } = this.sorter;
    for (let i = 0; i < count; i++) {
      const x = toCellIndex((boxes[4 * i + MIN_X] + boxes[4 * i + MAX_X] - 2 * minX) * scale, last);
      const y = toCellIndex((boxes[4 * i + MIN_Y] + boxes[4 * i + MAX_Y] - 2 * minY) * scale, last);
      keys[i] = (spreadBits(x) << 1) | spreadBits(y);
    }
    this.sorter.sort(count, 2 * bits);
    this.items = this.sorter.order;
    this.boxes = boxes;
  }

  override split(start: number, end: number): number {
    const { items } = this;
    const { keys } = this.sorter;
    const differingBits = keys[items[start]] ^ keys[items[end - 1]];
    if (differingBits === 0) return this.splitAtMedian(start, end);
    const bit = 1 << (31 - Math.clz32(differingBits));
    let low = start;
    for (let length = end - start; length > 1; length -= length >> 1) {
      // Branchless binary search: the mask is all ones while the probed key has `bit` clear.
      const half = length >> 1;
      const mask = ((keys[items[low + half]] & bit) - 1) >> 31;
      low += half & mask;
    }
    return low + 1;
  }
}

/** Inserts a zero bit above each of the low 16 bits. */
function spreadBits(value: number): number {
  value = (value | (value << 8)) & 0x00ff00ff;
  value = (value | (value << 4)) & 0x0f0f0f0f;
  value = (value | (value << 2)) & 0x33333333;
  return (value | (value << 1)) & 0x55555555;
}

/** A histogram of 2^11 counters fits in the L1 cache. */
const DIGIT_BITS = 11;

/**
 * Least-significant-digit radix sort of indices by integer keys: one counting sort per digit, lowest digit first. Each
 * pass is stable, so the last leaves all keys in order. It takes linear time and has no unpredictable branch.
 */
class RadixSorter {
  /** The input: the key of each index. Fill it after `reserve`. */
  keys = new Int32Array(0);
  /** The output of `sort`: the indices by ascending key. */
  order = new Uint32Array(0);
  private scratch = new Uint32Array(0);
  private readonly starts = new Int32Array(1 << DIGIT_BITS);

  reserve(count: number): void {
    this.keys = ensureCapacity(this.keys, count);
    this.order = ensureCapacity(this.order, count);
    this.scratch = ensureCapacity(this.scratch, count);
  }

  /** Keys must fit in `bits` bits, at most 31. */
  sort(count: number, bits: number): void {
    const passes = Math.ceil(bits / DIGIT_BITS);
    const digitBits = Math.ceil(bits / passes);
    for (let pass = 0; pass < passes; pass++) this.sortByDigit(count, pass * digitBits, (1 << digitBits) - 1);
  }

  private sortByDigit(count: number, shift: number, mask: number): void {
    const { keys, order, scratch } = this;
    const starts = this.starts.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) starts[(keys[i] >> shift) & mask]++;
    for (let digit = 0, start = 0; digit <= mask; digit++) {
      const size = starts[digit];
      starts[digit] = start;
      start += size;
    }
    for (let n = 0; n < count; n++) {
      const i = shift === 0 ? n : order[n];
      scratch[starts[(keys[i] >> shift) & mask]++] = i;
    }
    this.order = scratch;
    this.scratch = order;
  }
}
