import { ensureCapacity } from '../buffers.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';

/**
 * Median split for a BVH: half of the boxes go to each child, along the axis on which their centres are more spread
 * out. The tree is always balanced, and a split takes linear time on average. The other splitters fall back on it.
 */
export class MedianSplitter {
  readonly name: string = 'median';
  /** The body indices, ordered so that each node is a range. */
  items = new Uint32Array(0);
  protected boxes: Float64Array = new Float64Array(0);
  protected keys = new Float64Array(0);

  /** Call before each build. */
  prepare(boxes: Float64Array): void {
    const count = boxes.length / 4;
    // The previous tick's order is kept, because it is nearly partitioned already and that speeds up quickselect.
    if (boxes.length !== this.boxes.length) {
      this.items = ensureCapacity(this.items, count);
      for (let i = 0; i < count; i++) this.items[i] = i;
    }
    this.boxes = boxes;
  }

  /** Partitions the range `start` to `end` of `items` in two, and returns the start of the second part. */
  split(start: number, end: number): number {
    return this.splitAtMedian(start, end);
  }

  splitAtMedian(start: number, end: number): number {
    const middle = (start + end) >> 1;
    this.computeKeys(start, end);
    selectNth(this.keys, this.items, start, end, middle);
    return middle;
  }

  /** Sets each key in the range to twice its box's centre, on the axis with the larger spread. */
  protected computeKeys(start: number, end: number): void {
    const { boxes, items } = this;
    const keys = (this.keys = ensureCapacity(this.keys, boxes.length / 4));
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    // A sample is enough to choose between two axes.
    const stride = 1 + ((end - start) >> 5);
    for (let slot = start; slot < end; slot += stride) {
      const offset = 4 * items[slot];
      const x = boxes[offset + MIN_X] + boxes[offset + MAX_X];
      const y = boxes[offset + MIN_Y] + boxes[offset + MAX_Y];
      minX = Math.min(minX, x);
      maxX = Math.max(maxX, x);
      minY = Math.min(minY, y);
      maxY = Math.max(maxY, y);
    }
    const axis = maxX - minX >= maxY - minY ? 0 : 1;
    for (let slot = start; slot < end; slot++) {
      const offset = 4 * items[slot] + axis;
      keys[slot] = boxes[offset + MIN_X] + boxes[offset + MAX_X];
    }
  }
}

/**
 * Quickselect: reorders keys[start..end], and `items` with them, so that no key before `nth` is larger than any key
 * from `nth` on. It recurses only into the side that contains `nth`, so it takes linear time on average.
 */
function selectNth(keys: Float64Array, items: Uint32Array, start: number, end: number, nth: number): void {
  let left = start;
  let right = end - 1;
  while (left < right) {
    const pivot = keys[nth];
    let low = left;
    let high = right;
    while (low <= high) {
      // Both scans stop at keys equal to the pivot, which splits a sequence of equal keys evenly.
      while (keys[low] < pivot) low++;
      while (keys[high] > pivot) high--;
      if (low > high) break;
      const key = keys[low];
      const item = items[low];
      keys[low] = keys[high];
      items[low++] = items[high];
      keys[high] = key;
      items[high--] = item;
    }
    if (high < nth) left = low;
    if (nth < low) right = high;
  }
}
