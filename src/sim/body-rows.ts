/** Adds and removes the rows of `BodyColumns`. */
import { ensureCapacity } from '../kit/buffers.ts';
import { computeAreaMoments } from '../kit/geometry/polygon.ts';
import { BOX_COLUMNS, NO_BODY, SPEC_COLUMNS, STATE_COLUMNS, type BodyColumns } from './body-columns.ts';
import { BODY_KINDS, type BodySpec } from './body-spec.ts';
import { fillGaps, findRuns, moveRuns, resizeColumn, writeIfChanged, type Run } from './columns.ts';
import { computeLocalFrame, type LocalFrame } from './local-frame.ts';

/** In px². Gives a point or a line a non-zero mass. */
const MIN_AREA = 1e-6;
/** The number of coordinates in a box's outline. */
const BOX_VERTEX_LENGTH = 8;

/**
 * Leaves one row for each of `requiredIds`, and returns the previous index of each row. That is `NO_BODY` for an added
 * row, whose `offsets`, `extents`, `vertexCache` and `boxes` the caller must compute.
 */
export function updateRows(bodies: BodyColumns, requiredIds: readonly number[]): Int32Array {
  const { allSpecs, indexById, vertexStart: oldStart } = bodies;
  const ids = sortByKind(bodies, requiredIds);
  const oldIndices = new Int32Array(ids.length);
  // oxlint-disable-next-line unicorn/no-new-array -- `Array.from` is several times as slow.
  const specs = (bodies.specs = new Array<BodySpec>(ids.length));
  for (let i = 0; i < ids.length; i++) {
    oldIndices[i] = indexById[ids[i]];
    specs[i] = allSpecs[ids[i]];
  }
  const reorderedStates = detachReorderedBodies(bodies, oldIndices);
  for (const id of bodies.id) indexById[id] = NO_BODY;
  const runs = findRuns(oldIndices);
  shiftRows(bodies, runs);
  const addedVertices = initializeRows(bodies, ids, oldIndices, runs);
  for (const [i, state] of reorderedStates) STATE_COLUMNS.forEach((name, column) => (bodies[name][i] = state[column]));
  updateVertices(bodies, runs, oldStart, addedVertices);
  return oldIndices;
}

/** A stable counting sort. It also sets the count of `bodies` and the boundaries between its kinds. */
function sortByKind(bodies: BodyColumns, ids: readonly number[]): Uint32Array {
  const kinds = new Uint8Array(ids.length);
  const nextRows = [0, ...BODY_KINDS.map(() => 0)];
  for (let n = 0; n < ids.length; n++) {
    kinds[n] = BODY_KINDS.indexOf(bodies.allSpecs[ids[n]].kind);
    nextRows[kinds[n] + 1]++;
  }
  for (let kind = 1; kind < nextRows.length; kind++) nextRows[kind] += nextRows[kind - 1];
  [, bodies.staticCount, bodies.solidCount, bodies.firstActor, bodies.count] = nextRows;
  const sorted = new Uint32Array(ids.length);
  for (let n = 0; n < ids.length; n++) sorted[nextRows[kinds[n]]++] = ids[n];
  return sorted;
}

/**
 * Shifting preserves order, so a body whose order has changed, as in footage, must be inserted again. Sets the entry
 * of each such body in `oldIndices` to `NO_BODY`, and returns their states by new index.
 */
function detachReorderedBodies(bodies: BodyColumns, oldIndices: Int32Array): Map<number, number[]> {
  const states = new Map<number, number[]>();
  let minOldIndex = Infinity;
  for (let i = oldIndices.length - 1; i >= 0; i--) {
    const oldIndex = oldIndices[i];
    if (oldIndex === NO_BODY) continue;
    if (oldIndex < minOldIndex) {
      minOldIndex = oldIndex;
      continue;
    }
    states.set(i, readState(bodies, oldIndex));
    oldIndices[i] = NO_BODY;
  }
  return states;
}

function readState(bodies: BodyColumns, i: number): number[] {
  return STATE_COLUMNS.map((name) => bodies[name][i]);
}

function shiftRows(bodies: BodyColumns, runs: readonly Run[]): void {
  const boxRuns = runs.map((run) => ({ start: 4 * run.start, end: 4 * run.end, target: 4 * run.target }));
  for (const name of [...STATE_COLUMNS, ...SPEC_COLUMNS]) shiftColumn(bodies, name, runs, bodies.count);
  for (const name of BOX_COLUMNS) shiftColumn(bodies, name, boxRuns, 4 * bodies.count);
}

function shiftColumn(bodies: BodyColumns, name: keyof BodyColumns, runs: readonly Run[], length: number): void {
  const columns = bodies as unknown as Record<string, Float64Array>;
  const column = resizeColumn(columns[name], Math.max(length, columns[name].length));
  moveRuns(column, runs);
  columns[name] = column.subarray(0, length);
}

/**
 * Indexes every row, initializes the added ones and replaces `vertexStart`. Returns the local vertices of the added
 * bodies, packed, since an outline object for each body would be several times as large.
 */
function initializeRows(bodies: BodyColumns, ids: Uint32Array, oldIndices: Int32Array, runs: readonly Run[]) {
  const oldStart = bodies.vertexStart;
  const start = (bodies.vertexStart = new Uint32Array(ids.length + 1));
  const retainedCount = runs.reduce((sum, run) => sum + run.end - run.start, 0);
  let addedVertices = new Float64Array(BOX_VERTEX_LENGTH * (ids.length - retainedCount));
  let addedLength = 0;
  for (let i = 0; i < ids.length; i++) {
    bodies.indexById[ids[i]] = i;
    const oldIndex = oldIndices[i];
    if (oldIndex !== NO_BODY) {
      start[i + 1] = start[i] + oldStart[oldIndex + 1] - oldStart[oldIndex];
      continue;
    }
    const frame = computeLocalFrame(bodies.specs[i]);
    const { points } = frame.outline;
    bodies.id[i] = ids[i];
    initializeState(bodies, i, frame);
    initializeProperties(bodies, i, frame);
    start[i + 1] = start[i] + 2 * points.length;
    addedVertices = ensureCapacity(addedVertices, addedLength + 2 * points.length);
    for (const point of points) {
      addedVertices[addedLength++] = point[0];
      addedVertices[addedLength++] = point[1];
    }
  }
  return addedVertices.subarray(0, addedLength);
}

function initializeState(bodies: BodyColumns, i: number, { origin }: LocalFrame): void {
  const { velocity, spin, angle } = bodies.specs[i];
  const isMovable = i >= bodies.staticCount;
  bodies.x[i] = origin[0];
  bodies.y[i] = origin[1];
  bodies.vx[i] = isMovable ? velocity[0] : 0;
  bodies.vy[i] = isMovable ? velocity[1] : 0;
  bodies.onGround[i] = 0;
  writeIfChanged(bodies.spin, i, isMovable ? spin : 0);
  writeIfChanged(bodies.angle, i, angle);
  writeIfChanged(bodies.remainderX, i, 0);
  writeIfChanged(bodies.remainderY, i, 0);
}

function initializeProperties(bodies: BodyColumns, i: number, { outline, isBox }: LocalFrame): void {
  const spec = bodies.specs[i];
  const { area, inertiaPerMass } = computeAreaMoments(outline);
  const inverseMass = i >= bodies.solidCount ? 1 / (spec.density * Math.max(area, MIN_AREA)) : 0;
  const rotates = spec.rotates && spec.kind === 'dynamic' && inertiaPerMass > 0;
  bodies.inverseMass[i] = inverseMass;
  writeIfChanged(bodies.inverseInertia, i, rotates ? inverseMass / inertiaPerMass : 0);
  writeIfChanged(bodies.radius, i, outline.radius);
  writeIfChanged(bodies.friction, i, spec.friction);
  bodies.restitution[i] = spec.restitution;
  bodies.category[i] = spec.category;
  bodies.mask[i] = spec.mask;
  bodies.isBox[i] = Number(isBox);
  bodies.isSensor[i] = Number(spec.isSensor);
  bodies.hasSteering[i] = (spec.tether ?? spec.control) ? 1 : 0;
}

/** Shifts the vertices of the retained bodies, and fills the gaps between them in `local` from `addedVertices`. */
function updateVertices(
  bodies: BodyColumns,
  runs: readonly Run[],
  oldStart: Uint32Array,
  addedVertices: Float64Array<ArrayBuffer>,
): void {
  const start = bodies.vertexStart;
  const length = start[bodies.count];
  const vertexRuns = runs.map((run) => ({
    start: oldStart[run.start],
    end: oldStart[run.end],
    target: start[run.target],
  }));
  if (runs.length === 0) bodies.local = addedVertices;
  else {
    shiftColumn(bodies, 'local', vertexRuns, length);
    fillGaps(bodies.local, vertexRuns, addedVertices);
  }
  shiftColumn(bodies, 'vertexCache', vertexRuns, length);
  if (bodies.canRotate) shiftColumn(bodies, 'offsets', vertexRuns, length);
  else bodies.offsets = bodies.local;
}
