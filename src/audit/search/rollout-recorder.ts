/** Plays the ticks of rollouts, and records their new states, faults, outcomes and goal distances. */
import type { FaultEvent } from '../../detectors/faults.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import type { Goal } from '../game.ts';
import { Archive, INITIAL_VARIANT, type ArchiveEntry, type Cell } from './archive.ts';
import { FaultClusters } from './fault-clusters.ts';
import { computeInputCost, EMPTY_INPUT, type InputSequence } from './input-sequence.ts';
import type { Layer, Layers } from './layers.ts';
import type { PickupSites, SiteSet } from './pickup-sites.ts';
import type { SearchArea } from './search-area.ts';
import { OUTCOME, type GraphNode, type StateGraph } from './state-graph.ts';
import type { AuditTarget } from './target.ts';

/** Beyond this total, new entries get no checkpoint, and are restored by replaying their input. */
const MAX_CHECKPOINT_BYTES = 200e6;
/** Beyond this many entries, only a state with a higher `progress` than any before it adds one. */
const MAX_ENTRIES = 500_000;
/** An entry is replaced only by an input that costs less than this fraction of its own. */
const REPLACEMENT_COST_RATIO = 0.95;
/** In cells: how far outside the level the archive extends. */
const ARCHIVE_MARGIN = 12;
/** Only every nth column (and row, without ground) has an entry per platform phase. */
const PHASE_STRIDE = 3;
/** An entry's `variant` is `PHASE_MULTIPLIER * platformPhase + stance`. */
export const PHASE_MULTIPLIER = 4;
const STANCE = { airborne: 0, movingLeft: 1, standing: 2 };

export interface RolloutOptions {
  maxSteps: number;
  goals: readonly Goal[];
  /** If false, every rollout replays its entry's input from tick 0. */
  usesCheckpoints: boolean;
  layers: Layers;
  /** If defined, transitions and outcomes are recorded in it. */
  graph: StateGraph | undefined;
  sites: PickupSites | undefined;
  /** Called in each tick in which the hero is at rest, if there is a `graph`. */
  onRest?(node: GraphNode): void;
}

/** The hero's closest approach to a goal that it has not touched. */
export interface GoalApproach {
  goal: Goal;
  distance: number;
  input: InputSequence;
}

export class RolloutRecorder {
  readonly archive: Archive;
  readonly faults: FaultClusters;
  approaches: GoalApproach[];
  /** The first cell in which the hero stood. */
  startCell: Cell | undefined;
  stepCount = 0;
  /** The part of `stepCount` that replayed entries without a checkpoint. */
  replayedStepCount = 0;
  /** The `stepCount` at which the hero last stood in a new cell, and at which it last added a standing entry. */
  lastDiscoveryStep = 0;
  lastEntryStep = 0;
  /** The highest `progress` of a living hero, and the cheapest input that has reached it. */
  bestProgress = { value: -Infinity, input: EMPTY_INPUT };
  /** The cheapest input that has won, and the `stepCount` of the first win. */
  winningInput: InputSequence | undefined;
  firstWinStep: number | undefined;

  private readonly target: AuditTarget;
  private readonly area: SearchArea;
  private readonly options: RolloutOptions;
  private checkpointBytes = 0;
  /** The state of the current rollout. */
  private currentEntry: ArchiveEntry | undefined;
  private lastStandingCell: Cell | undefined;
  private node: GraphNode | undefined;
  private siteSet: SiteSet = 0n;
  private exitPoint: Point | undefined;

  constructor(target: AuditTarget, area: SearchArea, options: RolloutOptions) {
    this.target = target;
    this.area = area;
    this.options = options;
    this.archive = new Archive(options.sites);
    this.faults = new FaultClusters(area);
    this.approaches = options.goals.map((goal) => ({ goal, distance: Infinity, input: EMPTY_INPUT }));
    for (const goal of options.goals) goal.isTracked = true;
  }

  get isOverMemoryBudget(): boolean {
    return this.checkpointBytes > MAX_CHECKPOINT_BYTES;
  }

  get isArchiveFull(): boolean {
    return this.archive.entryCount >= MAX_ENTRIES;
  }

  /** Starts the archive from an entry of another archive, in place of `recordInitialState`. */
  addInitialEntry(entry: ArchiveEntry): void {
    const cell = this.archive.addCell(entry.cell.column, entry.cell.row);
    const counts = { rolloutCount: 0, visitCount: 0, siteSet: 0n };
    this.archive.addEntry({ ...entry, ...counts, cell, variant: INITIAL_VARIANT, lastStandingCell: undefined });
  }

  /** Starts the archive from the target's state, which must be that of tick 0. */
  recordInitialState(): void {
    const { target, area } = this;
    this.recordEntry(
      this.archive.addCell(area.toCellIndex(target.x), area.toCellIndex(target.y)),
      INITIAL_VARIANT,
      true,
    );
    this.bestProgress.value = target.progress;
  }

  /** Call once the target is in the state of `entry`, or at tick 0 if that is undefined. */
  resumeFrom(entry: ArchiveEntry | undefined): void {
    this.currentEntry = entry;
    this.lastStandingCell = entry?.lastStandingCell;
    this.exitPoint = entry?.exitPoint;
    this.node = entry?.node;
    this.siteSet = entry?.siteSet ?? 0n;
    if (entry?.variant === INITIAL_VARIANT && entry.node) this.options.onRest?.(entry.node);
  }

  get isStanding(): boolean {
    return this.area.hasGround ? this.target.isOnGround : !this.exitPoint;
  }

  /** Returns whether the rollout can continue. */
  playTick(buttons: number): boolean {
    const { target } = this;
    this.stepCount++;
    const previousProgress = target.progress;
    const faults = target.step(buttons);
    if (target.progress !== previousProgress && !target.isTerminal) this.recordGain(target.progress - previousProgress);
    this.exitPoint = this.area.findExitPoint(target.x, target.y, this.exitPoint);
    if (this.approaches.length > 0) this.updateApproaches();
    if (faults.length > 0) this.recordFaults(faults);
    if (target.status === 'won' || target.status === 'dead') this.recordOutcome(target.status);
    if (target.isTerminal) return false;
    if (target.isPresent) this.recordVisit();
    return true;
  }

  private recordFaults(faults: readonly FaultEvent[]): void {
    for (const fault of faults) this.faults.addOccurrence(fault, this.exitPoint, this.target.input);
  }

  private recordGain(gain: number): void {
    const { sites, layers } = this.options;
    // The sets of sites multiply the states, which pays only on the way to the first win.
    if (layers.progressQuantum > 0 || this.winningInput) sites?.disable();
    this.siteSet = sites?.addGain(this.siteSet, gain, this.target.x, this.target.y) ?? 0n;
  }

  private recordOutcome(status: keyof typeof OUTCOME): void {
    const { input } = this.target;
    if (this.node) this.options.graph?.addOutcomes(this.node, OUTCOME[status]);
    // A game that is over restarts, so a cell from which the hero can die or win is no trap.
    if (this.startCell) this.lastStandingCell?.successors!.add(this.startCell);
    if (status !== 'won') return;
    this.firstWinStep ??= this.stepCount;
    if (!this.winningInput || computeInputCost(input) < computeInputCost(this.winningInput)) this.winningInput = input;
  }

  private updateApproaches(): void {
    for (const approach of this.approaches) {
      const { goal } = approach;
      if (goal.distance < approach.distance) {
        approach.distance = goal.distance;
        approach.input = this.target.input;
      }
      if (!goal.isTouched) continue;
      goal.isTracked = false;
      this.approaches = this.approaches.filter((other) => other !== approach);
    }
  }

  private recordVisit(): void {
    const { target, area, archive, currentEntry, isStanding } = this;
    const isFarOutside = this.exitPoint && !area.containsPoint(target.x, target.y, ARCHIVE_MARGIN * area.cellSize);
    if (isFarOutside || target.isInLongFall) return;
    this.updateBestProgress();
    const column = area.toCellIndex(target.x);
    const row = area.toCellIndex(target.y);
    let cell = currentEntry?.cell;
    if (cell?.column !== column || cell.row !== row) cell = archive.findCell(column, row);
    if (!cell && !this.canAddEntry) return;
    cell ??= archive.addCell(column, row);

    if (this.exitPoint && !isStanding) return;
    if (isStanding && cell !== this.lastStandingCell) this.recordStandingCell(cell);
    const variant = isStanding ? this.computeStandingVariant(cell) : STANCE.airborne;
    const layer = this.getLayer();
    const isAtRest = isStanding || (target.velocityX === 0 && target.velocityY === 0);
    if (isAtRest) this.node = this.options.graph?.addTransition(this.node, layer, cell);
    if (isAtRest && this.node) this.options.onRest?.(this.node);
    const isSameEntry = currentEntry?.cell === cell && currentEntry.variant === variant && currentEntry.layer === layer;
    if (!isSameEntry) this.recordEntry(cell, variant, isStanding);
  }

  private getLayer(): Layer {
    return this.options.layers.getLayer(this.target.stateKey, this.target.progress);
  }

  private get canAddEntry(): boolean {
    return !this.isArchiveFull || this.bestProgress.input === this.target.input;
  }

  private updateBestProgress(): void {
    const { progress, inputCost } = this.target;
    const best = this.bestProgress;
    if (progress > best.value || (progress === best.value && inputCost < computeInputCost(best.input)))
      this.bestProgress = { value: progress, input: this.target.input };
  }

  private recordStandingCell(cell: Cell): void {
    if (!cell.successors) this.lastDiscoveryStep = this.stepCount;
    cell.successors ??= new Set();
    this.lastStandingCell?.successors!.add(cell);
    this.lastStandingCell = cell;
    this.startCell ??= cell;
  }

  private computeStandingVariant({ column, row }: Cell): number {
    const { game, velocityX } = this.target;
    const { hasGround } = this.area;
    const tracksPhase = column % PHASE_STRIDE === 0 && (hasGround || row % PHASE_STRIDE === 0);
    const phase = tracksPhase ? (game.instrumentation?.getPlatformPhase() ?? 0) : 0;
    // On the ground the direction of travel matters, since a long jump needs horizontal speed.
    const stance = hasGround && phase === 0 && velocityX < 0 ? STANCE.movingLeft : STANCE.standing;
    return PHASE_MULTIPLIER * phase + stance;
  }

  /** Stores the current state in the archive, unless an equivalent entry has an input that is about as cheap. */
  private recordEntry(cell: Cell, variant: number, isStanding: boolean): void {
    const existing = this.archive.findEntry(cell, this.getLayer(), variant, this.siteSet);
    if (!existing) {
      if (this.canAddEntry) this.addEntry(cell, variant, isStanding);
      return;
    }
    existing.visitCount++;
    this.currentEntry = existing;
    if (this.target.inputCost < REPLACEMENT_COST_RATIO * existing.inputCost) this.storeState(existing);
  }

  private addEntry(cell: Cell, variant: number, isStanding: boolean): void {
    if (isStanding) this.lastEntryStep = this.stepCount;
    const entry: ArchiveEntry = {
      cell,
      variant,
      layer: this.getLayer(),
      siteSet: this.siteSet,
      isStanding,
      input: EMPTY_INPUT,
      inputCost: 0,
      nextInLayer: undefined,
      checkpoint: undefined,
      lastStandingCell: undefined,
      node: undefined,
      exitPoint: undefined,
      rolloutCount: 0,
      visitCount: 0,
    };
    this.archive.addEntry(entry);
    this.currentEntry = entry;
    this.storeState(entry);
  }

  private storeState(entry: ArchiveEntry): void {
    const { target } = this;
    // First, so that the entry is complete even if the game's `saveState` throws.
    entry.input = target.input;
    entry.inputCost = target.inputCost;
    entry.lastStandingCell = this.lastStandingCell;
    entry.node = this.node;
    entry.exitPoint = this.exitPoint;
    this.checkpointBytes -= entry.checkpoint?.bytes ?? 0;
    entry.checkpoint = this.options.usesCheckpoints && !this.isOverMemoryBudget ? target.saveCheckpoint() : undefined;
    this.checkpointBytes += entry.checkpoint?.bytes ?? 0;
  }
}
