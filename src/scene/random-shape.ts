import type { Point, Shape } from '../kit/geometry/shapes.ts';
import { FULL_TURN, toUnitVector } from '../kit/geometry/trig.ts';
import type { Random } from '../support/random.ts';
import type { Generator } from './schema.ts';

/** The distance of a polygon's vertices from its centre, as a fraction of its size. */
export const POLYGON_RADIUS = 0.58;

export function createShape(
  type: Generator['shapes'][number],
  [x, y]: Point,
  size: number,
  { elongation, vertices }: Pick<Generator, 'elongation' | 'vertices'>,
  random: Random,
): Shape {
  if (type === 'circle') return { type, x, y, radius: size / 2 };
  if (type === 'capsule') {
    // Without elongation it is twice as long as it is thick, and fits in a circle of diameter `size`.
    const radius = size / Math.sqrt(elongation) / 4;
    const halfLength = (size * Math.sqrt(elongation)) / 2 - radius;
    const [dx, dy] = toUnitVector(random.next() * FULL_TURN).map((component) => component * halfLength);
    return { type, start: [x - dx, y - dy], end: [x + dx, y + dy], radius };
  }
  const stretch = random.next() < 0.5 ? Math.sqrt(elongation) : 1 / Math.sqrt(elongation);
  const [width, height] = [size * stretch, size / stretch];
  if (type === 'box') return { type, x: x - width / 2, y: y - height / 2, width, height };
  const randomSideCount = 3 + Math.floor(random.next() * 6);
  const sideCount = vertices ?? randomSideCount;
  const phase = random.next();
  const points = Array.from({ length: sideCount }, (_, corner): Point => {
    const [cos, sin] = toUnitVector(((phase + corner + random.nextInRange(-0.15, 0.15)) / sideCount) * FULL_TURN);
    return [x + cos * width * POLYGON_RADIUS, y + sin * height * POLYGON_RADIUS];
  });
  return { type, points };
}
