/** A lane runs any `Simulation`, and bodies are added and removed in place. */
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { motions } from '../../src/catalog/motions.ts';
import { MOVEMENTS } from '../../src/catalog/movements.ts';
import { LevelSolids } from '../../src/kit/movement/level-solids.ts';
import { MoveResult } from '../../src/kit/movement/movement.ts';
import { MovingShape } from '../../src/kit/movement/moving-shape.ts';
import { TileMap } from '../../src/kit/tiles/tile-map.ts';
import { computeMetrics } from '../../src/live/metrics.ts';
import { createFrame } from '../../src/live/frame.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { Bodies } from '../../src/sim/bodies.ts';
import { shapeArbitrary, createBox, SEED } from '../helpers/shapes.ts';
import { createTestScene, createTestWorld } from '../helpers/worlds.ts';

/** A minimal simulation with no capabilities. Its first body moves right by 1 px per tick. */
vi.mock('../../src/sim/create.ts', async () => {
  const sim = await import('../../src/sim/bodies.ts');
  return {
    createSimulation: (setup) => ({
      setup,
      origin: 0,
      status: {},
      tick: 0,
      bodies: new sim.Bodies(setup.bodies, [...setup.bodies.keys()]),
      step() {
        this.bodies.moveTo(0, ++this.tick, 0);
      },
      hash() {
        return this.bodies.hash(0);
      },
    }),
  };
});

test('a simulation with no snapshots and no detection is searched, drawn and rewound', () => {
  const bodies = [{ shape: createBox(0, 0, 4, 4) }, { shape: createBox(40, 0, 4, 4) }];
  const timeline = new Timeline(
    createTestScene({ bodies, lanes: [{ broadPhase: 'bvh' }, { view: 'motion' }] }),
    STOPPED_CLOCK,
  );
  const readState = () => {
    const [{ counts, disagreedAt }] = computeMetrics(timeline.lab).lanes;
    return [createFrame(timeline.lab).worlds[0].x[0], counts.pairs, counts.contacts, disagreedAt];
  };
  timeline.runTo(70);
  expect(readState()).toEqual([70, 0, 0, null]);
  timeline.seek(38);
  timeline.continueSeek();
  expect(readState()).toEqual([38, 1, 1, null]);
  // It reports no moves, and is watched all the same.
  expect(computeMetrics(timeline.lab).lanes[1].coverage).toMatch(/^Watched 2 bodies for 38 ticks/);
});

test('a tick goes through its stages in one order', () => {
  const stages = [];
  createTestWorld({}).step(undefined, (stage) => stages.push(stage));
  expect(stages).toEqual(['accelerate', 'move', 'spawn', 'findPairs', 'findContacts']);
});

test('bodies that are added, removed and reordered end as a new table of them would, and keep their state', async () => {
  const body = fc.record({ shape: shapeArbitrary, kind: fc.constantFrom('static', 'kinematic', 'dynamic', 'actor') });
  const ids = fc.shuffledSubarray([...Array(12).keys()]);
  const getColumns = (table) => ({ vertices: table.vertices, ...table, allSpecs: undefined });
  const property = fc.property(fc.array(body, { minLength: 12, maxLength: 12 }), fc.array(ids), (list, steps) => {
    const specs = createWorldSetup(createTestScene({ bodies: list })).bodies;
    const bodies = new Bodies(specs, []);
    for (const requiredIds of steps) {
      for (let i = 0; i < bodies.count; i++) bodies.moveTo(i, bodies.x[i] + 1 + bodies.id[i], bodies.y[i]);
      const fresh = new Bodies(specs, requiredIds);
      fresh.load(bodies.save());
      bodies.update(requiredIds);
      expect(getColumns(bodies)).toEqual(getColumns(fresh));
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});

test('a body that is removed leaves the others in the memory that they had', () => {
  const bodies = new Bodies(createWorldSetup(createTestScene({ generator: { count: 9 } })).bodies, [0, 1, 2, 3]);
  const { x, vertices } = bodies;
  bodies.update([0, 2, 3]);
  bodies.update([0, 2, 3, 7]);
  expect([bodies.x.buffer === x.buffer, bodies.vertices.buffer === vertices.buffer]).toEqual([true, true]);
});

test.each(motions)('$id runs on the kit alone, and returns its hit', ({ id }) => {
  const level = new LevelSolids({ tiles: new TileMap(16, ['', '####']) });
  const shape = new MovingShape().setBox(4, 4, 8, 8);
  const { hits, hitCount } = MOVEMENTS[id](level, shape, { dx: 0, dy: 6 }, {}, new MoveResult());
  expect([shape.x, shape.y, hitCount]).toEqual([4, 8, 1]);
  expect([hits[0].normalX + 0, hits[0].normalY, ...hits[0].box]).toEqual([0, -1, 0, 16, 16, 32]);
});
