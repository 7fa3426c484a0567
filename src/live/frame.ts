/** What the viewports draw: a copy of the lab's state in typed arrays, which a worker can transfer. */
import { DebugDraw } from '../catalog/debug-draw.ts';
import type { TraceData } from './trace.ts';
import type { BroadPhaseRunner, TraceTarget } from './broad-phase-runner.ts';
import type { ShadedSpans } from './culling/shaded-spans.ts';
import { StructureCuller } from './culling/structure-culler.ts';
import { createViewGrid, DENSE_BODY_COUNT, type FrameView } from './culling/view.ts';
import { NO_RESULT } from './jobs/job.ts';
import type { Lab } from './lab.ts';
import { createWorldFrame, type WorldFrame } from './world-frame.ts';

export interface Frame {
  tick: number;
  /** A culled frame holds only what one view shows, at that view's resolution. */
  isCulled: boolean;
  worlds: WorldFrame[];
  /** The target of the lanes' traces. */
  traceTarget: TraceTarget;
  lanes: LaneFrame[];
}

export interface LaneFrame {
  id: number;
  world: number;
  structure: Float64Array | null;
  /** In a culled frame, the fills of `structure`. */
  shadedSpans: ShadedSpans | null;
  job: JobFrame | null;
  trace: TraceData | null;
}

/** A lane's result for the scene's job. */
export interface JobFrame {
  /** The drawing of the query and its result. */
  drawing: Float64Array;
  /** The bodies in the result, and those that are only in the reference result. */
  found: Uint32Array;
  missed: Uint32Array;
}

const debugDraw = new DebugDraw();
const structureCuller = new StructureCuller();

/** With a `requestedView`, the frame is culled to it if `canCull(lab)`. */
export function createFrame(lab: Lab, requestedView?: FrameView): Frame {
  const { runs, scene } = lab;
  const view = canCull(lab) ? requestedView : undefined;
  const lanes = lab.lanes.map(({ lane, runner }): LaneFrame => {
    const isShown = lane.view === 'structure' && !runner.suspended;
    const job = isShown ? createJobFrame(runner) : null;
    const drawing = isShown ? drawStructure(runner, view) : { structure: null, shadedSpans: null };
    const isTraced = isShown || (lane.view === 'motion' && lab.traceTarget !== 'all');
    const trace = isTraced ? runner.getTrace(lab.traceTarget) : null;
    return { id: lane.id, world: runs.indexOf(runner.run), ...drawing, job, trace };
  });
  const worlds = runs.map((run) => {
    const showsContactPoints = lab.lanes.some(({ lane, runner }) => runner.run === run && lane.view === 'contacts');
    return createWorldFrame(run, view && { view, scene, showsContactPoints });
  });
  return { tick: lab.tick, isCulled: view !== undefined, traceTarget: lab.traceTarget, worlds, lanes };
}

/** Traces and jobs refer to any of the bodies by index, so their frames are complete. */
function canCull({ runs, scene, traceTarget }: Lab): boolean {
  return traceTarget === null && !scene.job && runs.every(({ world }) => world.bodies.count > DENSE_BODY_COUNT);
}

function drawStructure({ index, run }: BroadPhaseRunner, view: FrameView | undefined) {
  if (view) return structureCuller.cull(index, createViewGrid(view, run.world.origin));
  index?.draw(debugDraw);
  return { structure: debugDraw.takeMarks(), shadedSpans: null };
}

function createJobFrame({ run: { job, jobInput, jobReference }, jobExecution }: BroadPhaseRunner): JobFrame | null {
  if (!job) return null;
  const expected = job.draw(jobInput, jobReference.result, debugDraw);
  debugDraw.takeMarks();
  const found = new Set(job.draw(jobInput, jobExecution.result, debugDraw)).add(NO_RESULT);
  const missed = expected.filter((body) => !found.has(body));
  found.delete(NO_RESULT);
  return { drawing: debugDraw.takeMarks(), found: Uint32Array.from(found), missed };
}

/** Returns every buffer in `frame`, for the transfer list of `postMessage`. */
export function listTransferables(frame: Frame): ArrayBuffer[] {
  const holders = [
    ...frame.worlds.flatMap((world) => [world, world.dots, world.contactDots]),
    ...frame.lanes.flatMap((lane) => [lane, lane.shadedSpans, lane.job, lane.trace]),
  ];
  return holders
    .flatMap((holder) => Object.values(holder ?? {}).filter(ArrayBuffer.isView))
    .map((view) => view.buffer as ArrayBuffer);
}
