import type { Lane, Scene } from '../scene/schema.ts';
import { NO_BROAD_PHASE } from '../scene/vocabulary.ts';
import type { Counts, Sample } from './sample.ts';

/** The part of a tick that a lane is timed on. Only lanes timed on the same part are ranked against each other. */
export type Phase = 'broad' | 'narrow' | 'motion' | 'total' | 'job';

export interface PhaseInfo {
  label: string;
  /** The unit of the phase's work, and the counts that sum to it. */
  workLabel: string;
  workParts: readonly (readonly [count: keyof Counts, label: string])[];
  getTimeMs(sample: Sample): number;
}

export const PHASES: Readonly<Record<Phase, PhaseInfo>> = {
  broad: {
    label: 'Broad phase',
    workLabel: 'AABB tests',
    workParts: [
      ['bodyTests', 'against bodies'],
      ['nodeTests', 'against tree nodes'],
    ],
    getTimeMs: (sample) => sample.updateMs + sample.searchMs,
  },
  narrow: {
    label: 'Narrow phase',
    workLabel: 'Projections',
    workParts: [['projections', 'projections']],
    getTimeMs: (sample) => sample.narrowMs,
  },
  motion: {
    label: 'Motion',
    workLabel: 'Work',
    workParts: [
      ['solidTests', 'tests against solids'],
      ['tileLooks', 'tiles looked at'],
    ],
    getTimeMs: (sample) => sample.motionMs,
  },
  job: {
    label: 'Queries',
    workLabel: 'AABB tests',
    workParts: [['jobTests', 'AABB tests']],
    getTimeMs: (sample) => sample.jobMs,
  },
  total: {
    label: 'Both phases',
    workLabel: 'Tests',
    workParts: [
      ['shapeTests', 'shape tests'],
      ['boxTests', 'AABB tests'],
    ],
    getTimeMs: (sample) => sample.updateMs + sample.searchMs + sample.narrowMs,
  },
};

export function getPhase(lane: Lane, { compare, job }: Scene): Phase {
  if (lane.view === 'motion') return 'motion';
  if (job && lane.view === 'structure') return 'job';
  // A lane with no broad phase has only a total time.
  if (compare === 'total' || lane.broadPhase === NO_BROAD_PHASE) return 'total';
  return lane.view === 'contacts' ? 'narrow' : 'broad';
}

export function sumWork(phase: Phase, counts: Counts): number {
  return PHASES[phase].workParts.reduce((sum, [name]) => sum + counts[name], 0);
}

/** Groups `lanes` by phase, in order of first appearance. */
export function groupByPhase<T extends { phase: Phase }>(lanes: readonly T[]): [Phase, T[]][] {
  return [...Map.groupBy(lanes, (lane) => lane.phase)];
}
