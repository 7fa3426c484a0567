/** The sentence for one step of a traced tick, on screen and in a figure. */
import { broadPhases } from '../catalog/broad-phases.ts';
import { getBodyName } from '../inspector/inspected.ts';
import type { Frame } from '../live/frame.ts';
import { countAllSteps, countStoredSteps, describeStep } from '../live/trace-steps.ts';
import type { Lane, Scene } from '../scene/schema.ts';
import { formatCount, pluralizeNoun } from '../support/format.ts';

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'];

interface TracedLane {
  scene: Scene;
  frame: Frame;
  lane: Lane;
  /** The id of the broad phase that an automatic one has chosen. */
  strategy?: unknown;
}

/** Describes the last of `stepCount` steps. Returns undefined if the lane has no trace. */
export function formatStepCaption({ scene, frame, lane, strategy }: TracedLane, stepCount: number): string | undefined {
  const laneFrame = frame.lanes.find(({ id }) => id === lane.id);
  if (!laneFrame?.trace) return undefined;
  const { trace, world } = laneFrame;
  const [totalSteps, storedSteps] = [countAllSteps(trace), countStoredSteps(trace)];
  if (stepCount >= totalSteps) {
    const laneTotals = frame.lanes.flatMap((other) => (other.trace ? countAllSteps(other.trace) : []));
    const rank = laneTotals.filter((total) => total < totalSteps).length;
    return `Finished${laneTotals.length > 1 ? ` ${ORDINALS[rank]}` : ''}, in ${pluralizeNoun(totalSteps, 'step')}.`;
  }
  if (stepCount > storedSteps) return `Still working. Only its first ${formatCount(storedSteps)} steps are kept.`;
  if (stepCount === 0) return 'Nothing done yet.';
  const partName = broadPhases.find(({ id }) => id === (strategy ?? lane.broadPhase))?.partName ?? 'node';
  return describeStep(trace, stepCount - 1, partName, (index) => getBodyName(scene, frame.worlds[world].id[index]));
}
