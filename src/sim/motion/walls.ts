import type { MoveResult } from '../../kit/movement/movement.ts';
import type { Motion } from './motion.ts';

/**
 * Clamps the shape to the walls where the method missed them, such as the side of a body whose ray is parallel to a
 * wall.
 */
export function keepInsideWalls({ setup, solids, shape, wallBox }: Motion, out?: MoveResult): void {
  const { walls } = setup;
  if (!walls || !(solids.mask & 1)) return;
  for (let side = 0; side < 4; side++) {
    if ((shape.box[side] - walls[side]) * (side < 2 ? -1 : 1) <= 0) continue;
    wallBox[side ^ 2] = walls[side];
    shape.alignSide(side, wallBox);
    out?.commitWaypoint(shape);
  }
}
