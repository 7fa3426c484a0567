/**
 * An actor is a shape that the character controller moves, such as a player. This is the state that it keeps between
 * moves. The library's spaces and the lab's `character` method both use it.
 */
import { FLOAT_ZERO } from '../float-zero.ts';
import type { MoveOptions } from '../movement/movement.ts';
import type { Delta, MovingShape } from '../movement/moving-shape.ts';
import { isAscending } from '../movement/one-way.ts';
import type { CharacterContext, CharacterOptions } from './context.ts';
import { RESPONSES, type MoveResponse } from './responses.ts';

/** Plain data, so `structuredClone` saves it. The position is in the actor's shape. */
export interface ActorState {
  /** It has moved with `dropThrough`, the option that ignores one-way platforms, and has neither landed nor jumped since. A descending one-way platform carries it. */
  isDropping: boolean;
  /** A platform has pushed it against a solid and now overlaps it. It stays inside until it moves out. */
  isCrushed: boolean;
  /** The ids of the platforms that have moved it since its own last move. */
  carrierIds: number[];
  /** How far those have moved it to the right, so that two platforms which move together do not add up. */
  carriedDistance: number;
}

export function createActorState(): ActorState {
  return { isDropping: false, isCrushed: false, carrierIds: [], carriedDistance: FLOAT_ZERO };
}

export function isInitialActorState(actor: ActorState): boolean {
  return !actor.isDropping && !actor.isCrushed && actor.carrierIds.length === 0;
}

export function clearCarriers(actor: ActorState): void {
  if (actor.carrierIds.length > 0) actor.carrierIds.length = 0;
  actor.carriedDistance = 0;
}

/** Moves an actor's `shape` by `delta`, and updates its state. The caller must first set the collision filter (category and mask) of `context.solids` to the actor's. */
export function moveActor(
  context: CharacterContext,
  actor: ActorState,
  shape: MovingShape,
  delta: Delta,
  options: CharacterOptions & MoveOptions & { response?: MoveResponse },
): void {
  if (actor.isCrushed) actor.isCrushed = context.solids.queryOverlaps(shape) > 0;
  shape.isCrushed = actor.isCrushed;
  RESPONSES[options.response ?? 'slide'](context, shape, delta, options);
  shape.isCrushed = false;
  actor.isDropping =
    options.dropThrough === true || (actor.isDropping && !isAscending(shape, delta) && !context.result.onGround);
  clearCarriers(actor);
}
