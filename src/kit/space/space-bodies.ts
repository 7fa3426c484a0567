import { copyBox } from '../geometry/boxes.ts';
import { Solid, type BodySource, type SolidCollector } from '../movement/solid-query.ts';
import { restoreMotion, saveMotion, type BodyMotion } from './body-motion.ts';
import { BodyTree, NO_MOTION } from './body-tree.ts';
import { Body } from './body.ts';
import type { MoveFilter } from './move-filter.ts';

/** A body is slow to construct, so up to this many removed ones are kept for reuse. */
const MAX_POOL_SIZE = 1024;

/** A space's bodies, by id and in spatial indices. */
export class SpaceBodies implements BodySource {
  readonly byId = new Map<number, Body>();
  nextId = 1;
  readonly solids = new BodyTree();
  /** Actors and sensors. */
  readonly nonSolids = new BodyTree();
  /** While these are set, `collectBodies` omits the bodies that `filter` rejects, and the actors that block others. */
  filter: MoveFilter | undefined;
  ignoresActors = false;
  private blockingActorCount = 0;
  /** During a transaction: each body that has changed, as it was before. */
  private originals: Map<Body, BodyMotion> | undefined;
  private readonly singleSolid = new Solid();
  private readonly pool: Body[] = [];

  /** Returns a body that is in no tree. The caller must set its id, shape, options and `up`. */
  allocateBody(): Body {
    return this.pool.pop() ?? new Body();
  }

  add(body: Body): void {
    this.byId.set(body.id, body);
    this.getTree(body).add(body);
    if (body.blocksActors) this.blockingActorCount++;
  }

  remove(body: Body): void {
    this.getTree(body).remove(body);
    this.byId.delete(body.id);
    if (body.blocksActors) this.blockingActorCount--;
    body.reset();
    if (this.pool.length < MAX_POOL_SIZE) this.pool.push(body);
  }

  listIds(): number[] {
    return [...this.byId.keys()].sort((a, b) => a - b);
  }

  getTree({ kind }: Body): BodyTree {
    return kind === 'solid' ? this.solids : this.nonSolids;
  }

  collectBodies(query: SolidCollector): void {
    // No mask accepts category 0.
    if (query.category === 0) return;
    if (!this.solids.isEmpty) this.collectFromTree(this.solids, query);
    if (this.blockingActorCount > 0 && !this.ignoresActors) this.collectFromTree(this.nonSolids, query);
  }

  private collectFromTree(tree: BodyTree, query: SolidCollector): void {
    const { filter } = this;
    for (let index = 0, count = tree.query(query.area); index < count; index++) {
      const body = tree.found[index];
      if (body.isExcluded || !(body.kind === 'solid' || body.blocksActors) || !body.collidesWith(query)) continue;
      if (!filter || filter.accepts(body.id)) loadSolid(body, query.addSolid());
    }
  }

  /** Starts to record changes, so that the move of `body` can be undone. */
  beginTransaction(body: Body): void {
    this.originals = new Map([[body, saveMotion(body)]]);
  }

  /** Call before a move changes a body other than its own. */
  recordChange(body: Body): void {
    if (this.originals && !this.originals.has(body)) this.originals.set(body, saveMotion(body));
  }

  /** Unless `isKept`, undoes the move, which may have been interrupted. */
  endTransaction(isKept: boolean): void {
    if (!isKept) for (const [body, motion] of this.originals!) this.setMotion(body, motion);
    this.originals = this.filter = undefined;
  }

  setMotion(body: Body, motion: BodyMotion): void {
    restoreMotion(body, motion);
    body.isExcluded = body.isCrushed = false;
    this.getTree(body).update(body, NO_MOTION);
  }

  /** Concatenates two lists, without duplicates and without the ids of removed bodies. */
  mergeIds(first: number[], second: number[]): number[] {
    return [...new Set([...first, ...second])].filter((id) => this.byId.has(id));
  }

  /** Returns `body`, of any kind, as a solid. The result is valid until the next call. */
  getSolid(body: Body): Solid {
    return loadSolid(body, this.singleSolid);
  }
}

/** Fills in `solid` from `body`, and returns it. */
export function loadSolid(body: Body, solid: Solid): Solid {
  const { outline } = solid;
  if (body.isBox) {
    outline.setBox(body.box, 0);
    outline.radius = 0;
  } else {
    // `setBox` writes to the outline's array, so the vertices are copied and never shared with the body.
    const { xy, end, radius } = body.convex;
    if (outline.xy.length < end) outline.xy = new Float64Array(end);
    for (let offset = 0; offset < end; offset++) outline.xy[offset] = xy[offset];
    outline.end = end;
    outline.radius = radius;
  }
  copyBox(body.box, 0, solid.box, 0);
  solid.id = body.id;
  solid.isBox = body.isBox;
  solid.isOneWay = body.isOneWay;
  solid.oneWayNormal = body.oneWayNormal;
  // A solid that runs over an actor marks it as crushed. Any other actor inside one was put there, and is ejected.
  solid.isMoving = false;
  solid.riseDistance = 0;
  return solid;
}
