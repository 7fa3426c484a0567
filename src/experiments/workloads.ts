/** The timed workload of each stage. */
import { createIndex } from '../catalog/create-index.ts';
import type { LabIndex } from '../catalog/lab-index.ts';
import { createLibraryIndex, loadLibraries } from '../catalog/libraries/load.ts';
import { libraries } from '../catalog/libraries/registry.ts';
import { getNarrowPhaseEntry } from '../catalog/narrow-phases.ts';
import { SimulationMonitor } from '../monitor/simulation-monitor.ts';
import { removeExcludedPairs } from '../kit/broadphase/filter.ts';
import { PairList } from '../kit/broadphase/pair-list.ts';
import { WorkCounters } from '../kit/broadphase/strategy.ts';
import { IndexList } from '../kit/buffers.ts';
import { Convex } from '../kit/geometry/convex.ts';
import { collideAabbs } from '../kit/narrowphase/aabb.ts';
import { Manifold } from '../kit/narrowphase/manifold.ts';
import { createJob } from '../live/jobs/execution.ts';
import type { JobInput } from '../live/jobs/job.ts';
import type { RecordedFrame } from '../measure/recorded-frame.ts';
import type { Scene } from '../scene/schema.ts';
import { countBodies } from '../scene/sources.ts';
import { createWorldSetup } from '../scene/setup.ts';
import { USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { setConvexView, type Bodies } from '../sim/bodies.ts';
import { createSimulation } from '../sim/create.ts';
import { loadEngines } from '../sim/engines/load.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { OptionValues } from '../support/options.ts';
import { computePairChecksum } from '../support/pairs.ts';
import { loadModule } from '../user-code/module.ts';
import { UserBroadPhaseIndex } from '../user-code/user-index.ts';
import { getCandidateMethod } from './lane-candidates.ts';
import { getCandidateEntry, isBuiltIn, type BenchmarkCandidate, type Stage } from './stages.ts';
import type { UserCode } from '../user-code/program.ts';

/** In px. Two exact tests may disagree about an overlap that only rounding made. */
const MIN_DEPTH = 1e-6;

/** A recorded frame with its stage's other inputs. `checksum` is that of the stage's expected result. */
export interface BenchmarkFrame extends RecordedFrame {
  /** The number of possible pairs that `filter` allows. */
  allowedPairs: number;
  shapes?: Pick<Bodies, 'vertices' | 'vertexStart' | 'radius'> & { pairs: Uint32Array };
  jobInput?: Omit<JobInput, 'bodies'> & { scores: number[] };
  found?: number;
}

export class StageOutput {
  readonly pairs = new PairList();
  readonly bodies = new IndexList();

  computeChecksum({ isUnordered }: Workload): number {
    const list = this.bodies.items.slice(0, this.bodies.length);
    return (isUnordered ? list.sort() : list).reduce(
      (sum, i) => (Math.imul(sum, 31) + i) | 0,
      computePairChecksum(this.pairs),
    );
  }
}

export interface Workload {
  /** Called before each `search`. It is timed only if `timesUpdate` is set. */
  update?(frame: BenchmarkFrame, work: WorkCounters): void;
  search(frame: BenchmarkFrame, output: StageOutput, work: WorkCounters): void;
  /** Called after `search`, outside the timed section, before `output` is verified. */
  normalizeOutput?(frame: BenchmarkFrame, output: StageOutput): void;
  timesUpdate?: boolean;
  countsWork?: boolean;
  isUnordered?: boolean;
  getSettings?(): OptionValues;
  /** For a motion method: simulates the scene with the fault detectors. Call `rewind` afterwards. */
  detectFaults?(): { faults: Record<string, number>; remarks: string[] };
  rewind?(): void;
  dispose?(): void;
}

export type Index = Pick<LabIndex, 'update' | 'collect' | 'getSettings'>;
export type IndexFactory = (candidate: BenchmarkCandidate, code?: UserCode) => Promise<Index>;
/** A scene may be large, so a candidate's worker receives only what its stage needs. */
export type WorkloadContext = { stage: Stage; code?: UserCode; job?: Scene['job']; scene?: Scene };

export async function createCandidateIndex(
  { id, options }: BenchmarkCandidate,
  code: UserCode = { code: '' },
): Promise<Index> {
  if (id === USER_BROAD_PHASE) return new UserBroadPhaseIndex(await loadModule(code));
  const library = libraries.find((entry) => entry.id === id);
  await loadLibraries([id]);
  const index = library ? createLibraryIndex(library, options) : createIndex(id, options);
  if (typeof index === 'string') throw new Error(index);
  return index;
}

export async function createWorkload(
  candidate: BenchmarkCandidate,
  context: WorkloadContext,
  indexFactory = createCandidateIndex,
): Promise<Workload> {
  if (context.stage === 'narrow') return createNarrowWorkload(candidate.id);
  if (context.stage === 'motion') return createMotionWorkload(candidate, context.scene!);
  const index = await indexFactory(candidate, context.code);
  if (context.stage === 'query') return createQueryWorkload(candidate.id, index as LabIndex, context.job);
  return {
    update: ({ boxes, staticCount, filter }, work) => index.update(boxes, staticCount, work, filter),
    search: (_, { pairs }, work) => index.collect(pairs, work),
    normalizeOutput({ filter }, { pairs }) {
      // Only a user's broad phase may ignore the filter.
      if (filter && candidate.id === USER_BROAD_PHASE) removeExcludedPairs(pairs, filter);
    },
    timesUpdate: true,
    countsWork: isBuiltIn(candidate.id),
    getSettings: () => index.getSettings(),
  };
}

export function createNarrowWorkload(id: string): Workload {
  const { test } = getNarrowPhaseEntry(id);
  const a = new Convex();
  const b = new Convex();
  const manifold = new Manifold();
  const search: Workload['search'] = ({ boxes, shapes }, output, work) => {
    const { pairs, vertices } = shapes!;
    const getShape = (i: number, cursor: Convex): Convex => setConvexView(shapes!, vertices, i, cursor);
    output.pairs.clear();
    manifold.projections = 0;
    for (let offset = 0; offset < pairs.length; offset += 2) {
      const i = pairs[offset];
      const j = pairs[offset + 1];
      const hit = test ? test(getShape(i, a), getShape(j, b), manifold) : collideAabbs(boxes, i, boxes, j, manifold);
      if (hit && manifold.depth > MIN_DEPTH) output.pairs.add(i, j);
    }
    work.bodyTests += manifold.projections;
  };
  return { search, timesUpdate: true, countsWork: true };
}

/** A query has no mask and finds bodies of every layer, so its index is built without the filter. */
export function createQueryWorkload(id: string, index: LabIndex, spec: Scene['job']): Workload {
  const job = createJob(spec)!;
  const searchOptions = { index: getCandidateEntry(id).quadratic ? undefined : index };
  // A job caches its sort per `bodies` object, so one object is reused for all frames.
  const input = { bodies: { boxes: new Float64Array(0), count: 0, specs: [] } } as unknown as JobInput;
  const uncounted = new WorkCounters();
  return {
    update({ boxes, staticCount, jobInput: frameInput }, work) {
      const { bodies } = Object.assign(input, frameInput);
      if (bodies.count !== boxes.length / 4)
        input.bodies = { count: boxes.length / 4, specs: frameInput!.scores.map((score) => ({ score })) } as Bodies;
      input.bodies.boxes = boxes as Bodies['boxes'];
      searchOptions.index?.update(boxes, staticCount, job.includesIndexTime ? work : uncounted);
    },
    search(_, output, work) {
      output.bodies.length = 0;
      job.run(input, searchOptions, output.bodies, work);
    },
    timesUpdate: job.includesIndexTime,
    countsWork: isBuiltIn(id),
    isUnordered: job.isUnordered,
    getSettings: () => index.getSettings(),
  };
}

/**
 * Returns the number of ticks over which a motion method is evaluated: the scene's loop, or enough for its input, and
 * fewer if it has many bodies.
 */
export function getMotionTickCount(scene: Scene): number {
  const { playback, input } = scene;
  const defaultTickCount = Math.min(600, Math.round(100_000 / (1 + countBodies({ ...scene, footage: undefined }))));
  return Math.max(60, playback?.loop || Math.max(defaultTickCount, 120 + (input.at(-1)?.tick ?? -120)));
}

/** The detectors use a separate run, so that their work is not timed. */
async function createMotionWorkload(candidate: BenchmarkCandidate, scene: Scene): Promise<Workload> {
  await loadEngines([candidate.id]);
  const setup = createWorldSetup(scene);
  const method = getCandidateMethod(candidate);
  const tickCount = getMotionTickCount(scene);
  let simulation: Simulation | undefined;
  const rewind = (): Simulation => {
    if (simulation?.status.stopped) throw new Error(simulation.status.stopped);
    simulation?.dispose?.();
    simulation = createSimulation(setup, method);
    return simulation;
  };
  return {
    update() {
      if (simulation!.tick >= tickCount || simulation!.status.stopped) rewind();
    },
    search: () => simulation!.step(),
    rewind,
    dispose: () => simulation?.dispose?.(),
    detectFaults() {
      const [monitor, faults] = [new SimulationMonitor(rewind()), {} as Record<string, number>];
      for (let n = 0; n < tickCount; n++)
        for (const { fault } of monitor.step()) faults[fault] = (faults[fault] ?? 0) + 1;
      return { faults, remarks: [...(simulation!.status.remarks ?? [])] };
    },
  };
}
