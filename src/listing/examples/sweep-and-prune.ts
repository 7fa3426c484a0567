/**
 * Sweep and prune, a broad phase.
 *
 * Sort the boxes by their left edges. A box can then overlap only those that
 * follow it in the list and start before its right edge. Boxes move little in
 * a tick, so the previous tick's order needs only a few corrections.
 *
 * Cost: O(n) to sort n boxes that are nearly in order, plus one test for each
 * pair that overlaps on x. That is O(n²) for a tall stack of boxes, and so is
 * the first sort of an unordered list.
 *
 * Scope: boxes with a positive width and height. Touching is not overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };
export type Pair = [i: number, j: number];

/**
 * Returns the indices of each pair of boxes that overlap, with i < j.
 * `order` holds every index once, and is sorted in place. Pass the same
 * array in every tick.
 */
export function findPairs(boxes: Box[], order: number[]): Pair[] {
  // 1. Sort by left edge.
  sortByMinX(boxes, order);

  // 2. Sweep along the list from each box.
  const pairs: Pair[] = [];
  for (let position = 0; position < order.length; position++) {
    const i = order[position];
    for (let next = position + 1; next < order.length; next++) {
      const j = order[next];
      // 3. Prune: this box and all later ones start too far to the right.
      if (boxes[j].minX >= boxes[i].maxX) break;
      // The two overlap on x, so only y is left to test.
      if (boxes[i].minY < boxes[j].maxY && boxes[j].minY < boxes[i].maxY) {
        pairs.push(i < j ? [i, j] : [j, i]);
      }
    }
  }
  return pairs;
}

/** Insertion sort, which is fast on a list that is nearly sorted. */
function sortByMinX(boxes: Box[], order: number[]): void {
  for (let next = 1; next < order.length; next++) {
    const i = order[next];
    let position = next;
    while (position > 0 && boxes[order[position - 1]].minX > boxes[i].minX) {
      order[position] = order[position - 1];
      position--;
    }
    order[position] = i;
  }
}

// Example: box 0 overlaps box 1, and box 4 overlaps box 5.
export const input = {
  order: [0, 1, 2, 3, 4, 5],
  boxes: [
    { minX: 20, minY: 24, maxX: 84, maxY: 56 },
    { minX: 48, minY: 40, maxX: 104, maxY: 90 },
    { minX: 200, minY: 14, maxX: 226, maxY: 40 },
    { minX: 224, minY: 46, maxX: 280, maxY: 80 },
    { minX: 140, minY: 140, maxX: 180, maxY: 176 },
    { minX: 164, minY: 160, maxX: 212, maxY: 216 },
  ],
};

if (import.meta.main) {
  console.log(findPairs(input.boxes, input.order));
}
