/**
 * Axis-separated movement: move along x, then along y.
 *
 * If a step ends inside a tile, the box backs out the way it came. A step has
 * only one direction, so there is no wrong side to be pushed out of, and the
 * box never snags on the seam between two tiles.
 *
 * Cost: a lookup of the tiles under the box for each axis, and another after
 * each correction. Only the end of a step is tested, so a fast box can tunnel
 * through a thin wall.
 *
 * Scope: a box that starts outside every solid tile. The tile size is an
 * integer, which keeps the tile edges free of rounding errors.
 *
 * From Collision Lab, under the MIT licence. Units are px; y points down.
 */

/** `x` and `y` are the top left corner. */
export type Box = { x: number; y: number; width: number; height: number };

/** In `rows`, each # is a solid tile. */
export type Level = { tileSize: number; rows: string[] };

/** Returns the new position, and the axes on which a tile stopped the box. */
export function moveBox(level: Level, start: Box, dx: number, dy: number) {
  const box = { ...start };
  const isBlockedX = moveAlongAxis(level, box, 'x', dx);
  const isBlockedY = moveAlongAxis(level, box, 'y', dy);
  return { x: box.x, y: box.y, isBlockedX, isBlockedY };
}

/** Moves `box` by `distance`. Returns whether a tile stopped it. */
function moveAlongAxis(
  level: Level,
  box: Box,
  axis: 'x' | 'y',
  distance: number,
): boolean {
  // 1. Take the whole step.
  box[axis] += distance;

  // 2. Back out until the box is flush with the tile. That can end
  //    inside an earlier tile, so repeat until the box is clear.
  const size = axis === 'x' ? box.width : box.height;
  let isBlocked = false;
  let tile = findSolidTile(level, box);
  while (tile) {
    box[axis] = distance > 0 ? tile[axis] - size : tile[axis] + level.tileSize;
    isBlocked = true;
    tile = findSolidTile(level, box);
  }
  return isBlocked;
}

/** Returns the top left corner of a solid tile that `box` overlaps. */
function findSolidTile({ tileSize, rows }: Level, box: Box) {
  if (!Number.isInteger(tileSize)) {
    throw new RangeError(`tileSize must be an integer, but is ${tileSize}.`);
  }
  // Rounding up and subtracting 1 skips a tile that the box only touches.
  const firstColumn = Math.floor(box.x / tileSize);
  const lastColumn = Math.ceil((box.x + box.width) / tileSize) - 1;
  const firstRow = Math.floor(box.y / tileSize);
  const lastRow = Math.ceil((box.y + box.height) / tileSize) - 1;
  for (let row = firstRow; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      if (rows[row]?.[column] === '#') {
        return { x: column * tileSize, y: row * tileSize };
      }
    }
  }
  return null;
}

// Example: a box heads into the corner between a wall and the floor.
export const input = {
  level: {
    tileSize: 32,
    rows: [
      '..........',
      '..........',
      '.......##.',
      '.......##.',
      '.......##.',
      '##.....##.',
      '##########',
      '##########',
    ],
  },
  box: { x: 100, y: 80, width: 28, height: 40 },
  dx: 116,
  dy: 92,
};

if (import.meta.main) {
  console.log(moveBox(input.level, input.box, input.dx, input.dy));
}
