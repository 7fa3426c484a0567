import { ensureCapacity } from '../buffers.ts';
import { copyBox, writeBounds } from '../geometry/boxes.ts';
import type { Shape } from '../geometry/shapes.ts';
import type { SolidQuery } from '../movement/solid-query.ts';
import type { BodyTree } from './body-tree.ts';
import type { Body } from './body.ts';
import type { SpaceBodies } from './space-bodies.ts';

const MAX_RANK_SORT = 24;

/** Overlap queries on a space's bodies. */
export class BodyOverlaps {
  private readonly solids: SolidQuery;
  private readonly bodies: SpaceBodies;
  /** The query's shape. For a box it is set only once an exact test needs it, because `area` decides against boxes. */
  private readonly queryBody: Body;
  private isQueryBodySet = false;
  private readonly area = new Float64Array(4);
  /** The first `count` are the result so far. */
  private ids = new Float64Array(0);
  private count = 0;

  constructor(solids: SolidQuery, bodies: SpaceBodies, queryBody: Body) {
    this.queryBody = queryBody;
    this.solids = solids;
    this.bodies = bodies;
  }

  /** Returns the ids of the bodies that overlap `shape` and have a category in `mask`, in ascending order. */
  listOverlapping(shape: Shape, mask: number): number[] {
    const { area } = this;
    this.isQueryBodySet = false;
    if (shape.type === 'box') writeBounds(shape.x, shape.y, shape, area);
    else copyBox(this.getQueryBody(shape).box, 0, area, 0);
    this.count = 0;
    this.collectIds(this.bodies.solids, shape, mask);
    this.collectIds(this.bodies.nonSolids, shape, mask);
    return toSortedArray(this.ids, this.count);
  }

  private collectIds(tree: BodyTree, shape: Shape, mask: number): void {
    if (tree.isEmpty) return;
    const { summaries } = tree;
    const { area } = this;
    const isBox = shape.type === 'box' || this.queryBody.isBox;
    const { items, length } = tree.queryLeaves(area);
    if (this.ids.length < this.count + length) this.ids = ensureCapacity(this.ids, this.count + length);
    const { ids } = this;
    for (let index = 0; index < length; index++) {
      const leaf = items[index];
      if (!summaries.matches(leaf, area, mask)) continue;
      if ((isBox && summaries.isBox(leaf)) || this.overlapsExactly(shape, tree.bodies[leaf]!))
        ids[this.count++] = summaries.getId(leaf);
    }
  }

  private overlapsExactly(shape: Shape, body: Body): boolean {
    const solid = this.bodies.getSolid(body);
    // An overlap has no direction.
    solid.isOneWay = false;
    return this.solids.overlaps(this.getQueryBody(shape), solid);
  }

  private getQueryBody(shape: Shape): Body {
    if (!this.isQueryBodySet) this.queryBody.setShape(shape);
    this.isQueryBodySet = true;
    return this.queryBody;
  }
}

/** Returns the first `count` of the distinct `ids`, in ascending order. */
function toSortedArray(ids: Float64Array, count: number): number[] {
  // oxlint-disable-next-line unicorn/no-new-array -- The engine inlines only this form.
  const sorted = new Array<number>(count);
  const isShort = count <= MAX_RANK_SORT;
  if (!isShort) ids.subarray(0, count).sort();
  for (let index = 0; index < count; index++) sorted[isShort ? computeRank(ids, count, index) : index] = ids[index];
  return sorted;
}

/** Counts the smaller ids. It has no branch to mispredict, which makes it the fastest way to sort a few. */
function computeRank(ids: Float64Array, count: number, index: number): number {
  let rank = 0;
  for (let other = 0; other < count; other++) rank += +(ids[other] < ids[index]);
  return rank;
}
