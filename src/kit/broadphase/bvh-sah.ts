import { copyBox, encloseBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { MedianSplitter } from './bvh-median.ts';
import { toCellIndex } from './box-statistics.ts';

const BIN_COUNT = 12;
/** The index in `binBoxes` of the running union, after the bins' own boxes. */
const UNION = BIN_COUNT;

/**
 * Binned surface area heuristic (SAH) split for a BVH. A child is hit with a probability proportional to its perimeter,
 * and then costs its number of boxes. The boxes are binned along one axis, and the bin boundary with the lowest
 * expected cost is chosen. It gives the fastest searches and the slowest builds.
 */
export class SahSplitter extends MedianSplitter {
  override readonly name = 'sah';
  private readonly binBoxes = new Float64Array(4 * (BIN_COUNT + 1));
  private readonly binCounts = new Uint32Array(BIN_COUNT);
  private readonly costs = new Float64Array(BIN_COUNT);

  override split(start: number, end: number): number {
    this.computeKeys(start, end);
    this.fillBins(start, end);
    const middle = this.partition(start, end, this.findCheapestBoundary());
    return middle > start && middle < end ? middle : this.splitAtMedian(start, end);
  }

  /** Returns the first bin of the second child. */
  private findCheapestBoundary(): number {
    const { costs } = this;
    costs.fill(0);
    this.addCosts(0, 1);
    this.addCosts(BIN_COUNT - 1, -1);
    let boundary = 1;
    for (let bin = 2; bin < BIN_COUNT; bin++) if (costs[bin] < costs[boundary]) boundary = bin;
    return boundary;
  }

  /** Moves the items in bins below `boundary` to the front of the range, and returns where the others start. */
  private partition(start: number, end: number, boundary: number): number {
    const { keys, items } = this;
    let middle = start;
    for (let slot = start; slot < end; slot++) {
      if (keys[slot] >= boundary) continue;
      const item = items[slot];
      items[slot] = items[middle];
      items[middle++] = item;
    }
    return middle;
  }

  /** Replaces each key with the index of its bin, and computes each bin's box and count. */
  private fillBins(start: number, end: number): void {
    const { boxes, items, keys, binBoxes } = this;
    const binCounts = this.binCounts.fill(0);
    let low = Infinity;
    let high = -Infinity;
    for (let slot = start; slot < end; slot++) {
      low = Math.min(low, keys[slot]);
      high = Math.max(high, keys[slot]);
    }
    for (let slot = start; slot < end; slot++) {
      const bin = toCellIndex(((keys[slot] - low) / (high - low)) * BIN_COUNT, BIN_COUNT - 1);
      keys[slot] = bin;
      if (binCounts[bin]++ === 0) copyBox(boxes, items[slot], binBoxes, bin);
      else encloseBox(boxes, items[slot], binBoxes, bin);
    }
  }

  /** Scans the bins from `first` in direction `step`, and adds to each boundary the cost of the bins scanned so far. */
  private addCosts(first: number, step: number): void {
    const { binBoxes, binCounts, costs } = this;
    const offset = 4 * UNION;
    let boxCount = 0;
    for (let n = 0; n < BIN_COUNT - 1; n++) {
      const bin = first + n * step;
      if (binCounts[bin] > 0) {
        if (boxCount === 0) copyBox(binBoxes, bin, binBoxes, UNION);
        else encloseBox(binBoxes, bin, binBoxes, UNION);
      }
      boxCount += binCounts[bin];
      const perimeter =
        binBoxes[offset + MAX_X] - binBoxes[offset + MIN_X] + binBoxes[offset + MAX_Y] - binBoxes[offset + MIN_Y];
      costs[step > 0 ? bin + 1 : bin] += boxCount === 0 ? Infinity : boxCount * perimeter;
    }
  }
}
