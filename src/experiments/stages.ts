/** The stages of a tick that an experiment can time, and the candidates of each. */
import { broadPhases, type BroadPhaseEntry } from '../catalog/broad-phases.ts';
import { libraries } from '../catalog/libraries/registry.ts';
import { USER_MOTION } from '../catalog/motion-options.ts';
import { laneMotions, getMotionOptions, motions } from '../catalog/motions.ts';
import { narrowPhases } from '../catalog/narrow-phases.ts';
import { userBroadPhaseEntry } from '../scene/algorithms.ts';
import type { Scene } from '../scene/schema.ts';
import { quoteText } from '../support/format.ts';
import { findEntry, type CatalogEntry, type OptionSpecs, type OptionValues } from '../support/options.ts';

export type Stage = 'broad' | 'narrow' | 'query' | 'motion';
type CandidateEntry = CatalogEntry & Partial<BroadPhaseEntry>;

const INDEXES = [...broadPhases, ...libraries];
const MOTIONS = laneMotions.filter(({ id }) => id !== USER_MOTION);

/** `work` labels the count that a stage reports beside its time, and `found` the items in its results. */
export const STAGES: Record<
  Stage,
  { label: string; entries: readonly CandidateEntry[]; work?: string; found?: [singular: string, plural: string] }
> = {
  broad: { label: 'Broad phase', entries: INDEXES, work: 'AABB tests' },
  narrow: { label: 'Narrow phase', entries: narrowPhases, work: 'Projections', found: ['contact', 'contacts'] },
  query: { label: 'Queries', entries: INDEXES, work: 'AABB tests', found: ['body found', 'bodies found'] },
  motion: { label: 'Motion', entries: MOTIONS },
};

export interface BenchmarkCandidate {
  /** Unique within a trial. */
  key: string;
  id: string;
  options: OptionValues;
  /** Defaults to the catalog entry's label. Two lanes may have the same motion method. */
  label?: string;
  /** The worker's name, which defaults to `id`. Candidates in one worker share JIT-compiled code. */
  worker?: string;
}

const ALL_ENTRIES: readonly CandidateEntry[] = [...INDEXES, userBroadPhaseEntry, ...narrowPhases, ...MOTIONS];
export const listStageIds = (stage: Stage): string[] => STAGES[stage].entries.map(({ id }) => id);
export const getCandidateEntry = (id: string): CandidateEntry => findEntry(ALL_ENTRIES, id, 'algorithm');
export const getLabel = ({ id, label }: { id: string; label?: string }): string => label ?? getCandidateEntry(id).label;
/**
 * Returns a name for use in a sentence. A motion candidate has its lane's label, which may be plural or the user's own
 * text, so it is quoted.
 */
export const formatName = (candidate: { id: string; label?: string }): string =>
  candidate.label !== undefined || MOTIONS.some(({ id }) => id === candidate.id)
    ? quoteText(getLabel(candidate))
    : getLabel(candidate);
export const isBuiltIn = (id: string): boolean => broadPhases.some((entry) => entry.id === id);
/** Whether the narrow phase tests only AABBs by design, so that different contacts are not a defect. */
export const isInexact = (id: string): boolean => narrowPhases.some((entry) => entry.id === id && !entry.test);

export const getOptionSpecs = (id: string): OptionSpecs =>
  listStageIds('motion').includes(id) ? getMotionOptions(id) : getCandidateEntry(id).options;

/** The stage in which a scene's lanes differ, or else the one that they show. */
export function inferStage({ lanes, job }: Scene): Stage {
  const lanesDifferIn = (field: 'motion' | 'narrowPhase'): boolean =>
    lanes.some((lane) => lane[field] !== lanes[0][field]);
  if (lanes[0].view === 'motion' || lanesDifferIn('motion')) return 'motion';
  if (job) return 'query';
  return lanes[0].view === 'contacts' || lanesDifferIn('narrowPhase') ? 'narrow' : 'broad';
}

/** An engine is large and slow, so it is a default candidate only if a lane uses it. */
export function listDefaultIds(stage: Stage, { lanes }: Scene): string[] {
  const motionIds = [...lanes.map(({ motion }) => motion), ...motions.map(({ id }) => id)];
  return stage === 'motion' ? [...new Set(motionIds)].filter((id) => id !== USER_MOTION) : listStageIds(stage);
}

export function createCandidate(id: string, options: OptionValues = {}, label?: string): BenchmarkCandidate {
  return { key: Object.keys(options).length > 0 ? `${id} ${JSON.stringify(options)}` : id, id, options, label };
}
