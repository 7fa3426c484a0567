/** The library's `space.move` against bump-ts and Rapier's character controller, and its memory. */
import { createRequire } from 'node:module';
import rapier from '@dimforge/rapier2d-compat';
import type bumpTypes from 'bump-ts';
import { createSpace, type BoxShape, type MoveOptions } from '../../src/index.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { formatBytes, formatNumber } from '../../src/support/format.ts';
import { benchMapScaling } from './motion.ts';
import { HEIGHT, createLevel, MOVERS, measureMoves, TILE, WIDTH, type MovementCandidate, type Level } from './moves.ts';
import { printRow, printSpeedUp } from './report.ts';

/**
 * Imported by path, because the package's entry selects the slower development build unless NODE_ENV is `production`.
 */
const bump = createRequire(import.meta.url)('bump-ts/dist/bump-ts.cjs.production.min.js').default as typeof bumpTypes;

function createSpaceCandidate({ rows, starts }: Level, options?: MoveOptions): MovementCandidate {
  const space = createSpace({ tiles: { size: TILE, rows } });
  const ids = starts.map(([x, y]) => space.add({ type: 'box', x, y, width: WIDTH, height: HEIGHT }, { kind: 'actor' }));
  return {
    tick(moves) {
      for (let i = 0; i < MOVERS; i++) space.move(ids[i], [moves[2 * i], moves[2 * i + 1]], options);
    },
    getPosition(i) {
      const { x, y } = space.shapeOf(ids[i]) as BoxShape;
      return [x, y];
    },
  };
}

function createBumpCandidate({ rows, starts }: Level, cellSize: number): MovementCandidate {
  const world = bump.newWorld(cellSize);
  rows.forEach((text, y) =>
    [...text].forEach((tile, x) => tile === '#' && world.add(`t${x},${y}`, x * TILE, y * TILE, TILE, TILE)),
  );
  const ids = starts.map(([x, y], i) => world.add(`m${i}`, x, y, WIDTH, HEIGHT));
  const positions = starts.map(([x, y]): [number, number] => [x, y]);
  // False skips an item, though the package's types leave that out.
  const slideOnTiles = (_: string, other: string) => (other[0] === 't' && 'slide') as 'slide';
  return {
    tick(moves) {
      for (let i = 0; i < MOVERS; i++) {
        const { x, y } = world.move(
          ids[i],
          positions[i][0] + moves[2 * i],
          positions[i][1] + moves[2 * i + 1],
          slideOnTiles,
        );
        positions[i][0] = x;
        positions[i][1] = y;
      }
    },
    getPosition: (i) => positions[i],
  };
}

/** With the controller's own defaults. The movers are in a group that meets only tiles. */
function createRapierCandidate({ rows, starts }: Level): MovementCandidate {
  const TILES = 0x0001_0002;
  const MOVER = 0x0002_0001;
  const world = new rapier.World({ x: 0, y: 0 });
  const add = (x: number, y: number, width: number, height: number, groups: number) =>
    world.createCollider(
      rapier.ColliderDesc.cuboid(width / 2, height / 2)
        .setTranslation(x + width / 2, y + height / 2)
        .setCollisionGroups(groups),
    );
  rows.forEach((text, y) => [...text].forEach((tile, x) => tile === '#' && add(x * TILE, y * TILE, TILE, TILE, TILES)));
  const movers = starts.map(([x, y]) => add(x, y, WIDTH, HEIGHT, MOVER));
  const positions = movers.map((mover) => mover.translation());
  // Its queries see colliders only after a step.
  world.step();
  const controller = world.createCharacterController(0.01);
  controller.setUp({ x: 0, y: -1 });
  return {
    tick(moves) {
      for (let i = 0; i < MOVERS; i++) {
        controller.computeColliderMovement(movers[i], { x: moves[2 * i], y: moves[2 * i + 1] }, undefined, MOVER);
        const { x, y } = controller.computedMovement();
        positions[i].x += x;
        positions[i].y += y;
        movers[i].setTranslation(positions[i]);
      }
    },
    getPosition: (i) => [positions[i].x - WIDTH / 2, positions[i].y - HEIGHT / 2],
  };
}

/** The number of boxes whose positions under candidates `a` and `b` differ by less than `tolerance`. */
function formatAgreement(a: MovementCandidate, b: MovementCandidate, tolerance: number): string {
  const isNear = (i: number): boolean =>
    a.getPosition(i).every((coordinate, axis) => Math.abs(coordinate - b.getPosition(i)[axis]) < tolerance);
  return `${[...Array(MOVERS).keys()].filter(isNear).length} of ${MOVERS}`;
}

function measureRetainedBytes(): number {
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function benchChurn(): void {
  const space = createSpace();
  const add = (n: number): number =>
    space.add(
      { type: 'circle', x: (n * 37) % 9973, y: (n * 91) % 997, radius: 4 },
      { kind: n % 2 ? 'actor' : 'solid' },
    );
  const ids = Array.from({ length: 1000 }, (_, n) => add(n));
  const churn = (times: number): void => {
    for (let n = 0; n < times; n++) {
      space.remove(ids[n % ids.length]);
      ids[n % ids.length] = add(n);
    }
  };
  churn(20_000);
  const before = measureRetainedBytes();
  churn(100_000);
  const growth = measureRetainedBytes() - before;
  // A leak of 4 bytes per body would be 400 kB. The query keeps `space` reachable during the measurement.
  const hasAllBodies = space.query({ type: 'box', x: -9, y: -9, width: 1e4, height: 1e4 }).length === ids.length;
  printRow('memory grown by 100,000 adds and removes', formatBytes(growth), {
    text: 'under 100 kB',
    met: growth < 1e5 && hasAllBodies,
  });
}

export async function benchSpace(): Promise<void> {
  await rapier.init();
  const level = createLevel(128);
  const ours = createSpaceCandidate(level);
  const theirs = createRapierCandidate(level);
  const bumps = [16, 32, 64].map((cellSize) => createBumpCandidate(level, cellSize));
  const [ourTimes, rapierTimes, ...bumpTimes] = measureMoves([ours, theirs, ...bumps]);
  const best = bumpTimes.reduce((a, b) => (computeMedian(b) < computeMedian(a) ? b : a));
  const formatTime = (times: number[]): string => `${formatNumber(computeMedian(times))} ns`;
  printSpeedUp(`move (${formatTime(ourTimes)}) over bump-ts at its best (${formatTime(best)})`, ourTimes, best, 5);
  printRow('boxes that both left within 0.001 px, after all the moves', formatAgreement(ours, bumps[0], 1e-3));
  printSpeedUp(`move over Rapier's character controller (${formatTime(rapierTimes)})`, ourTimes, rapierTimes, 5);

  // Rapier's offset and 32-bit rounding accumulate and change which side of a corner a box passes, so only ten moves
  // are compared.
  const fresh = [createSpaceCandidate(level), createRapierCandidate(level)];
  const moves = Float64Array.from({ length: 2 * MOVERS }, (_, n) => 6 * Math.sin(n * n));
  for (let tick = 0; tick < 10; tick++) for (const candidate of fresh) candidate.tick(moves);
  printRow('boxes that both left within 0.1 px, after ten moves', formatAgreement(fresh[0], fresh[1], 0.1));

  benchMapScaling('move', createSpaceCandidate);
  benchChurn();
}
