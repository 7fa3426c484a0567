import type { RunState } from '../run.ts';
import type { IndexStates } from './index-history.ts';
import type { Segment } from './segment.ts';

export const KEYFRAME_BUDGET = { count: 256, bytes: 64e6 };
/** The approximate sizes of one trail ghost and of one body's detector history. */
const GHOST_BYTES = 80;
const HISTORY_BYTES = 400;

export interface Keyframe {
  tick: number;
  states: Map<Segment, RunState>;
  indexes: IndexStates;
}

/** Snapshots to replay from. When they exceed the budget, those far from the current tick are evicted first. */
export class Keyframes {
  /** In ascending tick order. */
  private list: Keyframe[] = [];
  private readonly sizes = new WeakMap<RunState, number>();

  get count(): number {
    return this.list.length;
  }

  get bytes(): number {
    let bytes = 0;
    for (const { states, indexes } of this.list) {
      for (const state of states.values()) bytes += this.sizes.get(state)!;
      for (const state of indexes.values()) bytes += state.bytes;
    }
    return bytes;
  }

  /** Returns the latest keyframe at or before `tick` that has a state for each of `chains`. */
  findLatest(tick: number, chains: readonly Segment[]): Keyframe | undefined {
    return this.list.findLast(
      (keyframe) =>
        keyframe.tick <= tick &&
        chains.every((lastSegment) => keyframe.states.has(lastSegment.getSegmentAt(keyframe.tick))),
    );
  }

  add(keyframe: Keyframe): void {
    for (const state of keyframe.states.values()) this.sizes.set(state, estimateBytes(state));
    this.list = [...this.list.filter(({ tick }) => tick !== keyframe.tick), keyframe].sort((a, b) => a.tick - b.tick);
    while (this.count > 1 && (this.count > KEYFRAME_BUDGET.count || this.bytes > KEYFRAME_BUDGET.bytes)) {
      this.list.splice(this.findEvictionIndex(keyframe.tick), 1);
    }
  }

  /** Returns the keyframe whose removal leaves the smallest gap, relative to its distance from `currentTick`. */
  private findEvictionIndex(currentTick: number): number {
    const { list } = this;
    const evictionCosts = list.map(({ tick }, index) => {
      const gap = (list.at(index + 1)?.tick ?? tick + 1) - (index > 0 ? list[index - 1].tick : 0);
      return gap / Math.sqrt(Math.abs(currentTick - tick));
    });
    return evictionCosts.indexOf(Math.min(...evictionCosts));
  }

  truncateAfter(tick: number): void {
    this.list = this.list.filter((keyframe) => keyframe.tick <= tick);
  }
}

function estimateBytes({ world, faultLog }: RunState): number {
  const ghostCount = [...(faultLog?.trails.values() ?? [])].reduce((sum, trail) => sum + trail.ghosts.length, 0);
  const faultLogBytes = GHOST_BYTES * ghostCount + HISTORY_BYTES * (faultLog?.detectors.histories.size ?? 0);
  return world.bytes + faultLogBytes;
}
