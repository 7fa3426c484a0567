/**
 * Swept motion: compute the time of impact with each solid along the path, move to the earliest, and continue with the
 * remaining displacement, sliding along the face or rebounding from it.
 *
 * Cost: one path query, and one more for each hit. It does not tunnel at any speed, and the body never overlaps a wall.
 * It is exact for shapes that translate; a body that also rotates is rotated first.
 *
 * Handling hits in order of time keeps it from catching on seams. On a tiled floor the side of the next tile is also a
 * hit, but the floor comes first, and after sliding along the floor the shape only grazes the next tile.
 *
 * The test of one shape against one solid is in `geometry/sweep.ts`.
 */
import { depenetrateShape } from './depenetrate.ts';
import { MAX_HITS, type Movement, type MoveOptions, type MoveResult } from './movement.ts';
import type { Contact, SolidQuery } from './solid-query.ts';
import type { MovingShape } from './moving-shape.ts';

export interface SweptOptions {
  /** With `stop`, the first hit ends the move. Otherwise the rest slides, or rebounds by the hit's `restitution`. */
  afterHit?: string;
}

export const swept: Movement<SweptOptions> = (solids, shape, delta, options, out) => {
  out.begin(shape, delta);
  for (let hits = 0; hits < MAX_HITS; hits++) {
    sweepToFirstHit(solids, shape, options, out);
    if (out.isDone) break;
  }
  return out;
};

/** Advances to the first hit, and deflects the remaining displacement. */
export function sweepToFirstHit(
  solids: SolidQuery,
  shape: MovingShape,
  options: SweptOptions & MoveOptions,
  out: MoveResult,
): void {
  const solid = findFirstOnPath(solids, shape, out);
  out.advance(shape, solid);
  if (solid) {
    shape.snapToFace(solid);
    out.deflect(out.addHit(solid, options, true));
    if (options.afterHit === 'stop') out.dx = out.dy = 0;
  }
  out.commitWaypoint(shape);
  // A solid reached at almost the same time can be entered by a rounding error.
  if (solids.overlapsFound(shape)) depenetrateShape(solids, shape, out);
}

/** Returns the first solid on the remaining path. A shape that overlaps a solid is depenetrated first. */
export function findFirstOnPath(solids: SolidQuery, shape: MovingShape, out: MoveResult): Contact | undefined {
  solids.queryPath(shape, out);
  if (solids.overlapsFound(shape)) {
    depenetrateShape(solids, shape, out);
    solids.queryPath(shape, out);
  }
  return solids.sweep(shape, out);
}
