/**
 * Two common errors in collision response, applied after the motion method so that they work with every method and
 * scene. The third, keeping the velocity, is in `response/impact.ts`.
 */
import { findFirstOnPath } from '../../kit/movement/swept.ts';
import type { OptionValues } from '../../support/options.ts';
import type { Motion } from './motion.ts';

type MoveAll = (motion: Motion) => void;

export function applyResponseErrors(moveAll: MoveAll, { onHit, pushOut, pushDistance }: OptionValues): MoveAll {
  const isUndone = onHit === 'undo';
  if (!isUndone && pushOut !== 'fixed') return moveAll;
  let requestedX = new Float64Array(0);
  let requestedY = new Float64Array(0);
  return (motion) => {
    const { bodies, plan } = motion;
    // A schedule may overwrite the plan's displacements.
    if (requestedX.length !== plan.dx.length) {
      requestedX = new Float64Array(plan.dx.length);
      requestedY = new Float64Array(plan.dy.length);
    }
    requestedX.set(plan.dx);
    requestedY.set(plan.dy);
    moveAll(motion);
    for (let i = bodies.solidCount; i < bodies.count; i++) {
      if (plan.hitCounts[i] === 0) continue;
      plan.dx[i] = requestedX[i];
      plan.dy[i] = requestedY[i];
      motion.selectBody(i);
      if (isUndone) undoMove(motion);
      else pushByFixedAmount(motion, Number(pushDistance));
      motion.commitPosition();
    }
  };
}

/** `if (hit) position = old`: the free part of the move is lost along with the blocked part. */
function undoMove({ shape, plan, body, out }: Motion): void {
  shape.moveTo(plan.startX[body], plan.startY[body]);
  out.commitWaypoint(shape);
}

/** `while (overlaps) position -= distance`: the body ends short of the wall, and then moves into it again. */
function pushByFixedAmount(motion: Motion, distance: number): void {
  const { firstNormalX, firstNormalY, lastNormalX, lastNormalY } = motion.plan;
  const i = motion.body;
  pushAlongNormal(motion, firstNormalX[i], firstNormalY[i], distance);
  if (firstNormalX[i] !== lastNormalX[i] || firstNormalY[i] !== lastNormalY[i])
    pushAlongNormal(motion, lastNormalX[i], lastNormalY[i], distance);
}

function pushAlongNormal(
  { solids, shape, plan, body, out }: Motion,
  normalX: number,
  normalY: number,
  distance: number,
): void {
  const depth =
    (shape.x - plan.startX[body] - plan.dx[body]) * normalX + (shape.y - plan.startY[body] - plan.dy[body]) * normalY;
  if (depth <= 0) return;
  const gap = Math.ceil(depth / distance) * distance - depth;
  out.begin(shape, { dx: gap * normalX, dy: gap * normalY });
  // Only the gap is intended, so the push must not enter a wall behind the body.
  out.advance(shape, findFirstOnPath(solids, shape, out));
  out.commitWaypoint(shape);
}
