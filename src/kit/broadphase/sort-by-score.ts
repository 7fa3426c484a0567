/**
 * Returns the indices by descending score. For equal scores, the lower index comes first.
 *
 * It is a bottom-up merge sort. The built-in sort calls a function for each comparison, which would take most of the
 * time of non-maximum suppression.
 */
export function sortByDescendingScore(scores: ArrayLike<number>): number[] {
  const count = scores.length;
  let order: number[] = [];
  for (let i = 0; i < count; i++) order.push(i);
  let merged = order.slice();
  for (let runLength = 1; runLength < count; runLength *= 2) {
    for (let start = 0; start < count; start += 2 * runLength) mergeRuns(scores, order, start, runLength, merged);
    [order, merged] = [merged, order];
  }
  return order;
}

/** Merges the two sorted runs of `order` that begin at `start` into the same range of `out`. */
function mergeRuns(scores: ArrayLike<number>, order: number[], start: number, runLength: number, out: number[]): void {
  const middle = Math.min(order.length, start + runLength);
  const end = Math.min(order.length, middle + runLength);
  let left = start;
  let right = middle;
  let next = start;
  while (left < middle && right < end) {
    // 0 or 1, because a branch on it would be unpredictable.
    const takesRight = +(scores[order[right]] > scores[order[left]]);
    out[next++] = order[left + takesRight * (right - left)];
    right += takesRight;
    left += 1 - takesRight;
  }
  while (left < middle) out[next++] = order[left++];
  while (right < end) out[next++] = order[right++];
}
