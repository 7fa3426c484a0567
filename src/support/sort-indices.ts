import type { IndexList } from '../kit/buffers.ts';

const MAX_INSERTION_SORT_LENGTH = 32;

/** Sorts in ascending order, in place. Most lists are short and use an insertion sort, which allocates nothing. */
export function sortIndices({ items, length }: IndexList): void {
  if (length > MAX_INSERTION_SORT_LENGTH) {
    items.subarray(0, length).sort();
    return;
  }
  for (let n = 1; n < length; n++) {
    const item = items[n];
    let slot = n;
    for (; slot > 0 && items[slot - 1] > item; slot--) items[slot] = items[slot - 1];
    items[slot] = item;
  }
}
