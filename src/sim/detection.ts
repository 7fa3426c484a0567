import { createIndex } from '../catalog/create-index.ts';
import { getNarrowPhaseEntry } from '../catalog/narrow-phases.ts';
import { appendPairs } from '../kit/broadphase/append-pairs.ts';
import type { LayeredIndex } from '../kit/broadphase/layered-index.ts';
import { removeExcludedPairs } from '../kit/broadphase/filter.ts';
import { PairList } from '../kit/broadphase/pair-list.ts';
import { BudgetExceededError, WorkCounters } from '../kit/broadphase/strategy.ts';
import { overlapsBox } from '../kit/geometry/boxes.ts';
import { LimitError } from '../support/limits.ts';
import type { Bodies } from './bodies.ts';
import { ContactFinder, type Contacts } from './contacts.ts';
import type { Method } from './setup.ts';
import { PairSorter } from '../support/pairs.ts';

/** The broad phase that finds a simulation's pairs. It adapts to the bodies and avoids quadratic cases. */
export const WORLD_STRATEGY = 'auto';
/** Up to this many AABB tests, brute force is faster than building an index. */
const MAX_BRUTE_FORCE_TESTS = 256;
/**
 * The AABB tests per tick (about two seconds) above which `laneStrategy` throws. It cannot be suspended, because the
 * simulation depends on its pairs.
 */
const MAX_LANE_STRATEGY_TESTS = 1e9;
const LANE_STRATEGY_LIMIT_MESSAGE =
  'A viewport that resolves pairs in the order found needs over a billion AABB tests per tick';

/** The broad phase and the narrow phase of a tick. */
export class Detection {
  /**
   * The overlapping pairs that the bodies' masks allow. They are sorted, so the order is independent of the strategy,
   * unless `Method.finder` is set.
   */
  readonly pairs = new PairList();
  readonly finder: ContactFinder;

  private defaultIndex: LayeredIndex | undefined;
  /** The index that found `pairs`, or undefined after brute force. */
  private usedIndex: LayeredIndex | undefined;
  private adoptedIndex: LayeredIndex | undefined;
  private readonly allowsBruteForce: boolean;
  private readonly skipsStaticPairs: boolean;
  private readonly laneStrategy: Method['finder'];
  private readonly sorter = new PairSorter();
  private readonly work = new WorkCounters();

  constructor({ narrowPhase, finder, skipsStaticPairs = false }: Method, index?: LayeredIndex) {
    this.finder = new ContactFinder(getNarrowPhaseEntry(narrowPhase).test);
    this.defaultIndex = index;
    this.allowsBruteForce = !index && !finder;
    this.skipsStaticPairs = skipsStaticPairs;
    this.laneStrategy = finder;
    if (finder) this.work.maxBodyTests = MAX_LANE_STRATEGY_TESTS;
  }

  get contacts(): Contacts {
    return this.finder.contacts;
  }

  /** The id of the strategy that found the pairs. */
  get strategy(): string {
    return this.usedIndex
      ? String(this.usedIndex.getSettings().strategy ?? this.laneStrategy?.id ?? WORLD_STRATEGY)
      : 'brute-force';
  }

  /**
   * Reuses the `pairs` of `index`, a `WORLD_STRATEGY` that has just searched the same boxes, instead of a second
   * search. Call at the stage `findPairs`. Returns whether the pairs are used.
   */
  adopt(index: LayeredIndex, pairs: PairList): boolean {
    if (this.laneStrategy) return false;
    this.adoptedIndex = index;
    this.pairs.clear();
    appendPairs(this.pairs, pairs.indices, 0, pairs.count);
    return true;
  }

  run(bodies: Bodies, onStage?: (stage: 'findPairs' | 'findContacts') => void): void {
    onStage?.('findPairs');
    this.findPairs(bodies);
    // This is not the work of a narrow phase, so it is outside that stage's time.
    bodies.updatePairedVertices(this.pairs);
    onStage?.('findContacts');
    this.finder.testPairs(bodies, this.pairs);
  }

  private findPairs(bodies: Bodies): void {
    this.usedIndex = this.adoptedIndex ?? this.runBroadPhase(bodies);
    this.adoptedIndex = undefined;
    if (this.usedIndex && !this.laneStrategy) this.sorter.sort(this.pairs, bodies.count);
  }

  /** Returns the index that it used, if any. */
  private runBroadPhase(bodies: Bodies): LayeredIndex | undefined {
    const { pairs, laneStrategy, work } = this;
    const firstIndex = this.skipsStaticPairs ? bodies.staticCount : 0;
    const testCount = (bodies.count - bodies.staticCount) * (bodies.count - firstIndex);
    if (this.allowsBruteForce && testCount <= MAX_BRUTE_FORCE_TESTS) return void this.testAllPairs(bodies, firstIndex);
    // `laneStrategy` gets a new index each tick: its state would affect the pair order, and snapshots exclude it.
    const index = laneStrategy
      ? createIndex(laneStrategy.id, laneStrategy.options)
      : (this.defaultIndex ??= createIndex(WORLD_STRATEGY));
    work.reset();
    try {
      // The order of `laneStrategy` decides the outcome, and must not depend on how an index groups the boxes by filter.
      index.update(bodies.boxes, bodies.staticCount, work, laneStrategy ? undefined : bodies.filter);
      index.collect(pairs, work);
      if (laneStrategy && bodies.filter) removeExcludedPairs(pairs, bodies.filter);
    } catch (error) {
      throw error instanceof BudgetExceededError ? new LimitError(LANE_STRATEGY_LIMIT_MESSAGE) : error;
    }
    return index;
  }

  /** Emits the pairs in sorted order. */
  private testAllPairs(bodies: Bodies, firstIndex: number): void {
    const { boxes, count, staticCount } = bodies;
    this.pairs.clear();
    for (let i = firstIndex; i < count; i++) {
      for (let j = Math.max(i + 1, staticCount); j < count; j++)
        if (overlapsBox(boxes, i, boxes, j) && bodies.canCollide(i, j)) this.pairs.add(i, j);
    }
  }
}
