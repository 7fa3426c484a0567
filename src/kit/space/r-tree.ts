/**
 * An R-tree (Guttman) in flat typed arrays. A node holds several entries side by side. Each is a box with a target: an
 * item at level 0, and a child node above that. All items are at one depth, so no order of insertion unbalances it.
 *
 * Compared with the binary `AabbTree`, a search reads consecutive memory with few unpredictable branches, and an update
 * touches a third as many levels.
 *
 * Cost: O(log n) for an insertion, a removal or a small query.
 */
import type { Ray } from '../broadphase/ray.ts';
import { ensureCapacity, IndexList } from '../buffers.ts';
import { copyBox, encloseBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { findCheapestEntry, MIN_ENTRIES, NODE_SIZE, NodeSplitter } from './r-tree-heuristics.ts';
import { RaySlabs } from './ray-slabs.ts';

const MIN_NODE_CAPACITY = 32;

export class RTree {
  /** By entry. Node n owns those from `n * NODE_SIZE` on. */
  boxes = new Float64Array(0);
  private targets = new Int32Array(0);
  /** By node. */
  private counts = new Int32Array(0);
  private levels = new Int32Array(0);
  private parentEntries = new Int32Array(0);
  /** By item. */
  itemEntries = new Int32Array(0);

  private nodeCount = 0;
  private readonly freeNodes: number[] = [];
  private root = 0;
  private readonly splitter = new NodeSplitter();
  /** The entries that a search has yet to open, and for a cast the times at which it reaches them. */
  private pendingEntries = new Int32Array(0);
  private entryTimes = new Float64Array(0);
  private readonly slabs = new RaySlabs();
  private readonly found = new IndexList();

  /** `item` is a small whole number. The first call allocates the arrays, so it must precede any other. */
  insert(item: number, box: Float64Array): void {
    if (this.nodeCount === 0) this.root = this.allocateNode(0);
    if (item >= this.itemEntries.length)
      this.itemEntries = ensureCapacity(this.itemEntries, Math.max(NODE_SIZE * MIN_NODE_CAPACITY, 2 * item));
    this.insertAtLevel(0, item, box, 0);
  }

  remove(item: number): void {
    this.removeEntry(this.itemEntries[item]);
  }

  /** Returns the items whose boxes overlap `area`. The list is valid until the next query. */
  query(area: Float64Array): IndexList {
    const { targets, found } = this;
    const queue = this.pendingEntries;
    let start = 0;
    let end = this.appendOverlapping(this.root, area, 0);
    for (let level = this.levels[this.root]; level > 0; level--)
      for (const levelEnd = end; start < levelEnd; start++)
        end = this.appendOverlapping(targets[queue[start]], area, end);
    const { items } = found;
    found.length = end - start;
    for (let index = start; index < end; index++) items[index - start] = targets[queue[index]];
    return found;
  }

  /** Visits `values[item]` for each item that `ray` reaches, roughly the nearest first. `visit` must not use this tree. */
  cast<T>(ray: Ray, values: readonly T[], visit: (value: T) => void): void {
    const depth = this.levels[this.root] + 1;
    if (this.entryTimes.length < NODE_SIZE * depth) this.entryTimes = new Float64Array(NODE_SIZE * depth);
    this.slabs.begin(ray);
    this.castThroughNode(this.root, 0, ray, values, visit);
  }

  /** `pendingEntries` is in use below `start`. */
  private castThroughNode<T>(
    node: number,
    start: number,
    ray: Ray,
    values: readonly T[],
    visit: (value: T) => void,
  ): void {
    const { boxes, slabs, pendingEntries: entries, entryTimes: times } = this;
    // An overlap test is far cheaper than a slab test, and rejects most entries.
    const candidateEnd = this.appendOverlapping(node, slabs.computeBounds(ray), start);
    let end = start;
    for (let candidate = start; candidate < candidateEnd; candidate++) {
      const entry = entries[candidate];
      if (!slabs.testBox(boxes, entry)) continue;
      const { entryTime } = slabs;
      let position = end++;
      for (; position > start && times[position - 1] > entryTime; position--) {
        entries[position] = entries[position - 1];
        times[position] = times[position - 1];
      }
      entries[position] = entry;
      times[position] = entryTime;
    }
    for (let position = start; position < end && times[position] <= ray.maxTime; position++) {
      const target = this.targets[entries[position]];
      if (this.levels[node] === 0) visit(values[target]);
      else this.castThroughNode(target, end, ray, values, visit);
    }
  }

  /** Writes the entries of `node` that overlap `area` to `pendingEntries` from `end` on, and returns the new end. */
  private appendOverlapping(node: number, area: Float64Array, end: number): number {
    const { boxes, pendingEntries } = this;
    // The area is read once, since the engine would read it again after each write.
    const minX = area[MIN_X];
    const minY = area[MIN_Y];
    const maxX = area[MAX_X];
    const maxY = area[MAX_Y];
    const first = node * NODE_SIZE;
    for (let entry = first, last = first + this.counts[node]; entry < last; entry++) {
      // Branchless: every entry is written, and `end` advances only past those that overlap.
      const offset = entry << 2;
      pendingEntries[end] = entry;
      end +=
        +(boxes[offset | MIN_X] < maxX) &
        +(boxes[offset | MIN_Y] < maxY) &
        +(boxes[offset | MAX_X] > minX) &
        +(boxes[offset | MAX_Y] > minY);
    }
    return end;
  }

  /** Inserts `target`, with box `index` of `source`, into a node at `level`. */
  private insertAtLevel(level: number, target: number, source: Float64Array, index: number): void {
    const { boxes, targets, counts, levels } = this;
    let node = this.root;
    while (levels[node] > level) {
      const entry = findCheapestEntry(boxes, node * NODE_SIZE, counts[node], source, index);
      encloseBox(source, index, boxes, entry);
      node = targets[entry];
    }
    copyBox(source, index, boxes, this.appendEntry(node, target));
    while (this.counts[node] === NODE_SIZE) node = this.split(node);
  }

  /** Returns the new entry, whose box the caller must write. */
  private appendEntry(node: number, target: number): number {
    const entry = node * NODE_SIZE + this.counts[node]++;
    this.link(entry, target);
    return entry;
  }

  private link(entry: number, target: number): void {
    this.targets[entry] = target;
    if (this.levels[getNode(entry)] === 0) this.itemEntries[target] = entry;
    else this.parentEntries[target] = entry;
  }

  /** Fills the gap with the node's last entry. */
  private deleteEntry(entry: number): void {
    const node = getNode(entry);
    const last = node * NODE_SIZE + --this.counts[node];
    if (last === entry) return;
    copyBox(this.boxes, last, this.boxes, entry);
    this.link(entry, this.targets[last]);
  }

  /** Moves some entries of the full `node` to a new sibling, and returns their parent. */
  private split(node: number): number {
    const level = this.levels[node];
    if (node === this.root) {
      this.root = this.allocateNode(level + 1);
      this.appendEntry(this.root, node);
    }
    const sibling = this.allocateNode(level);
    const { boxes, targets } = this;
    const first = node * NODE_SIZE;
    const movedBits = this.splitter.partition(boxes, first);
    for (let entry = first + NODE_SIZE - 1; entry >= first; entry--) {
      if (!(movedBits & (1 << (entry - first)))) continue;
      copyBox(boxes, entry, boxes, this.appendEntry(sibling, targets[entry]));
      this.deleteEntry(entry);
    }
    const parent = getNode(this.parentEntries[node]);
    this.appendEntry(parent, sibling);
    for (let side = 0; side < 4; side++) {
      this.refitSide(node, side);
      this.refitSide(sibling, side);
    }
    return parent;
  }

  private removeEntry(entry: number): void {
    const node = getNode(entry);
    const sideBits = node === this.root ? 0 : findSharedSides(this.boxes, entry, this.parentEntries[node]);
    this.deleteEntry(entry);
    if (node === this.root) {
      if (this.counts[node] > 1 || this.levels[node] === 0) return;
      this.root = this.targets[node * NODE_SIZE];
      this.freeNodes.push(node);
    } else if (this.counts[node] < MIN_ENTRIES) this.dissolve(node);
    else for (let bits = sideBits; bits !== 0; bits &= bits - 1) this.shrinkSide(node, 31 - Math.clz32(bits & -bits));
  }

  /** Removes `node` and inserts its entries again, which keeps nodes full and compact as items come and go. */
  private dissolve(node: number): void {
    this.removeEntry(this.parentEntries[node]);
    const first = node * NODE_SIZE;
    for (let entry = first; entry < first + this.counts[node]; entry++)
      this.insertAtLevel(this.levels[node], this.targets[entry], this.boxes, entry);
    this.freeNodes.push(node);
  }

  /** Refits one `side` of `node`, and of each ancestor for which it was the outermost. */
  private shrinkSide(node: number, side: number): void {
    const { boxes, parentEntries } = this;
    const previous = boxes[4 * parentEntries[node] + side];
    for (
      ;
      node !== this.root && boxes[4 * parentEntries[node] + side] === previous;
      node = getNode(parentEntries[node])
    )
      this.refitSide(node, side);
  }

  /** Recomputes one `side` (MIN_X … MAX_Y) of the box that `node` has in its parent. */
  private refitSide(node: number, side: number): void {
    const { boxes } = this;
    const outward = (side & 2) - 1;
    const first = 4 * node * NODE_SIZE + side;
    let outermost = -Infinity;
    for (let offset = first, end = first + 4 * this.counts[node]; offset < end; offset += 4)
      if (outward * boxes[offset] > outermost) outermost = outward * boxes[offset];
    boxes[4 * this.parentEntries[node] + side] = outward * outermost;
  }

  /** It may replace the arrays. */
  private allocateNode(level: number): number {
    const node = this.freeNodes.pop() ?? this.nodeCount++;
    if (node === this.counts.length) this.reserveNodes(Math.max(MIN_NODE_CAPACITY, 2 * node));
    this.counts[node] = 0;
    this.levels[node] = level;
    return node;
  }

  private reserveNodes(capacity: number): void {
    this.counts = ensureCapacity(this.counts, capacity);
    this.levels = ensureCapacity(this.levels, capacity);
    this.parentEntries = ensureCapacity(this.parentEntries, capacity);
    this.targets = ensureCapacity(this.targets, NODE_SIZE * capacity);
    this.pendingEntries = ensureCapacity(this.pendingEntries, NODE_SIZE * capacity);
    this.found.items = ensureCapacity(this.found.items, NODE_SIZE * capacity);
    this.boxes = ensureCapacity(this.boxes, 4 * NODE_SIZE * capacity);
  }
}

function getNode(entry: number): number {
  return (entry / NODE_SIZE) | 0;
}

/** Returns a bit for each side at which boxes `a` and `b` have the same coordinate. */
function findSharedSides(boxes: Float64Array, a: number, b: number): number {
  let sideBits = 0;
  for (let side = 0; side < 4; side++) sideBits |= +(boxes[4 * a + side] === boxes[4 * b + side]) << side;
  return sideBits;
}
