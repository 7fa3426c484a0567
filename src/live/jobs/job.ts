import type { DebugDraw } from '../../catalog/debug-draw.ts';
import type { LabIndex } from '../../catalog/lab-index.ts';
import type { WorkCounters } from '../../kit/broadphase/strategy.ts';
import type { Bounds, Point } from '../../kit/geometry/shapes.ts';
import type { IndexList } from '../../kit/buffers.ts';
import type { Bodies } from '../../sim/bodies.ts';

/** The result of a ray that hit nothing, or of a neighbour that was not found. */
export const NO_RESULT = 0xffffffff;

/** Returns the pointer's position before the user moves it. */
export function getDefaultPointer([minX, minY, maxX, maxY]: Bounds): Point {
  return [minX + 0.62 * (maxX - minX), minY + 0.45 * (maxY - minY)];
}

/** The input of a job in one tick. It is the same for every lane. */
export interface JobInput {
  bodies: Bodies;
  pointer: Point;
  home: Bounds;
  /** The typical distance between bodies. */
  spacing: number;
}

export interface JobSearchOptions {
  /** If undefined, the job runs by brute force. */
  index?: LabIndex;
  ownBucketOnly?: boolean;
}

/** A spatial query workload on a broad phase's index, other than finding pairs. Jobs treat bodies as their AABBs. */
export interface Job {
  /** Appends the indices of the bodies found to `result`, and adds its test counts to `work`. */
  run(input: JobInput, searchOptions: JobSearchOptions, result: IndexList, work: WorkCounters): void;
  /** Whether the result is a set, which is sorted before comparison. */
  isUnordered?: boolean;
  /** Whether the index is built only for this job, so that building it counts towards the job's time. */
  includesIndexTime?: boolean;
  /** Defined if the job may be approximate. The result then holds this many bodies for each query in turn. */
  resultsPerQuery?: number;
  /** The on-screen label of the bodies in a result. */
  resultLabel: string;
  /** Draws the query and `result`. Returns the bodies to highlight. */
  draw(input: JobInput, result: Uint32Array, out: DebugDraw): Uint32Array;
}
