import { getLaneMethod } from '../../scene/lanes.ts';
import type { ValidatedLane } from '../../scene/schema.ts';
import type { Method } from '../../sim/setup.ts';
import type { FaultEvent } from '../../detectors/faults.ts';

/** A segment keeps this many of its first faults, and as many of its latest. */
const FAULTS_AT_EACH_END = 100;

/** The first difference between a segment's simulation and that of `comparedSegment`. */
export interface Divergence {
  comparedSegment: Segment;
  tick: number;
  /** The id and name of the first body that differs. */
  id: number;
  name: string;
  /** In px. It is 0 if only the velocity differs so far. */
  distance: number;
}

export function getMethodKey(lane: ValidatedLane): string {
  return JSON.stringify(getLaneMethod(lane));
}

/**
 * A range of ticks that is simulated with one method. Changing the method starts a new segment from the state that the
 * previous one reached, so a lane's history is a chain of segments. Lanes share a simulation while they share a
 * segment.
 */
export class Segment {
  /** The lane settings during this segment. */
  readonly lane: ValidatedLane;
  readonly method: Method;
  readonly key: string;
  readonly startTick: number;
  readonly previous: Segment | undefined;
  divergence: Divergence | undefined;

  private faults: FaultEvent[] = [];

  /** A segment with no `previous` starts at tick 0. */
  constructor(lane: ValidatedLane, previous?: Segment, startTick = 0) {
    this.lane = lane;
    this.method = getLaneMethod(lane);
    this.key = getMethodKey(lane);
    this.previous = previous;
    this.startTick = startTick;
  }

  /** The segments up to and including this one, earliest first. */
  get chain(): Segment[] {
    const chain: Segment[] = [this];
    for (let earlier = this.previous; earlier; earlier = earlier.previous) chain.push(earlier);
    return chain.reverse();
  }

  /** Returns the segment of the chain that is active at `tick`. */
  getSegmentAt(tick: number): Segment {
    return this.startTick <= tick ? this : this.chain.findLast(({ startTick }) => startTick <= tick)!;
  }

  /**
   * Returns the last segment of a chain that equals this one before `tick`, and has the method of `lane` from then on.
   */
  continueWith(lane: ValidatedLane, tick: number): Segment {
    if (tick === 0) return new Segment(lane);
    const previous = this.getSegmentAt(tick - 1);
    return previous.key === getMethodKey(lane) ? previous : new Segment(lane, previous, tick);
  }

  /** Stores the faults of `tick`, unless that tick already has some. */
  recordFaults(tick: number, events: readonly FaultEvent[]): void {
    if (events.length === 0 || this.faults.some((event) => event.tick === tick)) return;
    // After a loop or a rewind, the detectors may run on an earlier tick for the first time.
    this.faults = this.faults.concat(events).sort((a, b) => a.tick - b.tick);
    this.faults.splice(FAULTS_AT_EACH_END, this.faults.length - 2 * FAULTS_AT_EACH_END);
  }

  /** The faults of the whole chain. */
  listChainFaults(): FaultEvent[] {
    const { chain } = this;
    return chain.flatMap(({ faults }, index) =>
      faults.filter(({ tick }) => tick <= (chain.at(index + 1)?.startTick ?? Infinity)),
    );
  }

  /** Discards the faults and the divergence after `tick`. */
  truncateAfter(tick: number): void {
    this.faults = this.faults.filter((event) => event.tick <= tick);
    if (this.divergence && this.divergence.tick > tick) this.divergence = undefined;
  }
}
