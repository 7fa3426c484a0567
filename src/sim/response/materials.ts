import { NO_BODY, type Bodies } from '../bodies.ts';

/** The maximum restitution of bodies `i` and `j`. An actor's is 0. */
export function combineRestitution({ restitution, solidCount, firstActor }: Bodies, i: number, j: number): number {
  const bodyRestitution = i >= firstActor ? 0 : restitution[i];
  // An actor ignores the restitution of a solid.
  if (j === NO_BODY || j >= firstActor || (i >= firstActor && j < solidCount)) return bodyRestitution;
  return Math.max(bodyRestitution, restitution[j]);
}

/**
 * The geometric mean, so the result is 0 if either friction is. An actor's is 0. Walls and tiles use the friction of
 * body `i`.
 */
export function combineFriction({ friction, firstActor }: Bodies, i: number, j: number): number {
  if (i >= firstActor || j >= firstActor) return 0;
  return j === NO_BODY ? friction[i] : Math.sqrt(friction[i] * friction[j]);
}

/** The minimum upward component of a normal that counts as ground: slopes up to about 45°. */
export const GROUND_NORMAL = 0.7;

/**
 * Clamps `after` between 0 and `before`: a movable body can slow or stop an actor, but not reverse or accelerate it.
 */
export function clampActorVelocity(before: number, after: number): number {
  return Math.max(Math.min(before, 0), Math.min(Math.max(before, 0), after));
}
