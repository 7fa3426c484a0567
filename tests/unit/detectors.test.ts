import { describe, expect, test } from 'vitest';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { FAULT_NAMES } from '../../src/detectors/faults.ts';
import { Lab } from '../../src/live/lab.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { motions } from '../../src/catalog/motions.ts';
import { createBox, createCircle, createPolygon } from '../helpers/shapes.ts';
import { runTicks, createTestScene } from '../helpers/worlds.ts';

/** The faults seen in each lane. */
function listFaultsByLane(scene, ticks) {
  const lab = runTicks(ticks, new Lab(scene, STOPPED_CLOCK));
  return lab.lanes.map(({ runner }) => FAULT_NAMES.filter((name) => runner.run.faultLog.record.faults[name] > 0));
}

const listFaults = (fields, lane, ticks) =>
  listFaultsByLane(createTestScene({ ...fields, lanes: [{ ...lane, view: 'motion' }] }), ticks)[0];
const createSolid = (shape) => ({ shape, static: true });
const ids = motions.map(({ id }) => id);

test.each([
  ['long-fall', 'tunnelled'],
  ['seam-snag', 'snagged'],
  ['wall-jitter', 'jitter'],
  ['stuck-in-corner', 'stuckInCorner'],
  ['sticky-ceiling', 'stuckToCeiling'],
  ['wrong-axis-push', 'thrownSideways'],
  ['moving-platforms', 'leftBehind'],
])('in %s only %s fires, and only in the faulty lane', (name, fault) => {
  const { scene } = findPreset(name);
  expect(listFaultsByLane(scene, scene.playback.loop)).toEqual([[fault], []]);
});

test('the character finishes the obstacle course with no fault of any kind', () => {
  const { scene } = findPreset('obstacle-course');
  expect(listFaultsByLane(scene, scene.playback.loop)).toEqual([[], ['leftBehind']]);
});

describe('on ordinary walking, jumping, landing and running into walls', () => {
  const input = [
    ['right'],
    ['right', 'up'],
    ['right'],
    ['right'],
    ['right', 'up'],
    [],
    ['left'],
    ['left', 'up'],
    ['left'],
    ['left'],
  ];
  const play = { gravity: [0, 900], input: input.map((hold, n) => ({ tick: 45 * n, hold })) };
  const hero = { id: 'hero', shape: createBox(30, 20, 10, 14), control: {} };
  const room = [
    createBox(0, 80, 200, 16),
    createBox(-16, -99, 16, 300),
    createBox(200, -99, 16, 300),
    createBox(0, -16, 200, 32),
  ].map(createSolid);

  test.each(ids)('every detector is silent under %s, in a room of plain walls', (motion) => {
    expect(listFaults({ ...play, bodies: [hero, ...room] }, { motion }, 500)).toEqual([]);
  });

  test.each(['axis-separated', 'substeps', 'swept', 'pixel'])(
    'and under %s on tiles with steps and ledges',
    (motion) => {
      const rows = [
        '##############',
        '#............#',
        '#.....==.....#',
        '#............#',
        '#...#....##..#',
        '##############',
      ];
      expect(listFaults({ ...play, tiles: { size: 16, rows }, bodies: [hero] }, { motion }, 500)).toEqual([]);
    },
  );

  test.each(['discrete', 'swept'])('and under %s on a bouncing gas, a pile and a slope', (motion) => {
    const generator = { count: 80, density: 0.25, moving: 0.9, shapes: ['box', 'circle', 'polygon'], spin: 90 };
    expect(listFaults({ restitution: 1, generator }, { motion }, 300)).toEqual([]);
    expect(listFaults({ gravity: [0, 300], friction: 0.4, generator }, { motion }, 300)).toEqual([]);
    const bodies = [{ shape: createCircle(20, 0, 5) }, createSolid(createPolygon([0, 10], [300, 160], [0, 160]))];
    expect(listFaults({ gravity: [0, 300], bodies }, { motion }, 90)).toEqual([]);
  });
});

test('tunnelling is seen through a slanted wall, and not when a sweep slides round its end', () => {
  const bodies = [
    { shape: createCircle(0, 0, 2), velocity: [6000, 0] },
    createSolid(createPolygon([30, 10], [50, -10], [51, -10], [31, 10])),
  ];
  expect(listFaults({ bodies }, { motion: 'discrete' }, 2)).toEqual(['tunnelled']);
  expect(listFaults({ bodies }, { motion: 'swept' }, 2)).toEqual([]);
});

test('watching does not change what happens', () => {
  const { scene } = findPreset('sticky-ceiling');
  const getHashInView = (view) =>
    runTicks(150, new Lab({ ...scene, lanes: [{ ...scene.lanes[0], view }] }, STOPPED_CLOCK)).runs[0].world.hash();
  expect(getHashInView('motion')).toBe(getHashInView('structure'));
});

test.each(ids)('under %s, leaving a block, resting on a seam and rattling in a box are no faults', (motion) => {
  const tiles = { size: 16, rows: ['#####', '#####', '#####', '#####'] };
  expect(listFaults({ tiles, bodies: [{ shape: createBox(34, 36, 8, 8) }] }, { motion }, 3)).toEqual([]);
  expect(
    listFaults({ tiles, gravity: [0, 900], bodies: [{ shape: createBox(32, -9, 0, 0) }] }, { motion }, 60),
  ).toEqual([]);
  const bodies = [{ shape: createBox(10, 10, 4, 4), velocity: [1e9, 7e8] }];
  expect(listFaults({ restitution: 1, walls: [0, 0, 100, 60], bodies }, { motion }, 30)).toEqual([]);
});
