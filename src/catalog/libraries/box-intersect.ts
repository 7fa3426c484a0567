/** Adapter for box-intersect. Its segment tree is streamed and never stored, so there is no structure to draw. */
import boxIntersect from 'box-intersect';
import { overlapsBox } from '../../kit/geometry/boxes.ts';
import type { IndexList } from '../../kit/buffers.ts';
import type { OptionValues } from '../../support/options.ts';
import type { PairList } from '../../kit/broadphase/pair-list.ts';
import type { Strategy } from '../../kit/broadphase/strategy.ts';

/** Copies `boxes` into `lists`, one array per box as the library requires. The arrays are reused between ticks. */
function copyToLists(lists: number[][], boxes: Float64Array): number[][] {
  lists.length = Math.min(lists.length, boxes.length / 4);
  for (let i = 0; i < boxes.length / 4; i++) {
    const list = (lists[i] ??= [0.5, 0.5, 0.5, 0.5]);
    for (let side = 0; side < 4; side++) list[side] = boxes[4 * i + side];
  }
  return lists;
}

export default class BoxIntersectStrategy implements Strategy {
  private boxes: Float64Array = new Float64Array(0);
  private readonly lists: number[][] = [];
  private readonly areaLists: number[][] = [];

  update(boxes: Float64Array): void {
    this.boxes = boxes;
    copyToLists(this.lists, boxes);
  }

  /**
   * A visitor avoids a result array. The library reports touching boxes too, and stops if the visitor returns a value.
   */
  collect(pairs: PairList): void {
    const { boxes } = this;
    boxIntersect(this.lists, (i, j) => {
      if (overlapsBox(boxes, i, boxes, j)) pairs.add(i, j);
    });
  }

  query(area: Float64Array, found: IndexList): void {
    this.queryAll(area, (_, i) => found.push(i));
  }

  /** Every library call processes all the boxes, so all areas are queried in one call. */
  queryAll(areas: Float64Array, report: (area: number, box: number) => void): void {
    boxIntersect(copyToLists(this.areaLists, areas), this.lists, (area, i) => {
      if (overlapsBox(areas, area, this.boxes, i)) report(area, i);
    });
  }

  getSettings(): OptionValues {
    return {};
  }
}
