/**
 * Quadtree: when a node contains too many boxes, subdivide its square into four quadrants, and move each box that fits
 * entirely in one quadrant down to that child. A box that straddles a dividing line stays in the node. Every box is
 * thus in exactly one node, and can overlap only boxes in that node, its ancestors or its descendants.
 *
 * Cost: about O(n log n). It subdivides only where the boxes are, so it handles clusters and mixed sizes without
 * tuning. It loses to a grid on a uniform distribution, and degrades when many boxes straddle the dividing lines, as
 * long thin ones do.
 *
 * A loose quadtree lets a box extend beyond its quadrant by half the quadrant's side, so small boxes never straddle. In
 * exchange, sibling quadrants overlap and must be tested against each other.
 *
 * The tree is rebuilt every tick by partitioning one array of indices in place, so each subtree is a range of it.
 */
import { overlapsBox, MAX_X, MAX_Y, MIN_X, MIN_Y, type Bounds } from '../geometry/boxes.ts';
import { reserveRows, ensureCapacity, type IndexList } from '../buffers.ts';
import type { PairList } from './pair-list.ts';
import { ceilToPowerOfTwo } from './steady-size.ts';
import {
  QUERY_BOX,
  NO_CHILDREN,
  type SearchObserver,
  type Settings,
  type Strategy,
  type WorkCounters,
} from './strategy.ts';
import { BoxStatistics } from './box-statistics.ts';

/** Quadrants are numbered 0 to 3 by these two bits. A box that fits in none is in the extra group STRADDLING. */
export const RIGHT = 1;
export const LOWER = 2;
const STRADDLING = 4;

/** The nodes, as one typed array per field. Node 0 is the root. */
class Nodes {
  count = 0;
  centreX = new Float64Array(0);
  centreY = new Float64Array(0);
  halfSide = new Float64Array(0);
  /**
   * A subtree is the range start..end of `items`: the four children's ranges, then the node's own boxes from
   * `ownStart`.
   */
  start = new Uint32Array(0);
  ownStart = new Uint32Array(0);
  end = new Uint32Array(0);
  /** The four children have consecutive indices. */
  firstChild = new Uint32Array(0);
}
const NODE_COLUMNS = ['centreX', 'centreY', 'halfSide', 'start', 'ownStart', 'end', 'firstChild'] as const;

export interface QuadtreeOptions {
  /** A node with more boxes than this is subdivided. */
  capacity?: number;
  maxDepth?: number;
  looseness?: 'tight' | 'loose';
}

const QUADTREE_DEFAULTS = { capacity: 8, maxDepth: 32, looseness: 'tight' } as const;

export class Quadtree implements Strategy {
  private readonly capacity: number;
  private readonly maxDepth: number;
  /** How far a child's box may extend over its parent's dividing lines, as a fraction of the parent's half side. */
  readonly slack: number;
  private boxes: Float64Array = new Float64Array(0);
  private readonly statistics = new BoxStatistics();
  readonly nodes = new Nodes();
  items = new Uint32Array(0);

  /** Scratch buffers of `sortIntoQuadrants`. */
  private unsorted = new Uint32Array(0);
  private quadrantBySlot = new Uint8Array(0);
  private readonly nextSlot = new Uint32Array(STRADDLING + 1);
  /**
   * A stack of lists. For each node on the current path: the boxes from outside its subtree that overlap its region.
   */
  private candidates = new Uint32Array(0);

  constructor({ capacity, maxDepth, looseness }: QuadtreeOptions = {}) {
    this.capacity = capacity ?? QUADTREE_DEFAULTS.capacity;
    this.maxDepth = maxDepth ?? QUADTREE_DEFAULTS.maxDepth;
    this.slack = (looseness ?? QUADTREE_DEFAULTS.looseness) === 'loose' ? 0.5 : 0;
  }

  update(boxes: Float64Array, work: WorkCounters): void {
    this.boxes = boxes;
    const count = boxes.length / 4;
    this.items = ensureCapacity(this.items, count);
    this.unsorted = ensureCapacity(this.unsorted, count);
    this.quadrantBySlot = ensureCapacity(this.quadrantBySlot, count);
    for (let i = 0; i < count; i++) this.items[i] = i;
    this.addRoot(count);
    this.subdivide(0, 0, work.trace);
  }

  /** Boxes are compared only with dividing lines, so the outer nodes extend to infinity and no box falls outside. */
  private addRoot(count: number): void {
    const { statistics, nodes } = this;
    statistics.compute(this.boxes);
    // The root is snapped to a coarse step, so that the dividing lines stay fixed while the bodies move.
    const step = ceilToPowerOfTwo(Math.max(statistics.maxX - statistics.minX, statistics.maxY - statistics.minY) / 16);
    const left = Math.floor(statistics.minX / step) * step;
    const top = Math.floor(statistics.minY / step) * step;
    const halfSide =
      (Math.max(1, Math.ceil(Math.max(statistics.maxX - left, statistics.maxY - top) / step)) * step) / 2;
    nodes.count = 0;
    const root = this.addNode(0, count);
    nodes.centreX[root] = left + halfSide;
    nodes.centreY[root] = top + halfSide;
    nodes.halfSide[root] = halfSide;
  }

  private addNode(start: number, end: number): number {
    const { nodes } = this;
    const node = nodes.count++;
    if (node === nodes.start.length) reserveRows(nodes, NODE_COLUMNS, nodes.count);
    nodes.start[node] = nodes.ownStart[node] = start;
    nodes.end[node] = end;
    nodes.firstChild[node] = NO_CHILDREN;
    return node;
  }

  /** Subdivides `node` recursively, until each leaf is within `capacity` or at `maxDepth`. */
  private subdivide(node: number, depth: number, trace: SearchObserver | undefined): void {
    const { nodes, items, nextSlot } = this;
    const start = nodes.start[node];
    const end = nodes.end[node];
    if (end - start <= this.capacity || depth === this.maxDepth) {
      trace?.onSteps('insert', items, start, end, this.getNodeBounds(node));
      return;
    }
    this.sortIntoQuadrants(node);
    const ownStart = nextSlot[STRADDLING - 1];
    if (ownStart > start) trace?.onSubdivide(this.getNodeBounds(node, 0), items, start, end);
    trace?.onSteps('stay', items, ownStart, end, this.getNodeBounds(node));
    // If every box straddles, children would be empty.
    if (ownStart === start) return;

    const firstChild = nodes.count;
    nodes.firstChild[node] = firstChild;
    nodes.ownStart[node] = ownStart;
    const half = nodes.halfSide[node] / 2;
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const child = this.addNode(quadrant === 0 ? start : nextSlot[quadrant - 1], nextSlot[quadrant]);
      nodes.centreX[child] = nodes.centreX[node] + (quadrant & RIGHT ? half : -half);
      nodes.centreY[child] = nodes.centreY[node] + (quadrant & LOWER ? half : -half);
      nodes.halfSide[child] = half;
    }
    for (let quadrant = 0; quadrant < 4; quadrant++) this.subdivide(firstChild + quadrant, depth + 1, trace);
  }

  /** A counting sort of the node's range by quadrant. Afterwards `nextSlot` has the end of each quadrant's range. */
  private sortIntoQuadrants(node: number): void {
    const { boxes, nodes, items, unsorted, quadrantBySlot, nextSlot } = this;
    const start = nodes.start[node];
    const end = nodes.end[node];
    const x = nodes.centreX[node];
    const y = nodes.centreY[node];
    const slack = this.slack * nodes.halfSide[node];
    for (let quadrant = 0; quadrant <= STRADDLING; quadrant++) nextSlot[quadrant] = 0;
    for (let slot = start; slot < end; slot++) {
      const i = items[slot];
      unsorted[slot] = i;
      // The centre selects the quadrant. The flags are 0 or 1, which avoids unpredictable branches.
      const right = +(boxes[4 * i + MIN_X] / 2 + boxes[4 * i + MAX_X] / 2 > x);
      const lower = +(boxes[4 * i + MIN_Y] / 2 + boxes[4 * i + MAX_Y] / 2 > y);
      const straddlesX = (right & +(boxes[4 * i + MIN_X] < x - slack)) | (~right & +(boxes[4 * i + MAX_X] > x + slack));
      const straddlesY = (lower & +(boxes[4 * i + MIN_Y] < y - slack)) | (~lower & +(boxes[4 * i + MAX_Y] > y + slack));
      const quadrant = straddlesX | straddlesY ? STRADDLING : right * RIGHT + lower * LOWER;
      quadrantBySlot[slot] = quadrant;
      nextSlot[quadrant]++;
    }
    // The prefix sum turns counts into start slots.
    for (let quadrant = 0, slot = start; quadrant <= STRADDLING; quadrant++) {
      const size = nextSlot[quadrant];
      nextSlot[quadrant] = slot;
      slot += size;
    }
    for (let slot = start; slot < end; slot++) items[nextSlot[quadrantBySlot[slot]]++] = unsorted[slot];
  }

  collect(pairs: PairList, work: WorkCounters): void {
    this.collectSubtree(0, 0, 0, pairs, work);
  }

  /**
   * Finds the pairs in the subtree of `node`. candidates[from..to] are the boxes from outside that overlap its region.
   */
  private collectSubtree(node: number, from: number, to: number, pairs: PairList, work: WorkCounters): void {
    const { boxes, nodes, items } = this;
    const start = nodes.start[node];
    const candidates = (this.candidates = ensureCapacity(this.candidates, 2 * (to + nodes.end[node] - start) - from));
    work.visits++;
    work.trace?.onVisit(this.getNodeBounds(node));

    // Each of the node's own boxes is tested against the candidates and then becomes one. That finds its pairs both
    // with outside boxes and within the node.
    for (let slot = nodes.ownStart[node]; slot < nodes.end[node]; slot++) {
      const j = items[slot];
      work.countBodyTests(to - from);
      work.trace?.onTestRange(j, candidates, from, to);
      testCandidates(boxes, j, candidates, from, to, pairs);
      candidates[to++] = j;
    }

    const firstChild = nodes.firstChild[node];
    if (firstChild === NO_CHILDREN) return;
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const child = firstChild + quadrant;
      if (nodes.start[child] === nodes.end[child]) continue;
      let top = this.pushCandidates(node, quadrant, this.candidates, from, to, to, work);
      // In a loose tree, the boxes of earlier siblings can overlap this child too.
      if (this.slack > 0) top = this.pushCandidates(node, quadrant, items, start, nodes.start[child], top, work);
      this.collectSubtree(child, to, top, pairs, work);
    }
  }

  /** Pushes the boxes of list[from..to] that overlap a quadrant onto `candidates` at `top`. Returns the new top. */
  private pushCandidates(
    node: number,
    quadrant: number,
    list: Uint32Array,
    from: number,
    to: number,
    top: number,
    work: WorkCounters,
  ): number {
    const { boxes, candidates } = this;
    const { trace } = work;
    for (let n = from; n < to; n++) {
      // Branchless: the box is always written, and `top` advances only if it overlaps.
      candidates[top] = list[n];
      const overlaps = this.overlapsQuadrant(boxes, list[n], node, quadrant);
      trace?.onStep('nodeTest', list[n], this.getNodeBounds(this.nodes.firstChild[node] + quadrant), overlaps);
      top += overlaps;
    }
    work.nodeTests += to - from;
    return top;
  }

  /** Given that box `i` overlaps the region of `node`, returns 1 if it overlaps that of `quadrant`, else 0. */
  private overlapsQuadrant(boxes: Float64Array, i: number, node: number, quadrant: number): number {
    const { centreX, centreY, halfSide } = this.nodes;
    const slack = this.slack * halfSide[node];
    const inX =
      quadrant & RIGHT ? boxes[4 * i + MAX_X] > centreX[node] - slack : boxes[4 * i + MIN_X] < centreX[node] + slack;
    const inY =
      quadrant & LOWER ? boxes[4 * i + MAX_Y] > centreY[node] - slack : boxes[4 * i + MIN_Y] < centreY[node] + slack;
    return +inX & +inY;
  }

  query(area: Float64Array, found: IndexList, work: WorkCounters, node = 0): void {
    const { boxes, nodes, items } = this;
    work.visits++;
    work.trace?.onVisit(this.getNodeBounds(node));
    work.countBodyTests(nodes.end[node] - nodes.ownStart[node]);
    work.trace?.onTestRange(QUERY_BOX, items, nodes.ownStart[node], nodes.end[node]);
    for (let slot = nodes.ownStart[node]; slot < nodes.end[node]; slot++) {
      if (overlapsBox(area, 0, boxes, items[slot])) found.push(items[slot]);
    }
    if (nodes.firstChild[node] === NO_CHILDREN) return;
    work.nodeTests += 4;
    for (let quadrant = 0; quadrant < 4; quadrant++) {
      const child = nodes.firstChild[node] + quadrant;
      const overlaps = this.overlapsQuadrant(area, 0, node, quadrant);
      work.trace?.onStep('nodeTest', QUERY_BOX, this.getNodeBounds(child), overlaps);
      if (overlaps) this.query(area, found, work, child);
    }
  }

  /** Returns the region that the boxes of `node` may cover. */
  getNodeBounds(node: number, slack = node === 0 ? 0 : this.slack): Bounds {
    const { centreX, centreY, halfSide } = this.nodes;
    const halfExtent = halfSide[node] * (1 + 2 * slack);
    return [
      centreX[node] - halfExtent,
      centreY[node] - halfExtent,
      centreX[node] + halfExtent,
      centreY[node] + halfExtent,
    ];
  }

  getSettings(): Settings {
    return { capacity: this.capacity, maxDepth: this.maxDepth, looseness: this.slack > 0 ? 'loose' : 'tight' };
  }
}

/** Tests box `j`, which is read once, against the boxes of candidates[from..to], and adds the overlapping pairs. */
function testCandidates(
  boxes: Float64Array,
  j: number,
  candidates: Uint32Array,
  from: number,
  to: number,
  pairs: PairList,
): void {
  const minX = boxes[4 * j + MIN_X];
  const minY = boxes[4 * j + MIN_Y];
  const maxX = boxes[4 * j + MAX_X];
  const maxY = boxes[4 * j + MAX_Y];
  for (let n = from; n < to; n++) {
    const offset = candidates[n] << 2;
    const inX = +(minX < boxes[offset + MAX_X]) & +(maxX > boxes[offset + MIN_X]);
    if (inX & +(minY < boxes[offset + MAX_Y]) & +(maxY > boxes[offset + MIN_Y])) pairs.add(candidates[n], j);
  }
}
