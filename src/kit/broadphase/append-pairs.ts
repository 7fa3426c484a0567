import { copyRange } from '../buffers.ts';
import type { PairList } from './pair-list.ts';

/** Appends `count` pairs to `pairs`, which are in `indices` from `start`. Each must already have i < j. */
export function appendPairs(pairs: PairList, indices: Int32Array | Uint32Array, start: number, count: number): void {
  const offset = 2 * pairs.count;
  pairs.count += count;
  while (2 * pairs.count > pairs.indices.length) pairs.grow();
  copyRange(indices, start, 2 * count, pairs.indices, offset);
}
