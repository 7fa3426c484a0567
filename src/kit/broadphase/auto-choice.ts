/**
 * The policy by which `auto` selects a strategy. It uses work counts and never a clock, so it is deterministic.
 *
 * While the chosen strategy is cheap, no other is tried. Otherwise a challenger runs instead for a few ticks (a trial),
 * and replaces it only if it is clearly cheaper. A challenger that loses is retried after a delay proportional to its
 * trial's cost, so trials stay a small fraction of the work. A strategy that is chosen and soon replaced again gets an
 * exponential backoff.
 */
import type { WorkCounters } from './strategy.ts';

/** Costs are roughly nanoseconds, fitted to the benchmark's workloads. Only their ratios matter. */
export interface CostModel {
  /** The cost per tick, per box, per AABB test or visit, and per incremental update. */
  perTick: number;
  perBox: number;
  perTest: number;
  perRepair: number;
  /** The additional cost per box of its first tick. */
  buildCost: number;
  /** It is tried only while the chosen strategy's cost per box is above this. */
  trialThreshold: number;
  /** The ticks that it needs to reach a steady state. A trial does not measure them. */
  warmUpTicks: number;
}

/** The common part of the models of strategies that rebuild their structure on every tick. */
const REBUILD_MODEL = { perTick: 1500, perRepair: 0, buildCost: 0, warmUpTicks: 0 };

/** In the order in which they are tried. */
export const COST_MODELS = {
  'brute-force': { ...REBUILD_MODEL, perTick: 0, perBox: 3, perTest: 2.5, trialThreshold: 0 },
  'striped-sweep-simd': { ...REBUILD_MODEL, perBox: 25, perTest: 1.5, trialThreshold: 30 },
  'spatial-hash': { ...REBUILD_MODEL, perBox: 70, perTest: 12, trialThreshold: 110 },
  'sweep-and-prune': {
    perTick: 1000,
    perBox: 25,
    perTest: 5,
    perRepair: 4,
    buildCost: 300,
    trialThreshold: 120,
    warmUpTicks: 1,
  },
  'dynamic-tree': {
    perTick: 500,
    perBox: 25,
    perTest: 12,
    perRepair: 900,
    buildCost: 1500,
    trialThreshold: 120,
    warmUpTicks: 24,
  },
  bvh: { ...REBUILD_MODEL, perBox: 125, perTest: 8, trialThreshold: 170 },
} satisfies Record<string, CostModel>;
export type Candidate = keyof typeof COST_MODELS;
export const CANDIDATES = /* @__PURE__ */ Object.keys(COST_MODELS) as Candidate[];
/** In the order of CANDIDATES. */
const MODELS: CostModel[] = /* @__PURE__ */ Object.values(COST_MODELS);

/** No input makes it quadratic, so it completes any tick on which another strategy was aborted. */
export const FALLBACK: Candidate = 'bvh';
/** Up to this many boxes, brute force is the first choice. With more than four times as many it is not tried. */
const BRUTE_FORCE_BOXES = 32;

const MEASURED_TICKS = 3;
/** To be chosen, a challenger must cost at most this fraction of the chosen strategy. */
const MAX_COST_RATIO = 0.8;
/** A rejected challenger is retried once the chosen strategy has done this many times the work of the trial. */
const RETRY_DELAY_FACTOR = 32;
const MAX_BACKOFF = 64;
/** The weight of each new tick in the exponential moving average of the chosen strategy's cost. */
const SMOOTHING = 0.25;
/** The chosen strategy is aborted at this multiple of its average cost, but never below MIN_BUDGET per box. */
const BUDGET_FACTOR = 4;
const MIN_BUDGET = 100;

export function computeWorkCost(
  { perTest, perRepair }: Pick<CostModel, 'perTest' | 'perRepair'>,
  work: WorkCounters,
): number {
  return perTest * (work.bodyTests + work.nodeTests + work.visits) + perRepair * work.repairs;
}

/** All costs in this class are per box and per tick, so they stay comparable when the number of boxes changes. */
export class StrategySelector {
  chosen: Candidate = 'striped-sweep-simd';
  challenger: Candidate | undefined = undefined;
  /** The moving average of the chosen strategy's cost, or 0 before its first tick. */
  private cost = 0;
  private tick = 0;
  private chosenTick = 0;
  /** The chosen strategy skipped the ticks of a trial, so its next tick is left out of the average. */
  private isCatchingUp = false;

  private trialTicks = 0;
  private trialCost = 0;
  private measuredCost = 0;
  /** By candidate: the tick from which it may be tried again. */
  private readonly retryTick = new Float64Array(CANDIDATES.length);
  /** By candidate: the cost that it lost to. It is retried early if the average cost rises above twice this. */
  private readonly winningCost = new Float64Array(CANDIDATES.length);
  /** By candidate: the multiplier of its retry delay. */
  private readonly backoff = new Float64Array(CANDIDATES.length).fill(1);

  get active(): Candidate {
    return this.challenger ?? this.chosen;
  }

  /** The most that the active strategy's AABB tests may cost in this tick. */
  get budget(): number {
    if (this.challenger) return this.trialTicks < COST_MODELS[this.challenger].warmUpTicks ? 2 * this.cost : this.cost;
    return this.chosen === FALLBACK ? Infinity : Math.max(MIN_BUDGET, BUDGET_FACTOR * this.cost);
  }

  /** Starts a trial of the first candidate that is due, if no trial is running. */
  startTick(count: number): void {
    if (this.tick++ === 0 && count <= BRUTE_FORCE_BOXES) this.chosen = 'brute-force';
    for (let n = 0; n < CANDIDATES.length && !this.challenger; n++) {
      const id = CANDIDATES[n];
      if (id === this.chosen || (id === 'brute-force' && count > 4 * BRUTE_FORCE_BOXES)) continue;
      const { trialThreshold, perTick } = MODELS[n];
      const isDue = this.tick >= this.retryTick[n] || this.cost > 2 * this.winningCost[n];
      if (!isDue || !(this.cost > trialThreshold + perTick / count)) continue;
      this.challenger = id;
      this.trialTicks = this.trialCost = this.measuredCost = 0;
    }
  }

  /** Records the active strategy's `cost`, and ends the trial if its result is decided. */
  endTick(cost: number): void {
    const { challenger } = this;
    if (!challenger) {
      const weight = this.cost === 0 ? 1 : SMOOTHING;
      if (!this.isCatchingUp) this.cost += weight * (cost - this.cost);
      this.isCatchingUp = false;
      return;
    }
    const { warmUpTicks, buildCost } = COST_MODELS[challenger];
    this.trialCost += cost;
    if (++this.trialTicks > warmUpTicks) this.measuredCost += cost / MEASURED_TICKS;
    const isOverTrialBudget = this.trialCost > buildCost + 2 * this.trialTicks * this.cost;
    if (isOverTrialBudget || this.measuredCost > MAX_COST_RATIO * this.cost) this.endTrial(challenger);
    else if (this.trialTicks === warmUpTicks + MEASURED_TICKS)
      this.choose(challenger, this.measuredCost, this.measuredCost);
  }

  /** Call this when the active strategy exceeds its budget. It activates another one to complete the tick. */
  abortActive(): void {
    // It is retried immediately if the fallback costs more than the budget at which it was aborted.
    if (!this.challenger) return this.choose(FALLBACK, 0, this.budget / 2);
    this.trialCost += this.budget;
    this.endTrial(this.challenger);
  }

  private endTrial(rejected: Candidate): void {
    this.challenger = undefined;
    this.isCatchingUp = true;
    this.scheduleRetry(
      rejected,
      Math.max(1, (this.trialCost + COST_MODELS[rejected].buildCost) / this.cost),
      this.cost,
    );
  }

  private choose(winner: Candidate, cost: number, winningCost: number): void {
    const rejected = this.chosen;
    const n = CANDIDATES.indexOf(rejected);
    const wasBrief = this.chosenTick > 0 && this.tick - this.chosenTick < RETRY_DELAY_FACTOR * this.backoff[n];
    this.backoff[n] = wasBrief ? Math.min(MAX_BACKOFF, 2 * this.backoff[n]) : 1;
    this.scheduleRetry(rejected, 1 + COST_MODELS[rejected].warmUpTicks, winningCost);
    this.chosen = winner;
    this.chosenTick = this.tick;
    this.challenger = undefined;
    this.cost = cost;
    this.isCatchingUp = false;
  }

  private scheduleRetry(rejected: Candidate, trialInTicks: number, winningCost: number): void {
    const n = CANDIDATES.indexOf(rejected);
    this.retryTick[n] = this.tick + RETRY_DELAY_FACTOR * trialInTicks * this.backoff[n];
    this.winningCost[n] = winningCost;
  }
}
