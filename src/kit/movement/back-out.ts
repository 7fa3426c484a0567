/** The step that axis-separated motion and substeps share. */
import { depenetrateShape } from './depenetrate.ts';
import type { MoveOptions, MoveResult, Step } from './movement.ts';
import type { Contact, SolidQuery } from './solid-query.ts';
import type { MovingShape } from './moving-shape.ts';

/**
 * Moves by `step`, testing only its end position. If that overlaps a solid, the shape is moved back along its path and
 * the hit is returned. The minimum translation would be wrong: a step that ends past the middle of a wall is nearer to
 * the far side.
 */
export function stepAndResolveOverlap(
  solids: SolidQuery,
  shape: MovingShape,
  step: Step,
  options: MoveOptions,
  out: MoveResult,
): Contact | undefined {
  const first = out.buffers.stepHit;
  shape.savePosition();
  step.dx = out.dx * step.time;
  step.dy = out.dy * step.time;
  shape.moveBy(step);
  out.trace?.onProbe(shape);
  const isClear = solids.queryOverlaps(shape) === 0;
  shape.restorePosition();

  // Backing out of one tile can end in the previous tile, so repeat until the position is free.
  first.time = Infinity;
  for (let solid = solids.sweep(shape, step); solid && solid.time < first.time; solid = solids.sweep(shape, step)) {
    const fraction = step.time * first.copy(solid).time;
    shape.x += out.dx * fraction;
    shape.y += out.dy * fraction;
    shape.updateBox();
    solids.queryOverlaps(shape);
    shape.restorePosition();
  }

  const isHit = first.time < Infinity;
  if (isHit) step.time *= first.time;
  out.advance(shape, step);
  if (isHit) shape.snapToFace(first);
  const hit = isHit ? out.addHit(first, options) : undefined;
  // Any remaining overlap is a rounding error, or a one-way platform entered from its side.
  if (!isClear) depenetrateShape(solids, shape, out);
  out.commitWaypoint(shape);
  return hit;
}
