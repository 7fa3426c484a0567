/**
 * Whole-pixel movement, as in Celeste and TowerFall.
 *
 * Positions are integers. On each axis, the move is added to a remainder, and
 * the whole pixels in it are taken one at a time until the next is blocked.
 * The fraction that is left carries over to the next tick.
 *
 * Cost: one tile lookup for each pixel moved, which suits small, slow worlds.
 * Nothing can tunnel, and positions have no rounding errors.
 *
 * Scope: a box that starts outside every solid tile. Its position, its size
 * and the tile size are integers.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

/** `x` and `y` are the top left corner. */
export type Box = { x: number; y: number; width: number; height: number };
export type Actor = Box & { remainderX: number; remainderY: number };

/** In `rows`, each # is a solid tile. */
export type Level = { tileSize: number; rows: string[] };

/** In px: how far a jump that clips a corner is nudged sideways. */
export const CORNER_CORRECTION = 4;

/** Returns the actor after the move. Pass that in for the next tick. */
export function moveActor(
  level: Level,
  start: Actor,
  dx: number,
  dy: number,
): Actor {
  const actor = { ...start };

  // 1. Split each move into whole pixels and a remainder.
  const pixelsX = Math.round(actor.remainderX + dx);
  const pixelsY = Math.round(actor.remainderY + dy);
  actor.remainderX += dx - pixelsX;
  actor.remainderY += dy - pixelsY;

  // 2. Step along x. A wall cancels the remainder.
  if (stepPixels(level, actor, 'x', pixelsX) !== 0) actor.remainderX = 0;

  // 3. Step along y. A jump that clips a corner goes on after a nudge.
  let blockedY = stepPixels(level, actor, 'y', pixelsY);
  while (blockedY < 0 && correctCorner(level, actor, dx)) {
    blockedY = stepPixels(level, actor, 'y', blockedY);
  }
  const hasLanded = dy > 0 && isBlocked(level, { ...actor, y: actor.y + 1 });
  if (blockedY !== 0 || hasLanded) actor.remainderY = 0;
  return actor;
}

/** Moves `box` one pixel at a time. Returns the pixels that were blocked. */
function stepPixels(level: Level, box: Box, axis: 'x' | 'y', pixels: number) {
  const step = Math.sign(pixels);
  while (pixels !== 0) {
    if (isBlocked(level, { ...box, [axis]: box[axis] + step })) break;
    box[axis] += step;
    pixels -= step;
  }
  return pixels;
}

/** Nudges `box` sideways to where it can rise. Returns whether it could. */
function correctCorner(level: Level, box: Box, dx: number): boolean {
  // Never nudge against the direction in which the player is moving.
  const directions = dx === 0 ? [-1, 1] : [Math.sign(dx)];
  for (const direction of directions) {
    for (let distance = 1; distance <= CORNER_CORRECTION; distance++) {
      const x = box.x + direction * distance;
      if (isBlocked(level, { ...box, x })) break;
      if (!isBlocked(level, { ...box, x, y: box.y - 1 })) {
        box.x = x;
        return true;
      }
    }
  }
  return false;
}

/** Returns whether `box` overlaps a solid tile. */
function isBlocked({ tileSize, rows }: Level, box: Box): boolean {
  const firstColumn = Math.floor(box.x / tileSize);
  const lastColumn = Math.ceil((box.x + box.width) / tileSize) - 1;
  const firstRow = Math.floor(box.y / tileSize);
  const lastRow = Math.ceil((box.y + box.height) / tileSize) - 1;
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      if (rows[row]?.[column] === '#') return true;
    }
  }
  return false;
}

// Example: a jump clips a ledge by 3 px, and is nudged round it.
export const input = {
  level: { tileSize: 16, rows: ['....', '##..', '....', '....'] },
  actor: { x: 29, y: 36, width: 8, height: 12, remainderX: 0, remainderY: 0 },
  dx: 0.25,
  dy: -10,
};

if (import.meta.main) {
  console.log(moveActor(input.level, input.actor, input.dx, input.dy));
}
