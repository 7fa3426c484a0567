/** The bodies and the arguments for the `queries` suite. */
import type { BoxShape, Point, Shape } from '../../src/index.ts';
import type { Random } from '../../src/support/random.ts';

/** Calls in one round. */
export const CALL_COUNT = 2000;
/** In pixels: there is one body for each square of this side, whatever their count. */
export const SPACING = 50;
const RAY_LENGTH = 300;

export function createBoxes(random: Random, count: number, bodyCount: number, sizes = [8, 32]): BoxShape[] {
  const side = SPACING * Math.sqrt(bodyCount);
  return Array.from({ length: count }, () => ({
    type: 'box',
    x: random.nextInRange(0, side),
    y: random.nextInRange(0, side),
    width: random.nextInRange(sizes[0], sizes[1]),
    height: random.nextInRange(sizes[0], sizes[1]),
  }));
}

/** Returns a box, a circle, a hexagon or a capsule by turns, at the position of `box`. */
export function toMixedShape(box: BoxShape, index: number): Shape {
  const { x, y, width, height } = box;
  const radius = width / 2;
  if (index % 4 === 0) return box;
  if (index % 4 === 1) return { type: 'circle', x, y, radius };
  if (index % 4 === 2) return { type: 'capsule', start: [x, y], end: [x + radius, y + height], radius: radius / 2 };
  const angles = Array.from({ length: 6 }, (_, vertex) => height + (vertex * Math.PI) / 3);
  return {
    type: 'polygon',
    points: angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
  };
}

export function createDeltas(random: Random): Point[] {
  return Array.from({ length: CALL_COUNT }, () => {
    const angle = random.nextInRange(0, 2 * Math.PI);
    return [RAY_LENGTH * Math.cos(angle), RAY_LENGTH * Math.sin(angle)];
  });
}
