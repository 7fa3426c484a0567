import type { PairList } from './pair-list.ts';

/**
 * A collision filter, as in Box2D: each box has 32 category bits, and mask bits that name the categories that it meets.
 * It may change between calls. A Uint32Array or Int32Array is read in place; any other array is validated and copied.
 */
export interface CollisionFilter {
  categories: ArrayLike<number>;
  masks: ArrayLike<number>;
}

/** Two boxes may collide only if the mask of each accepts the category of the other. */
export function isPairAllowed({ categories, masks }: CollisionFilter, i: number, j: number): boolean {
  return (categories[i] & masks[j]) !== 0 && (categories[j] & masks[i]) !== 0;
}

/** Removes the pairs that `filter` excludes, from pair `first` on. The others keep their order. */
export function removeExcludedPairs(pairs: PairList, filter: CollisionFilter, first = 0): void {
  const { indices, count } = pairs;
  pairs.count = first;
  for (let offset = 2 * first; offset < 2 * count; offset += 2)
    if (isPairAllowed(filter, indices[offset], indices[offset + 1])) pairs.add(indices[offset], indices[offset + 1]);
}
