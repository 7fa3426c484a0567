/**
 * Seeded scenes, each with the motion methods that handle it correctly, for finding false positives in the detectors.
 */
import { SimulationMonitor } from '../../src/monitor/simulation-monitor.ts';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { createSimulation } from '../../src/sim/create.ts';
import { Random } from '../../src/support/random.ts';
import { createEnclosure, createDistanceFunction, createRandomShape } from './enclosures.ts';
import { createBox } from './shapes.ts';
import { createTestScene } from './worlds.ts';

function moveAlongAxis(axis, size, bounds, delta, level) {
  bounds[axis] += delta;
  for (const solid of level.solidsIn(bounds)) {
    if (solid[axis] < bounds[axis] + bounds[size] && solid[axis] + solid[size] > bounds[axis])
      bounds[axis] = delta > 0 ? solid[axis] - bounds[size] : solid[axis] + solid[size];
  }
  return bounds;
}

/** Movement functions as a user writes them. The sizes in these scenes are exact in binary, so a snap never rounds. */
export const USER_MOVEMENTS = {
  'x then y': (bounds, dx, dy, level) =>
    moveAlongAxis('y', 'height', moveAlongAxis('x', 'width', bounds, dx, level), dy, level),
  'y then x': (bounds, dx, dy, level) =>
    moveAlongAxis('x', 'width', moveAlongAxis('y', 'height', bounds, dy, level), dx, level),
};

/** Moves by whole pixels, and accumulates the subpixel remainder. */
function createPixelMovement() {
  const remainder = { x: 0, y: 0 };
  const stepAxis = (bounds, axis, delta, level) => {
    const pixels = Math.round((remainder[axis] += delta));
    remainder[axis] -= pixels;
    for (let n = 0; n < Math.abs(pixels); n++) {
      if (level.solidsIn({ ...bounds, [axis]: bounds[axis] + Math.sign(pixels) }).length === 0)
        bounds[axis] += Math.sign(pixels);
    }
    return bounds;
  };
  return { move: (bounds, dx, dy, level) => stepAxis(stepAxis(bounds, 'x', dx, level), 'y', dy, level) };
}

/**
 * Returns the fault events of one lane over `ticks` ticks. `move` is a user movement function, and `create` a factory
 * for one.
 */
export function collectFaultEvents(fields, { move, create = move && (() => ({ move })), ...lane }, ticks) {
  const scene = createTestScene({ ...fields, lanes: [create ? { ...lane, motion: 'own' } : lane] });
  const setup = { ...createWorldSetup(scene), ownMovement: create };
  const monitor = new SimulationMonitor(createSimulation(setup, getLaneMethod(scene.lanes[0])));
  return Array.from({ length: ticks }, () => monitor.step()).flat();
}

function createRandomInput(random, choices, ticks) {
  const input = [];
  for (let tick = 0; tick < ticks; tick += 3 + Math.floor(random.nextInRange(0, 22)))
    input.push({ tick, hold: choices[Math.floor(random.next() * choices.length)] });
  return input;
}
const PLATFORMER_INPUTS = [
  [],
  ['left'],
  ['right'],
  ['left', 'up'],
  ['right', 'up'],
  ['up'],
  ['right'],
  ['left'],
  ['down'],
];
const TOP_DOWN_INPUTS = ['left', 'right', ''].flatMap((x) => ['up', 'down', ''].map((y) => [x, y].filter(Boolean)));

function createRoom(random, tiles) {
  const isBorder = (x, y) => x % 13 === 0 || y % 9 === 0;
  const isStart = (x, y) => Math.abs(x - 6.5) < 1 && Math.abs(y - 4.5) < 1;
  const pickTile = (x, y) =>
    isBorder(x, y) ? '#' : isStart(x, y) ? '.' : tiles[Math.floor(random.next() * tiles.length)];
  const rows = Array.from({ length: 10 }, (_, y) => Array.from({ length: 14 }, (_, x) => pickTile(x, y)).join(''));
  const size = () => Math.round(random.nextInRange(32, 90)) / 4;
  return { tiles: { size: 16, rows }, shape: createBox(98, 66, size(), size()) };
}

function createPlatformerFactory(tiles) {
  return (seed) => {
    const random = new Random(seed);
    const { shape, ...level } = createRoom(random, tiles);
    const control = { speed: random.nextInRange(40, 300), acceleration: random.nextInRange(400, 9000), maxFall: 420 };
    return {
      ...level,
      gravity: [0, 900],
      input: createRandomInput(random, PLATFORMER_INPUTS, 120),
      bodies: [{ id: 'a', shape, control }],
    };
  };
}

/** Places up to `count` bodies in an enclosure, clear of its solids and of each other. */
function createEnclosedBodies(seed, count, createFields) {
  const { random, tiles, tileSolids, shapes, middle } = createEnclosure(seed, seed % 5 === 4 ? 1e6 : 0);
  const occupied = [...shapes, ...tileSolids.map(({ shape }) => shape)];
  const bodies = shapes.map((shape) => ({ shape, static: true }));
  for (let attempt = 0; attempt < 40 && bodies.length < shapes.length + count; attempt++) {
    const shape = createRandomShape(
      random,
      middle + random.nextInRange(-30, 15),
      middle + random.nextInRange(-30, 15),
      16,
    );
    if (!occupied.every((other) => createDistanceFunction(shape, other)() > 1.5)) continue;
    occupied.push(shape);
    bodies.push({ shape, ...createFields(random) });
  }
  return { tiles, bodies, random };
}

const createProjectileFields = (random, speed) => ({
  velocity: [random.nextInRange(-speed, speed), random.nextInRange(-speed, speed)],
  restitution: [0, 0.6, 1][Math.floor(random.next() * 3)],
  friction: random.next() < 0.5 ? 0 : 0.5,
});
const createLanes = (...ids) => ids.map((motion) => ({ motion }));
const STEPPING = { motion: 'character', stepHeight: 4, snapDistance: 4 };

export const FAULT_FREE_CASES = {
  'a platformer among tiles': {
    createScene: createPlatformerFactory('.......#'),
    lanes: [
      ...createLanes('axis-separated', 'substeps', 'swept', 'pixel', 'character'),
      { motion: 'axis-separated', axisOrder: 'y-first' },
      ...Object.values(USER_MOVEMENTS).map((move) => ({ move })),
      { create: createPixelMovement },
    ],
  },
  'a platformer among one-way tiles': {
    createScene: createPlatformerFactory('.......#=='),
    lanes: [...createLanes('axis-separated', 'substeps', 'swept', 'pixel'), STEPPING],
  },
  'a runner in a bare room': { createScene: createPlatformerFactory('.'), lanes: createLanes('sensors') },
  'a top-down hero among tiles': {
    createScene(seed) {
      const random = new Random(seed);
      const { shape, ...level } = createRoom(random, '......#');
      const control = { style: 'top-down', speed: random.nextInRange(40, 400), acceleration: 9000 };
      return { ...level, input: createRandomInput(random, TOP_DOWN_INPUTS, 120), bodies: [{ shape, control }] };
    },
    lanes: [
      ...createLanes('axis-separated', 'swept', 'pixel', 'character'),
      { move: USER_MOVEMENTS['y then x'] },
      { create: createPixelMovement },
    ],
  },
  'a hero of any shape among slopes and curves': {
    createScene(seed) {
      const style = seed % 3 ? 'platformer' : 'top-down';
      const { random, ...level } = createEnclosedBodies(seed, 1, () => ({ control: { style, jump: 250 } }));
      return {
        ...level,
        gravity: [0, seed % 3 ? 900 : 0],
        input: createRandomInput(random, seed % 3 ? PLATFORMER_INPUTS : TOP_DOWN_INPUTS, 120),
      };
    },
    lanes: [...createLanes('swept', 'character'), STEPPING],
  },
  'a fast body that bounces or turns': {
    createScene(seed) {
      const fields = (random) => ({
        ...createProjectileFields(random, 4000),
        spin: seed % 4 ? 0 : random.nextInRange(-900, 900),
      });
      const { tiles, bodies } = createEnclosedBodies(seed, 1, fields);
      return { tiles, bodies, gravity: [0, seed % 3 ? 900 : 0] };
    },
    lanes: createLanes('swept', 'character', 'pixel'),
  },
  'bodies that meet each other': {
    createScene(seed) {
      const { tiles, bodies } = createEnclosedBodies(seed, 4, (random) => createProjectileFields(random, 200));
      return { tiles, bodies, gravity: [0, seed % 3 ? 300 : 0] };
    },
    lanes: createLanes('swept'),
  },
  'a platformer among moving platforms': {
    createScene(seed) {
      const scene = createPlatformerFactory('.')(seed);
      const random = new Random(~seed);
      const pickInteger = (min, max) => Math.round(random.nextInRange(min, max));
      const platforms = [30, 130].map((x) => ({
        shape: createBox(x, pickInteger(110, 130), 50, 8),
        oneWay: random.next() < 0.4,
        path: { points: [[pickInteger(-30, 30), pickInteger(-14, 6)]], speed: random.nextInRange(10, 200) },
      }));
      return { ...scene, bodies: [...scene.bodies, ...platforms] };
    },
    lanes: createLanes('character', 'pixel'),
  },
};
