/** Helpers for the strategies that divide space into cells or strips. */

/**
 * The most cells, or cell entries, allowed for `boxCount` boxes. A cell size that needs more is doubled, so that memory
 * stays linear.
 */
export function getCellBudget(boxCount: number): number {
  return 8 * boxCount + (1 << 18);
}

/**
 * The number of cells that cover `min` to `max`. Dividing first avoids overflow, so doubling `size` always terminates.
 */
export function countCells(min: number, max: number, size: number): number {
  return Math.max(1, Math.ceil(max / size) - Math.floor(min / size));
}

/**
 * Two boxes can share several cells, but their pair must be reported once. Only the top-left shared cell is both in the
 * first column of either box and in the first row of either. A cell entry therefore stores these two flags in its low
 * bits: `(boxIndex << FLAG_BITS) | flags`.
 */
export const FIRST_COLUMN = 1;
export const FIRST_ROW = 2;
export const FLAG_BITS = 2;
