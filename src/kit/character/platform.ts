/**
 * How a moving solid affects an actor. It carries an actor that stands on it. It pushes an actor in its path along the
 * normal of the face that hits it, no further than it needs to pass. In both cases the actor makes a swept move of its
 * own, so it never passes through a wall. If it is still in the platform's path after that, it is crushed.
 *
 * To move a platform:
 * 1. Call `beginPlatformMove`, and exclude the platform from the queries for solids.
 * 2. Call `pushOrCarryActor` for each actor that overlaps `context.searchArea` and collides with the platform.
 * 3. Include the platform again, and translate it.
 * 4. Call `resolveRoundingOverlap` for each actor that was moved.
 */
import { MAX_X } from '../geometry/boxes.ts';
import { Delta, type MovingShape } from '../movement/moving-shape.ts';
import { getBlockingNormal } from '../movement/one-way.ts';
import { Solid } from '../movement/solid-query.ts';
import { clearCarriers, type ActorState } from './actor.ts';
import { moveCharacter } from './character.ts';
import type { CharacterContext, CharacterOptions } from './context.ts';
import { isGround } from './ground.ts';
import { sweepSegment } from './sweep-segment.ts';
import type { UpVector } from './up-frame.ts';

/** The options that decide whether an actor stands on a platform. */
export type GroundOptions = Required<Pick<CharacterOptions, 'up' | 'groundCosine' | 'stepHeight'>>;

export type PushOutcome = 'untouched' | 'moved' | 'crushed';

/** The sine of the smallest angle between a wall and the platform's face at which an actor can escape along the wall. */
const MIN_WEDGE_SINE = 0.1;
/** The first push is along the platform's normal, and the others are along the walls that are hit. */
const MAX_PUSHES = 6;
/** In touch distances: the length of the probe for a platform below an actor, and the margin of the search area. */
export const GROUND_PROBE_LENGTH = 4;
const SEARCH_MARGIN = 8;
/** As a fraction of a push. */
const BISECTION_TOLERANCE = 1e-14;
const SLIDE_ONLY: CharacterOptions = { up: null };

/** The move of one platform, and the buffers that it reuses for each actor. */
export class PlatformContext {
  readonly character: CharacterContext;
  /** The platform before its move. The caller fills it in. */
  readonly platform = new Solid();
  readonly delta = new Delta();
  /** An actor's move in the platform's frame of reference, which is the negated `delta`. */
  readonly relativeDelta = new Delta();
  /** Contains every actor that the move can affect. */
  readonly searchArea = new Float64Array(4);

  readonly push = new Delta();
  readonly probe = new Delta();
  /** The normal of the face that hits the actor, and the coordinate along it that the actor must reach. */
  faceNormalX = NaN;
  faceNormalY = NaN;
  targetOffset = NaN;

  constructor(character: CharacterContext) {
    this.character = character;
  }
}

/** Prepares the move of `context.platform`, whose shape is `platformShape`, by `delta`. */
export function beginPlatformMove(context: PlatformContext, platformShape: MovingShape, delta: Delta): void {
  context.delta.dx = delta.dx;
  context.delta.dy = delta.dy;
  context.relativeDelta.dx = -delta.dx;
  context.relativeDelta.dy = -delta.dy;
  platformShape.updateTolerances(delta);
  const margin = SEARCH_MARGIN * platformShape.touchDistance;
  for (let side = 0; side < 4; side++) {
    const outward = side < MAX_X ? -1 : 1;
    const displacement = Math.max(0, outward * (side & 1 ? delta.dy : delta.dx));
    context.searchArea[side] = platformShape.box[side] + outward * (displacement + margin);
  }
}

/** Applies the platform's move to an actor's `shape`, and updates its state. The solids' filter must be the actor's. */
export function pushOrCarryActor(
  context: PlatformContext,
  actor: ActorState,
  shape: MovingShape,
  options: GroundOptions,
): PushOutcome {
  const { character, platform, delta, push } = context;
  const { up } = options;
  const { x, y } = shape;
  // A platform that moves the actor for a second time has begun another tick.
  if (actor.carrierIds.includes(platform.id)) clearCarriers(actor);
  character.configure(shape, delta, options);
  // `GroundOptions` has no `snapDistance`, so one in the caller's object must not make a corner ground.
  character.snapDistance = 0;
  shape.oneWayMode = 'by shape';

  const isRiding =
    up !== null && (isStandingOn(context, shape, up) || (actor.isDropping && isDescendingPast(context, shape)));
  const fraction = isRiding ? 1 : computeBlockedFraction(context, shape);
  if (fraction === 0) return 'untouched';

  push.dx = delta.dx * fraction;
  push.dy = delta.dy * fraction;
  context.faceNormalX = platform.normalX;
  context.faceNormalY = platform.normalY;
  context.targetOffset = (x + push.dx) * platform.normalX + (y + push.dy) * platform.normalY;

  shape.isCrushed = actor.isCrushed;
  const isCarried = up !== null && (isRiding || isGround(character, shape, platform));
  const isClear = (isCarried && carry(context, actor, shape, up)) || pushAside(context, shape);
  shape.isCrushed = false;

  if (up) actor.carriedDistance += (shape.y - y) * up[0] - (shape.x - x) * up[1];
  actor.carrierIds.push(platform.id);
  if (isClear || platform.isOneWay) return 'moved';
  actor.isCrushed = true;
  return 'crushed';
}

/** Applies `context.push`, less the part that other platforms have applied. Returns true if the shape is known to be clear. */
function carry(context: PlatformContext, actor: ActorState, shape: MovingShape, up: UpVector): boolean {
  const { character, platform, push } = context;
  const upX = up[0];
  const upY = up[1];
  const horizontal = push.dy * upX - push.dx * upY;
  const alreadyCarried = Math.max(Math.min(0, horizontal), Math.min(Math.max(0, horizontal), actor.carriedDistance));
  push.dx += alreadyCarried * upY;
  push.dy -= alreadyCarried * upX;
  const targetHeight = (shape.x + push.dx) * upX + (shape.y + push.dy) * upY;
  moveCharacter(character, shape, push, SLIDE_ONLY);

  // A face that the shape slid along may have kept it from descending with the platform.
  const excessHeight = shape.x * upX + shape.y * upY - targetHeight;
  push.dx = -excessHeight * upX;
  push.dy = -excessHeight * upY;
  if (excessHeight > shape.touchDistance) sweepSegment(character, shape, push);
  if (alreadyCarried === 0 || excessHeight < -shape.touchDistance) return false;

  // Carried ahead by another platform, the shape is behind the plane of the face, but may be past the end of the face.
  const { x, y } = shape;
  shape.moveBy(context.relativeDelta);
  const isClear = !character.solids.overlaps(shape, platform) || platform.depth <= shape.touchDistance;
  shape.moveTo(x, y);
  return isClear;
}

function isStandingOn({ character, platform, probe }: PlatformContext, shape: MovingShape, up: UpVector): boolean {
  // The probe is longer than the slop, so that its hit is not a graze.
  probe.dx = -up[0] * GROUND_PROBE_LENGTH * shape.touchDistance;
  probe.dy = -up[1] * GROUND_PROBE_LENGTH * shape.touchDistance;
  return character.solids.sweepAgainst(shape, probe, platform) && isGround(character, shape, platform);
}

/** Whether the top of a one-way platform would descend below the shape's bottom, and so catch the shape again. */
function isDescendingPast({ character, platform, delta, probe }: PlatformContext, shape: MovingShape): boolean {
  if (!platform.isOneWay) return false;
  const side = getBlockingNormal(shape, platform);
  const isFloor = side[0] * shape.oneWayUp[0] + side[1] * shape.oneWayUp[1] >= character.groundCosine;
  if (!isFloor || delta.dx * side[0] + delta.dy * side[1] >= 0) return false;
  const { x, y } = shape;
  // Sweep back from the shape's relative position after the move.
  probe.dx = delta.dx - side[0] * shape.touchDistance;
  probe.dy = delta.dy - side[1] * shape.touchDistance;
  shape.moveTo(x - probe.dx, y - probe.dy);
  const isHit = character.solids.sweepAgainst(shape, probe, platform);
  shape.moveTo(x, y);
  return isHit;
}

/** Returns the fraction of the platform's move that remains when it hits `shape`, or 0 if it misses. */
function computeBlockedFraction({ character, platform, relativeDelta }: PlatformContext, shape: MovingShape): number {
  const { solids } = character;
  if (solids.overlaps(shape, platform) && !platform.isOneWay) {
    // A shape that is already crushed is pushed by the nearest face.
    const isApproaching = relativeDelta.dx * platform.normalX + relativeDelta.dy * platform.normalY < 0;
    return isApproaching ? 1 : 0;
  }
  return solids.sweepAgainst(shape, relativeDelta, platform) ? 1 - platform.time : 0;
}

/** Pushes `shape` until it reaches `context.targetOffset`, or the platform misses it. Returns false if it is blocked. */
function pushAside(context: PlatformContext, shape: MovingShape): boolean {
  const { character, push, faceNormalX, faceNormalY } = context;
  const { result } = character;
  let directionX = faceNormalX;
  let directionY = faceNormalY;
  for (let pushCount = 0; ; pushCount++) {
    const shortfall = context.targetOffset - shape.x * faceNormalX - shape.y * faceNormalY;
    push.dx = faceNormalX;
    push.dy = faceNormalY;
    if (shortfall <= shape.touchDistance || !isHitAfterPush(context, shape, shape.touchDistance)) return true;
    const sine = directionX * faceNormalX + directionY * faceNormalY;
    if (pushCount === MAX_PUSHES || Math.abs(sine) <= MIN_WEDGE_SINE) return false;
    push.dx = (directionX * shortfall) / sine;
    push.dy = (directionY * shortfall) / sine;
    shortenPush(context, shape);
    moveCharacter(character, shape, push, SLIDE_ONLY);
    if (result.hitCount === 0) return true;
    // Blocked by a wall, the shape may still escape along it, as when a wedge is driven under the shape.
    const wall = result.hits[result.hitCount - 1];
    directionX = -wall.normalY;
    directionY = wall.normalX;
  }
}

/** A face that is round, or that slides past, needs only a fraction of `context.push`. Bisection finds that fraction. */
function shortenPush(context: PlatformContext, shape: MovingShape): void {
  const { push } = context;
  const almostAll = 1 - shape.touchDistance / (Math.abs(push.dx) + Math.abs(push.dy));
  if (isHitAfterPush(context, shape, almostAll)) return;
  let low = 0;
  let high = 1;
  while (high - low > BISECTION_TOLERANCE) {
    const middle = (low + high) / 2;
    if (isHitAfterPush(context, shape, middle)) low = middle;
    else high = middle;
  }
  push.dx *= high;
  push.dy *= high;
}

/** Whether the platform would hit `shape` after `fraction` of `context.push`. A one-way platform is assumed to. */
function isHitAfterPush(context: PlatformContext, shape: MovingShape, fraction: number): boolean {
  const { platform, push, relativeDelta } = context;
  const { solids } = context.character;
  if (platform.isOneWay) return true;
  const { x, y } = shape;
  shape.moveTo(x + push.dx * fraction, y + push.dy * fraction);
  const isHit = solids.overlaps(shape, platform) || solids.sweepAgainst(shape, relativeDelta, platform);
  shape.moveTo(x, y);
  return isHit;
}
