import type { IndexList } from '../buffers.ts';
import type { Bounds } from '../geometry/boxes.ts';
import type { BoxSet } from './box-set.ts';
import type { PairList } from './pair-list.ts';

/**
 * A broad phase: a spatial index that finds overlapping boxes. It knows only boxes and their indices. Each tick, call
 * `update` once, and then `collect` and `query` as needed.
 */
export interface Strategy {
  /** Indexes this tick's `boxes`, which must be finite and stay unchanged while the other methods are called. */
  update(boxes: Float64Array, work: WorkCounters): void;
  /** Appends every overlapping pair to `pairs`, once each. */
  collect(pairs: PairList, work: WorkCounters): void;
  /** Appends to `found`, once each, the boxes that overlap `area`, which is one finite box. */
  query(area: Float64Array, found: IndexList, work: WorkCounters): void;
  /** Returns the effective options, including those that the strategy chose automatically. */
  getSettings(): Settings;
  /** A batch query, for a strategy with a high cost per call: calls `report` for each area and box that overlap. */
  queryAll?(areas: Float64Array, report: (area: number, box: number) => void): void;
  /** Appends the boxes in the hash cell that contains `point`, whether or not they overlap it. */
  queryBucket?(point: Float64Array, found: IndexList, work: WorkCounters): void;
  /** Its fastest way to search two sets against each other, if neither has an index. The default is `index-larger`. */
  readonly linkMethod?: LinkMethod;
  /** Replaces `linkMethod` where the smaller set is small enough. */
  readonly slabMasks?: SlabSearch;
}

/** See `slab-masks.ts`. Only `auto` imports that file, so that no other strategy needs its WebAssembly. */
export interface SlabSearch {
  readonly maxBoxCount: number;
  /** Appends the pairs between `few` and `many`. Returns how many slots of `many` it searched. */
  collect(few: BoxSet, many: BoxSet, pairs: PairList, work: WorkCounters): number;
  /** The slabs of the last search: their number on each axis, and the box that they divide. */
  getLayout(): { slabCount: number; bounds: Bounds } | undefined;
}
export type LinkMethod = 'loops' | 'slab-masks' | 'index-smaller' | 'index-larger';
export type Settings = Readonly<Record<string, number | string | undefined>>;

/** Thrown when a search exceeds `WorkCounters.maxBodyTests`. */
export class BudgetExceededError extends Error {}
/** It is always caught, and capturing a stack trace would cost as much as many small searches. */
const BUDGET_EXCEEDED = /* @__PURE__ */ new BudgetExceededError();

/** The cost of a tick, in operation counts that are the same on every machine and comparable between strategies. */
export class WorkCounters {
  /** AABB tests between two bodies. */
  bodyTests = 0;
  /** AABB tests that involve a tree node. */
  nodeTests = 0;
  /** Cells or nodes visited. */
  visits = 0;
  /** Incremental updates to a persistent structure: swaps in a sorted list, or leaves reinserted in a tree. */
  repairs = 0;
  /** `countBodyTests` throws when `bodyTests` exceeds this. */
  maxBodyTests = Infinity;
  trace: SearchObserver | undefined = undefined;

  reset(): void {
    this.bodyTests = this.nodeTests = this.visits = this.repairs = 0;
  }

  /** Call this during the search, not after it, so that a search that has become quadratic can be aborted. */
  countBodyTests(tests: number): void {
    this.bodyTests += tests;
    if (this.bodyTests > this.maxBodyTests) throw BUDGET_EXCEEDED;
  }
}

/** Sentinel body indices for an observer: the query box, and no body at all. */
export const QUERY_BOX = -1;
export const NO_BODY = QUERY_BOX;
/** The `firstChild` of a leaf. Node 0 is the root, so it is never a child. */
export const NO_CHILDREN = 0;

/**
 * `stay`: the body fits in no child node. `check`: it is tested against its fat box. `sweep`: its interval is swept.
 */
export type SearchStepKind = 'insert' | 'stay' | 'sort' | 'check' | 'reinsert' | 'rotate' | 'sweep' | 'nodeTest';

/**
 * Receives each step of a search, for visualization. Calls have the form `trace?.onTest(i, j)`, so without an observer
 * no argument is evaluated, and a copy of a strategy can delete those lines.
 *
 * A range is `items[from]` up to but excluding `items[to]`, in steps of `stride`.
 */
export interface SearchObserver {
  /** Later indices are slots of `set`, and QUERY_BOX stands for the caller's box `queryBody`. */
  setBoxSet(set: BoxSet, queryBody?: number): void;
  /** Later uses of QUERY_BOX stand for body `i`. */
  setQueryBody(i: number): void;
  /** A step of body `i`. `region` is the cell, strip or node. An `insert` has its level, if any, as `outcome`. */
  onStep(kind: SearchStepKind, i: number, region?: Bounds, outcome?: number | boolean): void;
  /** The same step for each body in a range. */
  onSteps(
    kind: SearchStepKind,
    items: ArrayLike<number>,
    from: number,
    to: number,
    region?: Bounds,
    stride?: number,
  ): void;
  /** A cell, strip or node is visited, optionally for body `i`. A hierarchical grid gives the cell's `level`. */
  onVisit(region: Bounds, i?: number, level?: number): void;
  /** Body `i` is tested against body `j`. */
  onTest(i: number, j: number): void;
  /** Body `i` is tested against each body in a range. */
  onTestRange(i: number, items: ArrayLike<number>, from: number, to: number, stride?: number): void;
  /** Body `i` has moved towards the front of a sorted list, past each body in a range. */
  onSwaps(i: number, items: ArrayLike<number>, from: number, to: number): void;
  /** A quadtree node that holds a range of bodies is subdivided. */
  onSubdivide(region: Bounds, items: Uint32Array, from: number, to: number): void;
  /** A BVH's range of bodies is split at `middle`. */
  onSplit(items: Uint32Array, from: number, middle: number, to: number): void;
  /** The box of `node` is fitted to a range of bodies. */
  onFit(nodes: Float64Array, node: number, items: Uint32Array, from: number, to: number): void;
  /** The boxes of nodes `a` and `b` are tested against each other. */
  onNodeTest(nodes: Float64Array, a: number, b: number): void;
}
