import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { createIndex } from '../../src/catalog/create-index.ts';
import { motions } from '../../src/catalog/motions.ts';
import { Detection } from '../../src/sim/detection.ts';
import { createBox, createCircle } from '../helpers/shapes.ts';
import { runTicks, getBodyState, createTestWorld } from '../helpers/worlds.ts';

const mixedShapes = { shapes: ['box', 'circle', 'polygon'], spin: 90, sizeSpread: 3 };
const mixedScene = {
  gravity: [0, 200],
  restitution: 0.4,
  friction: 0.3,
  generator: { ...mixedShapes, count: 200, density: 0.3, moving: 0.9 },
  bodies: [
    { id: 'lift', shape: createBox(20, 150, 80, 10), path: { points: [[0, -100]], speed: 50 } },
    { id: 'guest', shape: createCircle(200, 20, 9), appearAt: 40, vanishAt: 150 },
  ],
};

function computeKineticEnergy({ bodies }) {
  return bodies.specs.reduce((sum, _, i) => {
    const rotational = bodies.inverseInertia[i] && bodies.spin[i] ** 2 / bodies.inverseInertia[i];
    return sum + ((bodies.vx[i] ** 2 + bodies.vy[i] ** 2) / bodies.inverseMass[i] + rotational) / 2;
  }, 0);
}

describe('determinism', () => {
  test('every broad phase gives the world the same pairs in the same order, in each of 600 ticks', () => {
    const world = createTestWorld(mixedScene);
    const detections = broadPhases.map(({ id }) => new Detection({ narrowPhase: 'aabb' }, createIndex(id)));
    const mismatches = [];
    let pairCount = 0;
    while (world.tick < 600) {
      world.step();
      const expected = world.detection.pairs.view();
      pairCount += world.detection.pairs.count;
      detections.forEach((detection, index) => {
        detection.run(world.bodies);
        if (!isDeepStrictEqual(detection.pairs.view(), expected)) mismatches.push([broadPhases[index].id, world.tick]);
      });
    }
    expect(mismatches).toEqual([]);
    expect(pairCount).toBeGreaterThan(100 * world.tick);
  });

  test('the hash after 60 ticks is the same whichever broad phase drives the world', () => {
    const worlds = broadPhases.map(({ id }) => runTicks(60, createTestWorld(mixedScene, {}, createIndex(id))));
    const hashes = worlds.map((world) => world.hash());
    expect(new Set(hashes).size).toBe(1);
    expect(runTicks(1, worlds[0]).hash()).not.toBe(hashes[0]);
    expect(runTicks(10, createTestWorld({ ...mixedScene, seed: 2 })).hash()).not.toBe(
      runTicks(10, createTestWorld(mixedScene)).hash(),
    );
  });

  test.each(motions)('a snapshot restored in a new world continues bit for bit, under $id', ({ id }) => {
    const original = runTicks(100, createTestWorld(mixedScene, { motion: id }));
    const copy = createTestWorld(mixedScene, { motion: id });
    copy.restore(structuredClone(original.snapshot()));
    expect(runTicks(100, copy).hash()).toBe(runTicks(100, original).hash());
  });
});

describe('response', () => {
  test.each([
    ['boxes', {}],
    ['circles', { shapes: ['circle'] }],
    ['a dense mix that spins', { ...mixedShapes, density: 0.35 }],
  ])('an elastic gas of %s keeps its energy within 2%% over 1,000 ticks', (_, generator) => {
    const world = createTestWorld({ restitution: 1, generator: { count: 400, speed: 150, ...generator } });
    const [start, startVx] = [computeKineticEnergy(world), world.bodies.vx.slice()];
    expect(Math.abs(computeKineticEnergy(runTicks(1000, world)) / start - 1)).toBeLessThan(0.02);
    expect(startVx.filter((vx, i) => Math.abs(vx) === Math.abs(world.bodies.vx[i])).length).toBeLessThan(4);
  });

  test('a pile of 1,000 bodies comes to rest in its container', () => {
    const generator = { ...mixedShapes, count: 1000, density: 0.35 };
    const {
      bodies,
      setup,
      detection: { contacts },
    } = runTicks(900, createTestWorld({ gravity: [0, 400], friction: 0.5, generator }));
    const [, , width, height] = setup.walls;
    expect(Math.max(...bodies.vx.map((vx, i) => Math.hypot(vx, bodies.vy[i])))).toBeLessThan(1);
    expect(Math.max(...contacts.depth.subarray(0, contacts.rowCount))).toBeLessThan(1);
    expect(bodies.boxes.every((edge, n) => edge >= 0 && edge <= (n % 2 ? height : width))).toBe(true);
    expect(Math.min(...bodies.y)).toBeGreaterThan(height * 0.45);
  });

  test('a fall follows the closed form for velocity first, then position', () => {
    const world = runTicks(
      30,
      createTestWorld({ gravity: [0, 3600], bodies: [{ id: 'a', shape: createBox(0, 0, 1, 1) }] }),
    );
    expect(getBodyState(world, 'a')).toMatchObject({ bounds: [0, 465, 1, 466], velocity: [0, 1800] });
  });

  test.each([0, 0.5, 1])('a head-on hit at restitution %d keeps momentum and follows Newton', (restitution) => {
    const bodies = [
      { id: 'light', shape: createCircle(0, 0, 5), velocity: [120, 0] },
      { id: 'heavy', shape: createCircle(20, 0, 5), density: 3 },
    ];
    const world = runTicks(20, createTestWorld({ restitution, bodies }));
    expect(getBodyState(world, 'light').velocity[0]).toBeCloseTo(30 - 90 * restitution, 9);
    expect(getBodyState(world, 'heavy').velocity[0]).toBeCloseTo(30 + 30 * restitution, 9);
  });

  const floor = { shape: createBox(-1000, 10, 5000, 50), static: true };

  test('a sliding box slows by friction times gravity', () => {
    const bodies = [floor, { id: 'crate', shape: createBox(0, 0, 10, 10), velocity: [200, 0] }];
    const crate = getBodyState(runTicks(60, createTestWorld({ gravity: [0, 300], friction: 0.25, bodies })), 'crate');
    expect(crate).toMatchObject({ velocity: [expect.closeTo(125, 9), 0], onGround: true });
  });

  test('a skidding disc ends up rolling at two thirds of its speed', () => {
    const bodies = [floor, { id: 'disc', shape: createCircle(0, 5, 5), velocity: [90, 0], rotates: true }];
    const disc = getBodyState(runTicks(120, createTestWorld({ gravity: [0, 300], friction: 0.5, bodies })), 'disc');
    expect(disc.velocity[0]).toBeCloseTo(60, 3);
    expect(disc.spin).toBeCloseTo(12, 3);
  });

  test('a box that lands flat bounces without spin', () => {
    const bodies = [floor, { id: 'crate', shape: createBox(0, -20, 30, 10), velocity: [0, 120], rotates: true }];
    const crate = getBodyState(runTicks(30, createTestWorld({ restitution: 1, bodies })), 'crate');
    expect(crate).toMatchObject({ velocity: [0, expect.closeTo(-120, 9)], spin: expect.closeTo(0, 9) });
  });

  test('with no response, bodies pass through each other and are still detected', () => {
    const bodies = [
      { id: 'a', shape: createBox(0, 0, 10, 10), velocity: [60, 0] },
      { shape: createBox(12, 0, 10, 10), static: true },
      { shape: createCircle(20, 5, 4) },
    ];
    const world = runTicks(10, createTestWorld({ response: 'none', bodies }));
    expect([world.detection.pairs.count, world.detection.contacts.count]).toEqual([3, 3]);
    expect(getBodyState(runTicks(30, world), 'a').bounds).toEqual([40, 0, 50, 10]);
  });

  test('the aabb narrow phase collides by the empty corners that SAT clears', () => {
    const bodies = [{ shape: createCircle(0, 0, 10) }, { shape: createCircle(16, 16, 10) }];
    expect(
      ['aabb', 'sat'].map((narrowPhase) => createTestWorld({ bodies }, { narrowPhase }).detection.contacts.count),
    ).toEqual([1, 0]);
  });
});

describe('kinds of body', () => {
  test.each([
    [{ static: true, category: 2 }, 1, 60],
    [{ static: true, category: 2 }, 3, 10],
    [{ static: true, mask: 2 }, 1, 60],
    [{ category: 2 }, 1, 60],
  ])('against %j, a body with mask %d ends at %d', (fields, mask, minX) => {
    const bodies = [
      { id: 'a', shape: createBox(0, 0, 10, 10), velocity: [60, 0], mask },
      { shape: createBox(20, -20, 10, 50), ...fields },
    ];
    expect(getBodyState(runTicks(60, createTestWorld({ bodies })), 'a').bounds[0]).toBe(minX);
  });

  test.each([
    [false, [30, 10], [30, 30], [20, 0]],
    [true, [30, 10], [24, 32], [0, 0]],
  ])('a kinematic body follows its path (closed: %s)', (closed, ...expectedPositions) => {
    const points = [
      [30, 0],
      [30, 40],
    ];
    const world = createTestWorld({
      gravity: [0, 500],
      bodies: [{ id: 'a', shape: createBox(0, 0, 5, 5), path: { points, speed: 60, closed } }],
    });
    for (const expected of expectedPositions)
      expect(getBodyState(runTicks(40, world), 'a').bounds.slice(0, 2)).toEqual(
        expected.map((v) => expect.closeTo(v, 9)),
      );
  });

  test('an actor slides without bounce or friction, and is not knocked back by what hits it', () => {
    const bodies = [
      { id: 'hero', kind: 'actor', shape: createBox(0, 0, 10, 10), velocity: [0, 300] },
      { id: 'ball', shape: createCircle(40, 15, 5), velocity: [-120, 0], friction: 0 },
      { shape: createBox(-50, 20, 500, 50), static: true },
    ];
    const world = runTicks(60, createTestWorld({ gravity: [0, 300], restitution: 0.9, friction: 1, bodies }));
    expect(getBodyState(world, 'hero')).toMatchObject({ velocity: [0, 0], onGround: true });
    expect(getBodyState(world, 'hero').bounds[0]).toBeGreaterThan(-1);
    expect(getBodyState(world, 'ball').velocity[0]).toBeGreaterThan(0);
  });

  describe.each(motions)('under $id, an actor', ({ id: motion }) => {
    const room = { gravity: [0, 900], walls: [0, 0, 80, 100], input: [{ tick: 0, hold: ['right'] }] };

    test('stands on a crate', () => {
      const bodies = [
        { id: 'hero', kind: 'actor', shape: createBox(5, 70, 10, 10) },
        { shape: createBox(0, 80, 20, 20) },
      ];
      expect(
        Math.abs(getBodyState(runTicks(90, createTestWorld({ ...room, bodies }, { motion })), 'hero').bounds[3] - 80),
      ).toBeLessThanOrEqual(1);
    });

    // The sensor method ignores moving bodies.
    test.skipIf(motion === 'sensors')('pushes a crate to the wall, and no further', () => {
      const bodies = [
        { id: 'hero', control: {}, shape: createBox(0, 90, 10, 10) },
        { id: 'crate', shape: createBox(20, 90, 10, 10) },
      ];
      const world = runTicks(150, createTestWorld({ ...room, bodies }, { motion }));
      expect(getBodyState(world, 'crate').bounds[2]).toBeCloseTo(80, 9);
      expect(Math.abs(getBodyState(world, 'hero').bounds[2] - 70)).toBeLessThanOrEqual(1);
    });
  });

  test('bodies appear and vanish on time, and the others keep their ids and trajectories', () => {
    const bodies = [
      { id: 'early', shape: createBox(0, 50, 1, 1), vanishAt: 3 },
      { id: 'steady', shape: createBox(0, 0, 1, 1), velocity: [60, 0] },
      { id: 'late', shape: createBox(7, -5, 5, 10), static: true, appearAt: 2 },
    ];
    const world = createTestWorld({ bodies });
    expect([1, 1, 1].map((ticks) => [...runTicks(ticks, world).bodies.id])).toEqual([
      [0, 1],
      [2, 0, 1],
      [2, 1],
    ]);
    expect(getBodyState(world, 'steady').bounds[0]).toBe(3);
    expect(getBodyState(runTicks(10, world), 'steady').bounds[2]).toBe(7);
  });

  test('a dragged body is stationary, and keeps its velocity when released', () => {
    const world = createTestWorld({ bodies: [{ id: 'a', shape: createBox(0, 0, 2, 2), velocity: [60, 0] }] });
    world.hold(0, 50, 50);
    expect(getBodyState(runTicks(5, world), 'a').bounds).toEqual([50, 50, 52, 52]);
    world.release();
    expect(getBodyState(runTicks(5, world), 'a').bounds).toEqual([55, 50, 57, 52]);
  });
});
