/** Adapter for flatbush, a packed R-tree in one buffer. It is immutable, so it is rebuilt on every tick. */
import Flatbush from 'flatbush';
import { overlapsBox } from '../../kit/geometry/boxes.ts';
import type { IndexList } from '../../kit/buffers.ts';
import type { OptionValues } from '../../support/options.ts';
import type { PairList } from '../../kit/broadphase/pair-list.ts';
import type { DebugDraw } from '../debug-draw.ts';
import type { Strategy } from '../../kit/broadphase/strategy.ts';

export default class FlatbushStrategy implements Strategy {
  private readonly nodeSize: number;
  private boxes: Float64Array = new Float64Array(0);
  private index: Flatbush | undefined;

  constructor({ nodeSize }: OptionValues) {
    this.nodeSize = Number(nodeSize);
  }

  update(boxes: Float64Array): void {
    this.boxes = boxes;
    // The constructor throws for 0 items.
    const index = (this.index = boxes.length > 0 ? new Flatbush(boxes.length / 4, this.nodeSize) : undefined);
    for (let offset = 0; offset < boxes.length; offset += 4)
      index?.add(boxes[offset], boxes[offset + 1], boxes[offset + 2], boxes[offset + 3]);
    index?.finish();
  }

  collect(pairs: PairList): void {
    const { boxes, index } = this;
    if (!index) return;
    let i = 0;
    // Handling results in the filter and rejecting them avoids a result array. flatbush reports touching boxes too.
    const handleResult = (j: number): boolean => {
      if (j > i && overlapsBox(boxes, i, boxes, j)) pairs.add(i, j);
      return false;
    };
    // Querying in tree order keeps the previous query's nodes in the CPU cache.
    for (let slot = 0; slot < index.numItems; slot++) {
      i = index._indices[slot];
      index.search(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3], handleResult);
    }
  }

  query(area: Float64Array, found: IndexList): void {
    for (const i of this.index?.search(area[0], area[1], area[2], area[3]) ?? []) {
      if (overlapsBox(area, 0, this.boxes, i)) found.push(i);
    }
  }

  /** The nodes follow the items in its buffer, level by level up to the root. */
  draw(out: DebugDraw): void {
    const { _boxes: nodes = [], _levelBounds: ends = [] } = this.index ?? {};
    for (let level = 1; level < ends.length; level++) {
      for (let offset = ends[level - 1]; offset < ends[level]; offset += 4) {
        out.drawStructure(
          'frame',
          [nodes[offset], nodes[offset + 1], nodes[offset + 2], nodes[offset + 3]],
          2 * (ends.length - 1 - level),
        );
      }
    }
  }

  getSettings(): OptionValues {
    return { nodeSize: this.nodeSize };
  }
}
