/**
 * A stateful broad phase keeps a structure or an automatic size between ticks, so its counts and its drawing depend on
 * every tick since it was built. To reproduce a past tick, its state is saved with the keyframes and replayed.
 */
import type { IndexState } from '../../catalog/lab-index.ts';
import type { BroadPhaseRunner } from '../broad-phase-runner.ts';
import type { Segment } from './segment.ts';

/** An uninterrupted sequence of updates to one index, from the tick at which it was built. It keys the saved states. */
export interface Lineage {
  startTick: number;
  hasPlayed: boolean;
}

export type IndexStates = Map<Lineage, IndexState>;

/**
 * By segment and then by runner key. Lineages outlive the runners, which are dropped when a rewind leaves their
 * segment.
 */
const lineages = new WeakMap<Segment, Map<string, Lineage>>();

export class IndexHistory {
  /** False if the index was rebuilt for this tick, because no saved state leads to it. */
  matchesPlayback: boolean;

  private readonly runner: BroadPhaseRunner;
  private readonly key: string;
  private readonly lineagesByKey: Map<string, Lineage>;
  /** The state at the end of the tick, before any drag. */
  private stateBeforeDrag: IndexState | undefined;
  /**
   * The state from a keyframe. A refresh searches the same AABBs again, which would age a refitted tree, so the next
   * tick restores this first.
   */
  private loadedState: IndexState | undefined;

  constructor(contestant: BroadPhaseRunner, key: string, tick: number) {
    const { segment } = contestant.run;
    this.runner = contestant;
    this.key = key;
    this.lineagesByKey = lineages.get(segment) ?? new Map();
    lineages.set(segment, this.lineagesByKey);
    if (!this.lineagesByKey.get(key)?.hasPlayed) this.lineagesByKey.set(key, { startTick: tick, hasPlayed: false });
    this.matchesPlayback = tick === this.lineage.startTick;
  }

  private get lineage(): Lineage {
    return this.lineagesByKey.get(this.key)!;
  }

  private get state(): IndexState {
    return this.loadedState ?? this.runner.index!.save();
  }

  /** Call before a tick is played. Playing from a rebuilt index starts a new lineage. */
  prepareForPlayback(tick: number): void {
    if (!this.matchesPlayback) this.startLineage(tick);
    this.lineage.hasPlayed = true;
  }

  /** Call immediately before a tick, played or replayed. */
  prepareForTick(): void {
    if (this.loadedState) this.runner.index!.restore(this.loadedState);
    this.stateBeforeDrag = undefined;
    this.loadedState = undefined;
  }

  /** Call after a tick has been replayed. */
  handleReplayedTick(tick: number): void {
    if (tick === this.lineage.startTick) this.load(tick);
  }

  /** A drag moves a body many times within a tick, and a replay only once, so each move starts from the same state. */
  undoDrag(tick: number): void {
    const { runner } = this;
    if (tick === this.lineage.startTick) runner.resetIndex();
    else runner.index!.restore((this.stateBeforeDrag ??= this.state));
    this.loadedState = undefined;
  }

  isMissingFrom(states: IndexStates): boolean {
    return this.matchesPlayback && !states.has(this.lineage);
  }

  saveTo(states: IndexStates): void {
    if (this.matchesPlayback) states.set(this.lineage, this.state);
  }

  load(tick: number, states?: IndexStates): void {
    const { runner, lineage } = this;
    const isFirst = tick === lineage.startTick;
    const state = isFirst ? undefined : states?.get(lineage);
    this.stateBeforeDrag = undefined;
    this.loadedState = state;
    this.matchesPlayback = isFirst || state !== undefined;
    if (state) runner.index!.restore(state);
    else if (isFirst || lineage.hasPlayed) runner.resetIndex();
    else this.startLineage(tick);
  }

  private startLineage(tick: number): void {
    this.lineagesByKey.set(this.key, { startTick: tick, hasPlayed: false });
    this.matchesPlayback = true;
    this.loadedState = undefined;
    this.runner.resetIndex();
  }
}
