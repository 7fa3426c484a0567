/** Detects settings that remove an engine's faults, but change the scene's outcome grossly in another way. */
import { createSimulation } from '../sim/create.ts';
import type { Method, WorldSetup } from '../sim/setup.ts';
import { formatNumber } from '../support/format.ts';
import { copyBodySpec } from '../sim/body-spec.ts';

/** The tolerance on the highest speed that a collision can produce. */
const SPEED_TOLERANCE = 1.25;
/** The factor by which the distance that unaffected bodies travel may change. */
const MAX_DISTANCE_RATIO = 2;
/** Per body and tick, in pixels: smaller differences are solver noise. */
const NOISE_DISTANCE = 0.25;

interface MotionSummary {
  /** In px/tick. */
  peakSpeed: number;
  /** The sum of all bodies' path lengths, in pixels. */
  distance: number;
  /** The sum over the ticks of the number of bodies that can move. */
  moveCount: number;
}

export interface SideEffectContext {
  setup: WorldSetup;
  ticks: number;
  /** The lane's method without the fix. */
  original: Method;
  /** A built-in method without faults, which shows the speeds that the scene itself produces. */
  reference: Method;
  /** The ids of the bodies that have a fault under `original`. */
  faultyIds: ReadonlySet<number>;
}

function summariseMotion(setup: WorldSetup, method: Method, ticks: number): MotionSummary {
  const simulation = createSimulation(setup, method);
  const summary = { peakSpeed: 0, distance: 0, moveCount: 0 };
  while (simulation.tick <= ticks && !simulation.status.stopped) {
    const { vx, vy, staticCount, count } = simulation.bodies;
    for (let index = staticCount; index < count; index++) {
      const speed = Math.hypot(vx[index], vy[index]) / setup.tickRate;
      summary.peakSpeed = Math.max(summary.peakSpeed, speed);
      summary.distance += speed;
      summary.moveCount++;
    }
    simulation.step();
  }
  simulation.dispose?.();
  return summary;
}

function findExcessSpeed(fixed: Method, { setup, ticks, original, reference }: SideEffectContext): string | undefined {
  const [before, expected, after] = [original, reference, fixed].map(
    (method) => summariseMotion(setup, method, ticks).peakSpeed,
  );
  const restitution = setup.bodies.reduce((highest, body) => Math.max(highest, body.restitution), 0);
  // A body at speed v that meets a much heavier one at -v leaves at (1 + 2e)v.
  const limit = SPEED_TOLERANCE * (1 + 2 * restitution) * Math.max(before, expected) + 1;
  if (after <= limit) return undefined;
  return `a body then reaches ${formatNumber(after)} px/tick, against ${formatNumber(before)} now`;
}

/** Runs the scene without the faulty bodies, whose collisions are meant to change. */
function findChangedDistance(fixed: Method, context: SideEffectContext): string | undefined {
  const { setup, ticks, original, faultyIds } = context;
  const bodies = setup.bodies.map((body, id) =>
    faultyIds.has(id) ? copyBodySpec(body, { appearAt: Infinity }) : body,
  );
  const [before, after] = [original, fixed].map((method) => summariseMotion({ ...setup, bodies }, method, ticks));
  const [shorter, longer] = [before.distance, after.distance].sort((a, b) => a - b);
  if (longer <= MAX_DISTANCE_RATIO * shorter + NOISE_DISTANCE * before.moveCount) return undefined;
  return `the bodies that had no fault then travel ${formatNumber(after.distance)} px, against ${formatNumber(before.distance)} now`;
}

/** Returns a clause that describes the first side effect of the method `fixed`, or undefined if it has none. */
export function findSideEffect(fixed: Method, context: SideEffectContext): string | undefined {
  return findExcessSpeed(fixed, context) ?? findChangedDistance(fixed, context);
}
