/** Whether a result still describes the open scene. */
import { getLaneMethod } from '../scene/lanes.ts';
import type { Scene } from '../scene/schema.ts';
import { USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { getStage } from './kinds.ts';
import { getRecordedLane } from './recorder.ts';
import type { Plan, Result } from './result.ts';
import { createCandidates } from './lane-candidates.ts';
import { isSameCode, type UserCode } from '../user-code/program.ts';

/** Fields of a scene that no result depends on, or that `listChanges` compares separately. */
const IGNORED_FIELDS = ['title', 'lesson', 'expect', 'recording', 'overlay', 'inspect', 'marks', 'lanes', 'algorithm'];

export const isDifferent = (a: unknown, b: unknown): boolean => a !== b && JSON.stringify(a) !== JSON.stringify(b);

/** Returns what an experiment reads from the lanes: the motion candidates, or the method that records its frames. */
function getLaneInputs(plan: Plan, scene: Scene): unknown {
  if (getStage(plan) === 'motion') return createCandidates('motion', plan.contestants, scene);
  return { ...getLaneMethod(getRecordedLane(scene)), finder: undefined };
}

/** The inputs of `result` that differ in `current` and `code`. A lane's broad phase is not an input. */
export function listChanges({ scene, plan }: Result, current: Scene, code: UserCode | undefined): string[] {
  const fields = Object.keys({ ...scene, ...current }).filter(
    (field) => !IGNORED_FIELDS.includes(field),
  ) as (keyof Scene)[];
  if (fields.some((field) => isDifferent(scene[field], current[field]))) return ['the scene'];
  const hasLaneChanged = isDifferent(getLaneInputs(plan, scene), getLaneInputs(plan, current));
  const hasCodeChanged = plan.contestants.includes(USER_BROAD_PHASE) && !isSameCode(scene.algorithm, code);
  return [...(hasLaneChanged ? ['a viewport'] : []), ...(hasCodeChanged ? ['the code'] : [])];
}
