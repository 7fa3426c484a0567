import { Convex } from '../../kit/geometry/convex.ts';
import { toConvex } from '../../kit/geometry/to-convex.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import { Manifold } from '../../kit/narrowphase/manifold.ts';
import { collideSat } from '../../kit/narrowphase/sat.ts';

/**
 * The index of the smallest body within `tolerance` of (`x`, `y`), or -1. Preferring the smallest keeps a body on
 * top of a large one selectable.
 */
export function pickBody(
  world: Pick<WorldFrame, 'count' | 'boxes' | 'vertices' | 'vertexStart' | 'radius'>,
  x: number,
  y: number,
  tolerance: number,
): number {
  const { boxes, vertices, vertexStart, radius } = world;
  const pointer = toConvex({ type: 'circle', x, y, radius: tolerance });
  const [outline, box] = [new Convex(), new Convex()];
  const manifold = new Manifold();
  let pickedIndex = -1;
  let minArea = Infinity;
  for (let i = 0; i < world.count; i++) {
    const [minX, minY, maxX, maxY] = [boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]];
    const area = (maxX - minX) * (maxY - minY);
    if (x + tolerance < minX || x - tolerance > maxX || y + tolerance < minY || y - tolerance > maxY || area >= minArea)
      continue;
    Object.assign(outline, { xy: vertices, start: vertexStart[i], end: vertexStart[i + 1], radius: radius[i] });
    if (!collideSat(outline.start === outline.end ? box.setBox(boxes, i) : outline, pointer, manifold)) continue;
    pickedIndex = i;
    minArea = area;
  }
  return pickedIndex;
}
