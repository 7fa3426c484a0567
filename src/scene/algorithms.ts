/** The algorithms that a lane can name. It imports no simulation, so that the command line's help starts quickly. */
import { libraries } from '../catalog/libraries/registry.ts';
import { broadPhases } from '../catalog/broad-phases.ts';
import { narrowPhases } from '../catalog/narrow-phases.ts';
import type { CatalogEntry } from '../support/options.ts';
import { laneMotions } from '../catalog/motions.ts';
import type { LaneView } from './schema.ts';
import { NO_BROAD_PHASE, USER_BROAD_PHASE } from './vocabulary.ts';

const noBroadPhaseEntry: CatalogEntry = {
  id: NO_BROAD_PHASE,
  label: 'No broad phase',
  explanation: 'Sends every pair straight to the narrow phase, without even an AABB test.',
  options: {},
};

export const userBroadPhaseEntry = {
  id: USER_BROAD_PHASE,
  label: 'Your algorithm',
  explanation: 'The findPairs that you write in the Code view.',
  options: {},
  describeState: () => 'in a worker of its own',
  // User code may keep state, and warm-up frames are harmless if it does not.
  keepsState: true,
};

export const ALGORITHMS: Readonly<Record<LaneView, readonly CatalogEntry[]>> = {
  structure: [...broadPhases, ...libraries, userBroadPhaseEntry, noBroadPhaseEntry],
  contacts: narrowPhases,
  motion: laneMotions,
};
