/** The worker's half of an animation export: replays a recorded scene, and returns its frames on request. */
import { transfer } from 'comlink';
import type { Point } from '../kit/geometry/shapes.ts';
import { createFrame, listTransferables, type Frame } from '../live/frame.ts';
import { computeMetrics, type LabMetrics } from '../live/metrics.ts';
import { createHistory, type History } from '../live/time/history.ts';
import { Timeline } from '../live/time/timeline.ts';
import type { Clock } from '../measure/clock.ts';
import { hasUserMotion, loadSceneLibraries } from '../scene/lanes.ts';
import type { Scene } from '../scene/schema.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { LIVE_BUDGET, loadUserMovement } from './live-setup.ts';

export interface ReplayRequest {
  /** At tick 0, with its recording. It has code only if the user has agreed to run it. */
  scene: Scene;
  /** The position of the scene's queries, if the user has aimed them. */
  aim: Point | null;
  /** The id of the traced body, if any. */
  selectedId: number | null;
}

export interface ReplayedTick {
  frame: Frame;
  metrics: LabMetrics;
  history: History;
}

export type ReplayServices = ReturnType<typeof createReplayServices>;

/** `factory` starts the workers of a user's broad phase. */
export function createReplayServices(clock: Clock, factory?: WorkerFactory) {
  let timeline: Timeline;
  return {
    async loadReplay({ scene, aim, selectedId }: ReplayRequest): Promise<void> {
      // A method that a lane had earlier in the recording needs its engine or its code too.
      const earlierLanes = (scene.recording?.earlier ?? []).map(({ lane: { motion } }) => ({
        ...scene.lanes[0],
        motion,
      }));
      const sceneWithAllLanes = { ...scene, lanes: [...scene.lanes, ...earlierLanes] };
      await loadSceneLibraries(sceneWithAllLanes);
      timeline = new Timeline(scene, clock, LIVE_BUDGET, factory && { factory, onUpdate() {} });
      if (hasUserMotion(sceneWithAllLanes)) timeline.setMovement(await loadUserMovement(scene.algorithm, clock));
      if (aim) timeline.lab.setPointer(...aim);
      timeline.setTraceTarget(selectedId);
      timeline.lab.refresh();
    },

    /** `tick` must not be less than that of the previous call. It may be past the end of the recording. */
    async replayTo(tick: number): Promise<ReplayedTick> {
      if (timeline.lab.tick === 0 && tick > 1) {
        // A seek skips the lanes' searches, so it reaches a late first frame much sooner.
        timeline.seek(tick - 1);
        timeline.continueSeek();
      }
      const lab = timeline.runTo(tick);
      await Promise.all(lab.lanes.map(({ runner }) => runner.userCode?.waitUntilIdle()));
      const frame = createFrame(lab);
      const result = { frame, metrics: computeMetrics(lab), history: createHistory(timeline, true) };
      return transfer(result, listTransferables(frame));
    },
  };
}
