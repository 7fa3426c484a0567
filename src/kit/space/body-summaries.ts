import { ensureCapacity } from '../buffers.ts';
import { copyBox, overlapsBox } from '../geometry/boxes.ts';
import type { Body } from './body.ts';

/** A row is as long as two boxes. It starts with the body's box, and these fields follow. */
const ROW_LENGTH = 8;
const MIN_ROW_COUNT = 64;
const ID = 4;
const CATEGORY = 5;
const IS_BOX = 6;

/**
 * What an overlap query reads of each body, in 64 bytes for each leaf of a `BodyTree`. Among thousands of bodies, reading
 * the `Body` objects costs more in cache misses than the rest of the query.
 */
export class BodySummaries {
  private rows = new Float64Array(0);

  write({ leaf, box, id, category, isBox }: Body): void {
    if (ROW_LENGTH * leaf >= this.rows.length)
      this.rows = ensureCapacity(this.rows, ROW_LENGTH * Math.max(MIN_ROW_COUNT, 2 * leaf));
    const { rows } = this;
    copyBox(box, 0, rows, 2 * leaf);
    rows[ROW_LENGTH * leaf + ID] = id;
    rows[ROW_LENGTH * leaf + CATEGORY] = category;
    rows[ROW_LENGTH * leaf + IS_BOX] = Number(isBox);
  }

  /** Whether the body has a category in `mask`, and its box overlaps `area`. */
  matches(leaf: number, area: Float64Array, mask: number): boolean {
    return (this.rows[ROW_LENGTH * leaf + CATEGORY] & mask) !== 0 && overlapsBox(area, 0, this.rows, 2 * leaf);
  }

  getId(leaf: number): number {
    return this.rows[ROW_LENGTH * leaf + ID];
  }

  isBox(leaf: number): boolean {
    return this.rows[ROW_LENGTH * leaf + IS_BOX] !== 0;
  }
}
