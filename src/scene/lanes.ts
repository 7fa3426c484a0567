/** Values derived from a lane's fields: its defaults, its label and its simulation method. */
import { loadLibraries } from '../catalog/libraries/load.ts';
import { libraries } from '../catalog/libraries/registry.ts';
import { broadPhases, type BroadPhaseEntry } from '../catalog/broad-phases.ts';
import { isEngine } from '../catalog/engines.ts';
import { formatSettings, omitDefaults } from '../support/format-settings.ts';
import { findEntry, resolveOptions, type CatalogEntry, type OptionValues } from '../support/options.ts';
import { COMMON_OPTIONS, USER_MOTION } from '../catalog/motion-options.ts';
import { getMotionEntry, getMotionOptions } from '../catalog/motions.ts';
import { loadEngines } from '../sim/engines/load.ts';
import { getRuleOptions } from '../sim/rules/registry.ts';
import type { Method } from '../sim/setup.ts';
import { ALGORITHMS, userBroadPhaseEntry } from './algorithms.ts';
import type { ValidatedLane, Lane, LaneView, Scene } from './schema.ts';
import { NO_BROAD_PHASE, USER_BROAD_PHASE } from './vocabulary.ts';

/** The field that names the algorithm which each view shows. */
export const VIEW_FIELD = { structure: 'broadPhase', contacts: 'narrowPhase', motion: 'motion' } as const;

/**
 * Gives each lane a unique `id`, and a `view` of the stage in which the lanes differ. `id` defaults to `color`, or else
 * to the lowest index that is no other lane's `color`. Of equal colours only the first is kept.
 */
export function completeLanes(lanes: ValidatedLane[]): Lane[] {
  const differInMotion =
    new Set(lanes.map((lane) => JSON.stringify([lane.motion, getLaneMethod(lane).options]))).size > 1;
  const isAboutMotion = differInMotion || lanes.some(({ motion }) => isEngine(motion));
  const completedLanes: Lane[] = [];
  const defaultIds: number[] = [];
  for (const { color, ...lane } of lanes) {
    const isColorFree = color !== undefined && !completedLanes.some((other) => other.color === color);
    const defaultId = isColorFree ? color : findUnusedIndex([...defaultIds, ...lanes.map((other) => other.color)]);
    defaultIds.push(defaultId);
    const preferredId = lane.id ?? defaultId;
    const isTaken = (lane.id === undefined ? [...completedLanes, ...lanes] : completedLanes).some(
      (other) => other.id === preferredId,
    );
    const id = isTaken ? getNextLaneId([...completedLanes, ...lanes]) : preferredId;
    const view = lane.view ?? (isAboutMotion ? 'motion' : 'structure');
    completedLanes.push({ ...lane, id, view, ...(isColorFree && { color }) });
  }
  return completedLanes;
}

/** In a file without ids, an entry of `recording.earlier` identifies its lane by `color`. */
export const getLaneId = ({ id, color }: ValidatedLane): number | undefined => id ?? color;

export const getNextLaneId = (lanes: readonly ValidatedLane[]): number =>
  1 + Math.max(-1, ...new Set(lanes.map((lane) => getLaneId(lane) ?? -1)));

function findUnusedIndex(usedIndices: readonly (number | undefined)[]): number {
  let index = 0;
  while (usedIndices.includes(index)) index++;
  return index;
}

/** Applies `change` to `lane`. A lane that then shows another algorithm loses its `color`, and takes the algorithm's. */
export function applyLaneChange(lane: Lane, change: Partial<Lane> | OptionValues): Lane {
  const changed = { ...lane, ...change };
  return getLaneEntry(changed) === getLaneEntry(lane) ? changed : { ...changed, color: undefined };
}

/** The lanes as an audit shows them: by their motion method. */
export function toMotionLanes(lanes: readonly Lane[]): Lane[] {
  return lanes.map((lane) => ({ ...lane, view: 'motion' }));
}

/** Lanes with equal methods share a simulation, so the result holds only what affects the outcome. */
export function getLaneMethod(lane: ValidatedLane): Method {
  const { narrowPhase, motion } = lane;
  const method: Method = { narrowPhase, motion, options: resolveOptions(getMotionOptions(motion), lane) };
  const specs = getRuleOptions();
  const overrides = Object.entries(resolveOptions(specs, lane)).filter(
    ([name, value]) => value !== specs[name].default,
  );
  if (overrides.length > 0) method.ruleOptions = Object.fromEntries(overrides);
  const pairFinder = lane.pairOrder === 'found' && broadPhases.find(({ id }) => id === lane.broadPhase);
  return pairFinder
    ? { ...method, finder: { id: pairFinder.id, options: resolveOptions(pairFinder.options, lane) } }
    : method;
}

/** Equal for lanes with the same broad phase and options. */
export function getBroadPhaseKey(lane: Lane): string {
  const options = resolveOptions(getLaneEntry(lane, 'structure').options, lane);
  return JSON.stringify([lane.broadPhase, searchesOwnBucketOnly(lane), options]);
}

/** Only a built-in broad phase can be traced, or supply a simulation's pairs. */
export function hasBuiltInBroadPhase(lane: Lane): boolean {
  return broadPhases.some(({ id }) => id === lane.broadPhase);
}

/** The registry entry of the lane's algorithm for a view. */
export function getLaneEntry(lane: Lane, view: LaneView = lane.view): CatalogEntry {
  return findEntry(ALGORITHMS[view], lane[VIEW_FIELD[view]], VIEW_FIELD[view]);
}

/** Formats the first option, which the lane's header controls, and any other that is not at its default. */
export function summariseBroadPhase(lane: Lane, settings: OptionValues): string {
  const entries: BroadPhaseEntry[] = [...broadPhases, ...libraries, userBroadPhaseEntry];
  const { options, describeState } = findEntry(entries, lane.broadPhase, 'broad phase');
  const [first] = Object.keys(options);
  const shown = { ...omitDefaults(options, settings), [first]: settings[first] };
  return [formatSettings(options, shown), describeState?.(settings)].filter(Boolean).join(', ');
}

/** Only the spatial hash has buckets. */
export function hasBuckets(lane: Lane): boolean {
  return lane.broadPhase === 'spatial-hash';
}

export function searchesOwnBucketOnly(lane: Lane): boolean {
  return hasBuckets(lane) && lane.ownBucketOnly === true;
}

/** A unique label for each lane. */
export function getLaneLabels(lanes: readonly Lane[]): string[] {
  const labels: string[] = [];
  for (const lane of lanes) {
    const name = lane.label ?? getDefaultLabel(lane);
    let label = name;
    for (let copy = 2; labels.includes(label); copy++) label = `${name} (${copy})`;
    labels.push(label);
  }
  return labels;
}

function getDefaultLabel(lane: Lane): string {
  const { finder, options } = getLaneMethod(lane);
  const shown = lane.view === 'motion' ? getMotionLabel(lane) : getLaneEntry(lane).label;
  const isApproximate = lane.view !== 'motion' && searchesOwnBucketOnly(lane);
  const parts = [shown, isApproximate && 'own bucket', finder && 'order found', options.origin && 'far out'];
  return parts.filter(Boolean).join(', ');
}

export function getMotionLabel(lane: ValidatedLane): string {
  const { options } = getLaneMethod(lane);
  const { name, label } = getMotionEntry(lane.motion);
  const overrides = Object.entries(COMMON_OPTIONS).flatMap(([option, spec]) =>
    'choices' in spec && option in options && options[option] !== spec.default
      ? spec.choices[String(options[option])].toLowerCase()
      : [],
  );
  return [name?.(options) ?? label, ...overrides].join(', ');
}

/** A copy of the first lane, with an algorithm that no lane uses yet if there is one. */
export function createNextLane(lanes: readonly Lane[]): Lane {
  const [first] = lanes;
  const field = VIEW_FIELD[first.view];
  const unused = ALGORITHMS[first.view].find(
    ({ id }) => id !== NO_BROAD_PHASE && id !== USER_BROAD_PHASE && lanes.every((lane) => lane[field] !== id),
  );
  return {
    ...first,
    label: undefined,
    [field]: unused?.id ?? first[field],
    id: getNextLaneId(lanes),
    color: undefined,
  };
}

/** A copy of the first lane that runs the user's movement function. */
export function createUserMotionLane(lanes: readonly Lane[]): Lane {
  return {
    ...createNextLane(lanes),
    view: 'motion',
    motion: USER_MOTION,
    broadPhase: 'grid',
    narrowPhase: lanes[0].narrowPhase,
  };
}

export function hasUserMotion({ lanes }: Scene): boolean {
  return lanes.some((lane) => lane.motion === USER_MOTION);
}

export function hasUserBroadPhase({ lanes }: Scene): boolean {
  return lanes.some((lane) => lane.broadPhase === USER_BROAD_PHASE);
}

/** `marks` are the wrong pairs of the user's broad phase, so if it has a lane they are shown only there. */
export function getLaneMarks(scene: Scene, lane: Lane): NonNullable<Scene['marks']> {
  return scene.marks && (lane.broadPhase === USER_BROAD_PHASE || !hasUserBroadPhase(scene)) ? scene.marks : [];
}

export function canStepThrough({ lanes }: Scene): boolean {
  return lanes.some((lane) => lane.view === 'structure' && hasBuiltInBroadPhase(lane));
}

/** Only motion lanes have trails to overlay. */
export function canOverlay({ lanes }: Scene): boolean {
  return lanes.length > 1 && lanes.every((lane) => lane.view === 'motion');
}

export function isOverlaid(scene: Scene): boolean {
  return scene.overlay && canOverlay(scene);
}

/** Loads the libraries and engines that the lanes or the expectations use. Resolves to whether any was newly loaded. */
export async function loadSceneLibraries({ lanes, expect }: Scene): Promise<boolean> {
  const ids = [...lanes, ...expect.map((expectation) => expectation.with ?? {})].flatMap(({ broadPhase, motion }) => [
    String(broadPhase),
    String(motion),
  ]);
  return (await Promise.all([loadLibraries(ids), loadEngines(ids)])).includes(true);
}
