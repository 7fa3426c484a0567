import { expect, test } from 'vitest';
import { createBox, createCircle } from '../helpers/shapes.ts';
import { runTicks, getBodyState, createTestWorld } from '../helpers/worlds.ts';

const FLOOR = '#'.repeat(30);
const SHAPES = { box: createBox(20, 4, 12, 12), circle: createCircle(26, 10, 6) };

function slide(shape, speed, rows, lane) {
  const bodies = [{ id: 'crate', shape: SHAPES[shape], velocity: [speed, 0], rotates: true }];
  return getBodyState(
    runTicks(180, createTestWorld({ gravity: [0, 500], bodies, tiles: { size: 16, rows } }, lane)),
    'crate',
  );
}

const cases = Object.keys(SHAPES).flatMap((shape) =>
  ['sat', 'gjk'].flatMap((narrowPhase) => [37, 60, 131].map((speed) => ({ shape, narrowPhase, speed }))),
);

test.each(cases)(
  'a $shape that can turn keeps $speed px/s over seams, with $narrowPhase',
  ({ shape, speed, narrowPhase }) => {
    const { velocity, spin } = slide(shape, speed, ['', FLOOR], { motion: 'swept', narrowPhase });
    expect(velocity[0]).toBeCloseTo(speed, 1);
    expect(spin).toBeCloseTo(0, 1);
  },
);

test('a wall that stands on the floor still stops it', () => {
  const { velocity, bounds } = slide('box', 60, ['.....#', FLOOR], { motion: 'swept' });
  expect(velocity[0]).toBeCloseTo(0, 1);
  expect(bounds[2]).toBeCloseTo(80, 0);
});
