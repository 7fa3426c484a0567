/**
 * Character motion: swept motion with an up direction.
 *
 * In the air the shape slides along what it hits. Once it hits ground, which is any face no steeper than a limit, its
 * fall ends and it walks: it keeps its horizontal distance, follows the ground, and steps over low ledges. So it never
 * slides down a gentle slope or climbs a steep one. If it has walked off the ground, it is snapped back down.
 *
 * Cost: one sweep for each straight segment, and a short one to probe for the ground. It does not tunnel at any speed.
 * It is kinematic and not physical: a slope does not slow a character, and nothing rotates it.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { depenetrateShape } from '../movement/depenetrate.ts';
import type { Movement, MoveOptions } from '../movement/movement.ts';
import type { Delta, MovingShape } from '../movement/moving-shape.ts';
import type { Contact } from '../movement/solid-query.ts';
import { CharacterContext, type CharacterOptions } from './context.ts';
import { correctCorner } from './corner-correction.ts';
import { PROBE_LENGTH, queryCandidates } from './first-hit.ts';
import { findSolidBelow, isGround, isSupported, settleOnGround } from './ground.ts';
import { stepOntoOneWay, stepOverObstacle } from './steps.ts';
import { resolveRoundingOverlap, sweepInFrame, sweepSegment } from './sweep-segment.ts';

/** The limit on the segments of a slide or a walk. */
export const MAX_SEGMENTS = 96;
/** After this many consecutive segments without progress, the shape is wedged. */
const MAX_STALLS = 3;
/** A climb is divided into strides no longer than the shape, so that it stays on a crest, but into at most this many. */
const MAX_STRIDES = 32;

/** `moveCharacter` with the signature of the other methods. It allocates a context, which a game loop should keep instead. */
export const character: Movement<CharacterOptions> = (solids, shape, delta, options, out) => {
  moveCharacter(new CharacterContext(solids, out), shape, delta, options);
  return out;
};

/** Moves `shape` by `delta`, and writes the hits to `context.result`. */
export function moveCharacter(
  context: CharacterContext,
  shape: MovingShape,
  delta: Delta,
  options: CharacterOptions & MoveOptions,
): void {
  const { solids, result } = context;
  context.configure(shape, delta, options);
  result.begin(shape, delta);
  // Without the probes that these two need, a move makes too few queries to gain from it.
  const prefetches = context.snapDistance + context.stepHeight > 0 && isShortMove(shape, delta);
  if (prefetches) prefetchSolids(context, shape, delta);
  if (prefetches && solids.count === 0 && !result.isDone) moveFreely(context, shape);
  else moveAmongSolids(context, shape, delta, options);
  solids.discardPrefetch();
}

/** The bounds of a longer move would hold many solids that are far from its segments. */
function isShortMove({ box }: MovingShape, { dx, dy }: Delta): boolean {
  return Math.abs(dx) + Math.abs(dy) <= box[MAX_X] - box[MIN_X] + (box[MAX_Y] - box[MIN_Y]);
}

/** One search serves most of a move's segments and probes: they stay within its bounds, or rise by `stepHeight`. */
function prefetchSolids(
  { solids, frame, stepHeight, segment }: CharacterContext,
  shape: MovingShape,
  delta: Delta,
): void {
  const { area } = solids;
  const { box } = shape;
  const margin = 2 * PROBE_LENGTH * shape.touchDistance;
  const step = frame.setDelta(segment, 0, stepHeight);
  area[MIN_X] = box[MIN_X] + Math.min(0, delta.dx) + Math.min(0, step.dx) - margin;
  area[MIN_Y] = box[MIN_Y] + Math.min(0, delta.dy) + Math.min(0, step.dy) - margin;
  area[MAX_X] = box[MAX_X] + Math.max(0, delta.dx) + Math.max(0, step.dx) + margin;
  area[MAX_Y] = box[MAX_Y] + Math.max(0, delta.dy) + Math.max(0, step.dy) + margin;
  solids.prefetchArea();
}

/** Completes a move that hits nothing and cannot end on ground. */
function moveFreely({ result }: CharacterContext, shape: MovingShape): void {
  result.advance(shape);
  result.commitWaypoint(shape);
}

function moveAmongSolids(
  context: CharacterContext,
  shape: MovingShape,
  delta: Delta,
  options: CharacterOptions & MoveOptions,
): void {
  const { solids, frame, result, snapDistance, stepHeight } = context;
  const vertical = frame.getVertical(delta);
  const isRising = vertical > 0;
  queryCandidates(solids, shape, delta);
  if (solids.count === 0 && (isRising || (vertical < 0 && snapDistance === 0))) return moveFreely(context, shape);

  const wasOverlapping = resolveInitialOverlap(context, shape);
  const probesGround = snapDistance + stepHeight > 0 && !isRising;
  const wasOnGround = probesGround && isSupported(context, shape);
  context.wasOnGround = wasOnGround;
  // Unless another query has replaced them, the candidates are those of the first segment.
  context.hasCandidates = !wasOverlapping && !probesGround && !result.isDone;

  const hasLanded = slide(context, shape, options);
  if (hasLanded) walk(context, shape, options);
  if (wasOnGround && stepHeight > 0 && frame.getHorizontal(delta) !== 0) stepOntoOneWay(context, shape);

  result.onGround = (!isRising || hasLanded) && settleOnGround(context, shape);
}

/** Moves `shape` out of the solids that it starts in. The last query must have included its position. Returns whether there were any. */
export function resolveInitialOverlap({ solids, result }: CharacterContext, shape: MovingShape): boolean {
  if (shape.isCrushed || !solids.overlapsFound(shape)) return false;
  resolveRoundingOverlap(solids, shape);
  depenetrateShape(solids, shape, result, true);
  resolveRoundingOverlap(solids, shape);
  return true;
}

/** Slides until the move is complete or the shape can walk. Returns whether it can, and then sets `context.groundSlope`. */
function slide(context: CharacterContext, shape: MovingShape, options: CharacterOptions & MoveOptions): boolean {
  const { frame, result, requestedDelta } = context;
  requestedDelta.dx = result.dx;
  requestedDelta.dy = result.dy;
  let maxShift = options.cornerCorrection ?? 0;
  let stallCount = 0;
  for (let segment = 0; segment < MAX_SEGMENTS && stallCount < MAX_STALLS && !result.isDone; segment++) {
    const firstHit = sweepSegment(context, shape, result);
    result.commitWaypoint(shape);
    if (!firstHit) break;
    const solid = context.blocker.copy(firstHit);
    const distance = solid.time * (Math.abs(result.dx) + Math.abs(result.dy));
    stallCount = distance > shape.touchDistance ? 0 : stallCount + 1;
    result.consume(solid);

    const mayShift = maxShift > 0 && frame.getVertical(requestedDelta) > 0 && frame.getNormalVertical(solid) < 0;
    if (mayShift && correctCorner(context, shape, maxShift)) {
      // One correction for each move, so that the total shift stays within `cornerCorrection`.
      maxShift = 0;
      continue;
    }

    solid.isGround = isGround(context, shape, solid);
    context.groundSlope = solid.isGround ? frame.computeSlope(solid) : 0;
    // A ledge that the shape can step over is not a hit, so `walk` must test it first.
    const mayStep = !solid.isGround && context.stepHeight > 0 && frame.getVertical(result) <= 0;
    if (mayStep && settleOnGround(context, shape)) return true;
    const hit = recordHit(context, solid, options);
    if (solid.isGround) return true;

    const isIntoSteepSlope =
      frame.getNormalVertical(hit) > 0 && frame.getHorizontal(result) * frame.getNormalHorizontal(hit) < 0;
    if (isIntoSteepSlope) frame.setDelta(result, 0, frame.getVertical(result));
    else result.deflect(hit);
    if (isIntoSteepSlope || hit.restitution > 0) {
      requestedDelta.dx = result.dx;
      requestedDelta.dy = result.dy;
    }
    // Sliding further would reverse the move, as up the far side of a V.
    if (result.dx * requestedDelta.dx + result.dy * requestedDelta.dy <= 0) break;
  }
  return false;
}

/** Completes the horizontal part of the remaining move, along ground whose slope is `context.groundSlope`. */
function walk(context: CharacterContext, shape: MovingShape, options: MoveOptions): void {
  const { frame, result, progress } = context;
  // Horizontal motion that comes only from a deflection off a steep face is not walked.
  if (frame.getHorizontal(result) * frame.getHorizontal(context.requestedDelta) <= 0) return;
  const maxStride = Math.max(shape.thickness, Math.abs(frame.getHorizontal(result)) / MAX_STRIDES);
  let stallCount = 0;
  for (let segment = 0; segment < MAX_SEGMENTS && stallCount < MAX_STALLS && !result.isDone; segment++) {
    const remaining = frame.getHorizontal(result);
    const isClimbing = context.groundSlope * remaining > 0;
    const stride = isClimbing ? limitClimbingStride(context, remaining, maxStride) : remaining;
    const solid = sweepInFrame(context, shape, stride, context.groundSlope * stride);
    const advance = stride * (solid ? solid.time : 1);
    progress.time = advance / remaining;
    result.consume(progress);
    result.commitWaypoint(shape);

    if (solid && isGround(context, shape, solid)) {
      solid.isGround = true;
      context.groundSlope = frame.computeSlope(recordHit(context, solid, options));
    } else if (solid || isClimbing) {
      const wall = solid && context.blocker.copy(solid);
      const hasDescended = isClimbing && descendFromCrest(context, shape, context.groundSlope * advance);
      if (wall && !hasDescended && !stepOverObstacle(context, shape, maxStride)) {
        wall.isGround = false;
        recordHit(context, wall, options);
        return;
      }
      const below = findSolidBelow(context, shape);
      context.groundSlope = below && isGround(context, shape, below) ? frame.computeSlope(below) : 0;
    }
    stallCount = Math.abs(remaining - frame.getHorizontal(result)) > shape.touchDistance ? 0 : stallCount + 1;
  }
}

/** The corner of a step can be as steep as a wall, and a stride from it must not rise by more than `stepHeight`. */
function limitClimbingStride(context: CharacterContext, remaining: number, maxStride: number): number {
  const { groundSlope, groundCosine, stepHeight } = context;
  const isSteep = groundCosine * Math.sqrt(1 + groundSlope * groundSlope) > 1 + 1e-9;
  const limit = isSteep ? Math.min(maxStride, stepHeight / Math.abs(groundSlope)) : maxStride;
  return Math.sign(remaining) * Math.min(Math.abs(remaining), limit);
}

/** Lowers `shape` by up to the `ascent` of its last stride, which may have passed a crest. Returns whether it descended. */
function descendFromCrest(context: CharacterContext, shape: MovingShape, ascent: number): boolean {
  if (ascent === 0) return false;
  const descent = ascent * (sweepInFrame(context, shape, 0, -ascent)?.time ?? 1);
  context.result.commitWaypoint(shape);
  return descent > shape.touchDistance;
}

/** Adds a hit to the result, and classifies it as a wall or a ceiling unless `solid.isGround`. */
export function recordHit(
  { frame, groundCosine, result }: CharacterContext,
  solid: Contact,
  options: MoveOptions,
): Contact {
  const isCeiling = frame.getNormalVertical(solid) <= -groundCosine;
  result.onCeiling ||= isCeiling;
  result.onWall ||= !solid.isGround && !isCeiling;
  return result.addHit(solid, options, true);
}
