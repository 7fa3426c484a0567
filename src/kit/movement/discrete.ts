/**
 * Discrete motion: apply the whole move, on both axes at once, then push the shape out of each solid that it overlaps
 * by the minimum translation vector.
 *
 * Cost: one overlap query per move. It is the simplest method, and is correct for slow bodies against thick walls. It
 * tests only the end of the path, so a fast body tunnels through a thin wall or is pushed out of the far side. And the
 * minimum translation need not oppose the motion: a body that has sunk slightly into a floor is closer to the side of
 * the next tile than to its top, and catches on the seam.
 */
import { depenetrateShape } from './depenetrate.ts';
import { MAX_HITS, type Movement } from './movement.ts';
import type { Contact, SolidQuery } from './solid-query.ts';

export const discrete: Movement = (solids, shape, delta, options, out) => {
  out.begin(shape, delta);
  out.advance(shape);
  out.trace?.onProbe(shape);

  while (solids.queryOverlaps(shape) > 0) {
    // Deep in a block of tiles, each push only leads into the next tile.
    if (out.hitCount === MAX_HITS) {
      depenetrateShape(solids, shape, out);
      return out;
    }
    const solid = findShallowestOverlap(solids);
    shape.resolveOverlap(solid);
    out.addHit(solid, options);
  }
  out.commitWaypoint(shape);
  return out;
};

function findShallowestOverlap({ found, count }: SolidQuery): Contact {
  let shallowest = found[0];
  for (let index = 1; index < count; index++) if (found[index].depth < shallowest.depth) shallowest = found[index];
  return shallowest;
}
