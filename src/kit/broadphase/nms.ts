/**
 * Non-maximum suppression (NMS): of the boxes that a detector reports for one object, keep the one with the highest
 * score.
 *
 * Iterate over the boxes by descending score. A box that has not been suppressed is kept, and suppresses every later
 * box whose intersection over union (IoU) with it is above the threshold.
 *
 * Cost: O(n²) comparisons without an index. Only overlapping boxes can suppress each other, so a spatial index reduces
 * that to about n, unless most boxes overlap.
 */
import { copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y, overlapsBox } from '../geometry/boxes.ts';
import { computeIou } from '../geometry/iou.ts';
import type { Bounds } from '../geometry/shapes.ts';
import { IndexList, isArrayOrTypedArray } from '../buffers.ts';
import { throwArgumentError } from '../argument-error.ts';
import { Bvh } from './bvh.ts';
import { isValidBox, throwInvalidBoxError } from './scan-boxes.ts';
import { sortByDescendingScore } from './sort-by-score.ts';
import { WorkCounters, type Strategy } from './strategy.ts';

/** With fewer boxes, building an index costs more than it saves. */
const MIN_INDEXED_BOXES = 400;

/** Appends the kept boxes to `kept`. Without `index`, each kept box is compared with all later boxes in `order`. */
export function suppressOverlaps(
  boxes: Float64Array,
  order: readonly number[],
  threshold: number,
  index: Pick<Strategy, 'query'> | undefined,
  kept: Pick<IndexList, 'push'>,
  work: WorkCounters,
): void {
  if (index) suppressByIndex(boxes, order, threshold, index, kept, work);
  else suppressByLoops(boxes, order, threshold, kept, work);
}

const isSuppressed = (boxes: Float64Array, best: number, other: number, threshold: number): boolean =>
  overlapsBox(boxes, best, boxes, other) && computeIou(boxes, best, other) > threshold;

function suppressByLoops(
  boxes: Float64Array,
  order: readonly number[],
  threshold: number,
  kept: Pick<IndexList, 'push'>,
  work: WorkCounters,
): void {
  // Each pass keeps the first undecided box, and moves those that it does not suppress to the front.
  const undecided = order.slice();
  for (let count = undecided.length; count > 0;) {
    const best = undecided[0];
    kept.push(best);
    work.countBodyTests(count - 1);
    let remainingCount = 0;
    for (let n = 1; n < count; n++)
      if (!isSuppressed(boxes, best, undecided[n], threshold)) undecided[remainingCount++] = undecided[n];
    count = remainingCount;
  }
}

function suppressByIndex(
  boxes: Float64Array,
  order: readonly number[],
  threshold: number,
  index: Pick<Strategy, 'query'>,
  kept: Pick<IndexList, 'push'>,
  work: WorkCounters,
): void {
  const isDecided = new Uint8Array(order.length);
  const area = new Float64Array(4);
  const overlapping = new IndexList();
  for (const best of order) {
    if (isDecided[best]) continue;
    isDecided[best] = 1;
    kept.push(best);
    overlapping.length = 0;
    copyBox(boxes, best, area, 0);
    index.query(area, overlapping, work);
    let testCount = 0;
    for (let n = 0; n < overlapping.length; n++) {
      const other = overlapping.items[n];
      if (isDecided[other]) continue;
      testCount++;
      if (isSuppressed(boxes, best, other, threshold)) isDecided[other] = 1;
    }
    work.countBodyTests(testCount);
  }
}

/** Copies `box` to box `i` of `out`, and returns whether it is four numbers that form a valid box. */
function writeBox(box: Bounds, out: Float64Array, i: number): boolean {
  if (!isArrayOrTypedArray(box)) return false;
  const minX = box[MIN_X];
  const minY = box[MIN_Y];
  const maxX = box[MAX_X];
  const maxY = box[MAX_Y];
  if (typeof minX !== 'number' || typeof minY !== 'number' || typeof maxX !== 'number' || typeof maxY !== 'number')
    return false;
  out[4 * i + MIN_X] = minX;
  out[4 * i + MIN_Y] = minY;
  out[4 * i + MAX_X] = maxX;
  out[4 * i + MAX_Y] = maxY;
  return isValidBox(out, 4 * i);
}

/** Throws the reason why `writeBox` rejected `box`. */
function throwBoxError(box: Bounds, name: string): never {
  if (!isArrayOrTypedArray(box) || box.length < 4) throwArgumentError(name, box, '[minX, minY, maxX, maxY]');
  for (let side = 0; side < 4; side++)
    if (typeof box[side] !== 'number') throwArgumentError(`${name}[${side}]`, box[side], 'a number');
  throwInvalidBoxError(name, [box[MIN_X], box[MIN_Y], box[MAX_X], box[MAX_Y]]);
}

/** Every call of `iou` overwrites it. */
const iouArguments = /* @__PURE__ */ new Float64Array(8);

/** Intersection over union; 0 when the union is empty. */
export function iou(a: Bounds, b: Bounds): number {
  if (!writeBox(a, iouArguments, 0)) throwBoxError(a, 'a');
  if (!writeBox(b, iouArguments, 1)) throwBoxError(b, 'b');
  return computeIou(iouArguments, 0, 1);
}

/** Kept indices by descending score. Suppresses when IoU > threshold; equal scores keep the lower index. */
export function nms(boxes: Bounds[], scores: number[], threshold: number): number[] {
  if (!Array.isArray(boxes)) throwArgumentError('boxes', boxes, 'an array of [minX, minY, maxX, maxY]');
  const flat = new Float64Array(4 * boxes.length);
  for (let i = 0; i < boxes.length; i++) if (!writeBox(boxes[i], flat, i)) throwBoxError(boxes[i], `boxes[${i}]`);
  if (!isArrayOrTypedArray(scores)) throwArgumentError('scores', scores, 'an array with a number for each box');
  if (scores.length !== boxes.length)
    throwArgumentError('scores.length', scores.length, `${boxes.length}, one for each box`);
  const invalidIndex = scores.findIndex((score) => typeof score !== 'number' || Number.isNaN(score));
  if (invalidIndex >= 0) throwArgumentError(`scores[${invalidIndex}]`, scores[invalidIndex], 'a number');
  if (typeof threshold !== 'number' || !(threshold >= 0))
    throwArgumentError('threshold', threshold, 'a number of 0 or more');
  const index = boxes.length >= MIN_INDEXED_BOXES ? new Bvh({ leafSize: 4 }) : undefined;
  const kept: number[] = [];
  index?.update(flat);
  suppressOverlaps(flat, sortByDescendingScore(scores), threshold, index, kept, new WorkCounters());
  return kept;
}
