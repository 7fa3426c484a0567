/** Replays the open scene in a worker of its own, so that the live run keeps its tick, recording and metrics. */
import type { ReplayedTick, ReplayServices } from '../page-workers/replay-services.ts';
import type { Scene } from '../scene/schema.ts';
import { WorkerClient } from '../workers/client.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { getLiveCode, replaceSceneCode } from './algorithm.ts';
import { createHeroTracker } from './follow-hero.ts';
import type { LabState } from './state.ts';

export interface ReplaySource {
  state: LabState;
  /** The scene of `state` at tick 0, with its recording. */
  recordedScene: Scene;
  factory: WorkerFactory;
}

/**
 * Yields the state that the page would show at each of `ticks`, which must be in ascending order. One frame is in
 * memory at a time. When `signal` aborts, the worker is terminated and the generator throws the signal's reason.
 */
export async function* replayTicks(
  { state, recordedScene, factory }: ReplaySource,
  ticks: readonly number[],
  signal: AbortSignal,
): AsyncGenerator<LabState & ReplayedTick> {
  const worker = new WorkerClient<ReplayServices>(factory);
  const stopWorker = (): void => worker.stop(signal.reason);
  const request = {
    scene: replaceSceneCode(recordedScene, getLiveCode(state)),
    aim: state.aim,
    selectedId: state.selected?.id ?? null,
  };
  const trackHero = createHeroTracker();
  let { camera } = state;
  signal.throwIfAborted();
  signal.addEventListener('abort', stopWorker);
  try {
    await worker.call((api) => api.loadReplay(request));
    for (const tick of ticks) {
      signal.throwIfAborted();
      const replayed = await worker.call((api) => api.replayTo(tick));
      const tickState = { ...state, ...replayed, camera, stepping: null, focusedFault: null };
      camera = trackHero(tickState);
      yield { ...tickState, camera };
    }
  } finally {
    signal.removeEventListener('abort', stopWorker);
    worker.stop();
  }
}
