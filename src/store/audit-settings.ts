/** Parses the audit settings, which are strings because they are stored in the URL, into an audit request. */
import { USER_MOTION } from '../catalog/motion-options.ts';
import { prepareAuditScene, listGoalIds } from '../audit/scene/hero.ts';
import { DEFAULT_AUDIT, MAX_STEPS } from '../audit/result.ts';
import { InputError } from '../support/input-error.ts';
import { hasUserMotion, getLaneMethod, createUserMotionLane } from '../scene/lanes.ts';
import type { Lane, Scene } from '../scene/schema.ts';
import { formatCount } from '../support/format.ts';
import { guessCodeKind } from '../user-code/kind.ts';
import { hasUntrustedCode, getRunnableCode, replaceSceneCode } from './algorithm.ts';
import { classifyChange } from './recording.ts';
import type { AuditRequest, LabState } from './state.ts';

export const HERO_SETTINGS = ['width', 'height', 'speed', 'jump'] as const;
const INTEGER_RANGES = { steps: [1, MAX_STEPS], seed: [0, 2 ** 31 - 1] };

/** Why user code cannot be audited: `consent` if it is untrusted, `missing` if there is no movement function. */
export function findCodeProblem(state: LabState): 'consent' | 'missing' | undefined {
  const isUserCodeOnly = state.audit.under === USER_MOTION;
  if (hasUntrustedCode(state)) return isUserCodeOnly || hasUserMotion(state.scene) ? 'consent' : undefined;
  const code = getRunnableCode(state);
  return isUserCodeOnly && (code === undefined || guessCodeKind(code) === 'broadPhase') ? 'missing' : undefined;
}

/** Throws an InputError that names the setting, or says that there is no hero. */
export function createAuditRequest(state: LabState): AuditRequest {
  const { audit } = state;
  const heroSettingNames = HERO_SETTINGS.filter((name) => name in audit);
  const options = {
    ...DEFAULT_AUDIT,
    steps: parseIntegerSetting(audit, 'steps'),
    seed: parseIntegerSetting(audit, 'seed'),
    goals: parseGoals(state),
    hero: Object.fromEntries(heroSettingNames.map((name) => [name, Number(audit[name] || NaN)])),
  };
  const lanes = audit.under === USER_MOTION ? [findUserMovementLane(state.scene)] : state.scene.lanes;
  const sceneWithLanes = { ...state.scene, lanes };
  const scene = replaceSceneCode(sceneWithLanes, hasUserMotion(sceneWithLanes) ? getRunnableCode(state) : undefined);
  return { scene, options, played: prepareAuditScene(scene, options) };
}

function parseIntegerSetting(audit: LabState['audit'], name: keyof typeof INTEGER_RANGES): number {
  const value = name in audit ? Number(audit[name] || NaN) : DEFAULT_AUDIT[name];
  const [min, max] = INTEGER_RANGES[name];
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const range = `${formatCount(min)} to ${formatCount(max)}`;
  throw new InputError(`${name}: expected a whole number from ${range}, found "${audit[name]}"`);
}

/** `audit.goals` has one body id per line. Ids that are not in the scene are ignored. */
export function parseGoals({ scene, audit }: Pick<LabState, 'scene' | 'audit'>): string[] {
  const goalIds = new Set(audit.goals?.split('\n'));
  return goalIds.size === 0 ? [] : listGoalIds(scene).filter((id) => goalIds.has(encodeGoal(id)));
}

const encodeGoal = (id: string): string => JSON.stringify(id).slice(1, -1);
export const serializeGoals = (goals: readonly string[]): string | undefined =>
  goals.length > 0 ? goals.map(encodeGoal).join('\n') : undefined;

const findUserMovementLane = ({ lanes }: Scene): Lane =>
  lanes.find(({ motion }) => motion === USER_MOTION) ?? createUserMotionLane(lanes);

/** Returns a label for each difference between two requests that could change the findings. */
export function describeRequestChanges(previous: AuditRequest, current: AuditRequest): string[] {
  const isDifferent = (read: (request: AuditRequest) => unknown): boolean =>
    JSON.stringify(read(previous)) !== JSON.stringify(read(current));
  // The audit generates its own input.
  const omitInput = ({ scene }: AuditRequest): Scene => ({ ...scene, input: [] });
  const bothRunCode = hasUserMotion(previous.scene) && hasUserMotion(current.scene);
  const changes = {
    'the scene': classifyChange(omitInput(previous), omitInput(current)) === 'dynamics',
    'the viewports': isDifferent(({ scene }) => scene.lanes.map(getLaneMethod)),
    'the code': bothRunCode && isDifferent(({ scene }) => scene.algorithm),
    'the settings': isDifferent(({ options }) => options),
  };
  return Object.entries(changes).flatMap(([subject, hasChanged]) => (hasChanged ? subject : []));
}
