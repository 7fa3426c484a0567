import { describe, expect, test } from 'vitest';
import { createBox } from '../helpers/shapes.ts';
import { runTicks, getBodyState, moveOnce, createTestWorld } from '../helpers/worlds.ts';

const pixel = { motion: 'pixel' };

test.each([0.5, 1.5, 0.25])(
  'a move of %d px/tick keeps integer positions, loses no distance, and is symmetric',
  (speed) => {
    for (let ticks = 1; ticks <= 8; ticks++) {
      const [right, left] = [speed, -speed].map(
        (vx) => moveOnce(createBox(0, 0, 8, 11), [vx, 0], {}, pixel, ticks).bounds[0],
      );
      expect([Number.isInteger(right), right + left]).toEqual([true, 0]);
      expect(Math.abs(right - speed * ticks)).toBeLessThanOrEqual(0.5);
    }
  },
);

test('a hit clears the remainder', () => {
  const world = runTicks(
    1,
    createTestWorld(
      { tickRate: 1, walls: [0, 0, 10, 99], bodies: [{ shape: createBox(0, 0, 8, 8), velocity: [5.4, 0.4] }] },
      pixel,
    ),
  );
  expect([world.bodies.remainderX[0], world.bodies.remainderY[0]]).toEqual([0, 0.4]);
});

describe('corner correction', () => {
  /** The ceiling ends at x = 20, and the hero's head is under it by `clip`. */
  const jump = (clip, vx, lane = pixel) =>
    moveOnce(createBox(20 - clip, 12, 8, 11), [vx, -6], { solids: [createBox(-50, 0, 70, 10)] }, lane);

  test.each([1, 4])('shifts a jump around a corner clipped by %d px, at full speed', (clip) => {
    expect(jump(clip, 0)).toMatchObject({ bounds: [20, 6, 28, 17], velocity: [0, -6] });
  });

  test.each([
    ['by 5 px', 5, 0, pixel],
    ['while running in the opposite direction', 2, -0.1, pixel],
    ['when it is off', 1, 0, { ...pixel, cornerCorrection: 0 }],
  ])('does not when the corner is clipped %s', (_, clip, vx, lane) => {
    expect(jump(clip, vx, lane)).toMatchObject({ bounds: [20 - clip, 10, 28 - clip, 21], velocity: [vx, 0] });
  });

  test('tries the left before the right', () => {
    expect(moveOnce(createBox(0, 12, 2, 11), [0, -6], { solids: [createBox(0, 0, 1, 10)] }, pixel).bounds[0]).toBe(-2);
  });
});

describe('a moving solid', () => {
  const hero = { id: 'hero', kind: 'actor', shape: createBox(10, 0, 8, 10) };
  const simulate = (ticks, solid, velocity, ...others) => {
    const bodies = [
      hero,
      { kind: 'kinematic', shape: solid, velocity },
      ...others.map((shape) => ({ shape, static: true })),
    ];
    return getBodyState(runTicks(ticks, createTestWorld({ tickRate: 1, bodies }, pixel)), 'hero').bounds.slice(0, 2);
  };

  test.each([
    [
      [3, 0],
      [25, 0],
    ],
    [
      [0, 3],
      [10, 15],
    ],
    [
      [-2, -3],
      [0, -15],
    ],
  ])('carries its rider by %j px/tick', (velocity, corner) => {
    expect(simulate(5, createBox(0, 10, 40, 4), velocity)).toEqual(corner);
  });

  test('does not carry a body that is a pixel above it', () => {
    expect(simulate(5, createBox(0, 11, 40, 4), [3, 0])).toEqual([10, 0]);
  });

  test('leaves a rider at a wall, without crushing it', () => {
    expect(simulate(5, createBox(0, 10, 40, 4), [3, 0], createBox(22, -20, 4, 29))).toEqual([14, 0]);
  });

  test.each([3, 500])('pushes a body to its leading edge at %d px/tick', (speed) => {
    expect(simulate(4, createBox(0, 0, 4, 10), [speed, 0])).toEqual([4 + 4 * speed, 0]);
  });

  test('crushes and respawns a body that is blocked', () => {
    const wall = createBox(30, -20, 4, 50);
    expect(simulate(6, createBox(0, 0, 4, 10), [3, 0], wall)).toEqual([22, 0]);
    expect(simulate(7, createBox(0, 0, 4, 10), [3, 0], wall)).toEqual([10, 0]);
  });
});
