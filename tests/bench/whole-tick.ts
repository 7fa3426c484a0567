/** A whole tick against other physics engines. */
import { parseScene } from '../../src/scene/parse.ts';
import { formatCount, formatMs, formatNumber } from '../../src/support/format.ts';
import { WORLD_STRATEGY } from '../../src/sim/detection.ts';
import { CROSS_CHECK_INTERVAL } from '../../src/support/pairs.ts';
import { measureMs } from '../../src/measure/clock.ts';
import { measureRounds } from './measure.ts';
import { computeMean, computeMedian } from '../../src/measure/timing.ts';
import { computeRatios, printRow, printSpeedUp, formatSpread } from './report.ts';
import { createEngineStepper, createRunStepper, type Stepper } from './steppers.ts';

const ROUNDS = 7;
const WARM_UP = 2;
/** So each round pays for one cross-check, and for its share of the keyframes. */
const TICKS = CROSS_CHECK_INTERVAL;
/** The allowed relative difference from our simulation in bounce count and mean speed. */
const MAX_RELATIVE_DIFFERENCE = { bounces: 0.25, speed: 0.1 };
/** In px/s. A smaller change of velocity is rounding. */
const MIN_BOUNCE = 1;
const BOX2D = 'Box2D 3';

/** Steps once, and infers bounces from velocity changes, because engines define contacts differently. */
function observeTick(stepper: Stepper): Record<keyof typeof MAX_RELATIVE_DIFFERENCE, number> {
  const before = stepper.getVelocities();
  stepper.step();
  const after = stepper.getVelocities();
  return {
    bounces: after.filter(([vx, vy], i) => Math.hypot(vx - before[i][0], vy - before[i][1]) > MIN_BOUNCE).length,
    speed: computeMean(after.map(([vx, vy]) => Math.hypot(vx, vy))),
  };
}

/** Every engine gets the same elastic, non-rotating 10 px boxes, which cover a tenth of the area within the walls. */
async function benchEngines(count: number, peers: string[], target: number, plan: { rounds: number; warmUp: number }) {
  const generator = { count, size: 10, density: 0.1, aspect: 1 };
  const scene = parseScene({ version: 1, restitution: 1, generator, lanes: [{ broadPhase: WORLD_STRATEGY }] });
  const steppers = [createRunStepper(scene)];
  for (const name of peers) steppers.push(await createEngineStepper(name, scene));
  const entries = steppers.map((stepper) => ({ stepper, seen: [] as ReturnType<typeof observeTick>[] }));
  const times = measureRounds(entries, plan, () => ({ stepper, seen: observations }) => {
    const ms = measureMs(performance, () => {
      for (let tick = 0; tick < TICKS; tick++) stepper.step();
    });
    observations.push(observeTick(stepper));
    return ms / TICKS;
  });
  for (const stepper of steppers) stepper.finish();

  const work = entries.map(({ seen: observations }) => ({
    bounces: computeMean(observations.slice(plan.warmUp).map(({ bounces }) => bounces)),
    speed: observations.at(-1)!.speed,
  }));
  const formatWork = (n: number): string =>
    `${formatCount(Math.round(work[n].bounces))}, ${formatNumber(work[n].speed)} px/s`;
  printRow(`a tick of run, ${formatCount(count)} boxes, one ${WORLD_STRATEGY} lane`, formatSpread(times[0], ' ms'));
  printRow('  bodies that bounce in a tick, and mean speed at the end', formatWork(0));
  peers.forEach((name, peer) => {
    const n = peer + 1;
    const label = `over ${name} (${formatMs(computeMedian(times[n]))})`;
    if (name === BOX2D) printSpeedUp(label, times[0], times[n], target);
    else printRow(label, formatSpread(computeRatios(times[n], times[0]), '×'));
    const isNear = (quantity: keyof typeof MAX_RELATIVE_DIFFERENCE): boolean =>
      Math.abs(work[n][quantity] / work[0][quantity] - 1) <= MAX_RELATIVE_DIFFERENCE[quantity];
    printRow('  its bounces and speed', formatWork(n), {
      text: `within ${100 * MAX_RELATIVE_DIFFERENCE.bounces}% and ${100 * MAX_RELATIVE_DIFFERENCE.speed}% of ours`,
      met: isNear('bounces') && isNear('speed'),
    });
  });
}

export async function benchTick(): Promise<void> {
  await benchEngines(10_000, [BOX2D, 'Rapier', 'matter-js'], 3, { rounds: ROUNDS, warmUp: WARM_UP });
  await benchEngines(100_000, [BOX2D, 'Rapier'], 6, { rounds: 3, warmUp: 1 });
  printRow(
    'Their solvers do more: joints and sleeping, and in Box2D 3 and Rapier, sub-steps and continuous collision.',
    '',
  );
}
