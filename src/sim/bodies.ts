import type { PairList } from '../kit/broadphase/pair-list.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import type { Convex } from '../kit/geometry/convex.ts';
import { FULL_TURN, Rotation } from '../kit/geometry/trig.ts';
import { createFilter, type PackedFilter } from '../support/collision-filter.ts';
import { Fingerprint } from '../support/hash.ts';
import { BodyColumns, NO_BODY, STATE_COLUMNS } from './body-columns.ts';
import { updateRows } from './body-rows.ts';
import type { BodySpec } from './body-spec.ts';
import { writeIfChanged } from './columns.ts';

export { NO_BODY };

/** The mass ratio at or above which `isWallTo` treats the heavier body as immovable. */
const WALL_MASS_RATIO = 8;

/** The ids, and the `STATE_COLUMNS`, one after the other. Immutable, so snapshots may share its arrays. */
export interface BodiesState {
  id: Uint32Array;
  statics: Float64Array;
  nonStatics: Float64Array;
}

const rotation = new Rotation();
const NO_ROTATION: Readonly<Rotation> = new Rotation();

/** The operations on the existing bodies: moving, filtering, saving and hashing them. */
export class Bodies extends BodyColumns {
  /** The ids and static bodies of the last saved state. Cleared when either changes. */
  private sharedState: Omit<BodiesState, 'nonStatics'> | undefined;
  /** Cleared when a body is added or removed, or a mask changes. */
  private filterCache: { filter: PackedFilter | undefined } | undefined;
  /** False if no body has stale vertices. */
  private mayHaveStaleVertices = false;

  constructor(allSpecs: readonly BodySpec[], ids: readonly number[]) {
    super(allSpecs);
    this.update(ids);
  }

  /** Adds and removes bodies so that exactly `requiredIds` exist. Retained bodies are shifted in place. */
  update(requiredIds: readonly number[]): void {
    this.sharedState = undefined;
    this.filterCache = undefined;
    const oldIndices = updateRows(this, requiredIds);
    for (let i = 0; i < this.count; i++) if (oldIndices[i] === NO_BODY) this.commitRotation(i);
  }

  /** Call after changing `angle[i]`. Wraps it to ±π, and updates `offsets`, `extents`, `vertices` and `boxes`. */
  commitRotation(i: number): void {
    const { local, offsets, extents } = this;
    if (i < this.staticCount) this.sharedState = undefined;
    const angle = this.angle[i] - FULL_TURN * Math.round(this.angle[i] / FULL_TURN);
    writeIfChanged(this.angle, i, angle);
    // A circle's one vertex is at its origin, so it needs no trigonometry.
    const isCircle = this.isCircle(i);
    if (!isCircle && rotation.angle !== angle) {
      rotation.angle = angle;
      rotation.update();
    }
    const { cos, sin } = isCircle ? NO_ROTATION : rotation;
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let v = this.vertexStart[i], end = this.vertexStart[i + 1]; v < end; v += 2) {
      const x = cos * local[v] - sin * local[v + 1];
      const y = sin * local[v] + cos * local[v + 1];
      offsets[v] = x;
      offsets[v + 1] = y;
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
    extents[4 * i + MIN_X] = minX;
    extents[4 * i + MIN_Y] = minY;
    extents[4 * i + MAX_X] = maxX;
    extents[4 * i + MAX_Y] = maxY;
    this.commitPosition(i);
  }

  moveTo(i: number, x: number, y: number): void {
    if (i < this.staticCount) this.sharedState = undefined;
    this.x[i] = x;
    this.y[i] = y;
    this.commitPosition(i);
  }

  /** Sets the position and size of the axis-aligned box `i`. Its mass does not change. */
  setBox(i: number, x: number, y: number, width: number, height: number): void {
    const { local } = this;
    const v = this.vertexStart[i];
    local[v + 2] = local[v + 4] = width;
    local[v + 5] = local[v + 7] = height;
    this.x[i] = x;
    this.y[i] = y;
    this.commitRotation(i);
  }

  /**
   * Call after changing `x[i]` or `y[i]`. Most moving bodies are in no pair, so their vertices are updated only when they
   * are read. A solid's are updated at once, since movement code keeps views of them.
   */
  commitPosition(i: number): void {
    const { extents, boxes } = this;
    const x = this.x[i];
    const y = this.y[i];
    this.hasStaleVertices[i] = 1;
    if (i < this.solidCount) this.updateVertices(i);
    else this.mayHaveStaleVertices = true;
    const radius = this.radius[i];
    boxes[4 * i + MIN_X] = x + extents[4 * i + MIN_X] - radius;
    boxes[4 * i + MIN_Y] = y + extents[4 * i + MIN_Y] - radius;
    boxes[4 * i + MAX_X] = x + extents[4 * i + MAX_X] + radius;
    boxes[4 * i + MAX_Y] = y + extents[4 * i + MAX_Y] + radius;
  }

  /** Brings the part of `vertexCache` that belongs to body `i` up to date. */
  updateVertices(i: number): void {
    const { hasStaleVertices, offsets, vertexCache } = this;
    if (!hasStaleVertices[i]) return;
    hasStaleVertices[i] = 0;
    const x = this.x[i];
    const y = this.y[i];
    for (let v = this.vertexStart[i], end = this.vertexStart[i + 1]; v < end; v += 2) {
      vertexCache[v] = x + offsets[v];
      vertexCache[v + 1] = y + offsets[v + 1];
    }
  }

  /** With many `pairs`, updating all bodies in memory order is faster than following the pairs. */
  updatePairedVertices({ indices, count }: PairList): void {
    if (2 * count > this.count) return this.updateAllVertices();
    for (let offset = 0; offset < 2 * count; offset++) this.updateVertices(indices[offset]);
  }

  private updateAllVertices(): void {
    if (this.mayHaveStaleVertices) for (let i = this.solidCount; i < this.count; i++) this.updateVertices(i);
    this.mayHaveStaleVertices = false;
  }

  /** The vertices of all bodies, in world coordinates. They are valid until a body moves. */
  get vertices(): Float64Array {
    this.updateAllVertices();
    return this.vertexCache;
  }

  /** Makes `cursor` a view of the shape of body `i`, and returns it. Unless `i` is a solid, a move invalidates it. */
  getConvex(i: number, cursor: Convex): Convex {
    this.updateVertices(i);
    return setConvexView(this, this.vertexCache, i, cursor);
  }

  /** As `getConvex`, relative to `x[i]` and `y[i]`. */
  getLocalConvex(i: number, cursor: Convex): Convex {
    return setConvexView(this, this.offsets, i, cursor);
  }

  isCircle(i: number): boolean {
    return this.radius[i] > 0 && this.vertexStart[i + 1] - this.vertexStart[i] === 2;
  }

  /** The shorter side of the bounding box of body `i`. */
  getThickness(i: number): number {
    const { boxes } = this;
    return Math.min(boxes[4 * i + MAX_X] - boxes[4 * i + MIN_X], boxes[4 * i + MAX_Y] - boxes[4 * i + MIN_Y]);
  }

  /** Whether body `i` is static or kinematic, or at least `WALL_MASS_RATIO` times as heavy as body `j`. */
  isWallTo(i: number, j: number): boolean {
    return WALL_MASS_RATIO * this.inverseMass[i] <= this.inverseMass[j];
  }

  /** A view of `category` and `mask` for a broad phase, or undefined if all bodies may collide. */
  get filter(): PackedFilter | undefined {
    this.filterCache ??= { filter: createFilter(this.category, this.mask) };
    return this.filterCache.filter;
  }

  setMask(i: number, mask: number): void {
    if (this.mask[i] !== mask >>> 0) this.filterCache = undefined;
    this.mask[i] = mask;
  }

  canCollide(i: number, j: number): boolean {
    return (this.mask[i] & this.category[j]) !== 0 && (this.mask[j] & this.category[i]) !== 0;
  }

  /** Whether a collision between bodies `i` and `j` gets a response. A sensor responds only to solids. */
  canRespond(i: number, j: number): boolean {
    const isSensed = (this.isSensor[i] | this.isSensor[j]) !== 0 && Math.min(i, j) >= this.solidCount;
    return !isSensed && this.canCollide(i, j);
  }

  /** Returns `NO_BODY` if body `id` does not exist at this tick. */
  indexOf(id: number): number {
    return id >= 0 && id < this.indexById.length ? this.indexById[id] : NO_BODY;
  }

  /** The result shares `id` and `statics` with the previous result if they have not changed. */
  save(): BodiesState {
    this.sharedState ??= { id: this.id.slice(), statics: this.packState(0, this.staticCount) };
    return {
      id: this.sharedState.id,
      statics: this.sharedState.statics,
      nonStatics: this.packState(this.staticCount, this.count),
    };
  }

  /** Loads the state of each saved body that currently exists. With `skipsStatics`, static bodies are not loaded. */
  load({ id, statics, nonStatics }: BodiesState, skipsStatics = false): void {
    const staticCount = statics.length / STATE_COLUMNS.length;
    const columns = this.getStateColumns();
    for (let saved = skipsStatics ? staticCount : 0; saved < id.length; saved++) {
      const i = this.indexOf(id[saved]);
      if (i === NO_BODY) continue;
      const isStatic = saved < staticCount;
      const values = isStatic ? statics : nonStatics;
      const rowCount = isStatic ? staticCount : id.length - staticCount;
      const row = isStatic ? saved : saved - staticCount;
      for (let n = 0; n < columns.length; n++) columns[n][i] = values[n * rowCount + row];
      this.commitRotation(i);
    }
  }

  /** Whether a saved state has the current ids and the current state of the static bodies. */
  matchesStatics({ id, statics }: BodiesState): boolean {
    if (statics === this.sharedState?.statics) return true;
    if (id.length !== this.count || id.some((savedId, i) => savedId !== this.id[i])) return false;
    if (this.packState(0, this.staticCount).some((value, n) => value !== statics[n])) return false;
    this.sharedState = { id, statics };
    return true;
  }

  private getStateColumns(): Float64Array[] {
    return STATE_COLUMNS.map((name) => this[name]);
  }

  private packState(first: number, end: number): Float64Array {
    const values = new Float64Array(STATE_COLUMNS.length * (end - first));
    let offset = 0;
    for (const column of this.getStateColumns()) for (let i = first; i < end; i++) values[offset++] = column[i];
    return values;
  }

  /** A bit-exact hash of the ids, the state columns (positions relative to `origin`) and `extraColumns`. */
  hash(origin: number, extraColumns: Float64Array[] = []): string {
    const fingerprint = new Fingerprint();
    for (const name of ['id', ...STATE_COLUMNS] as const)
      fingerprint.addAll(this[name], name === 'x' || name === 'y' ? origin : 0);
    for (const column of extraColumns) fingerprint.addAll(column);
    return fingerprint.toString();
  }
}

/** Makes `cursor` a view of shape `i`, whose vertices are in `xy`, and returns it. */
export function setConvexView(
  shapes: Pick<BodyColumns, 'vertexStart' | 'radius'>,
  xy: Float64Array,
  i: number,
  cursor: Convex,
): Convex {
  cursor.xy = xy;
  cursor.start = shapes.vertexStart[i];
  cursor.end = shapes.vertexStart[i + 1];
  cursor.radius = shapes.radius[i];
  return cursor;
}
