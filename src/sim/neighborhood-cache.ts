import type { Bvh } from '../kit/broadphase/bvh.ts';
import type { WorkCounters } from '../kit/broadphase/strategy.ts';
import { IndexList } from '../kit/buffers.ts';
import { containsBox, MAX_X, MAX_Y, MIN_X, MIN_Y, overlapsBox } from '../kit/geometry/boxes.ts';
import { sortIndices } from '../support/sort-indices.ts';

/** In multiples of a query's longer side: how far the neighborhood extends around it. */
const MARGIN = 1.5;
/** A neighborhood with more boxes than this serves only one query, since scanning it is slower than the tree. */
const MAX_CACHED_COUNT = 24;

/**
 * Answers queries of a tree from the boxes around an earlier query. The queries about one moving body are close to each
 * other, so most of them do not search the tree.
 */
export class NeighborhoodCache {
  private readonly tree: Bvh;
  private readonly bounds = new Float64Array(4);
  /** The indices of the boxes that overlap `bounds`, in ascending order. */
  private readonly neighbors = new IndexList();
  private isValid = false;

  constructor(tree: Bvh) {
    this.tree = tree;
  }

  /** Call after the tree has changed. */
  clear(): void {
    this.isValid = false;
  }

  /** Appends the indices of the tree's `boxes` that overlap `area` to `found`, in ascending order. */
  query(area: Float64Array, boxes: Float64Array, found: IndexList, work: WorkCounters): void {
    const { neighbors } = this;
    if (!this.isValid || !containsBox(this.bounds, 0, area, 0)) this.findNeighbors(area, work);
    for (let n = 0; n < neighbors.length; n++)
      if (overlapsBox(area, 0, boxes, neighbors.items[n])) found.push(neighbors.items[n]);
  }

  private findNeighbors(area: Float64Array, work: WorkCounters): void {
    const { bounds, neighbors } = this;
    const margin = MARGIN * Math.max(0, area[MAX_X] - area[MIN_X], area[MAX_Y] - area[MIN_Y]);
    for (let side = MIN_X; side <= MAX_Y; side++) bounds[side] = area[side] + (side < MAX_X ? -margin : margin);
    neighbors.length = 0;
    this.tree.query(bounds, neighbors, work);
    sortIndices(neighbors);
    this.isValid = neighbors.length <= MAX_CACHED_COUNT;
  }
}
