/** The bodies of a culled frame that cover at most 2 × 2 screen pixels, at 5 bytes each. */
import { restoreCoordinate, type ViewGrid } from './view.ts';

/** In screen pixels. A smaller body has no outline, AABB or overlap in any view. */
export const MAX_DOT_SIZE = 2;
/** In screen pixels. A smaller body rounds to one pixel. */
export const SINGLE_PIXEL_SIZE = 1.5;
/** Bits of `Dots.styles`. A `wide` dot covers 2 × 2 pixels. */
export const DOT_STYLE = { touching: 1, solid: 2, wide: 4 } as const;
/** The number of combinations of those bits. */
export const DOT_STYLE_COUNT = 8;

export interface Dots {
  grid: ViewGrid;
  /** The quantized x, y of each AABB's centre. */
  centers: Uint16Array;
  styles: Uint8Array;
}

export interface BodyDots extends Dots {
  /** The dots' ids, as runs of consecutive ids: the first id and the length of each. */
  idRuns: Uint32Array;
}

export function listDotIds({ idRuns, styles }: BodyDots): Uint32Array {
  const ids = new Uint32Array(styles.length);
  for (let offset = 0, index = 0; offset < idRuns.length; offset += 2)
    for (let n = 0; n < idRuns[offset + 1]; n++) ids[index++] = idRuns[offset] + n;
  return ids;
}

export function getDotX({ grid, centers }: Dots, index: number): number {
  return restoreCoordinate(centers[2 * index], grid.minX, grid.step);
}

export function getDotY({ grid, centers }: Dots, index: number): number {
  return restoreCoordinate(centers[2 * index + 1], grid.minY, grid.step);
}
