/** Bullets fired at a wall through the real simulation, from evenly spaced starting offsets. */
import { parseScene } from '../scene/parse.ts';
import { createWorldSetup } from '../scene/setup.ts';
import { createSimulation } from '../sim/create.ts';
import { loadEngines } from '../sim/engines/load.ts';
import { getBodyBounds } from '../sim/simulation.ts';
import { createEmptyTrial, type Result } from './result.ts';
import { getCandidateMethod } from './lane-candidates.ts';
import type { BenchmarkCandidate } from './stages.ts';
import { listGridPoints, type Axis } from './variables.ts';

/** Each shot creates its own scene, so `applyToScene` is the identity. */
function createShotAxis(name: string, label: string, unit: string, values: number[]): Axis {
  return {
    name,
    values,
    applyToScene: (scene) => scene,
    spec: { label, unit, help: '', limits: [0, 1e6], slider: [0, 1e6] },
  };
}
export const SHOT_AXES = [
  createShotAxis('speed', 'Speed', 'px/tick', [2, 5, 10, 20, 50, 100, 200, 500]),
  createShotAxis('wall', 'Wall', 'px', [1, 2, 4, 8, 16, 32]),
];
export const REFERENCE_WALL_PX = 8;
export const OFFSET_COUNT = 100;
/** A prime, so that no substep count aligns with the offsets, and high enough to detect a failure rate of 1 in 500. */
const FINE_OFFSET_COUNT = 503;
/**
 * A shot ends once no bullet on the near side has advanced by more than `px` for `ticks` ticks, or after `maxTicks`.
 */
const SETTLED = { px: 0.01, ticks: 3, maxTicks: 120 };

/** Returns the number of square bullets that end beyond a wall of thickness `wall`. `speed` is in px per tick. */
export async function fireBullets(
  candidate: BenchmarkCandidate,
  bulletSize: number,
  [speed, wall]: number[],
  offsetCount = OFFSET_COUNT,
) {
  await loadEngines([candidate.id]);
  const scene = createShotScene(bulletSize, speed, wall, offsetCount);
  const simulation = createSimulation(createWorldSetup(scene), getCandidateMethod(candidate));
  const getRearEdges = (): number[] =>
    Array.from({ length: offsetCount }, (_, index) => getBodyBounds(simulation, index + 1)[0]);
  // A simulated frame spike is a run of ticks in which nothing moves.
  const requiredIdleTicks = SETTLED.ticks + Number(candidate.options.longestSpike ?? 0);
  let idleTicks = 0;
  let rearEdges = getRearEdges();
  while (idleTicks < requiredIdleTicks && simulation.tick < SETTLED.maxTicks + requiredIdleTicks) {
    simulation.step();
    const previousEdges = rearEdges;
    rearEdges = getRearEdges();
    const hasAdvanced = rearEdges.some((x, index) => x < wall && x > previousEdges[index] + SETTLED.px);
    idleTicks = hasAdvanced ? 0 : idleTicks + 1;
  }
  // A bullet that an engine has pushed to the far face rests slightly inside the wall.
  const tunnelled = rearEdges.filter((x) => x > wall - Math.min(bulletSize, wall) / 2).length;
  const { stopped, remarks = [] } = simulation.status;
  simulation.dispose?.();
  if (stopped) throw new Error(stopped);
  return { faults: { tunnelled }, remarks: [...remarks] };
}

/** Body 0 is the wall, and the others are the bullets. */
function createShotScene(bulletSize: number, speed: number, wall: number, offsetCount: number) {
  const createBox = (x: number, y: number, width: number, height: number) => ({ type: 'box', x, y, width, height });
  // Bullets are far from each other and from the wall's ends, so that none is pushed out sideways.
  const pitch = 4 * (bulletSize + wall);
  const bullets = Array.from({ length: offsetCount }, (_, index) => {
    // From the exact centre of its interval, a step could land flush with both faces in turn.
    const x = -bulletSize - (speed * (index + 0.5 - 1e-4)) / offsetCount;
    return { shape: createBox(x, pitch * (index + 1), bulletSize, bulletSize), velocity: [speed * 60, 0] };
  });
  const bodies = [{ shape: createBox(0, 0, wall, pitch * (offsetCount + 2)), static: true }, ...bullets];
  return parseScene({ version: 1, tickRate: 60, bodies });
}

/** Bisects for the lowest integer speed at which a bullet passes the reference wall. `failing` is one such speed. */
export async function findFirstFailingSpeed(
  candidate: BenchmarkCandidate,
  bulletSize: number,
  failing: number,
): Promise<number> {
  for (let safe = 0; failing - safe > 1;) {
    const speed = (safe + failing) >> 1;
    if ((await fireBullets(candidate, bulletSize, [speed, REFERENCE_WALL_PX], FINE_OFFSET_COUNT)).faults.tunnelled > 0)
      failing = speed;
    else safe = speed;
  }
  return failing;
}

/** Returns a candidate's faults in each cell, and the speed at which it first fails. */
export async function computeTunnellingMap(candidate: BenchmarkCandidate, bulletSize: number) {
  const cells = [];
  for (const at of listGridPoints(SHOT_AXES)) cells.push({ at, ...(await fireBullets(candidate, bulletSize, at)) });
  const failingSpeed = cells.find(({ at, faults }) => at[1] === REFERENCE_WALL_PX && faults.tunnelled > 0)?.at[0];
  return { cells, first: failingSpeed && (await findFirstFailingSpeed(candidate, bulletSize, failingSpeed)) };
}

/** Converts the `maps` of a result saved by release 0.1.0 to trials. */
export function migrateResult({ maps = [], ...result }: Result): Result {
  if (maps.length === 0) return result;
  const candidates = maps.map(({ label }) => ({ key: label, id: '', label, options: {} }));
  const trials = listGridPoints(SHOT_AXES).map((at) => createEmptyTrial(at, OFFSET_COUNT, candidates));
  for (const [cell, { scores }] of trials.entries()) {
    for (const [index, { shares }] of maps.entries())
      scores[index].faults = { tunnelled: Math.round(OFFSET_COUNT * shares.flat()[cell]) };
  }
  return { ...result, plan: { ...result.plan, contestants: [] }, trials };
}
