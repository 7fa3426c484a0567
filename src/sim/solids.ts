/** Connects a world's bodies to the kit's `SolidQuery`. */
import { Bvh } from '../kit/broadphase/bvh.ts';
import { WorkCounters } from '../kit/broadphase/strategy.ts';
import { IndexList } from '../kit/buffers.ts';
import { copyBox } from '../kit/geometry/boxes.ts';
import type { MovingShape } from '../kit/movement/moving-shape.ts';
import { Solid, type BodySource, type SolidCollector, type SolidQuery } from '../kit/movement/solid-query.ts';
import { sortIndices } from '../support/sort-indices.ts';
import type { Bodies } from './bodies.ts';
import type { Plan } from './motion/plan.ts';
import { NeighborhoodCache } from './neighborhood-cache.ts';
import type { WorldSetup } from './setup.ts';

const LEAF_SIZE = 4;

/** Makes the following queries find what body `i` collides with. */
export function setBodyFilter(solids: SolidQuery, bodies: Bodies, i: number): void {
  solids.setFilter(bodies.category[i], bodies.mask[i]);
}

/** Copies the position and geometry of body `i` into `shape`. */
export function loadBodyShape(bodies: Bodies, i: number, shape: MovingShape): void {
  shape.x = bodies.x[i];
  shape.y = bodies.y[i];
  shape.remainderX = bodies.remainderX[i];
  shape.remainderY = bodies.remainderY[i];
  shape.isBox = bodies.isBox[i] === 1;
  bodies.getLocalConvex(i, shape.outline);
  copyBox(bodies.extents, i, shape.extent, 0);
  copyBox(bodies.boxes, i, shape.box, 0);
  shape.commitPosition();
}

/** Fills in `solid` from body `i`, which may be of any kind, and returns it. */
export function loadBodySolid(bodies: Bodies, i: number, solid: Solid): Solid {
  solid.id = bodies.id[i];
  solid.isBox = bodies.isBox[i] === 1;
  solid.isOneWay = bodies.specs[i].oneWay;
  solid.oneWayNormal = bodies.specs[i].oneWayNormal;
  solid.isMoving = i >= bodies.staticCount;
  solid.riseDistance = 0;
  copyBox(bodies.boxes, i, solid.box, 0);
  bodies.getConvex(i, solid.outline);
  return solid;
}

/** A spatial index of a world's static and kinematic bodies. */
export class SolidBodyIndex implements BodySource {
  /** Counts the AABB tests in the index. */
  readonly work = new WorkCounters();
  /** Set while the caller tests the kinematic bodies itself. */
  ignoresKinematic = false;
  /** Speeds up the queries of a world with one moving body. `work` then depends on the earlier queries. */
  cachesNeighborhood = false;
  /** Incremented whenever the static bodies may have changed. */
  revision = 0;
  /** If false, no body is solid, and none is indexed. */
  readonly isEnabled: boolean;

  private readonly bodies: Bodies;
  private readonly plan: Plan;
  private readonly staticIndex = new Bvh({ leafSize: LEAF_SIZE });
  private readonly staticCache = new NeighborhoodCache(this.staticIndex);
  private readonly kinematicTree = new Bvh({ leafSize: LEAF_SIZE });
  /** Used when all kinematic bodies fit in one leaf, which is refitted and never rebuilt. */
  private readonly kinematicLeaf = new Bvh({ leafSize: LEAF_SIZE, rebuildEvery: Infinity });
  private kinematicIndex = this.kinematicLeaf;
  /** A view of the kinematic bodies' part of `bodies.boxes`. */
  private kinematicBoxes: Float64Array = new Float64Array(0);
  private readonly candidates = new IndexList();
  private readonly singleSolid = new Solid();

  constructor(setup: WorldSetup, bodies: Bodies, plan: Plan) {
    this.isEnabled = setup.response !== 'none';
    this.bodies = bodies;
    this.plan = plan;
  }

  /** Call after a static body has moved, or bodies have been added or removed. */
  indexAll(): void {
    const { boxes, staticCount, solidCount } = this.bodies;
    this.revision++;
    if (!this.isEnabled) return;
    this.staticCache.clear();
    this.staticIndex.update(boxes.subarray(0, 4 * staticCount));
    this.kinematicBoxes = boxes.subarray(4 * staticCount, 4 * solidCount);
    this.indexKinematic();
  }

  indexKinematic(): void {
    const { staticCount, solidCount } = this.bodies;
    if (!this.isEnabled || solidCount === staticCount) return;
    this.kinematicIndex = solidCount - staticCount > LEAF_SIZE ? this.kinematicTree : this.kinematicLeaf;
    this.kinematicIndex.update(this.kinematicBoxes);
  }

  collectBodies(query: SolidCollector): void {
    const { candidates } = this;
    const { staticCount, solidCount } = this.bodies;
    if (staticCount > 0) {
      this.findStaticBodies(query.area, candidates);
      this.addCandidates(query, 0);
    }
    if (solidCount > staticCount && !this.ignoresKinematic) {
      this.queryTree(this.kinematicIndex, query.area, candidates);
      this.addCandidates(query, staticCount);
    }
  }

  /** Writes the indices of the static bodies whose boxes overlap `area` to `found`, in ascending order. */
  findStaticBodies(area: Float64Array, found: IndexList): void {
    const { bodies } = this;
    if (!this.cachesNeighborhood || bodies.count - bodies.solidCount !== 1)
      return this.queryTree(this.staticIndex, area, found);
    found.length = 0;
    this.staticCache.query(area, bodies.boxes, found, this.work);
  }

  /** Returns body `i`, of any kind, as a solid. The result is valid until the next call. */
  getSolid(i: number): Solid {
    return this.loadSolid(i, this.singleSolid);
  }

  private queryTree(tree: Bvh, area: Float64Array, found: IndexList): void {
    found.length = 0;
    tree.query(area, found, this.work);
    // The tree's order depends on its history, which a snapshot does not include.
    sortIndices(found);
  }

  /** `candidates` are relative to the body at index `firstBody`. */
  private addCandidates(query: SolidCollector, firstBody: number): void {
    const { candidates, bodies } = this;
    for (let n = 0; n < candidates.length; n++) {
      const i = firstBody + candidates.items[n];
      const passesFilter = (query.mask & bodies.category[i]) !== 0 && (bodies.mask[i] & query.category) !== 0;
      if (passesFilter && bodies.id[i] !== query.ignoredBodyId) this.loadSolid(i, query.addSolid());
    }
  }

  private loadSolid(i: number, solid: Solid): Solid {
    loadBodySolid(this.bodies, i, solid);
    if (solid.isOneWay && solid.isMoving) solid.riseDistance = Math.max(0, this.plan.startY[i] - this.bodies.y[i]);
    return solid;
  }
}
