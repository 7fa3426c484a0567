/** The contact points of a frame. */
import type { Contacts } from '../sim/contacts.ts';
import type { Dots } from './culling/dots.ts';
import { overlapsGrid, quantizeCoordinate, type ViewGrid } from './culling/view.ts';

/** Numbers per contact point: x, y and the normal. */
export const CONTACT_SIZE = 4;
/** More points would not be distinguishable on a screen. */
const MAX_DRAWN_POINTS = 100_000;
/** In screen pixels. A shorter normal is not drawn, and its point is one pixel. */
export const MIN_NORMAL_LENGTH = 4;
const MAX_NORMAL_LENGTH = 22;

/** In screen pixels. It is proportional to a typical body, so that normals neither hide small bodies nor vanish on large ones. */
export function computeNormalLength(typicalSize: number, scale: number): number {
  return Math.min(MAX_NORMAL_LENGTH, 1.1 * (typicalSize * scale));
}

/** With a `grid`, omits the points outside it. */
export function packContactPoints({ rowCount, x, y, normalX, normalY }: Contacts, grid?: ViewGrid): Float64Array {
  const points = new Float64Array(CONTACT_SIZE * Math.min(rowCount, MAX_DRAWN_POINTS));
  let offset = 0;
  for (let row = 0; row < rowCount && offset < points.length; row++) {
    if (grid && !overlapsGrid(grid, x[row], y[row], x[row], y[row])) continue;
    points[offset++] = x[row];
    points[offset++] = y[row];
    points[offset++] = normalX[row];
    points[offset++] = normalY[row];
  }
  return offset === points.length ? points : points.slice(0, offset);
}

/** Returns the points within `grid`, as dots if their normals would not be drawn. */
export function cullContactPoints(contacts: Contacts, grid: ViewGrid, typicalSize: number) {
  return computeNormalLength(typicalSize, grid.scale) < MIN_NORMAL_LENGTH
    ? { contacts: new Float64Array(0), contactDots: packContactDots(contacts, grid) }
    : { contacts: packContactPoints(contacts, grid), contactDots: null };
}

function packContactDots({ rowCount, x, y }: Contacts, grid: ViewGrid): Dots {
  const centers = new Uint16Array(2 * Math.min(rowCount, MAX_DRAWN_POINTS));
  let offset = 0;
  for (let row = 0; row < rowCount && offset < centers.length; row++) {
    if (!overlapsGrid(grid, x[row], y[row], x[row], y[row])) continue;
    centers[offset++] = quantizeCoordinate(x[row], grid.minX, grid.stepsPerUnit);
    centers[offset++] = quantizeCoordinate(y[row], grid.minY, grid.stepsPerUnit);
  }
  return { grid, centers: centers.slice(0, offset), styles: new Uint8Array(offset / 2) };
}
