/** The legend of the viewports: an entry for each kind of mark that `composeViewports` paints for a frame. */
import { getBroadPhaseEntry } from '../../catalog/broad-phases.ts';
import { MARK, MARK_SIZE, SHAPE, TONES, type Tone } from '../../catalog/debug-draw.ts';
import { FAULTS } from '../../detectors/faults.ts';
import type { JobFrame, LaneFrame } from '../../live/frame.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import { getLaneMarks, hasBuiltInBroadPhase, isOverlaid } from '../../scene/lanes.ts';
import type { Lane, Scene } from '../../scene/schema.ts';
import { getWalls } from '../../scene/setup.ts';
import { getLaneColor } from '../algorithm-colors.ts';
import { computeScale, type Camera } from '../camera.ts';
import type { Color } from '../palette.ts';
import type { ViewportState } from './compose.ts';
import { createEntry, mergeLegendEntries, type LegendEntry } from './legend-entry.ts';
import { listBodyEntries, listTileEntries } from './legend-world.ts';
import { LARGE_BODY_RATIO } from './paint-world.ts';

/** With a `camera`, translucent large bodies get their own entries, as in a viewport of the shape of `camera.home`. */
export type LegendState = Pick<ViewportState, 'scene' | 'frame' | 'layers' | 'history'> & { camera?: Camera };

/** The inputs for the entries of one lane. */
interface LaneContext {
  lane: Lane;
  laneFrame: LaneFrame;
  world: WorldFrame;
  color: Color;
}

const JOB_LABELS: Record<NonNullable<Scene['job']>['type'], { query: string; found: string }> = {
  rays: { query: 'Ray', found: 'Hit by a ray' },
  neighbours: { query: 'Link to a neighbour', found: 'Neighbour found' },
  culling: { query: 'View', found: 'In view' },
  nms: { query: 'Query', found: 'Kept' },
};
/** A generator's walls take time in proportion to its body count. */
const hasWallsCache = new WeakMap<Scene, boolean>();
const SENSOR_LABELS: Partial<Record<Tone, string>> = {
  good: 'Floor sensor',
  touching: 'Ceiling sensor',
  alarm: 'Push sensor',
};

/** `laneIds` defaults to all lanes. A complete frame's marks are listed even if they are out of view. */
export function listLegendEntries(state: LegendState, laneIds?: readonly number[]): LegendEntry[] {
  const { scene, frame } = state;
  if (!frame) return [];
  const contexts = scene.lanes.flatMap((lane): LaneContext[] => {
    const laneFrame = frame.lanes.find(({ id }) => id === lane.id);
    if (!laneFrame || (laneIds && !isOverlaid(scene) && !laneIds.includes(lane.id))) return [];
    return [{ lane, laneFrame, world: frame.worlds[laneFrame.world], color: getLaneColor(lane, scene.lanes) }];
  });
  const contextsByWorld = Map.groupBy(contexts, ({ world }) => world);
  return mergeLegendEntries([
    ...[...contextsByWorld].flatMap(([world, worldContexts]) => listWorldEntries(state, world, worldContexts)),
    ...(hasWallsCache.getOrInsertComputed(scene, () => getWalls(scene) !== undefined)
      ? [createEntry('Wall', 'outline', 'solid')]
      : []),
    ...(scene.tiles ? listTileEntries(scene.tiles) : []),
    ...contexts.flatMap((context) => listLaneEntries(state, context)),
  ]);
}

function listWorldEntries({ scene, frame, layers, camera }: LegendState, world: WorldFrame, contexts: LaneContext[]) {
  if (scene.job?.type === 'nms') return [createEntry('Detection', 'outline', 'body')];
  const showsContacts = layers.contacts && !scene.job && frame?.traceTarget === null;
  const showsTrails = contexts.every(({ lane }) => lane.view === 'motion');
  const entries = listBodyEntries(
    scene,
    world,
    showsContacts,
    new Set(showsTrails ? world.trails.map(({ id }) => id) : []),
    camera ? computeLargeBodySize(camera) : Infinity,
  );
  if (layers.boxes) entries.push(createEntry('AABB', 'outline', 'body'));
  if (layers.pairs && world.pairs.length > 0) entries.push(createEntry('Broad-phase pair', 'line', 'alarm'));
  return entries;
}

/** In world pixels. */
function computeLargeBodySize(camera: Camera): number {
  const [minX, minY, maxX, maxY] = camera.home;
  const [width, height] = [maxX - minX, maxY - minY];
  return (LARGE_BODY_RATIO * Math.min(width, height)) / computeScale(camera, width, height);
}

function listLaneEntries({ scene, frame, layers, history }: LegendState, context: LaneContext): LegendEntry[] {
  const { lane, laneFrame, world, color } = context;
  const { structure, job, trace } = laneFrame;
  const entries: LegendEntry[] = [];
  if (structure && layers.structure) entries.push(...listStructureEntries(context, structure));
  if (scene.job && job && !trace) entries.push(...listJobEntries(JOB_LABELS[scene.job.type], job, color));
  if (lane.view === 'contacts' && frame?.traceTarget === null) entries.push(...listContactEntries(context));
  for (const { tone } of listStyles(world.drawing)) {
    const sensorLabel = lane.motion === 'sensors' ? SENSOR_LABELS[tone] : undefined;
    const toneColor = tone === 'lane' ? color : tone;
    if (sensorLabel) entries.push(createEntry(sensorLabel, 'line', toneColor));
    else if (tone !== 'stage') entries.push(createEntry("Drawn by the game's rules", 'square', toneColor));
  }
  if (getLaneMarks(scene, lane).length > 0) entries.push(createEntry('Wrong pair', 'outline', 'bad'));
  if (lane.view === 'motion') entries.push(...listMotionEntries(context, scene));
  const divergence = history?.lanes.find(({ id }) => id === lane.id)?.twin?.first;
  if (divergence && frame?.traceTarget === null) entries.push(createEntry('First body to differ', 'outline', 'bad'));
  if (typeof frame?.traceTarget === 'number') entries.push(createEntry('Selected body', 'circle', color));
  if (typeof frame?.traceTarget === 'number' || trace)
    entries.push(createEntry('Tested: overlap', 'circle', 'good'), createEntry('Tested: no overlap', 'circle', 'bad'));
  return entries;
}

/** The distinct combinations of tone and filling in a `DebugDraw` buffer. */
function listStyles(marks: Float64Array): { tone: Tone; isFill: boolean }[] {
  const keys = new Set<number>();
  for (let offset = 0; offset < marks.length; offset += MARK_SIZE)
    keys.add(2 * marks[offset + MARK.tone] + Number(marks[offset + MARK.shape] === SHAPE.fill));
  return [...keys].map((key) => ({ tone: TONES[key >> 1], isFill: key % 2 === 1 }));
}

function listStructureEntries({ lane, laneFrame, color }: LaneContext, structure: Float64Array): LegendEntry[] {
  const { partName = 'node' } = hasBuiltInBroadPhase(lane) ? getBroadPhaseEntry(lane.broadPhase) : {};
  const cellStyles = laneFrame.shadedSpans?.alphas.length ? [{ tone: 'lane', isFill: true } as const] : [];
  return [...cellStyles, ...listStyles(structure)].flatMap(({ tone, isFill }) => {
    if (isFill) {
      const isPainted = !laneFrame.job && !laneFrame.trace;
      return isPainted ? createEntry('Cell occupancy', 'square', color, 0.4) : [];
    }
    if (tone === 'alarm') return createEntry('Swapped or reinserted in this tick', 'line', tone);
    if (tone !== 'lane') return createEntry(`Coarser level's ${partName}`, 'outline', tone);
    return createEntry('Structure', 'outline', color);
  });
}

function listJobEntries(labels: { query: string; found: string }, job: JobFrame, color: Color): LegendEntry[] {
  const entries = listStyles(job.drawing).map(({ tone }) =>
    createEntry(labels.query, 'line', tone === 'lane' ? color : tone),
  );
  if (job.found.length > 0) entries.push(createEntry(labels.found, 'circle', color));
  if (job.missed.length > 0) entries.push(createEntry('Missed', 'circle', 'bad'));
  return entries;
}

function listContactEntries({ world, color }: LaneContext): LegendEntry[] {
  const entries: LegendEntry[] = [];
  if (world.contacts.length > 0 || world.contactDots?.styles.length)
    entries.push(createEntry('Contact normal', 'line', color));
  if (world.pairTouches.includes(1)) entries.push(createEntry('AABBs and shapes overlap', 'square', color, 0.3));
  if (world.pairTouches.includes(0)) entries.push(createEntry('AABBs overlap, shapes do not', 'outline', 'alarm'));
  return entries;
}

function listMotionEntries({ world, color }: LaneContext, scene: Scene): LegendEntry[] {
  const trails = world.trails.filter(({ id }) => world.id.includes(id));
  const entries: LegendEntry[] = [];
  if (trails.length > 0) entries.push(createEntry('Tracked body and its trail', 'square', color));
  if (trails.some(({ ghosts }) => ghosts.some(({ kind }) => kind === 'probe')))
    entries.push(createEntry('Position tested', 'outline', color));
  if (trails.some(({ speculativeMove }) => speculativeMove))
    entries.push(createEntry('Intended move and contact plane', 'dashed', 'touching'));
  if (world.cells.length > 0 && !isOverlaid(scene)) entries.push(createEntry('Tile looked at', 'square', color, 0.3));
  for (const fault of new Set(world.marks.map((mark) => mark.fault)))
    entries.push(createEntry(`Fault: ${FAULTS[fault].label.toLowerCase()}`, 'cross', 'bad'));
  return entries;
}
