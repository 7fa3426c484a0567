/** The level and the displacements for the movement benchmarks. */
import { measureMs } from '../../src/measure/clock.ts';
import { Random } from '../../src/support/random.ts';
import { measureRounds } from './measure.ts';

export const TILE = 16;
export const [WIDTH, HEIGHT] = [10, 14];
export const MOVERS = 200;
const ROUNDS = 9;
const TICKS = 100;
/** In pixels a tick, on each axis. */
const MAX_SPEED = 6;

export interface Level {
  rows: string[];
  starts: [number, number][];
}

/** A walled square, a fifth of it solid, with boxes scattered over all of it. */
export function createLevel(side: number): Level {
  const random = new Random(1);
  const isBorder = (n: number): boolean => n === 0 || n === side - 1;
  const rows = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => (isBorder(x) || isBorder(y) || random.next() < 0.2 ? '#' : '.')).join(''),
  );
  const starts: Level['starts'] = [];
  while (starts.length < MOVERS) {
    const x = Math.floor(random.next() * side);
    const y = Math.floor(random.next() * side);
    if (rows[y][x] === '.') starts.push([x * TILE + 3, y * TILE + 1]);
  }
  return { rows, starts };
}

export interface MovementCandidate {
  /** Moves every box once, by dx, dy pairs. */
  tick(moves: Float64Array): void;
  getPosition(i: number): [number, number];
}

/** Nanoseconds per move, by candidate and round. All candidates get the same displacements. */
export function measureMoves(candidates: MovementCandidate[]): number[][] {
  const random = new Random(2);
  return measureRounds(candidates, { rounds: ROUNDS, warmUp: 2 }, () => {
    const headings = Array.from({ length: TICKS / 10 }, () =>
      Float64Array.from({ length: 2 * MOVERS }, () => random.nextInRange(-MAX_SPEED, MAX_SPEED)),
    );
    const runTicks = (candidate: MovementCandidate): void => {
      for (let tick = 0; tick < TICKS; tick++) candidate.tick(headings[Math.floor(tick / 10)]);
    };
    return (candidate) => (1e6 * measureMs(performance, () => runTicks(candidate))) / (TICKS * MOVERS);
  });
}
