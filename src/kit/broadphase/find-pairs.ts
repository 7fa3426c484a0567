/** The library's interface to the strategies: one call that validates its arguments, updates and collects. */
import { IndexList, isArrayOrTypedArray } from '../buffers.ts';
import { copyBox } from '../geometry/boxes.ts';
import { findRuleViolation } from '../options.ts';
import { throwArgumentError } from '../argument-error.ts';
import { Auto } from './auto.ts';
import type { CollisionFilter } from './filter.ts';
import { FilterReader } from './filter-reader.ts';
import { LayeredIndex } from './layered-index.ts';
import { PairList } from './pair-list.ts';
import { STRATEGIES } from './registry.ts';
import { OPTION_RULES } from './option-rules.ts';
import { checkBoxes, findInvalidBox } from './scan-boxes.ts';
import { MAX_SMALL_SET_BOXES, SmallSetSearch } from './small-set-search.ts';
import { WorkCounters, type Strategy } from './strategy.ts';

export interface BroadPhase {
  /**
   * boxes holds minX, minY, maxX, maxY per body; the count may change between calls.
   * A list that is not a Float64Array is copied.
   * Returns i0, j0, i1, j1, … with i < j: every overlapping pair exactly once, in any order, valid until the next call.
   * Pairs among the first staticCount boxes are left out.
   * With a filter, a pair is returned only if categories[i] & masks[j] and categories[j] & masks[i] are both nonzero.
   * A box that is inverted or not finite throws a RangeError that names its index.
   */
  findPairs(boxes: Float64Array, staticCount?: number, filter?: CollisionFilter): Uint32Array;
  /**
   * The same between two sets: i is a box of a, and j a box of b. It indexes the larger set on each call, and
   * does not affect the state or results of `findPairs`.
   */
  findPairsBetween(a: Float64Array, b: Float64Array): Uint32Array;
}

/** The built-in strategies. */
export const broadPhaseIds: readonly string[] = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ Object.keys(STRATEGIES));

const formatBoxName = (i: number): string => `Box ${i} of boxes`;

/** An omitted strategy or option is chosen from the boxes. Options that belong to another strategy are ignored. */
export function createBroadPhase(id = 'auto', options: object = {}): BroadPhase {
  checkOptions(id, options);
  let boxes: Float64Array;
  let isChecked = false;
  // `auto` validates only the boxes that changed. The error is built from all of them, to name the caller's index.
  const checkSubset = (subset: Float64Array): void => {
    if (!isChecked && findInvalidBox(subset) >= 0) checkBoxes(boxes, formatBoxName);
  };
  const index = new LayeredIndex(() => (id === 'auto' ? new Auto(checkSubset) : STRATEGIES[id].create(options)));
  const filterReader = new FilterReader();
  const smallSetSearch = new SmallSetSearch();
  const pairs = new PairList();
  const work = new WorkCounters();
  let findPairsBetweenSets: BroadPhase['findPairsBetween'] | undefined;
  return {
    findPairs(input, staticCount = 0, filter) {
      boxes = readFlatArray(input, 'boxes');
      const isSmallSet =
        id === 'auto' && boxes.length <= 4 * MAX_SMALL_SET_BOXES && staticCount === 0 && filter === undefined;
      // With a filter, some boxes reach no strategy.
      isChecked = isSmallSet || id !== 'auto' || filter !== undefined;
      if (isChecked) checkBoxes(boxes, formatBoxName);
      if (!Number.isInteger(staticCount) || staticCount < 0)
        throwArgumentError('staticCount', staticCount, 'a whole number of 0 or more');
      work.reset();
      if (isSmallSet) {
        smallSetSearch.collect(boxes, pairs, work);
      } else {
        index.update(boxes, Math.min(staticCount, boxes.length / 4), work, filterReader.read(filter, boxes.length / 4));
        index.collect(pairs, work);
      }
      return pairs.view();
    },
    findPairsBetween(a, b) {
      findPairsBetweenSets ??= createTwoSetSearch(STRATEGIES[id].create(options));
      return findPairsBetweenSets(readBoxes(a, 'a'), readBoxes(b, 'b'));
    },
  };
}

/** `strategy` indexes the larger set, and each box of the smaller set is one query. */
function createTwoSetSearch(strategy: Strategy): BroadPhase['findPairsBetween'] {
  const pairs = new PairList();
  const work = new WorkCounters();
  const area = new Float64Array(4);
  const found = new IndexList();
  return (a, b) => {
    const isASmaller = a.length < b.length;
    const queryBoxes = isASmaller ? a : b;
    // A PairList stores the lower index first, so the indices of b are offset past those of a until the end.
    const offset = a.length / 4;
    pairs.clear();
    work.reset();
    if (queryBoxes.length > 0) strategy.update(isASmaller ? b : a, work);
    for (let i = 0; i < queryBoxes.length / 4; i++) {
      copyBox(queryBoxes, i, area, 0);
      found.length = 0;
      strategy.query(area, found, work);
      for (let n = 0; n < found.length; n++) {
        if (isASmaller) pairs.add(i, offset + found.items[n]);
        else pairs.add(found.items[n], offset + i);
      }
    }
    for (let position = 1; position < 2 * pairs.count; position += 2) pairs.indices[position] -= offset;
    return pairs.view();
  };
}

function checkOptions(id: string, options: object): void {
  if (!broadPhaseIds.includes(id)) throwArgumentError('id', id, `one of ${broadPhaseIds.join(', ')}`);
  if (Object.prototype.toString.call(options) !== '[object Object]')
    throwArgumentError('options', options, 'a plain object, such as { cellSize: 32 }');
  const optionNames = STRATEGIES[id].options;
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTION_RULES, name)) {
      throw new RangeError(`Unknown option "${name}": ${id} takes ${optionNames.join(', ') || 'no options'}`);
    }
    const expected = value !== undefined && findRuleViolation(OPTION_RULES[name as keyof typeof OPTION_RULES], value);
    if (expected) throwArgumentError(`Option ${name}`, value, expected);
  }
}

function readBoxes(input: unknown, name: string): Float64Array {
  const boxes = readFlatArray(input, name);
  checkBoxes(boxes, (i) => `Box ${i} of ${name}`);
  return boxes;
}

function readFlatArray(input: unknown, name: string): Float64Array {
  const boxes = input instanceof Float64Array ? input : toFloat64Array(input, name);
  if (boxes.length % 4 !== 0) {
    throw new RangeError(`${name} has length ${boxes.length}: expected a Float64Array with four numbers per box`);
  }
  return boxes;
}

function toFloat64Array(boxes: unknown, name: string): Float64Array {
  if (!isArrayOrTypedArray(boxes)) throwArgumentError(name, boxes, 'a Float64Array with four numbers per box');
  return Float64Array.from(boxes, (value, position) =>
    typeof value === 'number'
      ? value
      : throwArgumentError(`${name}[${position}]`, value, 'a number, in one flat list of four per box'),
  );
}
