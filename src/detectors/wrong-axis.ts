/** Two faults that are visible in a single move, both a hit resolved along the wrong axis: `snagged` and `thrownSideways`. */
import type { MoveProbe } from './move-probe.ts';

/** As a fraction of the body's thickness: the smallest deviation that is reported. */
const MIN_DEVIATION = 0.1;
/** In pixels: more than any character controller steps up, snaps down or corrects at a corner. */
const MAX_CORRECTION = 14;
/** In pixels: a smaller blocked distance is rounding error. */
const MIN_BLOCKED = 1e-4;
/** As a fraction of the requested move: what an engine's soft contacts may absorb. */
const SOFT_CONTACT_LOSS = 0.3;
/** Unit vectors whose dot product is below this count as perpendicular. */
const PERPENDICULAR_DOT = 0.3;

/**
 * The blocked distance of a body that pressed on a surface and was stopped along it, with nothing in its path, exactly
 * where the surface's next solid begins. Otherwise 0.
 */
export function measureSeamSnag(probe: MoveProbe): number {
  const { requestedX, requestedY, blockedX, blockedY, vx, vy } = probe.move;
  const lossX = computeLoss(probe, requestedX, blockedX, vx);
  const lossY = computeLoss(probe, requestedY, blockedY, vy);
  if (lossX < MIN_BLOCKED || lossY < MIN_BLOCKED) return 0;
  const { friction } = probe.move;
  const allowance = probe.skin > 0 ? SOFT_CONTACT_LOSS : 0;
  if (lossX > friction * lossY + allowance * Math.abs(requestedX) && isStoppedAtSeam(probe, 1, 0, lossX)) return lossX;
  if (lossY > friction * lossX + allowance * Math.abs(requestedY) && isStoppedAtSeam(probe, 0, 1, lossY)) return lossY;
  return 0;
}

/** The distance lost along one axis. An engine may apply the whole move, and reduce `velocity` afterwards. */
function computeLoss({ skin, observation }: MoveProbe, requested: number, blocked: number, velocity: number): number {
  const sign = Math.sign(requested);
  return skin > 0 ? Math.max(blocked * sign, (requested - velocity / observation.tickRate) * sign) : blocked * sign;
}

/** `axisX, axisY` is the axis of travel: 1, 0 or 0, 1. */
function isStoppedAtSeam(probe: MoveProbe, axisX: number, axisY: number, loss: number): boolean {
  const { move, contactDistance } = probe;
  const signX = Math.sign(move.requestedX);
  const signY = Math.sign(move.requestedY);
  const offsetX = signX * contactDistance;
  const offsetY = signY * contactDistance;
  if (contactDistance === 0 || probe.countSolidsAt(axisX * offsetX, axisY * offsetY) > 0) return false;
  // The solids of the surface, excluding the one that the leading edge has only just reached.
  const surfaceIds = probe.listSolidsAt((axisY - axisX) * offsetX, (axisX - axisY) * offsetY).map(({ id }) => id);
  const isAtSeam =
    surfaceIds.length > 0 && probe.listSolidsAt(offsetX, offsetY).some(({ id }) => !surfaceIds.includes(id));
  const lookahead = Math.min(move.thickness, Math.max(loss, probe.tolerance, contactDistance));
  if (!isAtSeam || probe.countSolidsAt(axisX * signX * lookahead, axisY * signY * lookahead) > 0) return false;
  // The blocking solid may be behind the body by now, as when it has slid past the end of a wall.
  return (
    probe.isPathClear(axisX * move.requestedX, axisY * move.requestedY) &&
    !probe.isSweepOpposed(axisX * signX, axisY * signY)
  );
}

/** Whether the body was placed beside the first solid on its path, instead of against the face that it hit. */
export function isThrownSideways(probe: MoveProbe): boolean {
  const { move, observation, shape, down, tolerance } = probe;
  const { deviationX, deviationY, thickness } = move;
  const deviation = Math.sqrt(deviationX * deviationX + deviationY * deviationY);
  if (deviation <= MIN_DEVIATION * thickness || thickness === 0) return false;
  if (isEjected(probe, deviation)) return true;

  const directionX = deviationX / deviation;
  const directionY = deviationY / deviation;
  const { contactDistance } = probe;
  const isBesideStaticSolid = probe
    .listSolidsAt(-directionX * contactDistance, -directionY * contactDistance)
    .some(
      ({ id, normalX, normalY }) =>
        observation.isStaticSolid(id) && normalX * directionX + normalY * directionY > 1 - PERPENDICULAR_DOT,
    );
  if (!isBesideStaticSolid || probe.isOverlappingAtStart()) return false;
  // A grounded character steps up a ledge, or snaps down to the ground, on purpose.
  const isVertical = Math.abs(directionX * down[0] + directionY * down[1]) > 1 - PERPENDICULAR_DOT;
  if (isVertical && probe.countSolidsAt(down[0] * tolerance - move.actualX, down[1] * tolerance - move.actualY) > 0)
    return false;

  const { hits, hitCount } = probe.sweepRequestedMove();
  if (hitCount === 0) return false;
  const { id, normalX, normalY } = hits[0];
  if (!observation.isStaticSolid(id) || Math.abs(normalX * directionX + normalY * directionY) >= PERPENDICULAR_DOT)
    return false;
  const distancePastFace = (shape.x - move.x) * normalX + (shape.y - move.y) * normalY;
  return distancePastFace > contactDistance && !probe.hasDynamicNeighbor();
}

/** Whether a hit displaced the body further than it requested, as when rounding error causes an overlap on the next axis. */
function isEjected(probe: MoveProbe, deviation: number): boolean {
  const { requestedX, requestedY, rotates } = probe.move;
  if (deviation <= MAX_CORRECTION || deviation <= Math.abs(requestedX) + Math.abs(requestedY) || rotates) return false;
  return !probe.isOverlappingAtStart() && probe.sweepRequestedMove().hitCount > 0 && !probe.hasDynamicNeighbor();
}
