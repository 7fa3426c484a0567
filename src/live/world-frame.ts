/** One simulation's part of a frame. */
import { DebugDraw } from '../catalog/debug-draw.ts';
import type { FaultEvent } from '../detectors/faults.ts';
import type { Trail } from '../monitor/trail.ts';
import type { Scene } from '../scene/schema.ts';
import type { Bodies } from '../sim/bodies.ts';
import type { Detection } from '../sim/detection.ts';
import type { Simulation } from '../sim/simulation.ts';
import { FALSE_POSITIVE, TOUCHING } from './body-flags.ts';
import { cullContactPoints, packContactPoints } from './contact-points.ts';
import { BodyCuller } from './culling/body-culler.ts';
import type { BodyDots, Dots } from './culling/dots.ts';
import { createViewGrid, type FrameView } from './culling/view.ts';
import type { Run } from './run.ts';

/** The limit on drawn pairs and tile cells. More would not be distinguishable on a screen. */
const MAX_DRAWN = 100_000;

/**
 * The body columns have the same meaning as in `Bodies`. In a culled frame they hold only the bodies that need a shape,
 * and `pairs` only the pairs of those.
 */
export interface WorldFrame {
  /** The offset of all coordinates in this frame from the scene's coordinates. */
  origin: number;
  /** The number of bodies in the simulation, and of those that have a contact. */
  totalCount: number;
  touchingCount: number;
  /** The longer side of a typical body's AABB. */
  typicalSize: number;
  /** The other visible bodies of a culled frame. */
  dots: BodyDots | null;
  count: number;
  solidCount: number;
  id: Uint32Array;
  category: Uint32Array;
  x: Float64Array;
  y: Float64Array;
  vx: Float64Array;
  vy: Float64Array;
  radius: Float64Array;
  /** An axis-aligned box has no vertices here, since it equals its AABB. */
  vertexStart: Uint32Array;
  vertices: Float64Array;
  boxes: Float64Array;
  flags: Uint8Array;
  pairs: Uint32Array;
  /** For each pair, 1 if the narrow phase found a contact. */
  pairTouches: Uint8Array;
  contacts: Float64Array;
  /** In a culled frame, replaces `contacts` if they are too small to show their normals. */
  contactDots: Dots | null;
  /** The tile cells that the motion method read, as column, row. */
  cells: Uint16Array;
  trails: Trail[];
  marks: FaultEvent[];
  /** The debug drawing of the rules and the motion method. All drawings are `DebugDraw` mark buffers. */
  drawing: Float64Array;
}

export interface CullOptions {
  view: FrameView;
  scene: Scene;
  /** Whether a viewport draws this world's contact points. */
  showsContactPoints: boolean;
}

const debugDraw = new DebugDraw();
const bodyCuller = new BodyCuller();

export function createWorldFrame(run: Run, cullOptions?: CullOptions): WorldFrame {
  const { world, detection, faultLog } = run;
  const classified = classifyPairs(world.bodies, detection);
  for (const source of world.instrumentation?.debugSources ?? []) source.draw?.(debugDraw);
  return {
    origin: world.origin,
    totalCount: world.bodies.count,
    touchingCount: classified.touchingCount,
    typicalSize: getTypicalSize(world.bodies),
    ...(cullOptions ? copyVisibleBodies(run, classified, cullOptions) : copyAllBodies(run, classified)),
    cells: listVisitedCells(world),
    trails: [...faultLog.record.trails.values()],
    marks: faultLog.record.marks,
    drawing: debugDraw.takeMarks(),
  };
}

function getTypicalSize({ boxes, count }: Bodies): number {
  const offset = 4 * (count >> 1);
  return Math.max(boxes[offset + 2] - boxes[offset], boxes[offset + 3] - boxes[offset + 1]);
}

type ClassifiedPairs = ReturnType<typeof classifyPairs>;

function copyAllBodies({ world, detection }: Run, { flags, pairs, pairTouches }: ClassifiedPairs) {
  const contacts = packContactPoints(detection.contacts);
  return {
    ...copyBodyColumns(world.bodies, flags),
    dots: null,
    pairs: pairs.slice(),
    pairTouches,
    contacts,
    contactDots: null,
  };
}

function copyVisibleBodies(run: Run, classified: ClassifiedPairs, { view, scene, showsContactPoints }: CullOptions) {
  const { bodies, origin } = run.world;
  const { flags, pairs } = classified;
  const grid = createViewGrid(view, origin);
  const pinnedIds = listPinnedIds(run, scene);
  const linkedPairs = view.showsPairs ? pairs : new Uint32Array(0);
  const { shapeIndices, dots } = bodyCuller.cull({ scene, bodies, flags, grid, pinnedIds, linkedPairs });
  return {
    ...copyBodyColumns(bodies, flags, shapeIndices),
    dots,
    ...selectPairs(classified, shapeIndices),
    ...(showsContactPoints
      ? cullContactPoints(run.detection.contacts, grid, getTypicalSize(bodies))
      : { contacts: new Float64Array(0), contactDots: null }),
  };
}

/** The bodies that the page finds by id: the hero, those with a trail, a wrong pair, and the first to diverge. */
function listPinnedIds({ faultLog, segment }: Run, scene: Scene): number[] {
  return [
    scene.bodies.findIndex((body) => body.control),
    ...faultLog.record.trails.values().map(({ id }) => id),
    ...(scene.marks ?? []).flatMap(({ pair }) => pair),
    ...(segment.divergence ? [segment.divergence.id] : []),
  ];
}

/** The pairs whose bodies are both in `bodyIndices`, as indices into that list. */
function selectPairs({ flags, pairs, pairTouches }: ClassifiedPairs, bodyIndices: Uint32Array) {
  const newIndices = new Map<number, number>();
  for (let n = 0; n < bodyIndices.length; n++) if (flags[bodyIndices[n]]) newIndices.set(bodyIndices[n], n);
  const selectedPairs: number[] = [];
  const selectedTouches: number[] = [];
  for (let pair = 0; pair < pairTouches.length; pair++) {
    const i = newIndices.get(pairs[2 * pair]);
    if (i === undefined) continue;
    const j = newIndices.get(pairs[2 * pair + 1]);
    if (j === undefined) continue;
    selectedPairs.push(i, j);
    selectedTouches.push(pairTouches[pair]);
  }
  return { pairs: new Uint32Array(selectedPairs), pairTouches: new Uint8Array(selectedTouches) };
}

/** Returns each body's TOUCHING and FALSE_POSITIVE flags, and whether each drawn pair has a contact. */
function classifyPairs(bodies: Bodies, { pairs, contacts }: Detection) {
  const flags = new Uint8Array(bodies.count);
  const pairTouches = new Uint8Array(Math.min(pairs.count, MAX_DRAWN));
  // Contacts are in the order of their pairs, so one pass over both lists matches them.
  let row = 0;
  let touchingCount = 0;
  for (let pair = 0; pair < pairs.count; pair++) {
    const i = pairs.indices[2 * pair];
    const j = pairs.indices[2 * pair + 1];
    const firstRow = row;
    while (row < contacts.rowCount && contacts.a[row] === i && contacts.b[row] === j) row++;
    const hasContact = row > firstRow;
    const flag = hasContact ? TOUCHING : FALSE_POSITIVE;
    if (hasContact) touchingCount += Number(!(flags[i] & TOUCHING)) + Number(!(flags[j] & TOUCHING));
    flags[i] |= flag;
    flags[j] |= flag;
    if (hasContact && pair < MAX_DRAWN) pairTouches[pair] = 1;
  }
  return { flags, touchingCount, pairs: pairs.indices.subarray(0, 2 * pairTouches.length), pairTouches };
}

/** Copies the bodies at the ascending `indices`, or all of them. */
function copyBodyColumns(bodies: Bodies, flags: Uint8Array, indices?: Uint32Array) {
  return {
    count: indices?.length ?? bodies.count,
    solidCount: indices ? indices.findLastIndex((i) => i < bodies.solidCount) + 1 : bodies.solidCount,
    id: copyRows(bodies.id, indices),
    category: copyRows(bodies.category, indices),
    x: copyRows(bodies.x, indices),
    y: copyRows(bodies.y, indices),
    vx: copyRows(bodies.vx, indices),
    vy: copyRows(bodies.vy, indices),
    radius: copyRows(bodies.radius, indices),
    boxes: copyRows(bodies.boxes, indices, 4),
    flags: copyRows(flags, indices),
    ...copyOutlines(bodies, indices),
  };
}

function copyRows<T extends Float64Array | Uint32Array | Uint8Array>(column: T, indices?: Uint32Array, rowSize = 1): T {
  if (!indices) return column.slice() as T;
  const rows = column.slice(0, rowSize * indices.length) as T;
  for (let n = 0; n < indices.length; n++)
    for (let field = 0; field < rowSize; field++) rows[rowSize * n + field] = column[rowSize * indices[n] + field];
  return rows;
}

function copyOutlines(bodies: Bodies, indices?: Uint32Array) {
  const { isBox, angle, vertexStart: sourceStart, vertexCache } = bodies;
  const count = indices?.length ?? bodies.count;
  const vertexStart = new Uint32Array(count + 1);
  for (let n = 0; n < count; n++) {
    const i = indices ? indices[n] : n;
    vertexStart[n + 1] = vertexStart[n] + (isBox[i] && angle[i] === 0 ? 0 : sourceStart[i + 1] - sourceStart[i]);
  }
  const vertices = new Float64Array(vertexStart[count]);
  for (let n = 0, offset = 0; offset < vertices.length; n++) {
    const i = indices ? indices[n] : n;
    if (offset < vertexStart[n + 1]) bodies.updateVertices(i);
    for (let v = sourceStart[i]; offset < vertexStart[n + 1]; v++) vertices[offset++] = vertexCache[v];
  }
  return { vertexStart, vertices };
}

function listVisitedCells({ instrumentation, setup: { tiles } }: Simulation): Uint16Array {
  const log = instrumentation?.motion.log;
  if (!log || !tiles) return new Uint16Array(0);
  const cells = [...new Set(log.cells.items.subarray(0, Math.min(log.cells.length, MAX_DRAWN)))];
  return Uint16Array.from(cells.flatMap((cell) => [cell % tiles.columns, Math.floor(cell / tiles.columns)]));
}
