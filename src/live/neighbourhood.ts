/** Queries on a frame for the bodies around one body. */
import { MAX_X, MIN_X } from '../kit/geometry/boxes.ts';
import { getDotX, getDotY, listDotIds } from './culling/dots.ts';
import type { WorldFrame } from './world-frame.ts';

export interface PairedBody {
  index: number;
  touches: boolean;
}

export type PickableBodies = Pick<
  WorldFrame,
  'origin' | 'count' | 'id' | 'x' | 'y' | 'radius' | 'boxes' | 'vertexStart' | 'vertices'
>;

/** Returns the bodies of `world`, followed by its dots as boxes of no size. */
export function listPickableBodies(world: WorldFrame): PickableBodies {
  const { origin, dots, vertices } = world;
  if (!dots) return world;
  const count = world.count + dots.styles.length;
  const id = new Uint32Array(count);
  const [x, y, radius, boxes] = [1, 1, 1, 4].map((rowSize) => new Float64Array(rowSize * count));
  const vertexStart = new Uint32Array(count + 1).fill(vertices.length);
  const bodies = { origin, count, id, x, y, radius, boxes, vertexStart, vertices };
  for (const column of ['id', 'x', 'y', 'radius', 'boxes', 'vertexStart'] as const) bodies[column].set(world[column]);
  id.set(listDotIds(dots), world.count);
  for (let i = world.count; i < count; i++) {
    x[i] = boxes[4 * i] = boxes[4 * i + 2] = getDotX(dots, i - world.count);
    y[i] = boxes[4 * i + 1] = boxes[4 * i + 3] = getDotY(dots, i - world.count);
  }
  return bodies;
}

/** Returns the bodies that form a broad-phase pair with body `i`. */
export function listPairedBodies({ pairs, pairTouches }: WorldFrame, i: number): PairedBody[] {
  const pairedBodies: PairedBody[] = [];
  for (let p = 0; p < pairTouches.length; p++) {
    const a = pairs[2 * p];
    const b = pairs[2 * p + 1];
    if (a === i || b === i) pairedBodies.push({ index: a === i ? b : a, touches: pairTouches[p] === 1 });
  }
  return pairedBodies;
}

/** Returns the `count` bodies whose AABBs are nearest to `area`, nearest first. `gap` is 0 for one that touches it. */
export function findNearestBodies(
  world: Pick<WorldFrame, 'count' | 'boxes'>,
  area: ArrayLike<number>,
  count: number,
): { index: number; gap: number }[] {
  const { boxes } = world;
  const nearest: { index: number; gap: number }[] = [];
  const getAxisGap = (i: number, axis: number): number =>
    Math.max(0, boxes[4 * i + MIN_X + axis] - area[MAX_X + axis], area[MIN_X + axis] - boxes[4 * i + MAX_X + axis]);
  for (let index = 0; index < world.count; index++) {
    const gap = Math.sqrt(getAxisGap(index, 0) ** 2 + getAxisGap(index, 1) ** 2);
    if (nearest.length === count && gap >= nearest[count - 1].gap) continue;
    nearest.push({ index, gap });
    nearest.sort((a, b) => a.gap - b.gap).splice(count);
  }
  return nearest;
}
