/** Sampled statistics of a set of boxes, from which strategies choose their bounds and automatic options. */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';

const SIZE_SAMPLES = 32;
/** This many of the largest sizes are left out of their mean. */
const TRIMMED_SAMPLES = SIZE_SAMPLES / 8;
const POSITION_SAMPLES = 128;
/** Larger lengths could overflow when summed. Coordinates beyond this count as outliers. */
const MAX_MAGNITUDE = 1e305;
/** A mean spacing of more than this many box sizes suggests that an outlier has stretched the bounds. */
const OUTLIER_SPACING = 8;
/** Up to this many boxes, testing every pair costs less than looking for outliers. */
const MAX_UNTRIMMED_BOXES = 64;

/** This many of the sorted position samples at each end may be outliers. */
const OUTLIER_SAMPLES = 3;

export class BoxStatistics {
  /** The region to subdivide. Outliers and the edges of large boxes may lie outside it. */
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  /** The bounding box of all boxes, outliers included, as the base class's `measureBounds` last found it. */
  readonly extent = new Float64Array(4);
  /** The mean of width and height, averaged over a sample without its largest eighth (a trimmed mean). */
  boxSize = 0;
  /** The distance between boxes if they were spread evenly over the region. */
  spacing = 0;

  /** The largest sizes of the sample so far, in ascending order. */
  private readonly largestSizes = new Float64Array(TRIMMED_SAMPLES);
  private readonly positions = new Float64Array(POSITION_SAMPLES);

  compute(boxes: Float64Array): this {
    const count = boxes.length / 4;
    if (count === 0) {
      this.minX = this.minY = this.maxX = this.maxY = this.boxSize = this.spacing = 0;
      return this;
    }
    this.boxSize = this.estimateBoxSize(boxes);
    this.measureBounds(boxes);
    const extent = Math.max(this.maxX - this.minX, this.maxY - this.minY);
    if (count > MAX_UNTRIMMED_BOXES && extent > OUTLIER_SPACING * this.boxSize * Math.sqrt(count)) {
      [this.minX, this.maxX] = this.trimOutliers(boxes, MIN_X, this.minX, this.maxX);
      [this.minY, this.maxY] = this.trimOutliers(boxes, MIN_Y, this.minY, this.maxY);
    }
    const width = this.maxX - this.minX;
    const height = this.maxY - this.minY;
    this.spacing = Math.max(Math.sqrt(width) * Math.sqrt(height / count), Math.max(width, height) / count);
    return this;
  }

  /** Computes only `boxSize`, in constant time. */
  estimateBoxSize(boxes: Float64Array): number {
    const { largestSizes } = this;
    if (boxes.length === 0) return 0;
    for (let rank = 0; rank < TRIMMED_SAMPLES; rank++) largestSizes[rank] = 0;
    let sum = 0;
    for (let s = 0; s < SIZE_SAMPLES; s++) {
      const offset = getSampleOffset(boxes, s, SIZE_SAMPLES);
      const size =
        (boxes[offset + MAX_X] - boxes[offset + MIN_X] + (boxes[offset + MAX_Y] - boxes[offset + MIN_Y])) / 2;
      if (size <= largestSizes[0]) {
        sum += size;
        continue;
      }
      // `size` is inserted, and displaces the smallest of the largest.
      sum += largestSizes[0];
      let rank = 0;
      for (; rank + 1 < TRIMMED_SAMPLES && largestSizes[rank + 1] < size; rank++)
        largestSizes[rank] = largestSizes[rank + 1];
      largestSizes[rank] = size;
    }
    return Math.min(sum / (SIZE_SAMPLES - TRIMMED_SAMPLES), MAX_MAGNITUDE);
  }

  protected measureBounds(boxes: Float64Array): void {
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let offset = 0; offset < boxes.length; offset += 4) {
      if (boxes[offset + MIN_X] < minX) minX = boxes[offset + MIN_X];
      if (boxes[offset + MIN_Y] < minY) minY = boxes[offset + MIN_Y];
      if (boxes[offset + MAX_X] > maxX) maxX = boxes[offset + MAX_X];
      if (boxes[offset + MAX_Y] > maxY) maxY = boxes[offset + MAX_Y];
    }
    this.extent[MIN_X] = minX;
    this.extent[MIN_Y] = minY;
    this.extent[MAX_X] = maxX;
    this.extent[MAX_Y] = maxY;
    this.minX = clampCoordinate(minX);
    this.minY = clampCoordinate(minY);
    this.maxX = clampCoordinate(maxX);
    this.maxY = clampCoordinate(maxY);
  }

  /**
   * Returns the range `min` to `max` on one axis. An end that lies far beyond nearly all samples is moved in to them.
   */
  private trimOutliers(boxes: Float64Array, axis: number, min: number, max: number): [number, number] {
    const { positions } = this;
    for (let s = 0; s < POSITION_SAMPLES; s++)
      positions[s] = clampCoordinate(boxes[getSampleOffset(boxes, s, POSITION_SAMPLES) + axis]);
    // Nothing is trimmed if the samples extend well to both sides of the middle, and checking that avoids the sort.
    let left = 0;
    let right = 0;
    for (let s = 0; s < POSITION_SAMPLES; s++) left += +(positions[s] < 0.625 * min + 0.375 * max);
    for (let s = 0; s < POSITION_SAMPLES; s++) right += +(positions[s] > 0.375 * min + 0.625 * max);
    if (left > OUTLIER_SAMPLES && right > OUTLIER_SAMPLES) return [min, max];
    positions.sort();
    const low = positions[OUTLIER_SAMPLES];
    const high = positions[POSITION_SAMPLES - 1 - OUTLIER_SAMPLES];
    const margin = high - low + this.boxSize;
    return [min < low - 2 * margin ? low - margin / 4 : min, max > high + 2 * margin ? high + margin / 4 : max];
  }
}

/** Returns the offset in `boxes` of one of `sampleCount` evenly spaced boxes. */
export function getSampleOffset(boxes: Float64Array, sample: number, sampleCount: number): number {
  return 4 * Math.floor(((sample + 0.5) * boxes.length) / 4 / sampleCount);
}

export function clampCoordinate(coordinate: number): number {
  return Math.max(-MAX_MAGNITUDE, Math.min(MAX_MAGNITUDE, coordinate));
}

/** Returns the cell that contains `position`, which is in cell units. Cells 0 and `last` extend to infinity. */
export function toCellIndex(position: number, last: number): number {
  // NaN fails the comparison, and gives 0.
  if (position > 0) return position < last ? position | 0 : last;
  return 0;
}
