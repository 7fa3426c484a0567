/** Bundled, and run in each engine: the hash of every small preset's worlds after a second, and of a few more methods. */
import { createSpace } from '../../src/index.ts';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { isEngine } from '../../src/catalog/engines.ts';
import { findPreset, presets } from '../../src/scene/presets.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { World } from '../../src/sim/world.ts';
import { Random } from '../../src/support/random.ts';

const TICKS = 60;
const MAX_BODIES = 600;

function hashesOf(scene, lanes) {
  const setup = createWorldSetup(scene);
  const methods = new Map(lanes.map((lane) => [JSON.stringify(getLaneMethod(lane)), getLaneMethod(lane)]));
  return [...methods.values()].map((method) => {
    const world = new World(setup, method);
    while (world.tick < TICKS) world.step();
    return world.hash();
  });
}

/** How far the library's space moves a box, a circle and a polygon, to the last digit. */
function distancesInSpace() {
  const space = createSpace({ tiles: { size: 64, rows: ['#####', '#...#', '#.=.#', '#...#', '#####'] } });
  const polygon = (...xy) => ({ type: 'polygon', points: [0, 2, 4].map((n) => xy.slice(n, n + 2)) });
  space.add(polygon(70, 256, 250, 256, 250, 191));
  space.add({ type: 'circle', x: 100, y: 170, radius: 21 });
  const random = new Random(1);
  const shapes = [
    { type: 'box', x: 80, y: 80, width: 9, height: 13 },
    { type: 'circle', x: 120, y: 80, radius: 6 },
    polygon(200, 80, 211, 91, 194, 93),
  ];
  return shapes.flatMap((shape) => {
    const id = space.add(shape, { kind: 'actor' });
    const move = () => [random.nextInRange(-90, 90), random.nextInRange(-60, 90)];
    const moves = Array.from({ length: 200 }, () => space.move(id, move(), { stepHeight: 3, snapDistance: 5 }).moved);
    return [0, 1].map((axis) => moves.reduce((sum, moved) => sum + Math.abs(moved[axis]), 0));
  });
}

export function computeHashes() {
  const ours = presets.filter(({ scene }) => !scene.lanes.some(({ motion }) => isEngine(motion)));
  const small = ours.filter(({ scene }) => scene.bodies.length + (scene.generator?.count ?? 0) <= MAX_BODIES);
  const lines = small.map(({ name, scene }) => [name, ...hashesOf(scene, scene.lanes)].join(' '));
  const { scene } = findPreset('pair-order');
  const tumbling = { ...scene, generator: { ...scene.generator, shapes: ['polygon', 'box', 'circle'], spin: 200 } };
  const lanes = ['sat', 'gjk'].flatMap((narrowPhase) =>
    ['discrete', 'swept'].map((motion) => ({ narrowPhase, motion })),
  );
  const more = [
    ['tumbling', ...hashesOf(tumbling, lanes)],
    ['space', ...distancesInSpace()],
  ];
  return `${[...lines.sort(), ...more.map((words) => words.join(' '))].join('\n')}\n`;
}
