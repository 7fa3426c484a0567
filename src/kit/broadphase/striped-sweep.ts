/**
 * Striped sweep: sort the boxes on x, insert them into horizontal strips, and sweep each strip separately.
 *
 * Sweep and prune wastes tests on boxes that overlap in x but are far apart in y, and strips eliminate those. Corners
 * are first quantized to integers, so that a radix sort can order them. Insertion preserves that order, so every strip
 * is sorted and contiguous in memory. Quantization is monotonic, so the integers decide nearly every test; only edges
 * that quantize to the same value need the original boxes.
 *
 * Cost: O(n), with no structure kept between ticks, so the speed of the bodies does not matter. Only the strip height
 * has to suit the boxes, which makes it less sensitive than a grid. It is the fastest strategy here on most scenes. It
 * loses in a world so large and sparse that 15 bits cannot distinguish neighbours.
 */
import { overlapsBox, MAX_X, MIN_X, type Bounds } from '../geometry/boxes.ts';
import { ensureCapacity, type IndexList } from '../buffers.ts';
import { getCellBudget, countCells } from './cells.ts';
import type { PairList } from './pair-list.ts';
import { stabilizeSize } from './steady-size.ts';
import { QUERY_BOX, type SearchObserver, type Settings, type Strategy, type WorkCounters } from './strategy.ts';
import { toCellIndex, BoxStatistics } from './box-statistics.ts';

/**
 * A corner is packed into one integer: x in the upper 16 bits and y in the lower, with 15 bits of value each. One
 * subtraction then compares both axes, and the spare top bit of each half shows whether that half's result is negative.
 */
const BITS = 15;
/** The largest quantized coordinate, and also the mask that extracts y from a corner. */
const MAX_QUANTIZED = 0x7fff;
export const X_SHIFT = 16;
const Y_SIGN = 0x8000;
const SIGN_BITS = 0x8000_8000 | 0;
const ONE_ON_EACH_AXIS = 0x0001_0001;
/** Greater than any corner. It terminates each strip, so that the sweep needs no bounds check. */
export const SENTINEL = 0x7fffffff;

/** An entry is three integers: a box's packed min corner, its packed max corner, and its index. */
export const LOW = 0;
export const HIGH = 1;
const ITEM = 2;
export const ENTRY_SIZE = 3;

/** Returns 1 if both corner differences are non-negative on both axes. Each is `(maxCorner | Y_SIGN) - minCorner`. */
function areNonNegative(first: number, second: number): number {
  return +((((first ^ Y_SIGN) | (second ^ Y_SIGN)) & SIGN_BITS) === 0);
}

export interface StripedSweepOptions {
  /** If omitted, it is chosen from the boxes. */
  stripHeight?: number;
}

export class StripedSweep implements Strategy {
  private boxes: Float64Array = new Float64Array(0);
  readonly statistics: BoxStatistics = new BoxStatistics();
  private readonly fixedHeight: number | undefined;
  private automaticHeight = 0;
  stripHeight = 0;
  stripCount = 0;

  // These start as fractions so that the engine stores them as doubles from the start.
  originX = 0.5;
  originY = 0.5;
  scaleX = 0.5;
  protected scaleY = 0.5;
  protected lastY = 0;
  /** `corner >> keyShift` is a corner's sort key, and `y >> stripShift` is the strip of a quantized y. */
  protected keyShift = 0;
  protected stripShift = 0;

  private corners = new Int32Array(0);
  private keyStarts = new Int32Array(0);
  private sorted = new Int32Array(0);
  /** Strip s contains the entries from starts[s] up to its sentinel, which is at starts[s + 1] - 1. */
  starts = new Int32Array(0);
  entries = new Int32Array(0);
  /** By strip: the quantized width of its widest entry. The first query after an update computes it. */
  private maxWidths = new Int32Array(0);
  private hasMaxWidths = false;

  constructor({ stripHeight }: StripedSweepOptions = {}) {
    this.fixedHeight = stripHeight;
  }

  update(boxes: Float64Array, { trace }: WorkCounters): void {
    this.boxes = boxes;
    this.hasMaxWidths = false;
    const count = boxes.length / 4;
    const { minX, minY, maxX, maxY, boxSize, spacing } = this.statistics.compute(boxes);
    this.originX = minX;
    this.scaleX = Math.min(MAX_QUANTIZED / (maxX - minX || 1), Number.MAX_VALUE);
    // Sort keys resolve x to half a box size, unless that would need far more keys than there are boxes.
    const idealKeyCount = Math.min(MAX_QUANTIZED, 4 * count, (2 * (maxX - minX)) / (boxSize || spacing || 1));
    this.keyShift = Math.clz32(idealKeyCount | 1) - 1;

    this.automaticHeight = stabilizeSize(
      this.automaticHeight,
      Math.max(3.2 * boxSize, (maxY - minY) / (count + 1)) || 1,
    );
    this.stripHeight = this.fixedHeight ?? this.automaticHeight;
    while (!this.tryStripHeight(count)) this.stripHeight *= 2;
    this.sortOnX(count);
    this.fillStrips(count);
    if (trace) this.traceInserts(count, trace);
  }

  /** Counts the entries for the current strip height. Returns false if there are too many strips or entries. */
  private tryStripHeight(count: number): boolean {
    if (!this.layOutStrips()) return false;
    this.quantizeAndCount(count);
    return this.computeSentinelIndices() <= getCellBudget(count);
  }

  /** Reconstructs the steps from the result, because even a skipped call would slow the loops that build it. */
  private traceInserts(count: number, trace: SearchObserver): void {
    const { entries, starts } = this;
    trace.onSteps('sort', this.sorted, ITEM, ENTRY_SIZE * count, undefined, ENTRY_SIZE);
    for (let strip = 0; strip < this.stripCount; strip++) {
      const sentinel = ENTRY_SIZE * (starts[strip + 1] - 1);
      trace.onSteps(
        'insert',
        entries,
        ENTRY_SIZE * starts[strip] + ITEM,
        sentinel,
        this.getStripBounds(strip),
        ENTRY_SIZE,
      );
    }
  }

  /**
   * Step 1: sets the strips and the quantization of y. Returns false if there are more strips than 15 bits can index.
   */
  private layOutStrips(): boolean {
    const { statistics, stripHeight } = this;
    this.originY = Math.floor(statistics.minY / stripHeight) * stripHeight;
    const stripCount = countCells(statistics.minY, statistics.maxY, stripHeight);
    if (!(stripCount <= MAX_QUANTIZED)) return false;
    this.stripCount = stripCount | 0;
    this.stripShift = Math.clz32(stripCount - 1) - (32 - BITS);
    this.lastY = (this.stripCount << this.stripShift) - 1;
    this.scaleY = Math.min((1 << this.stripShift) / stripHeight, Number.MAX_VALUE);
    return true;
  }

  /** Quantizes and packs the point whose x is at `offset` in `boxes`, with its y after it. */
  private quantizeCorner(boxes: Float64Array, offset: number): number {
    const x = toCellIndex((boxes[offset] - this.originX) * this.scaleX, MAX_QUANTIZED);
    return (x << X_SHIFT) | toCellIndex((boxes[offset + 1] - this.originY) * this.scaleY, this.lastY);
  }

  protected get keyCount(): number {
    return (SENTINEL >> this.keyShift) + 1;
  }

  /** Step 2: quantizes the corners, and counts the boxes by sort key and by strip. */
  protected quantizeAndCount(count: number): void {
    const { boxes, stripCount, keyShift, stripShift, keyCount } = this;
    const corners = (this.corners = ensureCapacity(this.corners, 2 * count));
    const keyStarts = (this.keyStarts = ensureCapacity(this.keyStarts, keyCount).fill(0, 0, keyCount));
    const starts = (this.starts = ensureCapacity(this.starts, stripCount + 1).fill(0, 0, stripCount + 1));
    for (let i = 0; i < count; i++) {
      const low = this.quantizeCorner(boxes, 4 * i + MIN_X);
      const high = this.quantizeCorner(boxes, 4 * i + MAX_X);
      corners[2 * i + LOW] = low;
      corners[2 * i + HIGH] = high;
      keyStarts[low >> keyShift]++;
      // A difference array: +1 at the box's first strip and -1 after its last. Its prefix sum is each strip's count.
      starts[(low & MAX_QUANTIZED) >> stripShift]++;
      starts[((high & MAX_QUANTIZED) >> stripShift) + 1]--;
    }
  }

  /**
   * Step 3: sets starts[s] to the index of the sentinel of strip s. Returns the number of entries without sentinels.
   */
  private computeSentinelIndices(): number {
    const { starts, stripCount } = this;
    let total = 0;
    let stripEntryCount = 0;
    for (let strip = 0; strip < stripCount; strip++) {
      stripEntryCount += starts[strip];
      starts[strip] = total + stripEntryCount;
      total += stripEntryCount + 1;
    }
    starts[stripCount] = total;
    return total - stripCount;
  }

  /** Step 4: a single-pass radix sort. The prefix sum gives the end of each key's range, which is filled backwards. */
  protected sortOnX(count: number): void {
    const { corners, keyStarts, keyShift } = this;
    const sorted = (this.sorted = ensureCapacity(this.sorted, ENTRY_SIZE * count));
    for (let key = 1; key <= SENTINEL >> keyShift; key++) keyStarts[key] += keyStarts[key - 1];
    for (let i = 0; i < count; i++) {
      const low = corners[2 * i + LOW];
      const offset = ENTRY_SIZE * --keyStarts[low >> keyShift];
      sorted[offset + LOW] = low;
      sorted[offset + HIGH] = corners[2 * i + HIGH];
      sorted[offset + ITEM] = i;
    }
  }

  /** Step 5: fills each strip backwards from its sentinel, so that starts[s] becomes the start of strip s. */
  protected fillStrips(count: number): void {
    const { sorted, starts, stripCount, stripShift } = this;
    const entries = (this.entries = ensureCapacity(this.entries, ENTRY_SIZE * starts[stripCount]));
    for (let strip = 0; strip < stripCount; strip++) entries[ENTRY_SIZE * starts[strip] + LOW] = SENTINEL;
    for (let from = ENTRY_SIZE * (count - 1); from >= 0; from -= ENTRY_SIZE) {
      const low = sorted[from + LOW];
      const high = sorted[from + HIGH];
      const item = sorted[from + ITEM];
      for (let strip = (low & MAX_QUANTIZED) >> stripShift; strip <= (high & MAX_QUANTIZED) >> stripShift; strip++) {
        const offset = ENTRY_SIZE * --starts[strip];
        entries[offset + LOW] = low;
        entries[offset + HIGH] = high;
        entries[offset + ITEM] = item;
      }
    }
  }

  /** A mask of the corner bits below the sort key. Entries that differ only in these are in no particular order. */
  get unsortedBits(): number {
    return ((1 << this.keyShift) - 1) & ~Y_SIGN;
  }

  collect(pairs: PairList, work: WorkCounters): void {
    for (let strip = 0; strip < this.stripCount; strip++) this.sweepStrip(strip, pairs, work);
    work.visits += this.stripCount;
  }

  /** Tests each entry of a strip against those that follow it and start before it ends on x. */
  private sweepStrip(strip: number, pairs: PairList, work: WorkCounters): void {
    const { boxes, entries, starts, unsortedBits } = this;
    const top = strip << this.stripShift;
    const sentinel = ENTRY_SIZE * (starts[strip + 1] - 1);
    const { trace } = work;
    trace?.onVisit(this.getStripBounds(strip));
    for (let a = ENTRY_SIZE * starts[strip]; a < sentinel; a += ENTRY_SIZE) {
      const low = entries[a + LOW];
      const high = entries[a + HIGH];
      const i = entries[a + ITEM];
      let tests = 0;
      for (let b = a + ENTRY_SIZE; entries[b + LOW] <= (high | unsortedBits); b += ENTRY_SIZE, tests++) {
        const otherLow = entries[b + LOW];
        const otherHigh = entries[b + HIGH];
        const j = entries[b + ITEM];
        // Two boxes can share several strips. The pair is reported in the first, in which at least one of them starts.
        const isFirstSharedStrip = ~(((low & MAX_QUANTIZED) - top) & ((otherLow & MAX_QUANTIZED) - top)) >>> 31;
        const overlapAhead = ((high | Y_SIGN) - otherLow) | 0;
        const overlapBehind = ((otherHigh | Y_SIGN) - low) | 0;
        const mayOverlap = isFirstSharedStrip & areNonNegative(overlapAhead, overlapBehind);
        const mustOverlap =
          isFirstSharedStrip & areNonNegative(overlapAhead - ONE_ON_EACH_AXIS, overlapBehind - ONE_ON_EACH_AXIS);
        // The two differ only if two edges quantize to the same value, and then the original boxes decide.
        pairs.addIf(mayOverlap === mustOverlap ? mustOverlap : +overlapsBox(boxes, i, boxes, j), i, j);
      }
      work.countBodyTests(tests);
      trace?.onTestRange(i, entries, a + ENTRY_SIZE + ITEM, a + ENTRY_SIZE * (tests + 1), ENTRY_SIZE);
    }
  }

  query(area: Float64Array, found: IndexList, work: WorkCounters): void {
    const { boxes, entries, starts, stripShift, unsortedBits } = this;
    if (!this.hasMaxWidths) this.computeMaxWidths();
    const low = this.quantizeCorner(area, MIN_X);
    const high = this.quantizeCorner(area, MAX_X);
    for (let strip = (low & MAX_QUANTIZED) >> stripShift; strip <= (high & MAX_QUANTIZED) >> stripShift; strip++) {
      // An entry that starts more than the strip's maximum width to the left of the area cannot overlap it.
      const leftmost = (low >> X_SHIFT) - this.maxWidths[strip];
      let first = starts[strip];
      let end = starts[strip + 1] - 1;
      while (first < end) {
        const middle = (first + end) >> 1;
        if ((entries[ENTRY_SIZE * middle + LOW] | unsortedBits) >> X_SHIFT >= leftmost) end = middle;
        else first = middle + 1;
      }
      work.visits++;
      work.trace?.onVisit(this.getStripBounds(strip));
      for (let offset = ENTRY_SIZE * first; entries[offset + LOW] <= (high | unsortedBits); offset += ENTRY_SIZE) {
        if (Math.max(low & MAX_QUANTIZED, entries[offset + LOW] & MAX_QUANTIZED) >> stripShift !== strip) continue;
        work.bodyTests++;
        work.trace?.onTest(QUERY_BOX, entries[offset + ITEM]);
        if (overlapsBox(area, 0, boxes, entries[offset + ITEM])) found.push(entries[offset + ITEM]);
      }
    }
  }

  private getStripBounds(strip: number): Bounds {
    const top = this.originY + strip * this.stripHeight;
    return [-Infinity, top, Infinity, top + this.stripHeight];
  }

  private computeMaxWidths(): void {
    const { entries, starts, stripCount } = this;
    const maxWidths = (this.maxWidths = ensureCapacity(this.maxWidths, stripCount).fill(0, 0, stripCount));
    for (let strip = 0; strip < stripCount; strip++) {
      for (let offset = ENTRY_SIZE * starts[strip]; entries[offset + LOW] !== SENTINEL; offset += ENTRY_SIZE) {
        maxWidths[strip] = Math.max(maxWidths[strip], (entries[offset + HIGH] - entries[offset + LOW]) >> X_SHIFT);
      }
    }
    this.hasMaxWidths = true;
  }

  getSettings(): Settings {
    return { stripHeight: this.stripHeight };
  }
}
