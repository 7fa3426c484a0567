/** The API of the worker that audits one lane. */
import { USER_MOTION } from '../catalog/motion-options.ts';
import type { LaneAuditor } from './scene/lane-auditor.ts';
import type { AuditOptions, LaneReport } from './result.ts';
import type { Clock } from '../measure/clock.ts';
import type { Lane, Scene } from '../scene/schema.ts';
import { loadEngines } from '../sim/engines/load.ts';
import { loadMovement } from '../user-code/movement.ts';
import type { ProgramReader } from '../user-code/module.ts';

/** The time between two reports. It does not affect the result. */
const SLICE_MS = 200;

export type AuditServices = ReturnType<typeof createAuditServices>;

export function createAuditServices(clock: Clock, readProgram?: ProgramReader) {
  let auditor: LaneAuditor;
  return {
    /** A lane whose motion is `own` runs the file at `movePath`, or else the scene's code. */
    async openAudit(scene: Scene, lane: Lane, options: AuditOptions, movePath?: string): Promise<void> {
      const { LaneAuditor } = await import('./scene/lane-auditor.ts');
      await loadEngines([lane.motion]);
      if (lane.motion !== USER_MOTION) return void (auditor = new LaneAuditor(scene, lane, options));
      if (!movePath && !scene.algorithm) throw new Error('the scene has no movement code');
      const movement = await loadMovement(movePath ? { path: movePath } : scene.algorithm!, clock.now, readProgram);
      auditor = new LaneAuditor(scene, lane, options, movement);
    },

    /** If `isCancelled` is true, the search ends and the findings so far are confirmed. */
    advanceAudit(isCancelled: boolean): LaneReport {
      if (isCancelled) auditor.stop();
      const end = clock.now() + SLICE_MS;
      while (auditor.advance() && clock.now() < end);
      return auditor.report();
    },
  };
}
