import { BoxStatistics, toCellIndex } from '../kit/broadphase/box-statistics.ts';
import type { PairList } from '../kit/broadphase/pair-list.ts';
import { copyBox, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import type { Bodies } from '../sim/bodies.ts';
import { createFilter, type PackedFilter } from '../support/collision-filter.ts';

/** The mean number of boxes in a cell. */
const BOXES_PER_CELL = 256;

/**
 * A copy of the bodies' boxes in which neighbours in space are neighbours in memory. A tree's search of a large scene
 * is bound by cache misses, which this order avoids. Static bodies stay first.
 */
export class SortedBoxes {
  readonly boxes: Float64Array;
  readonly staticCount: number;
  readonly filter: PackedFilter | undefined;
  /** The body index of each box. */
  private readonly order: Uint32Array;

  constructor({ boxes, count, staticCount, filter, category, mask }: Bodies) {
    const order = (this.order = new Uint32Array(count));
    this.boxes = new Float64Array(boxes.length);
    this.staticCount = staticCount;
    this.sortRange(boxes, 0, staticCount);
    this.sortRange(boxes, staticCount, count);
    this.filter =
      filter &&
      createFilter(
        order.map((i) => category[i]),
        order.map((i) => mask[i]),
      );
  }

  /** Converts `pairs` from indices of `boxes` to body indices. */
  restoreIndices(pairs: PairList): void {
    pairs.mapIndices(0, this.order);
  }

  /** A counting sort of the boxes from `start` up to `end`, by the grid cell of their min corner. */
  private sortRange(source: Float64Array, start: number, end: number): void {
    const side = Math.ceil(Math.sqrt((end - start) / BOXES_PER_CELL));
    const cells = assignCells(source.subarray(4 * start, 4 * end), side);
    const nextSlots = new Uint32Array(side * side + 1);
    nextSlots[0] = start;
    for (let n = 0; n < cells.length; n++) nextSlots[cells[n] + 1]++;
    for (let cell = 1; cell < nextSlots.length; cell++) nextSlots[cell] += nextSlots[cell - 1];
    for (let i = start; i < end; i++) {
      const slot = nextSlots[cells[i - start]]++;
      this.order[slot] = i;
      copyBox(source, i, this.boxes, slot);
    }
  }
}

/** Returns the cell of each box's min corner, in a grid of `side` × `side` cells over all of `boxes`. */
function assignCells(boxes: Float64Array, side: number): Uint32Array {
  const { minX, minY, maxX, maxY } = new BoxStatistics().compute(boxes);
  const scaleX = side / (maxX - minX);
  const scaleY = side / (maxY - minY);
  const cells = new Uint32Array(boxes.length / 4);
  for (let i = 0; i < cells.length; i++) {
    const column = toCellIndex((boxes[4 * i + MIN_X] - minX) * scaleX, side - 1);
    const row = toCellIndex((boxes[4 * i + MIN_Y] - minY) * scaleY, side - 1);
    cells[i] = side * row + column;
  }
  return cells;
}
