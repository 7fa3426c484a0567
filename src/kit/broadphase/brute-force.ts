/**
 * Brute force: test every box against every other.
 *
 * Cost: n (n - 1) / 2 AABB tests, wherever the boxes are. There is no structure to build, so it wins with a few dozen
 * boxes, and it is the reference that the other strategies are checked against. It loses beyond that: ten times the
 * boxes take a hundred times as long.
 */
import { MAX_X, MIN_X, overlapsBox } from '../geometry/boxes.ts';
import type { IndexList } from '../buffers.ts';
import type { PairList } from './pair-list.ts';
import { QUERY_BOX, type Settings, type Strategy, type WorkCounters } from './strategy.ts';

export class BruteForce implements Strategy {
  readonly linkMethod = 'loops';
  private boxes: Float64Array = new Float64Array(0);
  /** The indices in order, for a trace. */
  private items = new Uint32Array(0);

  update(boxes: Float64Array): void {
    this.boxes = boxes;
    if (this.items.length < boxes.length / 4) this.items = new Uint32Array(boxes.length / 4).map((_, i) => i);
  }

  collect(pairs: PairList, work: WorkCounters): void {
    const { boxes } = this;
    const count = boxes.length >> 2;
    for (let i = 1; i < count; i++) {
      work.countBodyTests(i);
      work.trace?.onTestRange(i, this.items, 0, i);
      const minX = boxes[4 * i + MIN_X];
      const maxX = boxes[4 * i + MAX_X];
      for (let j = 0; j < i; j++) {
        // Each half of the test on x fails unpredictably, and the two together nearly always, so they share one branch.
        const overlapsInX = +(minX < boxes[4 * j + MAX_X]) & +(maxX > boxes[4 * j + MIN_X]);
        if (overlapsInX && overlapsBox(boxes, i, boxes, j)) pairs.add(i, j);
      }
    }
  }

  query(area: Float64Array, found: IndexList, work: WorkCounters): void {
    const { boxes } = this;
    work.countBodyTests(boxes.length / 4);
    work.trace?.onTestRange(QUERY_BOX, this.items, 0, boxes.length / 4);
    for (let i = 0; i < boxes.length / 4; i++) if (overlapsBox(area, 0, boxes, i)) found.push(i);
  }

  getSettings(): Settings {
    return {};
  }
}
