import { expect } from 'vitest';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { World } from '../../src/sim/world.ts';
import { getBodyBounds } from '../../src/sim/simulation.ts';

/** Asserts that the idle hero stays at its start position, and that the camera shows it and a tile or static body. */
export function expectHeroBySolid(scene) {
  const { camera, tiles, bodies } = scene;
  const isInView = ([minX, minY, maxX, maxY]) =>
    minX < camera[2] && maxX > camera[0] && minY < camera[3] && maxY > camera[1];
  const world = new World(createWorldSetup(scene), getLaneMethod(scene.lanes[0]));
  const listBodies = () => world.bodies.specs.map((spec, i) => ({ ...spec, bounds: getBodyBounds(world, i) }));
  const getHeroBounds = () => listBodies().find(({ control }) => control).bounds;
  const start = getHeroBounds();
  expect(world.detection.contacts.count).toBe(0);
  for (let tick = 0; tick < 20; tick++) world.step();
  expect(Math.abs(getHeroBounds()[1] - start[1])).toBeLessThan(bodies[0].shape.height / 4);
  expect(isInView(start)).toBe(true);

  const [left, top, right, bottom] = camera.map((edge) => Math.max(0, Math.round(edge / tiles?.size)));
  const showsTile = tiles?.rows.slice(top, bottom).some((row) => row.slice(left, right).includes('#'));
  expect(showsTile || listBodies().some(({ kind, bounds }) => kind === 'static' && isInView(bounds))).toBe(true);
}
