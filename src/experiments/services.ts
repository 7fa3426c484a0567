/** The API of an experiment's worker. A `runId` identifies one of the scenes that are open at the same time. */
import type { Lane, Scene } from '../scene/schema.ts';
import type { Clock } from '../measure/clock.ts';
import { WORKER_WARM_UP_MS } from '../measure/warm-up.ts';
import { createUserCodeServices } from '../user-code/services.ts';
import { Recorder } from './recorder.ts';
import { BenchmarkRunner } from './runner.ts';
import type { BenchmarkCandidate } from './stages.ts';
import { createWorkload, type WorkloadContext, type BenchmarkFrame, type IndexFactory } from './workloads.ts';
import { computeTunnellingMap } from './tunnelling.ts';
import type { ProgramReader } from '../user-code/module.ts';

export type Services = ReturnType<typeof createServices>;

export function createServices(clock: Clock, makeIndex?: IndexFactory, readProgram?: ProgramReader) {
  const recorders = new Map<string, Recorder>();
  const runnersByRun = new Map<string, Map<string, BenchmarkRunner>>();
  let isWarm = false;
  return {
    openRecorder(runId: string, ...recorderArguments: ConstructorParameters<typeof Recorder>) {
      recorders.delete(runId);
      const recorder = new Recorder(...recorderArguments);
      recorders.set(runId, recorder);
      return { bodies: recorder.bodies, frameCost: recorder.frameCost };
    },
    record: (runId: string, frames: number) => recorders.get(runId)!.record(frames),

    /** Creates the candidate's runner, unless it exists. Returns the resolution of the worker's clock. */
    async prepareCandidate(runId: string, candidate: BenchmarkCandidate, context: WorkloadContext): Promise<number> {
      const runners = runnersByRun.get(runId) ?? new Map<string, BenchmarkRunner>();
      if (!runners.has(candidate.key))
        runners.set(candidate.key, new BenchmarkRunner(await createWorkload(candidate, context, makeIndex), clock));
      runnersByRun.set(runId, runners);
      return clock.stepMs;
    },
    run(runId: string, key: string, frames: BenchmarkFrame[], timeoutMs: number, isWarmUp: boolean) {
      const warmUpMs = isWarmUp ? WORKER_WARM_UP_MS[isWarm ? 'later' : 'first'] : 0;
      isWarm ||= isWarmUp;
      return runnersByRun.get(runId)!.get(key)!.run(frames, timeoutMs, warmUpMs);
    },
    disposeRun(runId: string): void {
      runnersByRun.get(runId)?.forEach(({ workload }) => workload.dispose?.());
      runnersByRun.delete(runId);
    },

    adviseLane: async (scene: Scene, lane: Lane, ticks: number) =>
      (await import('../advice/advise.ts')).adviseLane(scene, lane, ticks, clock.now),
    computeTunnellingMap,
    ...createUserCodeServices(clock, readProgram),
  };
}
