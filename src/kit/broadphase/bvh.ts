/**
 * Bounding volume hierarchy (BVH): split the boxes into two groups, compute each group's bounding box, and recurse.
 * Pairs are found by testing the tree against itself: if two nodes' boxes do not overlap, none of their contents do.
 *
 * Cost: O(n log n). It partitions the bodies and not the space, so no body is stored twice, empty space costs nothing,
 * and no distribution of sizes or positions slows it much. On a uniform distribution it loses to a grid. The split
 * method trades build time against search time; see the `bvh-*.ts` files. Refitting keeps the groups and updates only
 * their boxes. That is cheap, but the groups spread out and the search slows until the next rebuild.
 */
import { readBounds, overlapsBox, copyBox, encloseBox } from '../geometry/boxes.ts';
import { reserveRows, ensureCapacity, type IndexList } from '../buffers.ts';
import type { MedianSplitter } from './bvh-median.ts';
import { MortonSplitter } from './bvh-morton.ts';
import { testSlotRange, type PairList } from './pair-list.ts';
import {
  QUERY_BOX,
  NO_CHILDREN,
  type SearchObserver,
  type Settings,
  type Strategy,
  type WorkCounters,
} from './strategy.ts';

/** From this depth on, every split is at the median, so that no input can make the tree degenerate into a list. */
const MAX_UNBALANCED_DEPTH = 40;

/** The nodes, as one typed array per field. Node 0 is the root. */
class Nodes {
  count = 0;
  boxes = new Float64Array(0);
  /** The node's range of `splitter.items`. */
  start = new Uint32Array(0);
  end = new Uint32Array(0);
  /** The second child follows the first, and both come after their parent. */
  firstChild = new Uint32Array(0);
}
const NODE_COLUMNS = ['start', 'end', 'firstChild'] as const;

export interface BvhOptions {
  /** A node with more boxes than this is split. */
  leafSize?: number;
  /** Ticks from one build to the next. In between, the tree is refitted. */
  rebuildEvery?: number;
  /** It must not be shared with another tree. The default is a `MortonSplitter`. */
  splitter?: MedianSplitter;
}
const BVH_DEFAULTS = { leafSize: 8, rebuildEvery: 1 };

export class Bvh implements Strategy {
  private readonly leafSize: number;
  private readonly rebuildEvery: number;
  readonly splitter: MedianSplitter;
  readonly nodes = new Nodes();
  /** The boxes in the order of `splitter.items`, so that a leaf's boxes are contiguous in memory. */
  private sorted = new Float64Array(0);
  private count = 0;
  private ticksSinceBuild = 0;

  constructor({ leafSize, rebuildEvery, splitter }: BvhOptions = {}) {
    this.leafSize = leafSize ?? BVH_DEFAULTS.leafSize;
    this.rebuildEvery = rebuildEvery ?? BVH_DEFAULTS.rebuildEvery;
    this.splitter = splitter ?? new MortonSplitter();
  }

  update(boxes: Float64Array, work?: WorkCounters): void {
    const trace = work?.trace;
    const count = boxes.length / 4;
    if (count !== this.count || ++this.ticksSinceBuild >= this.rebuildEvery) {
      this.count = count;
      this.ticksSinceBuild = 0;
      this.nodes.count = 0;
      this.splitter.prepare(boxes);
      if (this.splitter.name === 'morton') trace?.onSteps('sort', this.splitter.items, 0, count);
      if (count > 0) this.build(this.addNode(0, count), 0, trace);
    }
    this.refit(boxes, trace);
  }

  private addNode(start: number, end: number): number {
    const { nodes } = this;
    const node = nodes.count++;
    if (node === nodes.start.length) reserveRows(nodes, NODE_COLUMNS, nodes.count);
    nodes.start[node] = start;
    nodes.end[node] = end;
    nodes.firstChild[node] = NO_CHILDREN;
    return node;
  }

  /** Splits `node` recursively, until each leaf is within `leafSize`. It computes no boxes. */
  private build(node: number, depth: number, trace: SearchObserver | undefined): void {
    const { nodes, splitter } = this;
    const start = nodes.start[node];
    const end = nodes.end[node];
    if (end - start <= this.leafSize) return;
    const middle = depth < MAX_UNBALANCED_DEPTH ? splitter.split(start, end) : splitter.splitAtMedian(start, end);
    trace?.onSplit(splitter.items, start, middle, end);
    const first = this.addNode(start, middle);
    this.addNode(middle, end);
    nodes.firstChild[node] = first;
    this.build(first, depth + 1, trace);
    this.build(first + 1, depth + 1, trace);
  }

  /** Computes the box of every node, children before parents. */
  private refit(source: Float64Array, trace: SearchObserver | undefined): void {
    const { nodes } = this;
    const { start, end, firstChild } = nodes;
    const { items } = this.splitter;
    const sorted = (this.sorted = ensureCapacity(this.sorted, source.length));
    const boxes = (nodes.boxes = ensureCapacity(nodes.boxes, 4 * nodes.count));
    for (let slot = 0; slot < this.count; slot++) copyBox(source, items[slot], sorted, slot);
    for (let node = nodes.count - 1; node >= 0; node--) {
      const isLeaf = firstChild[node] === NO_CHILDREN;
      const childBoxes = isLeaf ? sorted : boxes;
      const first = isLeaf ? start[node] : firstChild[node];
      const last = isLeaf ? end[node] - 1 : first + 1;
      copyBox(childBoxes, first, boxes, node);
      for (let child = first + 1; child <= last; child++) encloseBox(childBoxes, child, boxes, node);
      trace?.onFit(boxes, node, items, start[node], end[node]);
    }
  }

  /** Two boxes either share a leaf, or are in different children of exactly one node, their lowest common ancestor. */
  collect(pairs: PairList, work: WorkCounters): void {
    const { count, boxes, start, end, firstChild } = this.nodes;
    for (let node = 0; node < count; node++) {
      work.trace?.onVisit(readBounds(boxes, node));
      if (firstChild[node] !== NO_CHILDREN) {
        this.collectBetween(firstChild[node], firstChild[node] + 1, pairs, work);
        continue;
      }
      for (let slot = start[node]; slot < end[node] - 1; slot++) this.testSlot(slot, slot + 1, end[node], pairs, work);
    }
    work.visits += count;
  }

  /** Finds the pairs with one box in the subtree of `first` and the other in that of `second`. */
  private collectBetween(first: number, second: number, pairs: PairList, work: WorkCounters): void {
    const { boxes, start, end, firstChild } = this.nodes;
    work.nodeTests++;
    work.trace?.onNodeTest(boxes, first, second);
    if (!overlapsBox(boxes, first, boxes, second)) return;
    work.visits++;

    // Descend into the node with more boxes. A leaf has fewer than any branch, so if `a` is a leaf, `b` is too.
    const a = end[first] - start[first] < end[second] - start[second] ? second : first;
    const b = a === first ? second : first;
    work.trace?.onVisit(readBounds(boxes, a));
    if (firstChild[a] !== NO_CHILDREN) {
      this.collectBetween(firstChild[a], b, pairs, work);
      this.collectBetween(firstChild[a] + 1, b, pairs, work);
      return;
    }
    work.nodeTests += end[a] - start[a];
    for (let slot = start[a]; slot < end[a]; slot++) {
      const overlaps = overlapsBox(this.sorted, slot, boxes, b);
      work.trace?.onStep('nodeTest', this.splitter.items[slot], readBounds(boxes, b), overlaps);
      if (overlaps) this.testSlot(slot, start[b], end[b], pairs, work);
    }
  }

  /** Tests the box in `slot` against those in slots `from` up to `to`. */
  private testSlot(slot: number, from: number, to: number, pairs: PairList, work: WorkCounters): void {
    const { items } = this.splitter;
    work.countBodyTests(to - from);
    work.trace?.onTestRange(items[slot], items, from, to);
    testSlotRange(this.sorted, items, slot, from, to, pairs);
  }

  query(area: Float64Array, found: IndexList, work: WorkCounters, node = 0): void {
    const { count, boxes, start, end, firstChild } = this.nodes;
    if (count === 0) return;
    work.nodeTests++;
    const overlaps = overlapsBox(area, 0, boxes, node);
    work.trace?.onStep('nodeTest', QUERY_BOX, readBounds(boxes, node), overlaps);
    if (!overlaps) return;
    work.visits++;
    work.trace?.onVisit(readBounds(boxes, node));
    if (firstChild[node] !== NO_CHILDREN) {
      this.query(area, found, work, firstChild[node]);
      this.query(area, found, work, firstChild[node] + 1);
      return;
    }
    work.countBodyTests(end[node] - start[node]);
    work.trace?.onTestRange(QUERY_BOX, this.splitter.items, start[node], end[node]);
    for (let slot = start[node]; slot < end[node]; slot++) {
      if (overlapsBox(area, 0, this.sorted, slot)) found.push(this.splitter.items[slot]);
    }
  }

  getSettings(): Settings {
    return { leafSize: this.leafSize, build: this.splitter.name, rebuildEvery: this.rebuildEvery };
  }
}
