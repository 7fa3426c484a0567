/**
 * Pixel motion, as in Celeste and TowerFall: positions are integers. For each axis, x then y, the move is added to a
 * remainder, the whole pixels are extracted, and the shape steps one pixel at a time until the next is occupied.
 *
 * Cost: one overlap query per pixel moved, so it suits small, slow, low-resolution worlds. In return shapes never
 * overlap, there are no rounding errors, and "is there a solid one pixel away" is an exact test. Corner correction, and
 * platforms that carry and crush, each take a few lines on top of that test.
 */
import { depenetrateShape } from './depenetrate.ts';
import type { Movement, MoveOptions, MoveResult } from './movement.ts';
import type { SolidQuery } from './solid-query.ts';
import type { MovingShape } from './moving-shape.ts';
import { findBlocker, stepAlongAxis, extractWholePixels, movePixels } from './pixel-steps.ts';

export interface PixelOptions {
  /** A rising shape that clips a corner by up to this many pixels is shifted around it. */
  cornerCorrection?: number;
  /** The sign of the shape's velocity along x, which corner correction never opposes. By default, that of the move. */
  runDirection?: number;
}

export const pixel: Movement<PixelOptions> = (solids, shape, delta, options, out) => {
  out.begin(shape, delta);
  depenetrateShape(solids, shape, out);
  snapToPixels(solids, shape, out);

  const remainingX = movePixels(solids, shape, true, extractWholePixels(shape, true, delta), out);
  if (remainingX !== 0) stopIfBlocked(solids, shape, true, remainingX, options, out);

  const { cornerCorrection = 0, runDirection = Math.sign(delta.dx) } = options;
  let remainingY = movePixels(solids, shape, false, extractWholePixels(shape, false, delta), out);
  while (remainingY < 0) {
    const isCorrected =
      (runDirection <= 0 && correctCorner(solids, shape, -1, cornerCorrection, out)) ||
      (runDirection >= 0 && correctCorner(solids, shape, 1, cornerCorrection, out));
    if (!isCorrected) break;
    out.commitWaypoint(shape);
    remainingY = movePixels(solids, shape, false, remainingY, out);
  }
  // A fall of less than a pixel takes no step, so the ground must be probed.
  if (remainingY !== 0 || delta.dy > 0) stopIfBlocked(solids, shape, false, remainingY, options, out);
  out.dx = out.dy = 0;
  return out;
};

/** Moves a shape at a non-integer position to the nearest free pixel, and adds the difference to its remainder. */
function snapToPixels(solids: SolidQuery, shape: MovingShape, out: MoveResult): void {
  const { x, y } = shape;
  if (Number.isInteger(x) && Number.isInteger(y)) return;
  for (let candidate = 0; candidate < 4; candidate++) {
    const toX = candidate & 1 ? Math.floor(x) + Math.ceil(x) - Math.round(x) : Math.round(x);
    const toY = candidate & 2 ? Math.floor(y) + Math.ceil(y) - Math.round(y) : Math.round(y);
    shape.x = toX;
    shape.y = toY;
    shape.updateBox();
    if (solids.queryOverlaps(shape) > 0) continue;
    shape.remainderX += x - toX;
    shape.remainderY += y - toY;
    return out.commitWaypoint(shape);
  }
  shape.moveTo(x, y);
}

/** Records a hit if the next pixel is occupied. The shape then rebounds by the hit's restitution times `remainingPixels`. */
function stopIfBlocked(
  solids: SolidQuery,
  shape: MovingShape,
  isX: boolean,
  remainingPixels: number,
  options: MoveOptions,
  out: MoveResult,
): void {
  const direction = remainingPixels < 0 ? -1 : 1;
  const solid = findBlocker(solids, shape, isX, direction, out);
  if (!solid) return;
  const blockedDistance = remainingPixels + (isX ? shape.remainderX : shape.remainderY);
  if (isX) shape.remainderX = 0;
  else shape.remainderY = 0;
  solid.normalX = isX ? -direction : 0;
  solid.normalY = isX ? 0 : -direction;
  const { restitution } = out.addHit(solid, options);
  if (restitution === 0) return;
  out.dx = out.dy = -restitution * blockedDistance;
  movePixels(solids, shape, isX, extractWholePixels(shape, isX, out), out);
}

/** Shifts `shape` in `direction` by up to `maxShift` pixels, if that frees the pixel above it. */
function correctCorner(
  solids: SolidQuery,
  shape: MovingShape,
  direction: number,
  maxShift: number,
  out: MoveResult,
): boolean {
  const { x, y } = shape;
  for (let pixels = 0; pixels < maxShift && !findBlocker(solids, shape, true, direction, out); pixels++) {
    stepAlongAxis(shape, true, direction);
    if (!findBlocker(solids, shape, false, -1, out)) return true;
  }
  shape.moveTo(x, y);
  return false;
}
