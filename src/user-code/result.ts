/** Reads what a user's `findPairs` returned. */
import type { PairList } from '../kit/broadphase/pair-list.ts';
import { InputError } from '../support/input-error.ts';
import { describeValueType, pluralizeNoun } from '../support/format.ts';
import { instantiateBroadPhase, type UserModule } from './module.ts';

/** The returned value has the wrong type or shape. */
export class InvalidResultError extends InputError {}

/**
 * `result` is a typed array, a flat array, or an array of [i, j]. Pairs within the first `skippedBoxCount` boxes are
 * ignored.
 */
export function readPairs(result: unknown, boxCount: number, pairs: PairList, skippedBoxCount = 0): void {
  if (!Array.isArray(result) && !(ArrayBuffer.isView(result) && 'length' in result)) {
    throw new InvalidResultError(`findPairs returned ${describeValueType(result)}: expected an array of indices`);
  }
  const list = (Array.isArray(result) && Array.isArray(result[0]) ? result.flat() : result) as ArrayLike<number>;
  if (list.length % 2 !== 0) {
    throw new InvalidResultError(
      `findPairs returned ${pluralizeNoun(list.length, 'number')}: expected two for each pair`,
    );
  }
  pairs.clear();
  for (let offset = 0; offset < list.length; offset += 2) {
    const i = list[offset];
    const j = list[offset + 1];
    if (!(Number.isInteger(i) && Number.isInteger(j) && i >= 0 && i < j && j < boxCount)) {
      const pair = [i, j].map((index) => (typeof index === 'number' ? index : describeValueType(index))).join(', ');
      throw new InvalidResultError(
        `findPairs returned the pair (${pair}): expected whole numbers with 0 ≤ i < j < ${boxCount}`,
      );
    }
    if (j >= skippedBoxCount) pairs.add(i, j);
  }
}

/** Many engines leave static pairs to the caller. Such a module reports every pair of four static boxes that all overlap. */
export function ignoresStaticCount(module: UserModule, scratch: PairList): boolean {
  const boxes = Float64Array.from([0, 1, 2, 3].flatMap((n) => [1 + n, 1 + n, 6 + n, 6 + n]));
  readPairs(instantiateBroadPhase(module).findPairs(boxes, 4), 4, scratch);
  return scratch.count >= 6;
}
