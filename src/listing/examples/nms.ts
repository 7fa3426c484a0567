/**
 * Non-maximum suppression (NMS): keep one box for each detected object.
 *
 * Visit the boxes from the highest score to the lowest. Keep a box unless it
 * is a duplicate of one that is already kept, which means that their
 * intersection over union (IoU) is above a threshold.
 *
 * Cost: a sort, then up to n × k comparisons for n boxes of which k are kept.
 * A spatial index would skip the boxes that do not overlap.
 *
 * Scope: boxes with a positive width and height, and a threshold from 0 to 1.
 * Of two equal scores, the earlier box goes first.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };

/** Returns the indices of the boxes that are kept, highest score first. */
export function suppressDuplicates(
  boxes: Box[],
  scores: number[],
  threshold: number,
): number[] {
  // 1. Sort the indices by descending score.
  const order = [...boxes.keys()].toSorted((i, j) => scores[j] - scores[i]);

  const kept: number[] = [];
  const suppressed = new Set<number>();
  for (const [position, i] of order.entries()) {
    // 2. Keep the best box that is left.
    if (suppressed.has(i)) continue;
    kept.push(i);

    // 3. Suppress its duplicates among the boxes with lower scores.
    for (const j of order.slice(position + 1)) {
      if (computeIou(boxes[i], boxes[j]) > threshold) suppressed.add(j);
    }
  }
  return kept;
}

/** Returns 1 for identical boxes, and 0 for boxes that do not overlap. */
function computeIou(a: Box, b: Box): number {
  const width = Math.min(a.maxX, b.maxX) - Math.max(a.minX, b.minX);
  const height = Math.min(a.maxY, b.maxY) - Math.max(a.minY, b.minY);
  if (width <= 0 || height <= 0) return 0;
  const intersection = width * height;
  return intersection / (computeArea(a) + computeArea(b) - intersection);
}

function computeArea(box: Box): number {
  return (box.maxX - box.minX) * (box.maxY - box.minY);
}

// Example: boxes 0 to 2 are one object, and boxes 3 and 4 are another.
export const input = {
  boxes: [
    { minX: 10, minY: 10, maxX: 110, maxY: 110 },
    { minX: 20, minY: 15, maxX: 120, maxY: 115 },
    { minX: 5, minY: 20, maxX: 105, maxY: 120 },
    { minX: 100, minY: 40, maxX: 180, maxY: 140 },
    { minX: 105, minY: 45, maxX: 185, maxY: 145 },
  ],
  scores: [0.7, 0.9, 0.6, 0.8, 0.5],
  threshold: 0.5,
};

if (import.meta.main) {
  console.log(suppressDuplicates(input.boxes, input.scores, input.threshold));
}
