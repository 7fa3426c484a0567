/**
 * Where an `RTree` puts a box, and how it splits a node. The probability that a search opens a node is roughly
 * proportional to its perimeter, and the cost of opening it to its number of entries, so both minimize that product.
 */
import { copyBox, encloseBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';

/** A node is split when it has this many entries, and dissolved when it has fewer than `MIN_ENTRIES`. */
export const NODE_SIZE = 12;
export const MIN_ENTRIES = 4;
/** How much more a node's growth costs than its size. A weight of 8 triples the work of a search among 20,000 boxes. */
const GROWTH_WEIGHT = 64;

/** Returns half the perimeter of box `index`. */
export function measureBox(boxes: Float64Array, index: number): number {
  const offset = 4 * index;
  return boxes[offset + MAX_X] - boxes[offset + MIN_X] + (boxes[offset + MAX_Y] - boxes[offset + MIN_Y]);
}

/**
 * Returns which of the `count` entries from `first` on should take box `index` of `source`. The cost counts an entry's
 * size as well as its growth, or one that holds a very large box would attract everything.
 */
export function findCheapestEntry(
  boxes: Float64Array,
  first: number,
  count: number,
  source: Float64Array,
  index: number,
): number {
  const minX = source[4 * index + MIN_X];
  const minY = source[4 * index + MIN_Y];
  const maxX = source[4 * index + MAX_X];
  const maxY = source[4 * index + MAX_Y];
  const sourceSize = maxX - minX + (maxY - minY);
  let cheapest = first;
  let minCost = Infinity;
  for (let entry = first; entry < first + count; entry++) {
    const left = boxes[4 * entry + MIN_X];
    const top = boxes[4 * entry + MIN_Y];
    const right = boxes[4 * entry + MAX_X];
    const bottom = boxes[4 * entry + MAX_Y];
    const size = right - left + (bottom - top);
    // max(a, b) is (a + b + |a - b|) / 2, which needs no branch.
    const distance = Math.abs(left - minX) + Math.abs(top - minY) + Math.abs(right - maxX) + Math.abs(bottom - maxY);
    const unionSize = (size + sourceSize + distance) / 2;
    const cost = unionSize + GROWTH_WEIGHT * (unionSize - size);
    if (cost < minCost) {
      minCost = cost;
      cheapest = entry;
    }
  }
  return cheapest;
}

export class NodeSplitter {
  /** Indices within the node, and twice their centres, sorted along one axis. */
  private readonly order = Array<number>(NODE_SIZE).fill(0);
  private readonly centres = Array<number>(NODE_SIZE).fill(NaN);
  /** By position in `order`: the cost of a node with the entries before it. */
  private readonly prefixCosts = Array<number>(NODE_SIZE).fill(NaN);
  private readonly bounds = new Float64Array(4);

  /** Returns a bit for each entry of the full node at `first`, which is set if it should move to a new node. */
  partition(boxes: Float64Array, first: number): number {
    const { order, prefixCosts, bounds } = this;
    let minCost = Infinity;
    let cheapestBits = (1 << MIN_ENTRIES) - 1;
    for (let axis = MIN_X; axis <= MIN_Y; axis++) {
      this.sortEntries(boxes, first, axis);
      copyBox(boxes, first + order[0], bounds, 0);
      for (let count = 1; count <= NODE_SIZE - MIN_ENTRIES; count++) {
        encloseBox(boxes, first + order[count - 1], bounds, 0);
        prefixCosts[count] = count * measureBox(bounds, 0);
      }
      copyBox(boxes, first + order[NODE_SIZE - 1], bounds, 0);
      for (let count = 1, bits = 0; count <= NODE_SIZE - MIN_ENTRIES; count++) {
        const position = NODE_SIZE - count;
        encloseBox(boxes, first + order[position], bounds, 0);
        bits |= 1 << order[position];
        if (count < MIN_ENTRIES) continue;
        const cost = prefixCosts[position] + count * measureBox(bounds, 0);
        if (cost < minCost) {
          minCost = cost;
          cheapestBits = bits;
        }
      }
    }
    return cheapestBits;
  }

  private sortEntries(boxes: Float64Array, first: number, axis: number): void {
    const { order, centres } = this;
    for (let index = 0; index < NODE_SIZE; index++) {
      const centre = boxes[4 * (first + index) + axis] + boxes[4 * (first + index) + axis + MAX_X];
      let position = index;
      for (; position > 0 && centres[position - 1] > centre; position--) {
        order[position] = order[position - 1];
        centres[position] = centres[position - 1];
      }
      order[position] = index;
      centres[position] = centre;
    }
  }
}
