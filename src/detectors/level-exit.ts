import type { Bounds } from '../kit/geometry/shapes.ts';
import type { MoveProbe } from './move-probe.ts';

/** In multiples of its thickness: how far outside the level a body without gravity must be, as it can turn back. */
const MIN_FLOATING_DISTANCE = 3;

/** Whether a confined body is outside `levelBounds` and is not returning. */
export function hasLeftLevel({ move, down, observation }: MoveProbe, levelBounds: Bounds): boolean {
  if (move.confinement === 'none') return false;
  for (let side = 0; side < 4; side++) {
    const axis = side & 1;
    const outward = side < 2 ? -1 : 1;
    const distance = (move.box[side ^ 2] - levelBounds[side]) * outward;
    if (distance <= 0) continue;
    const outwardSpeed = (axis === 0 ? move.vx : move.vy) * outward;
    const mayReturn =
      move.confinement === 'falling'
        ? down[axis] * outward <= 0 || outwardSpeed < 0
        : distance < MIN_FLOATING_DISTANCE * move.thickness;
    // A platform with a velocity of its own may have left `levelBounds` too.
    if (!mayReturn && !observation.otherBodies?.hasPlatformBeyond(move.box, side)) return true;
  }
  return false;
}
