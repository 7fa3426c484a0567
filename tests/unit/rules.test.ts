import { describe, expect, test } from 'vitest';
import { findPreset } from '../../src/scene/presets.ts';
import { replaceBody } from '../../src/store/edits.ts';
import { createHeightMap } from '../../src/sim/motion/sensor-characters.ts';
import { getGroundMode } from '../../src/kit/movement/sensor-runner.ts';
import { createBox } from '../helpers/shapes.ts';
import { runTicks, getBodyState, holdButtons, createTestScene, createTestWorld } from '../helpers/worlds.ts';

const getRuleValues = (world) => Object.assign({}, ...world.debugSources.map((source) => source.getValues?.()));

describe('a paddle', () => {
  function getExitVelocity(y, velocity, lane, x = 4.5) {
    const bodies = [
      { id: 'paddle', shape: createBox(0, -15, 4, 30), kind: 'actor' },
      { id: 'ball', shape: createBox(x, y - 3, 6, 6), velocity },
    ];
    const world = createTestWorld(
      { response: 'none', bodies, rules: [{ type: 'paddles', ball: 'ball', paddles: 'paddle' }] },
      lane,
    );
    return getBodyState(runTicks(2, world), 'ball').velocity;
  }

  test.each([0, 9, -9, 17.1])(
    'returns a ball that hits %d px from its centre at a proportional fraction of 60°',
    (y) => {
      const angle = ((y / 18) * Math.PI) / 3;
      expect(getExitVelocity(y, [-60, 0])).toEqual([
        expect.closeTo(60 * Math.cos(angle)),
        expect.closeTo(60 * Math.sin(angle)),
      ]);
    },
  );

  test('returns a ball that lands on its end, which plain reflection lets past', () => {
    expect(getExitVelocity(-18.5, [-30, 60], {}, 0)[0]).toBeGreaterThan(0);
    expect(getExitVelocity(-18.5, [-30, 60], { paddleBounce: 'reflected' }, 0)).toEqual([-30, -60]);
  });
});

test.each([
  [0, [true, false, false]],
  [6, [true, true, false]],
])('with %i ticks of coyote time, a jump 0, 6 and 7 ticks after the ground ends works: %j', (coyoteTicks, expected) => {
  const actual = [0, 6, 7].map((delay) => {
    const bodies = [
      { id: 'hero', shape: createBox(0, -10, 8, 10), control: { jump: 0 } },
      { shape: createBox(-20, 0, 40, 10), static: true, vanishAt: 5 },
    ];
    const world = runTicks(
      5 + delay,
      createTestWorld(
        { gravity: [0, 900], bodies, rules: [{ type: 'jump', body: 'hero', speed: 105, coyoteTicks }] },
        { motion: 'pixel' },
      ),
    );
    return getBodyState(runTicks(1, holdButtons(world, 'up')), 'hero').velocity[1] === -105;
  });
  expect(actual).toEqual(expected);
});

test('a rule that names no body is rejected, and a rule is deleted with its body', () => {
  expect(() => createTestScene({ rules: [{ type: 'pickups', body: 'hero', items: 'coin' }] })).toThrow(
    /rules\[0\]\.body: expected the id or a tag/,
  );
  expect(() => createTestScene({ rules: [{ type: 'fly' }] })).toThrow(/rules\[0\]\.type: expected one of paddles/);
  const { scene } = findPreset('paddle-and-ball');
  expect(replaceBody(scene, 1, null).rules.map(({ type }) => type)).toEqual(['paddles', 'serve']);
});

test.each(['paddle-and-ball', 'invaders-and-shields', 'tile-platformer', 'pixel-platformer', 'slopes-and-loop'])(
  'a snapshot of %s, restored in a new world at any tick, continues bit for bit',
  (name) => {
    const { scene } = findPreset(name);
    const original = createTestWorld(scene, scene.lanes[0]);
    for (let round = 0; round < 12; round++) {
      const copy = createTestWorld(scene, scene.lanes[0]);
      copy.restore(original.snapshot());
      expect(runTicks(33, copy).hash()).toBe(runTicks(33, original).hash());
    }
  },
);

describe('sensors', () => {
  const runner = { id: 'runner', shape: createBox(0, -38, 18, 38), control: {} };
  const createFlatWorld = (...extraBodies) =>
    runTicks(
      5,
      createTestWorld(
        { bodies: [runner, { shape: createBox(-100, 0, 3000, 40), static: true }, ...extraBodies] },
        { motion: 'sensors' },
      ),
    );

  test('read a ramp as column heights and an angle, looking one tile further or back', () => {
    const ramp = {
      shape: {
        type: 'polygon',
        points: [
          [0, 32],
          [64, -32],
          [64, 32],
        ],
      },
      static: true,
    };
    const map = createHeightMap(createTestWorld({ bodies: [runner, ramp] }).motion);
    const { heights, angle } = map.getTile(1, 0);
    expect([[...heights.subarray(0, 16)], angle]).toEqual([Array.from({ length: 16 }, (_, n) => n + 1), 32]);
    // The surface in column 20 is the pixel at y = 11.
    expect([-5, 5, 10, 20].map((y) => map.readSensor(20, y, 0).distance)).toEqual([15, 5, 0, -10]);
    expect(map.readSensor(20, -20, 0).distance).toBe(Infinity);
  });

  test('change mode past each diagonal', () => {
    const getModeAtDegrees = (degrees) => getGroundMode(Math.round((256 * degrees) / 360));
    expect([0, 45, 47, 133, 135, 225, 227, 313, 315].map(getModeAtDegrees)).toEqual([0, 0, 1, 1, 2, 2, 3, 3, 0]);
  });

  test('reach 6 px/tick after 128 ticks, at the sum of the speeds on the way', () => {
    const world = runTicks(128, holdButtons(createFlatWorld(), 'right'));
    expect(getBodyState(world, 'runner')).toMatchObject({
      bounds: [387, -38, 405, 0],
      velocity: [360, 0],
      onGround: true,
    });
  });

  test('jump as high as the constants say, less when released early, and land again', () => {
    const measureJump = (heldTicks) => {
      const world = createFlatWorld();
      const tops = Array.from(
        { length: 70 },
        (_, tick) =>
          getBodyState(runTicks(1, tick < heldTicks ? holdButtons(world, 'up') : holdButtons(world)), 'runner')
            .bounds[3],
      );
      return [-Math.min(...tops), tops.at(-1)];
    };
    // 6.5 + 6.28125 + … and 4 + 3.78125 + …, while each is above 0.
    expect([measureJump(60), measureJump(1)]).toEqual([
      [99.84375, 0],
      [38.59375, 0],
    ]);
  });

  test('stop at a wall, 10 px from the middle', () => {
    const world = runTicks(
      200,
      holdButtons(createFlatWorld({ shape: createBox(300, -100, 40, 100), static: true }), 'right'),
    );
    expect(Math.floor(getBodyState(world, 'runner').bounds[2])).toBe(299);
  });

  test('keep every position to whole 256ths round the loop, and do the same a billion pixels out', () => {
    const { scene } = findPreset('slopes-and-loop');
    const [near, far] = [undefined, 2 ** 29].map((origin) => createTestWorld(scene, { motion: 'sensors', origin }));
    for (let tick = 0; tick < 220; tick++) {
      const [a, b] = [near, far].map((world) => runTicks(1, world).bodies.x.at(-1) - world.origin);
      expect([Number.isInteger(256 * a), b]).toEqual([true, a]);
    }
    expect(getRuleValues(far)).toMatchObject({ laps: 1, modes: 4 });
  });
});

test('a formation with far more columns than members is searched no further than its members', () => {
  const bodies = [
    { id: 'invader', shape: createBox(0, 0, 4, 4), kind: 'actor' },
    { id: 'shot', shape: createBox(0, 0, 4, 4) },
  ];
  const formation = {
    type: 'formation',
    members: 'invader',
    shots: 'shot',
    columns: 1e12,
    pitch: [1e-9, 4],
    travel: 9,
  };
  expect(getRuleValues(runTicks(1, createTestWorld({ response: 'none', bodies, rules: [formation] }))).shotDown).toBe(
    1,
  );
});
