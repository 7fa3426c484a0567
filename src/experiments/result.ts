/** An experiment's plan and result. Both are plain data that browsers save, so their field names are fixed. */
import type { Scene } from '../scene/schema.ts';
import { createEmptyScore, type Score } from './score.ts';
import type { BenchmarkCandidate, Stage } from './stages.ts';
import type { SceneStatistics } from './statistics.ts';

export interface Plan extends Partial<Record<'vary' | 'x' | 'y', string>> {
  kind: string;
  stage?: Stage;
  /** The values of the first and second variable. The default is each variable's useful range. */
  values?: (number | string)[];
  yValues?: (number | string)[];
  /** Whether other body counts keep the world's size, instead of its density. */
  sameArea?: boolean;
  bullet?: number;
  /** The ids of the candidates. */
  contestants: string[];
  /** The time limit for one candidate in one trial. */
  budgetMs: number;
}

/** The scores of several candidates on the same frames. */
export interface Trial {
  /** The grid coordinates: the values of the variables that change the scene. */
  at: number[];
  /** The mean body count over the frames. */
  bodies: number;
  /** The tick range of the measured frames. */
  ticks: [first: number, last: number];
  frames: number;
  /** Means per frame: the pairs that could overlap, and those of them that the masks allow. Release 0.1.0 saved neither. */
  possiblePairs?: number;
  allowedPairs?: number;
  /** Means per frame: the overlapping AABB pairs that the masks allow, and the items in the stage's result. */
  pairs: number;
  found?: number;
  statistics: SceneStatistics | null;
  scores: Score[];
}

export interface Result {
  /** The version of this format. Fields may be added, and none may change its meaning. */
  version: 1;
  plan: Plan;
  scene: Scene;
  engine: string;
  /** By motion id: the package and version of each physics engine that was run. */
  engineVersions?: Record<string, string>;
  clockStepMs: number;
  /** False while it runs, and if it was cancelled. */
  isComplete: boolean;
  /**
   * In a benchmark, the first uses the scene itself and the rest other body counts. In a tuning, the last is the
   * confirmation.
   */
  trials: Trial[];
  /** Where release 0.1.0 kept a tunnelling map, by wall and then by speed. */
  maps?: { label: string; shares: number[][] }[];
  /** By candidate key, the lowest integer speed at which a bullet passes a wall of REFERENCE_WALL_PX. */
  firstFailing?: Record<string, number>;
}

export function createEmptyTrial(at: number[], bodies: number, candidates: readonly BenchmarkCandidate[]): Trial {
  return { at, bodies, ticks: [0, 0], frames: 0, pairs: 0, statistics: null, scores: candidates.map(createEmptyScore) };
}

/** Whether the masks excluded any possible pair in the frames of `trial`. */
export const isTrialFiltered = ({ possiblePairs = 0, allowedPairs = 0 }: Trial): boolean =>
  allowedPairs < possiblePairs;

export const allowsNoPair = (trial: Trial): boolean => isTrialFiltered(trial) && trial.allowedPairs === 0;

/** Returns the trial on the unmodified scene. */
export const getMainTrial = ({ trials }: Result): Trial | undefined => trials.find(({ at }) => at.length === 0);
