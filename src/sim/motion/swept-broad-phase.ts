import { Bvh } from '../../kit/broadphase/bvh.ts';
import { PairList } from '../../kit/broadphase/pair-list.ts';
import { WorkCounters } from '../../kit/broadphase/strategy.ts';
import { overlapsBox, containsBox, copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import { IndexList, ensureCapacity } from '../../kit/buffers.ts';
import type { Bodies } from '../bodies.ts';
import { PairSorter } from '../../support/pairs.ts';
import { sortIndices } from '../../support/sort-indices.ts';

interface Moves {
  dx: Float64Array;
  dy: Float64Array;
}

/** Finds the pairs that may collide during a tick: a broad phase on the bounding boxes of their whole paths. */
export class SweptBroadPhase {
  /** In a fixed order. Add `firstBody` to get a body's index. */
  readonly pairs = new PairList();
  firstBody = 0;

  private storage = new Float64Array(0);
  private boxes = new Float64Array(0);
  private readonly index = new Bvh({ leafSize: 8 });
  private readonly sorter = new PairSorter();
  private readonly work = new WorkCounters();
  private readonly area = new Float64Array(4);
  private readonly found = new IndexList();
  /** The bodies whose paths have left the boxes under which they were indexed. */
  private readonly escapedBodies = new IndexList();
  private hasEscaped = new Uint8Array(0);

  /** Indexes the path of each non-static body, from its position along its entry in `moves`. */
  findPairs(bodies: Bodies, moves: Moves): void {
    const first = (this.firstBody = bodies.staticCount);
    const count = bodies.count - first;
    if (this.boxes.length !== 4 * count) {
      this.storage = ensureCapacity(this.storage, 4 * count);
      this.boxes = this.storage.subarray(0, 4 * count);
    }
    for (let n = 0; n < count; n++) enclosePath(bodies, moves, first + n, this.boxes, n);
    this.pairs.clear();
    this.escapedBodies.length = 0;
    this.hasEscaped = ensureCapacity(this.hasEscaped, count).fill(0);
    this.index.update(this.boxes);
    this.index.collect(this.pairs, this.work);
    this.sorter.sort(this.pairs, count);
  }

  /** Call when the move of `body` has changed. Returns its new candidates, including itself. Add `firstBody` to each. */
  updatePath(bodies: Bodies, moves: Moves, body: number): IndexList {
    const { area, boxes, found, escapedBodies, hasEscaped } = this;
    const n = body - this.firstBody;
    enclosePath(bodies, moves, body, area, 0);
    if (!containsBox(boxes, n, area, 0)) {
      if (!hasEscaped[n]) escapedBodies.push(n);
      hasEscaped[n] = 1;
      copyBox(area, 0, boxes, n);
    }

    found.length = 0;
    this.index.query(area, found, this.work);
    let keptCount = 0;
    for (let index = 0; index < found.length; index++)
      if (!hasEscaped[found.items[index]]) found.items[keptCount++] = found.items[index];
    found.length = keptCount;
    for (let index = 0; index < escapedBodies.length; index++)
      if (overlapsBox(area, 0, boxes, escapedBodies.items[index])) found.push(escapedBodies.items[index]);
    sortIndices(found);
    return found;
  }
}

function enclosePath({ boxes }: Bodies, { dx, dy }: Moves, i: number, target: Float64Array, n: number): void {
  target[4 * n + MIN_X] = boxes[4 * i + MIN_X] + Math.min(0, dx[i]);
  target[4 * n + MIN_Y] = boxes[4 * i + MIN_Y] + Math.min(0, dy[i]);
  target[4 * n + MAX_X] = boxes[4 * i + MAX_X] + Math.max(0, dx[i]);
  target[4 * n + MAX_Y] = boxes[4 * i + MAX_Y] + Math.max(0, dy[i]);
}
