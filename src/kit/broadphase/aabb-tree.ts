/**
 * A binary tree of boxes with incremental insertion and removal of leaves. `dynamic-tree.ts` builds a broad phase on
 * it.
 *
 * The probability that a random ray or small box hits a node is roughly proportional to its perimeter, so the sum of
 * all perimeters estimates the cost of a search (the surface area heuristic). Insertion descends into the child that
 * adds least to that sum, and on the way back up applies at each node a rotation that lowers it, if there is one.
 *
 * Cost: O(log n) for an insertion, a removal or a small query.
 */
import { readBounds, overlapsBox, copyBox, encloseBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { reserveRows, ensureCapacity, type IndexList } from '../buffers.ts';
import { QUERY_BOX, NO_BODY, type SearchObserver, type WorkCounters } from './strategy.ts';

/** The null node index. */
export const NULL_NODE = -1;
/**
 * Perimeters cannot distinguish coincident boxes, so a node whose children differ by more in height is always rotated.
 */
const MAX_IMBALANCE = 8;
const COLUMNS = ['parent', 'left', 'right', 'height'] as const;

/**
 * Leaf i is node 2 i, and branches have odd indices, so no lookup table is needed and `node & 1` tests for a branch.
 */
export class AabbTree {
  root = NULL_NODE;
  boxes = new Float64Array(0);
  parent = new Int32Array(0);
  left = new Int32Array(0);
  right = new Int32Array(0);
  /** 0 for a leaf. */
  height = new Int32Array(0);

  /** The head of the free list of branches, which is linked through `parent`. */
  private freeList = NULL_NODE;
  /** The lowest branch index that was never allocated. */
  private nextUnusedBranch = 1;
  private stack = new Int32Array(0);

  reserve(leafCount: number): void {
    reserveRows(this, COLUMNS, 2 * leafCount);
    this.boxes = ensureCapacity(this.boxes, 4 * this.parent.length);
  }

  /** Inserts node `leaf`, whose box must already be in `boxes`. */
  insert(leaf: number, trace?: SearchObserver): void {
    const { parent, left, right } = this;
    if (this.root === NULL_NODE) {
      this.root = leaf;
      parent[leaf] = NULL_NODE;
      return;
    }
    const sibling = this.findSibling(leaf);
    const branch = this.allocateBranch();
    this.replace(sibling, branch);
    left[branch] = sibling;
    right[branch] = leaf;
    parent[sibling] = parent[leaf] = branch;
    this.refit(branch);
    for (let node = parent[branch]; node !== NULL_NODE; node = parent[node]) {
      this.rotate(node, trace);
      if (!this.refit(node)) break;
    }
  }

  /** Removes node `leaf`. Its sibling replaces their parent, which goes on the free list. */
  remove(leaf: number): void {
    const { parent, left, right } = this;
    const branch = parent[leaf];
    if (branch === NULL_NODE) {
      this.root = NULL_NODE;
      return;
    }
    const sibling = left[branch] === leaf ? right[branch] : left[branch];
    this.replace(branch, sibling);
    parent[branch] = this.freeList;
    this.freeList = branch;
    for (let node = parent[sibling]; node !== NULL_NODE; node = parent[node]) {
      if (!this.refit(node)) break;
    }
  }

  private allocateBranch(): number {
    const recycled = this.freeList;
    if (recycled !== NULL_NODE) {
      this.freeList = this.parent[recycled];
      return recycled;
    }
    const branch = this.nextUnusedBranch;
    this.nextUnusedBranch += 2;
    return branch;
  }

  /** Descends greedily to the node that is cheapest to pair with `leaf`. */
  private findSibling(leaf: number): number {
    const { boxes, left, right, height } = this;
    let node = this.root;
    while (height[node] > 0) {
      const a = left[node];
      const b = right[node];
      // Pairing the leaf with this node costs a new branch around both. Descending costs this node's growth, plus the
      // child's cost: a new branch if the child is a leaf, and at least its growth if it is a branch.
      const unionPerimeter = computeUnionPerimeter(boxes, node, leaf);
      const growth = unionPerimeter - computeUnionPerimeter(boxes, node, node);
      const perimeterWithA = computeUnionPerimeter(boxes, a, leaf);
      const perimeterWithB = computeUnionPerimeter(boxes, b, leaf);
      const costA = perimeterWithA - (height[a] > 0 ? computeUnionPerimeter(boxes, a, a) : 0);
      const costB = perimeterWithB - (height[b] > 0 ? computeUnionPerimeter(boxes, b, b) : 0);
      if (height[node] < MAX_IMBALANCE && unionPerimeter < growth + Math.min(costA, costB)) break;
      if (costA !== costB) node = costA < costB ? a : b;
      else
        node = perimeterWithA < perimeterWithB || (perimeterWithA === perimeterWithB && height[a] < height[b]) ? a : b;
    }
    return node;
  }

  /** Swaps one child of `node` (the uncle) with a child of the other (the nephew), if that lowers the perimeter sum. */
  private rotate(node: number, trace: SearchObserver | undefined): void {
    const { boxes, left, right, height } = this;
    let bestGain = 0;
    let uncle = NULL_NODE;
    let nephew = NULL_NODE;
    for (let side = 0; side < 2; side++) {
      const branch = side === 0 ? left[node] : right[node];
      const other = side === 0 ? right[node] : left[node];
      if (height[branch] === 0) continue;
      const a = left[branch];
      const b = right[branch];
      if (height[branch] - height[other] > MAX_IMBALANCE) return this.swap(other, height[a] > height[b] ? a : b, trace);
      const perimeter = computeUnionPerimeter(boxes, branch, branch);
      const gainA = perimeter - computeUnionPerimeter(boxes, other, b);
      const gainB = perimeter - computeUnionPerimeter(boxes, other, a);
      if (!(Math.max(gainA, gainB) > bestGain)) continue;
      bestGain = Math.max(gainA, gainB);
      uncle = other;
      nephew = gainA > gainB ? a : b;
    }
    if (uncle !== NULL_NODE) this.swap(uncle, nephew, trace);
  }

  private swap(uncle: number, nephew: number, trace: SearchObserver | undefined): void {
    const { parent, left, right } = this;
    const branch = parent[nephew];
    this.replace(uncle, nephew);
    if (left[branch] === nephew) left[branch] = uncle;
    else right[branch] = uncle;
    parent[uncle] = branch;
    this.refit(branch);
    trace?.onStep('rotate', NO_BODY, readBounds(this.boxes, branch));
  }

  /** Links `node` to the parent of `oldNode`, replacing it. */
  private replace(oldNode: number, node: number): void {
    const parentNode = this.parent[oldNode];
    this.parent[node] = parentNode;
    if (parentNode === NULL_NODE) this.root = node;
    else if (this.left[parentNode] === oldNode) this.left[parentNode] = node;
    else this.right[parentNode] = node;
  }

  /** Recomputes a branch's box and height from its children. Returns false if neither changed, so no ancestor does. */
  private refit(node: number): boolean {
    const { boxes, height } = this;
    const offset = 4 * node;
    const minX = boxes[offset + MIN_X];
    const minY = boxes[offset + MIN_Y];
    const maxX = boxes[offset + MAX_X];
    const maxY = boxes[offset + MAX_Y];
    const previousHeight = height[node];
    copyBox(boxes, this.left[node], boxes, node);
    encloseBox(boxes, this.right[node], boxes, node);
    height[node] = 1 + Math.max(height[this.left[node]], height[this.right[node]]);
    const isSameOnX = minX === boxes[offset + MIN_X] && maxX === boxes[offset + MAX_X];
    return !(
      isSameOnX &&
      minY === boxes[offset + MIN_Y] &&
      maxY === boxes[offset + MAX_Y] &&
      previousHeight === height[node]
    );
  }

  /** Appends to `found` the index i of each leaf (node 2 i) that overlaps box `areaIndex` of `areas`. */
  query(areas: Float64Array, areaIndex: number, found: IndexList, work?: WorkCounters): void {
    const { boxes, left, right, root } = this;
    if (root === NULL_NODE) return;
    const stack = (this.stack = ensureCapacity(this.stack, this.height[root] + 2));
    let tests = 1;
    stack[0] = root;
    const trace = work?.trace;
    trace?.onStep('nodeTest', QUERY_BOX, readBounds(boxes, root), overlapsBox(areas, areaIndex, boxes, root));
    let top = +overlapsBox(areas, areaIndex, boxes, root);
    while (top > 0) {
      const node = stack[--top];
      if ((node & 1) === 0) {
        found.push(node >> 1);
        continue;
      }
      // Branchless push: both children are written, and `top` advances only past those that overlap.
      stack[top] = left[node];
      top += +overlapsBox(areas, areaIndex, boxes, left[node]);
      stack[top] = right[node];
      top += +overlapsBox(areas, areaIndex, boxes, right[node]);
      tests += 2;
      if (trace) this.traceChildTests(node, areas, areaIndex, trace);
    }
    if (!work) return;
    work.nodeTests += tests;
    work.visits += tests >> 1;
  }

  private traceChildTests(node: number, areas: Float64Array, areaIndex: number, trace: SearchObserver): void {
    const { boxes } = this;
    trace.onVisit(readBounds(boxes, node));
    for (const child of [this.left[node], this.right[node]]) {
      trace.onStep('nodeTest', QUERY_BOX, readBounds(boxes, child), overlapsBox(areas, areaIndex, boxes, child));
    }
  }
}

/** Returns half the perimeter of the box that contains nodes `a` and `b`. */
function computeUnionPerimeter(boxes: Float64Array, a: number, b: number): number {
  const width =
    Math.max(boxes[4 * a + MAX_X], boxes[4 * b + MAX_X]) - Math.min(boxes[4 * a + MIN_X], boxes[4 * b + MIN_X]);
  return (
    width + Math.max(boxes[4 * a + MAX_Y], boxes[4 * b + MAX_Y]) - Math.min(boxes[4 * a + MIN_Y], boxes[4 * b + MIN_Y])
  );
}
