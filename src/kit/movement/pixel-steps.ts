/** The whole-pixel steps that pixel motion and its moving platforms share. */
import type { MoveResult } from './movement.ts';
import type { Contact, SolidQuery } from './solid-query.ts';
import type { Delta, MovingShape } from './moving-shape.ts';

/** A longer move skips its free pixels with one sweep. The result is the same, and the cost does not grow with the speed. */
const MAX_STEPPED_PIXELS = 64;

/** Adds one axis of `delta` to the shape's remainder, and returns the whole pixels that it subtracts from the remainder. */
export function extractWholePixels(shape: MovingShape, isX: boolean, delta: Delta): number {
  const total = isX ? shape.remainderX + delta.dx : shape.remainderY + delta.dy;
  // Round half to even. Math.round rounds halves up, so moves to the left and to the right would differ.
  const rounded = Math.round(total);
  const pixels = rounded - total === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
  if (isX) shape.remainderX = total - pixels;
  else shape.remainderY = total - pixels;
  // Adding 0 turns -0 into 0, which engines pass around without allocating.
  return pixels + 0;
}

/** Sets `target` to a displacement along one axis, and returns it. */
export function setAxisDelta(target: Delta, isX: boolean, pixels: number): Delta {
  target.dx = isX ? pixels : 0;
  target.dy = isX ? 0 : pixels;
  return target;
}

export function stepAlongAxis(shape: MovingShape, isX: boolean, pixels: number): void {
  shape.x += isX ? pixels : 0;
  shape.y += isX ? 0 : pixels;
  shape.updateBox();
}

/** Returns the solid that occupies the next pixel in `direction`, if any. */
export function findBlocker(
  solids: SolidQuery,
  shape: MovingShape,
  isX: boolean,
  direction: number,
  out: MoveResult,
): Contact | undefined {
  shape.savePosition();
  stepAlongAxis(shape, isX, direction);
  const isOccupied = solids.queryOverlaps(shape) > 0;
  shape.restorePosition();
  if (isOccupied) return solids.found[0];
  // Only a shape at most one pixel thick can tunnel in one step.
  const hit =
    shape.thickness <= 1 ? findFirstHit(solids, shape, setAxisDelta(out.buffers.probe, isX, direction)) : undefined;
  return hit && hit.time < 1 ? hit : undefined;
}

function findFirstHit(solids: SolidQuery, shape: MovingShape, delta: Delta): Contact | undefined {
  solids.queryPath(shape, delta);
  return solids.sweep(shape, delta);
}

/** Steps until `pixels` are complete or the next pixel is occupied. Returns the signed number that remain. */
export function movePixels(
  solids: SolidQuery,
  shape: MovingShape,
  isX: boolean,
  pixels: number,
  out: MoveResult,
): number {
  const direction = pixels < 0 ? -1 : 1;
  if (Math.abs(pixels) > MAX_STEPPED_PIXELS) {
    const fraction = findFirstHit(solids, shape, setAxisDelta(out.buffers.probe, isX, pixels))?.time ?? 1;
    const freePixels = direction * Math.max(0, Math.floor(Math.abs(pixels) * fraction) - 1);
    stepAlongAxis(shape, isX, freePixels);
    pixels -= freePixels;
  }
  for (; pixels !== 0 && !findBlocker(solids, shape, isX, direction, out); pixels -= direction) {
    stepAlongAxis(shape, isX, direction);
    out.commitWaypoint(shape);
  }
  return pixels;
}
