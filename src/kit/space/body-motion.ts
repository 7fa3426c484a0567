/** The part of a body that a move can change, as plain data. A dry run and a saved state both copy it. */
import type { ActorState } from '../character/actor.ts';
import type { UpVector } from '../character/up-frame.ts';
import type { Body } from './body.ts';

export interface BodyMotion {
  x: number;
  y: number;
  up: UpVector | null;
  groundCosine: number;
  stepHeight: number;
  actorState: ActorState;
  pendingCrossedIds: number[];
  pendingCellKeys: number[];
}

/** Returns a deep copy. */
export function saveMotion(source: BodyMotion): BodyMotion {
  const { x, y, up, groundCosine, stepHeight, actorState, pendingCrossedIds } = source;
  const { isDropping, isCrushed, carrierIds, carriedDistance } = actorState;
  return {
    x,
    y,
    up: up && [up[0], up[1]],
    groundCosine,
    stepHeight,
    actorState: { isDropping, isCrushed, carrierIds: [...carrierIds], carriedDistance },
    pendingCrossedIds: [...pendingCrossedIds],
    pendingCellKeys: [...source.pendingCellKeys],
  };
}

/** The caller must then update the body's tree. */
export function restoreMotion(body: Body, motion: BodyMotion): void {
  const { actorState } = body;
  const { up, actorState: savedState } = motion;
  body.up = up && [up[0], up[1]];
  body.groundCosine = motion.groundCosine;
  body.stepHeight = motion.stepHeight;
  actorState.isDropping = savedState.isDropping;
  actorState.isCrushed = savedState.isCrushed;
  actorState.carrierIds = restoreList(actorState.carrierIds, savedState.carrierIds);
  actorState.carriedDistance = savedState.carriedDistance;
  body.pendingCrossedIds = restoreList(body.pendingCrossedIds, motion.pendingCrossedIds);
  body.pendingCellKeys = restoreList(body.pendingCellKeys, motion.pendingCellKeys);
  body.moveTo(motion.x, motion.y);
}

/** Returns a copy of `saved`, or `current` if both are empty, as they usually are. */
function restoreList(current: number[], saved: readonly number[]): number[] {
  return current.length === 0 && saved.length === 0 ? current : [...saved];
}
