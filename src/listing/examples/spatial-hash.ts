/**
 * The spatial hash, a broad phase.
 *
 * It is a uniform grid whose cells are stored in a hash table, keyed by
 * column and row. Only the cells that hold a box exist, so the world needs no
 * bounds and empty space costs nothing.
 *
 * Cost: O(n) for n evenly spread boxes of about the cell size. It approaches
 * O(n²) when a crowd shares one cell, and a huge box fills many cells.
 *
 * Scope: boxes with a positive width and height. Touching is not overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };
export type Pair = [i: number, j: number];

/** Returns the indices of each pair of boxes that overlap, with i < j. */
export function findPairs(boxes: Box[], cellSize: number): Pair[] {
  const cells = new Map<string, number[]>();
  const pairs: Pair[] = [];
  for (let j = 0; j < boxes.length; j++) {
    // 1. Collect the earlier boxes in this box's cells, and insert it.
    //    The set holds a box once, even if the two share several cells.
    const candidates = new Set<number>();
    for (const key of listCellKeys(boxes[j], cellSize)) {
      const indices = cells.get(key) ?? [];
      for (const i of indices) candidates.add(i);
      indices.push(j);
      cells.set(key, indices);
    }

    // 2. Test the box against those candidates.
    for (const i of candidates) {
      if (boxesOverlap(boxes[i], boxes[j])) pairs.push([i, j]);
    }
  }
  return pairs;
}

/** Returns the key of each cell that `box` covers, such as "3,-1". */
function listCellKeys(box: Box, cellSize: number): string[] {
  const left = Math.floor(box.minX / cellSize);
  const right = Math.floor(box.maxX / cellSize);
  const top = Math.floor(box.minY / cellSize);
  const bottom = Math.floor(box.maxY / cellSize);
  const keys: string[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      keys.push(`${column},${row}`);
    }
  }
  return keys;
}

function boxesOverlap(a: Box, b: Box): boolean {
  const overlapsOnX = a.minX < b.maxX && b.minX < a.maxX;
  const overlapsOnY = a.minY < b.maxY && b.minY < a.maxY;
  return overlapsOnX && overlapsOnY;
}

// Example: two overlapping pairs, a million px apart.
export const input = {
  cellSize: 64,
  boxes: [
    { minX: 20, minY: 24, maxX: 84, maxY: 56 },
    { minX: 48, minY: 40, maxX: 104, maxY: 90 },
    { minX: 200, minY: 14, maxX: 226, maxY: 40 },
    { minX: 1000000, minY: 140, maxX: 1000040, maxY: 176 },
    { minX: 1000024, minY: 160, maxX: 1000072, maxY: 216 },
  ],
};

if (import.meta.main) {
  console.log(findPairs(input.boxes, input.cellSize));
}
