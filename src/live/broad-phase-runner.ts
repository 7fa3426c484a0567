import type { LabIndex } from '../catalog/lab-index.ts';
import { createLibraryIndex } from '../catalog/libraries/load.ts';
import { libraries } from '../catalog/libraries/registry.ts';
import { PairList } from '../kit/broadphase/pair-list.ts';
import { broadPhases } from '../catalog/broad-phases.ts';
import { createIndex } from '../catalog/create-index.ts';
import { BudgetExceededError, WorkCounters } from '../kit/broadphase/strategy.ts';
import { SearchReplay } from './search-replay.ts';
import type { TraceData } from './trace.ts';
import { getNarrowPhaseEntry } from '../catalog/narrow-phases.ts';
import { searchesOwnBucketOnly } from '../scene/lanes.ts';
import type { Lane } from '../scene/schema.ts';
import { NO_BROAD_PHASE, USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { formatCount } from '../support/format.ts';
import { ContactFinder } from '../sim/contacts.ts';
import { WORLD_STRATEGY } from '../sim/detection.ts';
import { STOPPED_CLOCK, type Clock } from '../measure/clock.ts';
import { JobExecution } from './jobs/execution.ts';
import type { UserCodeRunner } from '../user-code/runner.ts';
import type { Run } from './run.ts';
import { computePairChecksum } from '../support/pairs.ts';

export const NOT_RUNNING_MESSAGE = 'Not running: see the Code view.';

/** The approximate cost of one narrow-phase test, in AABB tests. */
const SHAPE_TEST_COST = 20;
/**
 * Consecutive over-budget searches before a lane is suspended. The first search builds the index, so it may be slow.
 */
const MAX_SLOW_SEARCHES = 2;

/**
 * The most that one lane may spend per tick. A lane that exceeds it is suspended, so that it cannot stall the others.
 */
export interface Budget {
  tests: number;
  ms: number;
}

export const NO_BUDGET: Budget = { tests: Infinity, ms: Infinity };

/** The steps to trace: all of them, those of the body with this id, or none. */
export type TraceTarget = 'all' | number | null;

/**
 * Runs, times and verifies one lane's broad phase on the AABBs of a `Run`. Its pairs do not affect the simulation,
 * unless it is the simulation's own strategy: see `sharePairs`.
 */
export class BroadPhaseRunner {
  readonly run: Run;
  /** Undefined while a library loads, and for a lane with no broad phase, which uses `allPairsFinder`. */
  index: LabIndex | undefined;
  readonly work = new WorkCounters();
  updateMs = 0;
  searchMs = 0;
  /** The last execution of the scene's job, if the scene has one. */
  readonly jobExecution = new JobExecution();
  /** Defined if the lane uses the user's algorithm and that code is allowed to run. */
  readonly userCode: UserCodeRunner | undefined;
  readonly library;
  /** Whether the current AABBs have been searched. A second search would make no repairs, and report lower counts. */
  isCurrent = false;
  /** Whether the simulation has ever adopted this runner's pairs instead of searching. */
  hasDriven = false;

  private readonly lane: Lane;
  private readonly budget: Budget;
  private readonly pairs = new PairList();
  private readonly allPairsFinder: ContactFinder | undefined;
  private readonly testsEveryPair: boolean;
  private readonly replay: SearchReplay | undefined;
  private hasSavedState = false;
  /** Whether the current AABBs have been submitted to `userCode`. */
  private hasSubmittedBoxes = false;
  private slowSearchCount = 0;
  private firstMismatchTick: number | null = null;
  private suspensionReason: string | null = null;

  constructor(run: Run, lane: Lane, budget: Budget, userCode?: UserCodeRunner) {
    const builtIn = broadPhases.find(({ id }) => id === lane.broadPhase);
    this.run = run;
    this.lane = lane;
    this.userCode = userCode;
    this.budget = budget;
    this.work.maxBodyTests = budget.tests;
    this.jobExecution.work.maxBodyTests = budget.tests;
    this.library = libraries.find(({ id }) => id === lane.broadPhase);
    this.index = builtIn && createIndex(builtIn.id, lane);
    this.replay = builtIn && new SearchReplay(lane);
    this.allPairsFinder =
      lane.broadPhase === NO_BROAD_PHASE
        ? new ContactFinder(getNarrowPhaseEntry(run.segment.method.narrowPhase).test)
        : undefined;
    this.testsEveryPair = Boolean(this.allPairsFinder ?? builtIn?.quadratic);
  }

  /** The first tick at which the pairs or the job result differed from the reference. */
  get disagreedAt(): number | null {
    return this.userCode?.disagreedAt ?? this.firstMismatchTick;
  }

  /** The reason why the runner is suspended, or null if it is running. */
  get suspended(): string | null {
    const { stopped, isWaiting } = this.run.world.status;
    if (stopped) return isWaiting ? stopped : `Stopped: ${stopped}`;
    return this.suspensionReason ?? this.userCode?.suspended ?? null;
  }

  /** Only built-in strategies report work counts. */
  get countsWork(): boolean {
    return !this.library && this.lane.broadPhase !== USER_BROAD_PHASE;
  }

  resetIndex(): void {
    this.index = createIndex(this.lane.broadPhase, this.lane);
    this.invalidateSearch();
  }

  /** Call when the boxes or the index are about to change. */
  invalidateSearch(): void {
    this.isCurrent = false;
    this.hasSavedState = false;
    this.hasSubmittedBoxes = false;
  }

  /** Call at the start of a timed tick. A copy that is made just before the search would warm the cache for it. */
  saveStateForReplay(): void {
    if (!this.hasSavedState) this.replay?.saveInitialState(this.index!);
    this.hasSavedState = true;
  }

  /** Finds the pairs, unless they are current, and executes the job. */
  search(clock: Clock): void {
    const hasPairs = this.isCurrent && !this.suspensionReason;
    this.jobExecution.clear();
    if (!hasPairs) this.resetSearch();
    this.runUnlessSuspended(() => {
      if (!hasPairs) this.findPairs(clock);
      this.runJob(clock, hasPairs);
      if (hasPairs) return;
      const isSlow = this.updateMs + this.searchMs + this.jobExecution.ms > this.budget.ms;
      this.slowSearchCount = isSlow ? this.slowSearchCount + 1 : 0;
    });
  }

  /** With `isRepeat`, this tick's job has run before, and must not change the index a second time. */
  private runJob(clock: Clock, isRepeat: boolean): void {
    const { job, jobInput, world } = this.run;
    if (!job) return;
    const index = isRepeat && this.index?.isChangedByQueries ? this.replay!.repeatSearch(world.bodies) : this.index;
    const searchOptions = { index: this.testsEveryPair ? undefined : index, ownBucketOnly: this.isApproximate };
    this.jobExecution.execute(job, jobInput, searchOptions, clock);
  }

  /** Returns the steps of the last counted search. Only a built-in broad phase can be traced. */
  getTrace(target: TraceTarget): TraceData | null {
    if (target === null || !this.isCurrent || this.suspended) return null;
    return this.replay?.getTrace(this.run.world.bodies, target) ?? null;
  }

  /** Updates the index to the current AABBs, without timing or verification. */
  findPairsUntimed(): void {
    this.resetSearch();
    this.runUnlessSuspended(() => {
      this.findPairs(STOPPED_CLOCK);
      if (this.index?.isChangedByQueries) this.runJob(STOPPED_CLOCK, false);
    });
  }

  private resetSearch(): void {
    this.pairs.clear();
    this.work.reset();
    this.isCurrent = true;
  }

  private runUnlessSuspended(search: () => void): void {
    this.suspensionReason = this.getSuspensionReason();
    if (this.suspensionReason || this.userCode) return;
    try {
      search();
    } catch (error) {
      if (!(error instanceof BudgetExceededError)) throw error;
      this.slowSearchCount = MAX_SLOW_SEARCHES;
      this.suspensionReason = this.getSuspensionReason();
    }
  }

  private getSuspensionReason(): string | null {
    const { job } = this.run;
    if (this.lane.broadPhase === USER_BROAD_PHASE) {
      if (!this.userCode) return NOT_RUNNING_MESSAGE;
      return job ? 'Your algorithm finds pairs, so it sits out this job.' : null;
    }
    const excessTestCount = this.getExcessTestCount();
    if (excessTestCount > 0)
      return `Suspended: ${formatCount(excessTestCount)} tests per tick would stall every viewport.`;
    if (this.slowSearchCount >= MAX_SLOW_SEARCHES) return 'Suspended: far too slow for this scene. Try other options.';
    const index = this.index ?? (this.library && createLibraryIndex(this.library, this.lane));
    if (typeof index === 'string') return index;
    this.index = index;
    return null;
  }

  /** For a lane that tests every allowed pair: the tests per tick if they exceed the budget, and otherwise 0. */
  private getExcessTestCount(): number {
    if (!this.testsEveryPair) return 0;
    const { allPairsFinder, budget } = this;
    const { possiblePairs, allowedPairs } = this.run;
    if ((allPairsFinder ? SHAPE_TEST_COST : 1) * allowedPairs > budget.tests) return allowedPairs;
    // With no broad phase, nothing groups the bodies, so the masks of every possible pair are tested.
    return allPairsFinder && possiblePairs > budget.tests ? possiblePairs : 0;
  }

  private findPairs(clock: Clock): void {
    const { bodies } = this.run.world;
    const { boxes, staticCount, filter } = bodies;
    const { index, pairs, work } = this;
    this.saveStateForReplay();
    this.hasSavedState = false;
    const startMs = clock.now();
    index?.update(boxes, staticCount, work, filter);
    const updateEndMs = clock.now();
    index?.collect(pairs, work);
    this.allPairsFinder?.testAllPairs(bodies);
    this.searchMs = clock.now() - updateEndMs;
    this.updateMs = updateEndMs - startMs;
  }

  /** Call after `search`. If the simulation uses the same strategy, it adopts these pairs and skips its own search. */
  sharePairs(): void {
    if (this.lane.broadPhase !== WORLD_STRATEGY || this.suspensionReason || this.firstMismatchTick !== null) return;
    if (this.run.detection.adopt(this.index!, this.pairs)) this.hasDriven = true;
  }

  /** Whether the pairs differ from the run's reference for the first time. */
  get hasNewMismatch(): boolean {
    return !this.suspensionReason && !this.userCode && this.firstMismatchTick === null && !this.matchesReference;
  }

  /** A lane with no broad phase has no pairs, so its contact count is compared instead. */
  private get matchesReference(): boolean {
    const { run, allPairsFinder } = this;
    return allPairsFinder
      ? allPairsFinder.contacts.count === run.detection.contacts.count
      : computePairChecksum(this.pairs) === run.pairReference.checksum;
  }

  /** Compares the pairs and the job result with the references. Call after `Run.updateReferences`. */
  verifyResults(): void {
    const { run } = this;
    if (this.suspensionReason) return;
    const { tick, bodies } = run.world;
    const { boxes, staticCount, filter } = bodies;
    if (this.userCode) {
      if (!this.hasSubmittedBoxes)
        this.userCode.offer({ tick, boxes, staticCount, filter, checksum: run.pairReference.checksum });
      this.hasSubmittedBoxes = true;
      return;
    }
    const isJobResultValid = !run.job || this.isApproximate || this.jobExecution.equals(run.jobReference);
    if (!this.matchesReference || !isJobResultValid) this.firstMismatchTick ??= tick;
  }

  /** Whether the job result is approximate by design. It is then scored by recall, and never marked as wrong. */
  get isApproximate(): boolean {
    return searchesOwnBucketOnly(this.lane) && this.run.job?.resultsPerQuery !== undefined;
  }

  get finder(): ContactFinder {
    return this.allPairsFinder ?? this.run.detection.finder;
  }

  /** The number of pairs passed to the narrow phase. */
  get pairCount(): number {
    return this.allPairsFinder ? this.run.allowedPairs : (this.userCode?.pairs ?? this.pairs.count);
  }

  /** The duration of each stage of this tick. A lane with no broad phase spends all its time in the narrow phase. */
  get times() {
    const { allPairsFinder, updateMs, run } = this;
    const searchMs = this.userCode?.ms ?? this.searchMs;
    const indexMs = run.job?.includesIndexTime && !this.testsEveryPair ? updateMs : 0;
    return {
      updateMs: allPairsFinder ? 0 : updateMs,
      searchMs: allPairsFinder ? 0 : searchMs,
      narrowMs: allPairsFinder ? searchMs : run.narrowMs,
      motionMs: run.motionMs,
      jobMs: indexMs + this.jobExecution.ms,
    };
  }
}
