/** Runs the strategy that a `StrategySelector` selects, measures its cost, and aborts it if it becomes quadratic. */
import type { IndexList } from '../buffers.ts';
import { CANDIDATES, StrategySelector, computeWorkCost, FALLBACK, COST_MODELS, type Candidate } from './auto-choice.ts';
import type {} from './auto-observer.ts';
import { BruteForce } from './brute-force.ts';
import { Bvh } from './bvh.ts';
import { DynamicTree } from './dynamic-tree.ts';
import type { PairList } from './pair-list.ts';
import { SpatialHash } from './spatial-hash.ts';
import { BudgetExceededError, type Settings, type Strategy, type WorkCounters } from './strategy.ts';
import { StripedSweepSimd } from './striped-sweep-simd.ts';
import { SweepAndPrune } from './sweep-and-prune.ts';

const CLASSES: Record<Candidate, new () => Strategy> = {
  'brute-force': BruteForce,
  'striped-sweep-simd': StripedSweepSimd,
  'spatial-hash': SpatialHash,
  'sweep-and-prune': SweepAndPrune,
  'dynamic-tree': DynamicTree,
  bvh: Bvh,
};

/** The cost per query and per result that does not count against the budget. It is about what the BVH needs. */
const QUERY_ALLOWANCE = 200;
const RESULT_ALLOWANCE = 20;
/** The cost of a test in a query, which is a full AABB test in every strategy. */
const PER_QUERY_TEST = 4;

export class AutoSwitch implements Strategy {
  readonly selector = new StrategySelector();
  /** Only the chosen strategy and the challenger have buffers allocated. */
  readonly strategies = Object.fromEntries(CANDIDATES.map((id) => [id, new CLASSES[id]()])) as Record<
    Candidate,
    Strategy
  >;
  /** A bit mask of the candidates that have run since they were constructed. */
  usedMask = 0;
  /** The cost of this tick, excluding queries. */
  cost = 0;
  count = 0;
  /** The cost of this tick's queries beyond their allowance. */
  private queryExcess = 0;
  private boxes: Float64Array = new Float64Array(0);

  get active(): Strategy {
    return this.strategies[this.selector.active];
  }

  update(boxes: Float64Array, work: WorkCounters): void {
    const { selector } = this;
    if (this.count > 0) selector.endTick(this.cost / this.count);
    this.releaseUnused();
    this.boxes = boxes;
    this.count = boxes.length / 4;
    if (this.count > 0) selector.startTick(this.count);
    this.updateActive(work);
  }

  /** Replaces each strategy that is neither chosen nor on trial with a new instance, which frees its buffers. */
  private releaseUnused(): void {
    const { selector } = this;
    for (let n = 0; n < CANDIDATES.length; n++) {
      const id = CANDIDATES[n];
      if (!(this.usedMask & (1 << n)) || id === selector.chosen || id === selector.challenger) continue;
      this.strategies[id] = new CLASSES[id]();
      this.usedMask ^= 1 << n;
    }
  }

  private updateActive(work: WorkCounters): void {
    const id = this.selector.active;
    const model = COST_MODELS[id];
    this.usedMask |= 1 << CANDIDATES.indexOf(id);
    const before = computeWorkCost(model, work);
    this.active.update(this.boxes, work);
    this.cost = model.perTick + model.perBox * this.count + computeWorkCost(model, work) - before;
    this.queryExcess = 0;
  }

  collect(pairs: PairList, work: WorkCounters): void {
    const pairsBefore = pairs.count;
    while (!this.collectWithinBudget(pairs, work)) {
      pairs.count = pairsBefore;
      this.selector.abortActive();
      this.updateActive(work);
    }
  }

  /** Returns false if the active strategy was aborted. The caller's own limit still throws. */
  private collectWithinBudget(pairs: PairList, work: WorkCounters): boolean {
    const { maxBodyTests, bodyTests } = work;
    const model = COST_MODELS[this.selector.active];
    const before = computeWorkCost(model, work);
    const ownLimit = bodyTests + Math.ceil((this.selector.budget * (this.count || 1)) / model.perTest);
    work.maxBodyTests = Math.min(maxBodyTests, ownLimit);
    try {
      this.active.collect(pairs, work);
    } catch (error) {
      if (!(error instanceof BudgetExceededError) || maxBodyTests <= ownLimit) throw error;
      // WebAssembly aborts slightly later than JavaScript, and the counts must not depend on which ran.
      work.bodyTests = ownLimit;
      work.trace?.abort(ownLimit);
      return false;
    } finally {
      work.maxBodyTests = maxBodyTests;
    }
    this.cost += computeWorkCost(model, work) - before;
    return true;
  }

  query(area: Float64Array, found: IndexList, work: WorkCounters): void {
    const { selector } = this;
    const before = work.bodyTests + work.nodeTests + work.visits;
    const foundBefore = found.length;
    this.active.query(area, found, work);
    const cost = PER_QUERY_TEST * (work.bodyTests + work.nodeTests + work.visits - before);
    this.queryExcess += cost - QUERY_ALLOWANCE - RESULT_ALLOWANCE * (found.length - foundBefore);
    // A static layer is updated once and then only queried, so the switch cannot wait for the next update.
    if (this.queryExcess <= 0 || selector.active === FALLBACK || this.queryExcess <= selector.budget * this.count)
      return;
    selector.abortActive();
    this.updateActive(work);
  }

  getSettings(): Settings {
    const { active, challenger } = this.selector;
    return { ...this.active.getSettings(), strategy: active, status: challenger ? 'trying' : 'chosen' };
  }
}
