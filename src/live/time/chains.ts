/** Converts the lanes' segment chains to and from the `earlier` field of a recording. */
import { isEngine } from '../../catalog/engines.ts';
import { USER_MOTION } from '../../catalog/motion-options.ts';
import { getLaneId } from '../../scene/lanes.ts';
import type { ValidatedLane, Lane, Recording } from '../../scene/schema.ts';
import { Segment, getMethodKey } from './segment.ts';

const getOrigin = (lane: ValidatedLane): unknown => (lane as { origin?: number }).origin;

/**
 * Positions cannot be moved to another origin without rounding. User code and engines have state that cannot be copied.
 */
const canTransferState = (a: ValidatedLane, b: ValidatedLane): boolean =>
  getOrigin(a) === getOrigin(b) && [a, b].every(({ motion }) => motion !== USER_MOTION && !isEngine(motion));

/** Returns the last segment of each lane. Lanes with the same history share their segments. */
export function createChains(lanes: readonly Lane[], earlier: Recording['earlier'] = []): Segment[] {
  const successors = new Map<Segment | undefined, Map<string, Segment>>();
  return lanes.map((lane) => {
    const earlierEntries = earlier
      .filter((entry) => getLaneId(entry.lane) === lane.id && canTransferState(entry.lane, lane))
      .sort((a, b) => a.until - b.until);
    let last: Segment | undefined;
    [...earlierEntries.map((entry) => entry.lane), lane].forEach((settings, index) => {
      const startTick = index === 0 ? 0 : earlierEntries[index - 1].until;
      const successorsByKey = successors.get(last) ?? new Map<string, Segment>();
      successors.set(last, successorsByKey);
      const key = startTick + getMethodKey(settings);
      last = successorsByKey.get(key) ?? last?.continueWith(settings, startTick) ?? new Segment(settings);
      successorsByKey.set(key, last);
    });
    return last!;
  });
}

export function listEarlierMethods({ chain }: Segment, id: number): Recording['earlier'] {
  return chain
    .slice(1)
    .map(({ startTick }, index) => ({ until: startTick, lane: { ...chain[index].lane, label: undefined, id } }));
}

/** Returns the last segment for `lane` after a settings change. It reuses one of `others` that has the same method. */
export function updateChain(lane: Lane, current: Segment, others: readonly Segment[], tick: number): Segment {
  const key = getMethodKey(lane);
  const startTick = canTransferState(current.lane, lane) ? tick : 0;
  return [current, ...others].find((last) => last.key === key) ?? current.continueWith(lane, startTick);
}
