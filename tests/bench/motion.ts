/** The cost of a move under each motion method, as a function of map size. */
import { motions } from '../../src/catalog/motions.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { World } from '../../src/sim/world.ts';
import { formatNumber } from '../../src/support/format.ts';
import { HEIGHT, createLevel, MOVERS, measureMoves, TILE, WIDTH, type MovementCandidate, type Level } from './moves.ts';
import { computeRatios, printRow, formatSpread } from './report.ts';

function createWorldCandidate({ rows, starts }: Level, motion: string): MovementCandidate {
  const bodies = starts.map(([x, y]) => ({ shape: { type: 'box', x, y, width: WIDTH, height: HEIGHT } }));
  const scene = parseScene({
    version: 1,
    tickRate: 1,
    response: 'none',
    tiles: { size: TILE, rows },
    bodies,
    lanes: [{ motion }],
  });
  const world = new World(createWorldSetup(scene), getLaneMethod(scene.lanes[0]));
  const { x, y, vx, vy } = world.bodies;
  return {
    tick(moves) {
      for (let i = 0; i < MOVERS; i++) {
        vx[i] = moves[2 * i];
        vy[i] = moves[2 * i + 1];
      }
      world.accelerate();
      world.move();
    },
    getPosition: (i) => [x[i], y[i]],
  };
}

/** Prints how much longer a move takes on the largest map than on a small one. */
export function benchMapScaling(name: string, createCandidate: (level: Level) => MovementCandidate): void {
  const [onSmall, onLarge] = measureMoves([createCandidate(createLevel(32)), createCandidate(createLevel(4096))]);
  const growth = computeRatios(onLarge, onSmall);
  printRow(`${name} (${formatNumber(computeMedian(onSmall))} ns), 4,096² tiles over 32²`, formatSpread(growth, '×'), {
    text: 'at most 2×',
    met: computeMedian(growth) <= 2,
  });
}

export function benchMotion(): void {
  for (const { id } of motions) benchMapScaling(id, (level) => createWorldCandidate(level, id));
}
