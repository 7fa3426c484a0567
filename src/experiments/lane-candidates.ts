/** Converts between a scene's lanes and the candidates of an experiment. */
import { getLaneLabels, getLaneMethod, getMotionLabel } from '../scene/lanes.ts';
import type { ValidatedLane, Scene } from '../scene/schema.ts';
import { createCandidate, type BenchmarkCandidate, type Stage } from './stages.ts';

/** A motion method gives one candidate per distinct configuration in the lanes, or one with its defaults. */
export function createCandidates(stage: Stage, ids: readonly string[], { lanes }: Scene): BenchmarkCandidate[] {
  if (stage !== 'motion') return ids.map((id) => createCandidate(id));
  const labels = getLaneLabels(
    lanes.map((lane) => (lane.view === 'motion' ? lane : { ...lane, label: getMotionLabel(lane) })),
  );
  const createFromLane = (lane: ValidatedLane, label = getMotionLabel(lane)): BenchmarkCandidate => {
    const { narrowPhase, options, ruleOptions } = getLaneMethod(lane);
    return createCandidate(lane.motion, { narrowPhase, ...options, ...ruleOptions }, label);
  };
  const candidates = ids.flatMap((motion) => {
    const laneCandidates = lanes.flatMap((lane, index) =>
      lane.motion === motion ? createFromLane(lane, labels[index]) : [],
    );
    return laneCandidates.length > 0
      ? laneCandidates
      : createFromLane({ broadPhase: 'grid', narrowPhase: lanes[0].narrowPhase, motion });
  });
  return candidates.filter(({ key }, index) => candidates.findIndex((other) => other.key === key) === index);
}

export const getCandidateMethod = ({ id, options }: BenchmarkCandidate) =>
  getLaneMethod({ broadPhase: 'grid', narrowPhase: 'sat', ...options, motion: id });
