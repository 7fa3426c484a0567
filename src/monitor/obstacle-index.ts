import { ALL_SOLIDS, type ObstacleMove, type OtherBodies } from '../detectors/observation.ts';
import { Bvh } from '../kit/broadphase/bvh.ts';
import { WorkCounters } from '../kit/broadphase/strategy.ts';
import { ensureCapacity, IndexList } from '../kit/buffers.ts';
import { overlapsBox, copyBox, encloseBox } from '../kit/geometry/boxes.ts';
import { Solid, type BodySource, type SolidCollector } from '../kit/movement/solid-query.ts';
import { combineRestitution } from '../sim/response/materials.ts';
import type { Bodies } from '../sim/bodies.ts';
import type { BodySpec } from '../sim/body-spec.ts';
import { NeighborhoodCache } from '../sim/neighborhood-cache.ts';
import type { WorldSetup } from '../sim/setup.ts';
import type { Simulation } from '../sim/simulation.ts';
import { loadBodySolid } from '../sim/solids.ts';
import { sortIndices } from '../support/sort-indices.ts';
import { computeBoundingRadius, type PreviousPoses } from './previous-poses.ts';

/** Up to this many boxes, a linear scan is faster than building a tree, and than the cache of a tree that is built. */
const MAX_LINEAR_SCAN = { uncached: 16, cached: 4 };

/** A subset of the bodies, with a spatial index of one box per member. */
class BodyGroup {
  readonly members = new IndexList();
  boxes = new Float64Array(0);
  private readonly tree = new Bvh({ leafSize: 4 });
  private readonly cache = new NeighborhoodCache(this.tree);
  /** Set if the boxes rarely change, and all queries are about one body. */
  cachesNeighborhood = false;
  private isTreeValid = false;

  /** Call after the members or their boxes have changed. */
  invalidateIndex(): void {
    this.isTreeValid = false;
  }

  /** Writes the body indices of the members whose boxes overlap `area` to `out`, in member order. */
  queryArea(area: Float64Array, out: IndexList, work: WorkCounters): void {
    const { members, boxes } = this;
    out.length = 0;
    if (members.length <= (this.cachesNeighborhood ? MAX_LINEAR_SCAN.cached : MAX_LINEAR_SCAN.uncached)) {
      for (let slot = 0; slot < members.length; slot++) if (overlapsBox(area, 0, boxes, slot)) out.push(slot);
    } else this.queryTree(area, out, work);
    for (let n = 0; n < out.length; n++) out.items[n] = members.items[out.items[n]];
  }

  private queryTree(area: Float64Array, out: IndexList, work: WorkCounters): void {
    const { tree, cache, boxes } = this;
    if (!this.isTreeValid) {
      tree.update(boxes.subarray(0, 4 * this.members.length));
      cache.clear();
      this.isTreeValid = true;
    }
    if (this.cachesNeighborhood) return cache.query(area, boxes, out, work);
    tree.query(area, out, work);
    sortIndices(out);
  }
}

/**
 * The broad phase behind the detectors' `SolidQuery`, for any `Simulation`. A world's `SolidBodyIndex` cannot serve: an
 * engine has none, a recording has stationary bodies that are not static, and obstacles are indexed by swept bounds.
 */
export class ObstacleIndex implements BodySource, OtherBodies {
  /** The index of the observed body. */
  bodyIndex = 0;
  /** `ALL_SOLIDS`, `STATIC_SOLIDS` or the id of one obstacle. */
  scope = ALL_SOLIDS;

  private readonly simulation: Simulation;
  private readonly setup: WorldSetup;
  private readonly bodies: Bodies;
  private readonly previous: PreviousPoses;
  private readonly stationary = new BodyGroup();
  private readonly platforms = new BodyGroup();
  /** Dynamic bodies that are heavy enough to act as platforms for the lightest body. */
  private readonly heavyBodies = new BodyGroup();
  private readonly candidates = new IndexList();
  private readonly obstacles = new IndexList();
  private readonly singleSolid = new Solid();
  private readonly work = new WorkCounters();
  private indexedSpecs: BodySpec[] | undefined;
  private indexedRevision: number | undefined;

  constructor(simulation: Simulation, previous: PreviousPoses) {
    this.simulation = simulation;
    this.setup = simulation.setup;
    this.bodies = simulation.bodies;
    this.previous = previous;
  }

  get hasStationaryBodies(): boolean {
    return this.stationary.members.length > 0;
  }

  get hasPlatforms(): boolean {
    return this.platforms.members.length > 0;
  }

  get hasObstacles(): boolean {
    return this.hasPlatforms || this.heavyBodies.members.length > 0;
  }

  /** Call after the bodies have moved, before any query. */
  updateIndexes(): void {
    const { bodies, platforms } = this;
    const revision = this.simulation.instrumentation?.motion.solidIndex.revision;
    if (bodies.specs !== this.indexedSpecs || revision !== this.indexedRevision) this.indexStationaryBodies();
    if (bodies.specs !== this.indexedSpecs) this.findHeavyBodies();
    this.indexedSpecs = bodies.specs;
    this.indexedRevision = revision;
    this.stationary.cachesNeighborhood = bodies.count - bodies.solidCount === 1;

    platforms.members.length = 0;
    if (this.setup.response === 'none') return;
    for (let j = bodies.staticCount; j < bodies.solidCount; j++) platforms.members.push(j);
    this.indexSweptBounds(platforms);
    this.indexSweptBounds(this.heavyBodies);
  }

  findObstacles(area: Float64Array): number {
    this.obstacles.length = 0;
    this.collectObstacles(this.platforms, area);
    this.collectObstacles(this.heavyBodies, area);
    return this.obstacles.length;
  }

  readObstacle(index: number, out: ObstacleMove): boolean {
    const { bodies, previous } = this;
    const j = this.obstacles.items[index];
    const id = bodies.id[j];
    if (!previous.has(id)) return false;
    out.id = id;
    out.x = bodies.x[j];
    out.y = bodies.y[j];
    out.previousX = previous.x[id];
    out.previousY = previous.y[id];
    out.angleDelta = previous.getAngleDelta(j);
    out.boundingRadius = computeBoundingRadius(bodies, j);
    out.isOneWay = bodies.specs[j].oneWay;
    out.isPlatform = j < bodies.solidCount;
    return true;
  }

  getPlatformDeltaX(id: number): number {
    return this.previous.has(id) ? this.previous.getDeltaX(this.bodies.indexOf(id)) : 0;
  }

  hasPlatformBeyond(box: Float64Array, side: number): boolean {
    const { boxes, staticCount, solidCount } = this.bodies;
    const outward = side < 2 ? -1 : 1;
    for (let j = staticCount; j < solidCount; j++)
      if ((boxes[4 * j + side] - box[side ^ 2]) * outward >= 0) return true;
    return false;
  }

  overlapsDynamicBody(area: Float64Array): boolean {
    const { bodies, bodyIndex } = this;
    if (this.setup.response === 'none') return false;
    for (let j = bodies.solidCount; j < bodies.count; j++) {
      if (j !== bodyIndex && overlapsBox(area, 0, bodies.boxes, j) && bodies.canRespond(bodyIndex, j)) return true;
    }
    return false;
  }

  isBouncyAgainst(id: number): boolean {
    return combineRestitution(this.bodies, this.bodyIndex, this.bodies.indexOf(id)) > 0;
  }

  getAsSolid(id: number): Solid {
    return loadBodySolid(this.bodies, this.bodies.indexOf(id), this.singleSolid);
  }

  collectBodies(query: SolidCollector): void {
    if (this.scope >= 0) return this.addBody(query, this.bodies.indexOf(this.scope));
    this.collectGroup(query, this.stationary);
    if (this.scope === ALL_SOLIDS) this.collectGroup(query, this.platforms);
  }

  private collectGroup(query: SolidCollector, group: BodyGroup): void {
    if (group.members.length === 0) return;
    const { candidates, bodies, bodyIndex, setup } = this;
    group.queryArea(query.area, candidates, this.work);
    for (let n = 0; n < candidates.length; n++) {
      const j = candidates.items[n];
      // If `response` is 'none', only recorded bodies are checked against static bodies.
      const isSolid = setup.response !== 'none' || setup.footage!.isReplayed(bodies.id[bodyIndex]);
      const isBlocked =
        setup.footage?.isBlockedBy(bodies.id[bodyIndex], bodies.id[j]) ?? bodies.canRespond(bodyIndex, j);
      if (isSolid && isBlocked) this.addBody(query, j);
    }
  }

  private addBody(query: SolidCollector, j: number): void {
    const solid = loadBodySolid(this.bodies, j, query.addSolid());
    solid.isMoving &&= j < this.bodies.solidCount;
  }

  private collectObstacles(group: BodyGroup, area: Float64Array): void {
    const { candidates, bodies, bodyIndex } = this;
    group.queryArea(area, candidates, this.work);
    for (let n = 0; n < candidates.length; n++) {
      const j = candidates.items[n];
      if (bodies.isWallTo(j, bodyIndex) && bodies.canRespond(bodyIndex, j)) this.obstacles.push(j);
    }
  }

  /** Indexes each member by the box around everything that it covered during the tick. */
  private indexSweptBounds(group: BodyGroup): void {
    if (group.members.length === 0) return;
    const { bodies, previous } = this;
    const boxes = (group.boxes = ensureCapacity(group.boxes, 4 * group.members.length));
    for (let slot = 0; slot < group.members.length; slot++) {
      const j = group.members.items[slot];
      copyBox(bodies.boxes, j, boxes, slot);
      if (!previous.has(bodies.id[j])) continue;
      encloseBox(previous.boxes, bodies.id[j], boxes, slot);
      const arcLength = Math.abs(previous.getAngleDelta(j)) * computeBoundingRadius(bodies, j);
      for (let side = 0; side < 4; side++) boxes[4 * slot + side] += side < 2 ? -arcLength : arcLength;
    }
    group.invalidateIndex();
  }

  private findHeavyBodies(): void {
    const { bodies } = this;
    const { members } = this.heavyBodies;
    members.length = 0;
    if (this.setup.response === 'none') return;
    let lightest = bodies.solidCount;
    for (let j = lightest; j < bodies.count; j++)
      if (bodies.inverseMass[j] > bodies.inverseMass[lightest]) lightest = j;
    for (let j = bodies.solidCount; j < bodies.count; j++) if (bodies.isWallTo(j, lightest)) members.push(j);
  }

  /** The tree is rebuilt only if a box has changed, since restoring a snapshot recreates the same bodies. */
  private indexStationaryBodies(): void {
    const { bodies, stationary } = this;
    const { footage, response } = this.setup;
    const previousCount = stationary.members.length;
    const candidateCount = footage ? bodies.count : bodies.staticCount;
    const areStaticBodiesSolid = response !== 'none' || footage !== undefined;
    let isUnchanged = true;
    stationary.members.length = 0;
    stationary.boxes = ensureCapacity(stationary.boxes, 4 * candidateCount);
    for (let j = 0; j < candidateCount; j++) {
      const isMember = j < bodies.staticCount ? areStaticBodiesSolid : footage!.isStill(bodies.id[j]);
      if (!isMember) continue;
      const slot = stationary.members.length;
      for (let side = 0; side < 4; side++)
        isUnchanged &&= stationary.boxes[4 * slot + side] === bodies.boxes[4 * j + side];
      copyBox(bodies.boxes, j, stationary.boxes, slot);
      stationary.members.push(j);
    }
    if (!isUnchanged || stationary.members.length !== previousCount) stationary.invalidateIndex();
  }
}
