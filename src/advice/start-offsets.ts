/**
 * Variants of a scene with offset start positions. A setting that passes from one start may pass by chance. An offset
 * is a fraction of one tick's move.
 */
import { translateShape } from '../kit/geometry/shapes.ts';
import { MovingShape } from '../kit/movement/moving-shape.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { World } from '../sim/world.ts';
import { copyBodySpec } from '../sim/body-spec.ts';

/** The budget of body moves for confirming one setting. It applies separately to the full runs and the fine offsets. */
const MAX_BODY_MOVES = 60_000;
const FULL_RUN_COUNT = { min: 8, max: 64 };
/** Its multiples modulo 1 are evenly distributed, for any number of them. */
const GOLDEN_RATIO_CONJUGATE = 0.6180339887498949;
/** A prime number of evenly spaced offsets also covers each substep evenly, whatever the substep count. */
const PRIMES = [251, 127, 67, 37];

const countMovingBodies = ({ bodies }: WorldSetup): number => bodies.filter(({ kind }) => kind !== 'static').length;

/** For a body at rest, the velocity that input or gravity will soon give it. */
function estimateVelocity(
  { velocity, control }: WorldSetup['bodies'][number],
  { gravity }: WorldSetup,
): readonly number[] {
  if (velocity.some(Boolean)) return velocity;
  if (control) return [control.speed, 0];
  return gravity.map((acceleration) => acceleration / 2);
}

/** Returns the offsets from which the whole scene is simulated. */
export function listFullRunOffsets(setup: WorldSetup, ticks: number): number[] {
  const count = Math.max(
    FULL_RUN_COUNT.min,
    Math.min(FULL_RUN_COUNT.max, Math.floor(MAX_BODY_MOVES / (ticks * countMovingBodies(setup)))),
  );
  return Array.from({ length: count }, (_, index) => ((index + 1) * GOLDEN_RATIO_CONJUGATE) % 1);
}

/** Returns finer offsets, for the first `ticks` only. With one substep too few, 1 offset in 100 may tunnel. */
export function listFineOffsets(setup: WorldSetup, ticks: number): number[] {
  const setupCost = setup.bodies.length + (setup.tiles ? setup.tiles.columns * setup.tiles.rows : 0);
  const count = PRIMES.find((prime) => prime * (ticks * countMovingBodies(setup) + setupCost) <= MAX_BODY_MOVES) ?? 0;
  return Array.from({ length: count }, (_, index) => (index + 0.5) / count);
}

/** Returns a function that moves each non-static, non-kinematic body back by `offset`, if its path is clear. */
export function createStartFactory(setup: WorldSetup): (offset: number) => WorldSetup {
  const { bodies, motion } = new World(setup, { motion: 'swept', narrowPhase: 'sat', options: {} });
  const shape = new MovingShape();
  const isPathClear = (id: number, dx: number, dy: number): boolean => {
    if (bodies.indexOf(id) < 0) return true;
    motion.loadShape(bodies.indexOf(id), shape);
    motion.solids.queryPath(shape, { dx, dy });
    return !motion.solids.sweep(shape, { dx, dy });
  };
  return (offset) => ({
    ...setup,
    bodies: setup.bodies.map((spec, id) => {
      if (spec.kind === 'static' || spec.kind === 'kinematic') return spec;
      const seconds = offset / setup.tickRate;
      const [vx, vy] = estimateVelocity(spec, setup);
      const dx = -vx * seconds;
      const dy = -vy * seconds;
      return isPathClear(id, dx, dy) ? copyBodySpec(spec, { shape: translateShape(spec.shape, dx, dy) }) : spec;
    }),
  });
}
