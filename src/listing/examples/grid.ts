/**
 * The uniform grid, a broad phase.
 *
 * Divide the world into equal cells, and insert each box into every cell that
 * it covers. Two boxes can overlap only if they share a cell, so pairs are
 * tested only within each cell.
 *
 * Cost: O(n) for n evenly spread boxes of about the cell size, plus a visit
 * to every cell. It approaches O(n²) when a crowd shares one cell.
 *
 * Scope: boxes with a positive width and height. A box outside the grid goes
 * into the nearest cells. Touching is not overlapping.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

export type Box = { minX: number; minY: number; maxX: number; maxY: number };
export type Pair = [i: number, j: number];

/** The top left corner of the grid is at 0, 0. */
export type Grid = { cellSize: number; columnCount: number; rowCount: number };

/** Returns the indices of each pair of boxes that overlap, with i < j. */
export function findPairs(boxes: Box[], grid: Grid): Pair[] {
  // 1. Insert the index of each box into the cells that it covers.
  const cellCount = grid.columnCount * grid.rowCount;
  const cells = Array.from({ length: cellCount }, (): number[] => []);
  for (let i = 0; i < boxes.length; i++) {
    const [left, top] = findCell(grid, boxes[i].minX, boxes[i].minY);
    const [right, bottom] = findCell(grid, boxes[i].maxX, boxes[i].maxY);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        cells[row * grid.columnCount + column].push(i);
      }
    }
  }

  // 2. Test the pairs within each cell.
  const pairs: Pair[] = [];
  for (let cell = 0; cell < cellCount; cell++) {
    const indices = cells[cell];
    for (const i of indices) {
      for (const j of indices) {
        if (j <= i) continue;
        // Two boxes can share several cells. Test them in only one.
        if (cell !== findFirstSharedCell(grid, boxes[i], boxes[j])) continue;
        if (boxesOverlap(boxes[i], boxes[j])) pairs.push([i, j]);
      }
    }
  }
  return pairs;
}

/** Returns the column and row of the cell nearest to the point x, y. */
function findCell(grid: Grid, x: number, y: number): number[] {
  const column = Math.floor(x / grid.cellSize);
  const row = Math.floor(y / grid.cellSize);
  return [
    Math.max(0, Math.min(column, grid.columnCount - 1)),
    Math.max(0, Math.min(row, grid.rowCount - 1)),
  ];
}

/** Returns the index of the top left cell that holds both `a` and `b`. */
function findFirstSharedCell(grid: Grid, a: Box, b: Box): number {
  const x = Math.max(a.minX, b.minX);
  const y = Math.max(a.minY, b.minY);
  const [column, row] = findCell(grid, x, y);
  return row * grid.columnCount + column;
}

function boxesOverlap(a: Box, b: Box): boolean {
  const overlapsOnX = a.minX < b.maxX && b.minX < a.maxX;
  const overlapsOnY = a.minY < b.maxY && b.minY < a.maxY;
  return overlapsOnX && overlapsOnY;
}

// Example: box 0 overlaps box 1, and box 4 overlaps box 5.
export const input = {
  grid: { cellSize: 64, columnCount: 5, rowCount: 4 },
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
  console.log(findPairs(input.boxes, input.grid));
}
