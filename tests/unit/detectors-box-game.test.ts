/** The detectors, fed by a game that has no `World`: it exposes one box per tick and `getSolids`. */
import { expect, test } from 'vitest';
import { BoxMonitor } from '../../src/detectors/box-monitor.ts';

const WALL = { type: 'box', x: 50, y: -100, width: 4, height: 200 };
const SLANTED_WALL = {
  type: 'polygon',
  points: [
    [20, 100],
    [80, -100],
    [82, -100],
    [22, 100],
  ],
};

/** A 10 px box that moves right by `speed` px per tick. `resolve` maps its old and requested x to its new x. */
function playGame({ speed, resolve = (_, x) => x, solids = [WALL], ticks = 40, isTeleport = () => false }) {
  const box = { x: 0, y: 0, width: 10, height: 10 };
  const monitor = new BoxMonitor(() => solids, box);
  return Array.from({ length: ticks }, () => {
    const previousX = box.x;
    box.x = resolve(previousX, previousX + speed);
    return monitor.checkTick(box, isTeleport(previousX, box.x));
  }).flat();
}

const rejectOverlap = (previousX, x) => (x + 10 > 50 && x < 54 ? previousX : x);

test('a game that tests only the end position tunnels when fast, and has no fault when slow', () => {
  expect(playGame({ speed: 30, resolve: rejectOverlap })).toMatchObject([
    { fault: 'tunnelled', tick: 2, x: expect.closeTo(52), y: 5 },
  ]);
  expect(playGame({ speed: 5, resolve: rejectOverlap })).toEqual([]);
});

test('a game that clamps the move has no fault at the same speed', () => {
  expect(playGame({ speed: 30, resolve: (_, x) => Math.min(x, 40) })).toEqual([]);
});

test('a box that stops inside the wall is embedded, once', () => {
  const events = playGame({ speed: 15, resolve: (_, x) => Math.min(x, 45) });
  expect(events).toMatchObject([{ fault: 'embedded', tick: 8, x: 50 }]);
});

test('a polygon is tested by its shape, not by its bounding box', () => {
  const solids = [SLANTED_WALL];
  expect(playGame({ speed: 15, solids, resolve: (_, x) => Math.min(x, 30) })).toEqual([]);
  expect(playGame({ speed: 35, solids })).toMatchObject([{ fault: 'tunnelled', tick: 2 }]);
});

test('an intended teleport through the wall is no fault', () => {
  expect(playGame({ speed: 30, isTeleport: (previousX, x) => previousX < 50 && x > 50 })).toEqual([]);
});
