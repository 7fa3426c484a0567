import { createSpace } from '../../src/index.ts';
import { computeReferenceBounds } from './enclosures.ts';
import { createBox, createCircle, createPolygon } from './shapes.ts';

export const FLOOR = createBox(-5000, 0, 10_000, 50);
/** Each stands on y = 0 at x = 0, and is 10 px wide. */
export const ACTORS = {
  box: createBox(-5, -14, 10, 14),
  circle: createCircle(0, -5, 5),
  polygon: createPolygon([-2, 0], [-5, -6], [-5, -10], [0, -14], [5, -10], [5, -6], [2, 0]),
};
export const createRamp = (x, width, degrees) =>
  createPolygon([x, 0], [x + width, -width * Math.tan((degrees * Math.PI) / 180)], [x + width, 0]);

export function createTestSpace(solids, actor = ACTORS.box, tiles = undefined) {
  const space = createSpace({ tiles });
  const ids = solids.map((solid) => (solid.type ? space.add(solid) : space.add(solid.shape, solid.options)));
  const hero = space.add(actor, { kind: 'actor' });
  const getFootPosition = () => {
    const [minX, , maxX, maxY] = computeReferenceBounds(space.shapeOf(hero));
    return [(minX + maxX) / 2, maxY];
  };
  const repeatMove = (times, delta, options) => Array.from({ length: times }, () => space.move(hero, delta, options));
  return { space, ids, hero, getFootPosition, repeatMove, move: (delta, options) => space.move(hero, delta, options) };
}
