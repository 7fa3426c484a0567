import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import { mixBits } from '../support/hash.ts';
import { Random } from '../support/random.ts';
import type { Bodies } from './bodies.ts';
import type { WorldSetup } from './setup.ts';

/**
 * Moves each teleporting body to a random position in `region`. The position is a function of `seed` and `tick`, so
 * there is no state to save.
 */
export function teleportBodies(bodies: Bodies, { region, seed }: WorldSetup, tick: number, heldIndex: number): void {
  if (!region) return;
  const random = new Random(mixBits(seed) + tick);
  const { boxes } = bodies;
  for (let i = bodies.solidCount; i < bodies.count; i++) {
    if (!bodies.specs[i].teleports || i === heldIndex) continue;
    const offset = 4 * i;
    bodies.x[i] += random.nextInRange(region[MIN_X] - boxes[offset + MIN_X], region[MAX_X] - boxes[offset + MAX_X]);
    bodies.y[i] += random.nextInRange(region[MIN_Y] - boxes[offset + MIN_Y], region[MAX_Y] - boxes[offset + MAX_Y]);
    bodies.commitPosition(i);
  }
}
