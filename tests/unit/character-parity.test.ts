/** A `character` lane and `createSpace` must compute the same positions. */
import { expect, test } from 'vitest';
import { createSpace } from '../../src/index.ts';
import { readBounds } from '../../src/kit/geometry/boxes.ts';
import { computeShapeBounds } from '../../src/kit/geometry/shapes.ts';
import { BUTTONS } from '../../src/sim/input.ts';
import { Random } from '../../src/support/random.ts';
import { createBox, createCircle, createPolygon } from '../helpers/shapes.ts';
import { createTestWorld } from '../helpers/worlds.ts';

const LEVEL_COUNT = Number(process.env.PARITY_LEVELS ?? 40);
const TICK_COUNT = 300;
/** In pixels. Their spatial indices list simultaneous contacts in different orders, which changes the rounding. */
const TOLERANCE = 1e-9;
const TILE_SIZE = 16;
const COLUMN_COUNT = 12;
const ROW_COUNT = 10;
const WIDTH = COLUMN_COUNT * TILE_SIZE;
const HEIGHT = ROW_COUNT * TILE_SIZE;
/** Actors collide with solids and not with each other, since a space has no solver. */
const ACTOR_FILTER = { category: 2, mask: 1 };

function createGenerator(seed) {
  const random = new Random(seed);
  const nextFloat = (low, high) => random.nextInRange(low, high);
  const nextInteger = (low, high) => Math.floor(nextFloat(low, high + 1));
  return { nextFloat, nextInteger, pick: (...values) => values[nextInteger(0, values.length - 1)] };
}

/** A closed room. Its top two rows are free, and the actors start there. */
function createLevel({ nextFloat, nextInteger, pick }) {
  const createRow = (row) =>
    Array.from({ length: COLUMN_COUNT }, () => (row < 3 ? '.' : pick(...'..............#='))).join('');
  const rows = Array.from({ length: ROW_COUNT }, (_, row) =>
    row === ROW_COUNT - 1 ? '#'.repeat(COLUMN_COUNT) : createRow(row),
  );

  const createRamp = () => {
    const [x, y] = [nextInteger(0, WIDTH - 40), pick(HEIGHT - TILE_SIZE, nextInteger(80, HEIGHT))];
    const width = nextInteger(12, 60);
    return createPolygon([x, y], [x + pick(0, width), y - nextInteger(3, 36)], [x + width, y]);
  };
  const ledge = createBox(nextFloat(0, WIDTH), HEIGHT - TILE_SIZE - nextFloat(1, 8), 20, 4);
  const walls = [createBox(-40, -200, 30, 400), createBox(WIDTH, -200, 30, 400)];
  const statics = [
    ...[...walls, createRamp(), createRamp()].map((shape) => ({ shape, static: true })),
    { shape: pick(ledge, createRamp()), oneWay: pick(false, true), static: true },
  ];

  const createPlatform = () => {
    const [x, y] = [nextFloat(0, WIDTH - 40), nextFloat(50, 110)];
    const lift = createBox(x, y, nextFloat(24, 90), nextFloat(2, 8));
    const shape = pick(
      lift,
      lift,
      createBox(x, y, nextFloat(16, 40), nextFloat(16, 40)),
      createCircle(x, y + 20, nextFloat(6, 18)),
    );
    const destination = [pick(0, nextFloat(-90, 90)), pick(0, nextFloat(20, 70), nextFloat(-40, 70))];
    const path = { points: [destination], speed: nextFloat(20, 150) };
    return { shape, path, oneWay: shape === lift && pick(false, true, true) };
  };

  // A lane positions a polygon by its min corner, and a space by its displacement. At the origin both round equally.
  const hexagon = createPolygon([3, 0], [7, 0], [10, 6], [7, 13], [3, 13], [0, 6]);
  const createActor = () => {
    const x = nextFloat(10, WIDTH - 20);
    const shape = pick(
      createBox(x, 2, 10, 14),
      createBox(x, 2, nextFloat(4, 14), nextFloat(4, 20)),
      createCircle(x, 10, 5.5),
      hexagon,
    );
    return { shape, control: { speed: nextFloat(40, 240), jump: nextFloat(150, 360) }, ...ACTOR_FILTER };
  };
  return {
    tiles: { size: TILE_SIZE, rows },
    statics,
    platforms: Array.from({ length: 4 }, createPlatform),
    actors: Array.from({ length: 3 }, createActor),
    options: { maxSlope: pick(30, 50, 70), stepHeight: pick(0, 4, 9), snapDistance: pick(0, 4, 12) },
  };
}

/** Plays one level in both, and returns the first difference. `counts` tallies the events that occurred. */
function findDifference(seed, counts) {
  const generator = createGenerator(seed);
  const { tiles, statics, platforms, actors, options } = createLevel(generator);
  const scene = { gravity: [0, 900], tiles, bodies: [...statics, ...platforms, ...actors] };
  const createWorld = () => createTestWorld(scene, { motion: 'character', ...options });
  let world = createWorld();

  const space = createSpace({ tiles });
  for (const { shape, oneWay } of statics) space.add(shape, { oneWay });
  const platformIds = platforms.map(({ shape, oneWay }) => space.add(shape, { oneWay }));
  const actorIds = actors.map(({ shape }) => space.add(shape, { kind: 'actor', ...ACTOR_FILTER }));
  // A space's ids start at 1, and a world's at 0.
  const getIndex = (id) => world.bodies.indexOf(id - 1);
  const getRequestedDelta = (id) => [world.motion.plan.dx[getIndex(id)], world.motion.plan.dy[getIndex(id)]];
  const describeActors = () => JSON.stringify(actorIds.map((id) => space.shapeOf(id)));

  let buttons = 0;
  for (let tick = 0; tick < TICK_COUNT; tick++) {
    if (tick % 12 === 0) buttons = generator.pick(0, BUTTONS.left, BUTTONS.right);
    const pressed = buttons | generator.pick(BUTTONS.up, BUTTONS.down, ...Array(22).fill(0));
    const dropThrough = (pressed & BUTTONS.down) !== 0;
    world.step(pressed);

    const beforePlatforms = describeActors();
    for (const id of platformIds) {
      for (const crushedId of space.move(id, getRequestedDelta(id)).crushed) {
        // The lab respawns a crushed actor.
        space.place(crushedId, actors[actorIds.indexOf(crushedId)].shape);
        counts.crushes++;
      }
    }
    if (describeActors() !== beforePlatforms) counts.pushes++;

    for (const id of actorIds) {
      const { onGround, hits } = space.move(id, getRequestedDelta(id), { ...options, dropThrough });
      if (hits.some(({ normal }) => normal[0] !== 0 && normal[1] !== 0)) counts.slopeHits++;
      const expected = { bounds: computeShapeBounds(space.shapeOf(id)), onGround };
      const actual = {
        bounds: readBounds(world.bodies.boxes, getIndex(id)),
        onGround: world.bodies.onGround[getIndex(id)] === 1,
      };
      const isAtSamePosition = actual.bounds.every((edge, side) => Math.abs(edge - expected.bounds[side]) <= TOLERANCE);
      if (!isAtSamePosition || actual.onGround !== expected.onGround) return { seed, tick, id, actual, expected };
    }

    // The run continues in a new world after some drops begin, so it depends on the actor states in the snapshot.
    if (dropThrough && generator.pick(true, false, false)) {
      const snapshot = structuredClone(world.snapshot());
      if (snapshot.actors?.length) counts.restoredDrops++;
      world = createWorld();
      world.restore(snapshot);
    }
  }
  return undefined;
}

test('a character lane and a space have equal positions at every tick', () => {
  const counts = { crushes: 0, pushes: 0, slopeHits: 0, restoredDrops: 0 };
  const differences = Array.from({ length: LEVEL_COUNT }, (_, seed) => findDifference(seed, counts));
  expect(differences.filter(Boolean)).toEqual([]);
  for (const [event, count] of Object.entries(counts)) expect(count, event).toBeGreaterThan(20);
});

test('an actor that drops into a descending one-way lift falls through it, also after a restore', () => {
  const lift = { shape: createBox(0, 100, 64, 4), oneWay: true, kind: 'kinematic', velocity: [0, 60] };
  const scene = { gravity: [0, 900], bodies: [lift, { shape: createBox(20, 86, 10, 14), control: {} }] };
  const createWorld = () => createTestWorld(scene, { motion: 'character', stepHeight: 0, snapDistance: 0 });
  const original = createWorld();
  for (let tick = 0; tick < 6; tick++) original.step(tick === 5 ? BUTTONS.down : 0);
  const restored = createWorld();
  restored.restore(original.snapshot());
  for (const world of [original, restored]) {
    for (let tick = 6; tick < 40; tick++) world.step(0);
    expect(world.bodies.y[1]).toBeGreaterThan(world.bodies.y[0] + 50);
  }
  expect(restored.hash()).toBe(original.hash());
});
