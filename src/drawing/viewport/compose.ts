import { getLaneColor } from '../algorithm-colors.ts';
import type { Bounds } from '../../kit/geometry/shapes.ts';
import type { Frame, LaneFrame } from '../../live/frame.ts';
import { listPairedBodies } from '../../live/neighbourhood.ts';
import { isOverlaid, getLaneMarks } from '../../scene/lanes.ts';
import type { Lane, Scene } from '../../scene/schema.ts';
import type { History } from '../../live/time/history.ts';
import type { FrameView } from '../../live/culling/view.ts';
import { computeScale, type Camera } from '../camera.ts';
import { paintDebugDraw, paintShadedSpans } from './paint-debug-draw.ts';
import { paintFailedPairs } from './paint-failed-pairs.ts';
import { paintQueriedTiles, paintMotion, paintOverlaidBodies } from './paint-motion.ts';
import {
  paintPartialStructure,
  paintHighlight,
  paintSteps,
  paintTests,
  paintVisitedRegions,
  findTestedBodies,
} from './paint-trace.ts';
import { paintContacts, paintFalsePositives, paintJob } from './paint-views.ts';
import { paintTiles } from './paint-tiles.ts';
import { paintBodies, paintBoxes, paintWalls, type BodyLayers } from './paint-world.ts';
import type { MarkSink, ViewportSize } from './sink.ts';
import { ViewportPainter, type PaintContext } from './viewport-painter.ts';
import { parseRgb, type Theme } from './color.ts';

export interface LaneViewport extends ViewportSize {
  laneId: number;
}

/** The state that the viewports show. */
export interface ViewportState {
  scene: Scene;
  frame: Frame | null;
  camera: Camera;
  layers: BodyLayers & { structure: boolean };
  /** How many steps of a broad phase's trace to show, while stepping through one. */
  stepping?: number | null;
  history?: History | null;
}

/** The inputs for painting one lane. */
interface LanePaintContext extends PaintContext {
  state: ViewportState;
  frame: Frame;
  lane: Lane;
  laneFrame: LaneFrame;
  /** A painter for coordinates that are offset by `origin`: 0 for the scene's, or another world's `origin`. */
  createViewport(origin: number): ViewportPainter;
}

/**
 * Paints `viewports` into `sink`, and returns each one's layers, back to front. Lanes that share a world and a size
 * share its layer.
 */
export function composeViewports<Layer>(
  sink: MarkSink<Layer>,
  state: ViewportState,
  walls: Bounds | undefined,
  viewports: LaneViewport[],
  theme: Theme,
): Layer[][] {
  const { frame, scene, camera } = state;
  const worldLayers = new Map<string, Layer>();

  return viewports.map((size) => {
    const { laneId, width, height } = size;
    const lane = scene.lanes.find(({ id }) => id === laneId);
    const laneFrame = frame?.lanes.find(({ id }) => id === laneId);
    if (!frame || !lane || !laneFrame) return [];
    const world = frame.worlds[laneFrame.world];
    const createViewport = (origin: number): ViewportPainter =>
      new ViewportPainter(sink, { ...camera, x: camera.x + origin, y: camera.y + origin }, size, world.totalCount);
    const color = parseRgb(getLaneColor(lane, scene.lanes));
    const context = {
      state,
      theme,
      frame,
      lane,
      laneFrame,
      world,
      color,
      viewport: createViewport(world.origin),
      createViewport,
    };

    const background = sink.recordLayer(size, () => context.viewport.paintBehindDots(() => paintBackground(context)));
    const key = [laneFrame.world, width, height].join();
    const bodies = worldLayers.get(key) ?? sink.recordLayer(size, () => paintWorld(context, walls));
    worldLayers.set(key, bodies);
    const overlay = sink.recordLayer(size, () => {
      paintOverlay(context);
      paintFocus(context);
    });
    return [background, bodies, overlay];
  });
}

/** The view that covers all of `viewports`, which must not be empty and must share their `fitSize`. */
export function computeFrameView({ camera, layers }: ViewportState, viewports: ViewportSize[]): FrameView {
  const { fitSize = viewports[0] } = viewports[0];
  const scale = computeScale(camera, fitSize.width, fitSize.height);
  const halfWidth = Math.max(...viewports.map(({ width }) => width)) / 2 / scale;
  const halfHeight = Math.max(...viewports.map(({ height }) => height)) / 2 / scale;
  const bounds: Bounds = [camera.x - halfWidth, camera.y - halfHeight, camera.x + halfWidth, camera.y + halfHeight];
  return { bounds, scale, showsPairs: layers.pairs };
}

function paintBackground(context: LanePaintContext): void {
  const { state, frame, lane } = context;
  const { structure, shadedSpans, trace, job } = context.laneFrame;
  if (trace && frame.traceTarget === 'all') paintPartialStructure(context, trace, state.stepping ?? 0);
  else if (trace) paintVisitedRegions(context, trace);
  else if (structure && state.layers.structure && !job) paintDebugDraw(context, structure, { only: 'fills' });
  if (shadedSpans && state.layers.structure) paintShadedSpans(context, shadedSpans);
  if (lane.view === 'contacts' && frame.traceTarget === null) paintFalsePositives(context);
}

function paintWorld(context: LanePaintContext, walls: Bounds | undefined): void {
  const { state, frame, world, viewport, createViewport, theme } = context;
  const { scene, layers } = state;
  if (walls) paintWalls(createViewport(0), walls, theme);
  if (scene.tiles) paintTiles(createViewport(0), scene.tiles, theme);
  // Detections overlap, so they are outlined. A job or a trace has its own highlights, which replace those of
  // contacts.
  if (scene.job?.type === 'nms') paintBoxes(viewport, world, theme);
  else
    paintBodies(context, scene, { ...layers, contacts: layers.contacts && !scene.job && frame.traceTarget === null });
}

function paintOverlay(context: LanePaintContext): void {
  const { state, frame, lane, laneFrame, world, createViewport, color, theme } = context;
  const { scene, layers } = state;
  const { structure, trace, job } = laneFrame;
  // The structure fades behind a job's results, and further behind a trace.
  let opacity = 1;
  if (trace) opacity = 0.22;
  else if (job) opacity = 0.4;
  if (structure && layers.structure) paintDebugDraw(context, structure, { only: 'lines', opacity });
  if (job && !trace) paintJob(context, job);
  if (lane.view === 'contacts' && typeof frame.traceTarget !== 'number') paintContacts(context);
  paintDebugDraw(context, world.drawing);
  paintFailedPairs(context, getLaneMarks(scene, lane));
  if (lane.view !== 'motion') return;
  if (!isOverlaid(scene)) {
    if (scene.tiles) paintQueriedTiles(createViewport(0), world, scene.tiles.size, color);
    return paintMotion(context);
  }
  for (const other of frame.lanes) {
    const otherLane = scene.lanes.find(({ id }) => id === other.id);
    if (!otherLane) continue;
    const otherWorld = frame.worlds[other.world];
    const otherContext = {
      viewport: createViewport(otherWorld.origin),
      world: otherWorld,
      color: parseRgb(getLaneColor(otherLane, scene.lanes)),
      theme,
    };
    if (otherWorld !== world) paintOverlaidBodies(otherContext);
    paintMotion(otherContext);
  }
}

/** Highlights the current trace step, the selected body, or the first body to diverge from the twin world. */
function paintFocus(context: LanePaintContext): void {
  const { state, frame, lane, world, viewport, theme } = context;
  const { traceTarget: subject } = frame;
  const { trace } = context.laneFrame;
  if (subject === 'all') {
    if (trace) paintSteps(context, trace, state.stepping ?? 0);
    return;
  }
  const divergedId = state.history?.lanes.find((other) => other.id === lane.id)?.twin?.first?.id;
  const i = world.id.indexOf(subject ?? divergedId ?? -1);
  if (i < 0) return;
  if (subject === null) paintHighlight(viewport, world, i, theme.bad);
  else paintTests(context, i, trace ? findTestedBodies(trace, i) : listPairedBodies(world, i));
}
