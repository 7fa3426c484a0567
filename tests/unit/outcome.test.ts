/** What the lab says of a run: the worst that happened to any body, or what "no fault" rests on. */
import { describe, expect, test } from 'vitest';
import { FaultLog } from '../../src/monitor/fault-log.ts';
import { addHero } from '../../src/scene/import/add-bodies.ts';
import { createBox } from '../helpers/shapes.ts';
import { createTestScene, createTestWorld } from '../helpers/worlds.ts';

function runFaultLog(scene, ticks, lane = { motion: 'discrete' }) {
  const log = new FaultLog(createTestWorld(scene, lane));
  log.setWatching(true);
  for (let tick = 0; tick < ticks; tick++) log.step();
  return log;
}
const formatOutcome = (log) => `${log.getOutcome().tone}: ${log.getOutcome().headline}. ${log.getOutcome().detail}`;
const wall = { id: 'wall', shape: createBox(30, -10, 8, 9000), static: true };
const level = { gravity: [0, 900], tiles: { size: 16, rows: ['', '', '########'] } };
const hero = { id: 'hero', shape: createBox(20, 0, 10, 14), control: {} };

test('44 of 50 bullets through the wall are 44 faults, though the first are caught', () => {
  const bullets = Array.from({ length: 50 }, (_, n) => ({
    id: `b${n}`,
    shape: createBox(0, 5 * n, 4, 2),
    velocity: [n < 6 ? 300 : 3000, 0],
  }));
  expect(formatOutcome(runFaultLog({ bodies: [...bullets, wall] }, 12))).toBe(
    'fault: Passed through the wall. Tick 1, b6: the only position tested was already beyond it. 44 such faults in all.',
  );
});

test('all faults are counted, and the first 1,000 are listed', () => {
  const bullets = Array.from({ length: 1200 }, (_, n) => ({ shape: createBox(0, 5 * n, 4, 2), velocity: [3000, 0] }));
  const { faults, events } = runFaultLog({ bodies: [...bullets, wall] }, 2).record;
  expect([faults.tunnelled, events.length, events[999].body]).toEqual([1200, 1000, 999]);
});

test('a worse fault replaces a lesser one, and never the other way round', () => {
  const walker = { ...hero, shape: createBox(100, 18, 10, 14), control: { speed: 60 } };
  const input = [{ tick: 0, hold: ['right'] }];
  const late = { shape: createBox(0, -200, 4, 2), velocity: [0, 6000], appearAt: 100 };
  const lane = { motion: 'axis-separated' };
  expect(runFaultLog({ ...level, input, bodies: [walker, late] }, 90, lane).getOutcome().headline).toBe(
    'Left the level',
  );
  expect(runFaultLog({ ...level, input, bodies: [walker, late] }, 200, lane).getOutcome().headline).toBe(
    'Passed through a tile',
  );
});

test('the outcome says if no key has moved the hero', () => {
  expect(formatOutcome(runFaultLog({ ...level, bodies: [hero] }, 60))).toMatch(
    /^sound: No fault so far\..* No key has moved/,
  );
  const input = [{ tick: 30, hold: ['right'] }];
  expect(formatOutcome(runFaultLog({ ...level, input, bodies: [hero] }, 60, { motion: 'swept' }))).toBe(
    'sound: No fault so far. Watched 1 body for 60 ticks.',
  );
});

test('a body that a rule sends back, or that teleports, has passed through nothing', () => {
  // It flies over a wall and down on to spikes behind it, so the wall lies between those and its start.
  const bodies = [
    { id: 'a', shape: createBox(0, 20, 4, 4), velocity: [90, -300] },
    { ...wall, shape: createBox(28, 0, 4, 50) },
    { id: 'spikes', shape: createBox(40, 30, 90, 4), static: true, mask: 0 },
  ];
  const log = runFaultLog({ gravity: [0, 900], bodies, rules: [{ type: 'hazard', body: 'a', hazards: 'spikes' }] }, 50);
  expect(log.record.events).toEqual([]);
  expect(log.simulation.debugSources[0].getValues()).toEqual({ livesLost: 1 });
  const generator = { count: 30, density: 0.01, teleporting: 1 };
  expect(runFaultLog({ generator, bodies: [wall] }, 30).record.faults.tunnelled).toBe(0);
});

test('a fast run along a floor is not told as a hit', () => {
  const fast = { ...hero, shape: createBox(0, 18, 10, 14), control: { speed: 900, acceleration: 90_000 } };
  const log = runFaultLog({ ...level, input: [{ tick: 0, hold: ['right'] }], bodies: [fast] }, 4, { motion: 'swept' });
  expect(log.getOutcome().headline).toBe('No fault so far');
});

describe('a recording', () => {
  const recorded = (xs, ticks = 40) => {
    const frames = xs.map((x) => [0, 100, -50, 8, 100, 1, x, 0, 4, 2]);
    return runFaultLog({ response: 'none', footage: { ids: ['wall', 'bullet'], frames } }, ticks);
  };

  test('tunnels once, though it plays there and back', () => {
    expect(recorded([0, 40, 80, 120, 160]).record.events).toMatchObject([{ fault: 'tunnelled', tick: 3, solid: 0 }]);
  });

  test('tunnels when a body ends a frame inside and leaves by the far side, and not when it is pushed back', () => {
    expect(recorded([80, 102, 124]).record.events).toMatchObject([{ fault: 'tunnelled', tick: 2 }]);
    expect(recorded([80, 102, 96]).record.events).toEqual([]);
  });

  test('shows a body that stays inside', () => {
    expect(recorded([80, ...Array(9).fill(101)]).record.events).toMatchObject([{ fault: 'embedded' }]);
  });

  test('takes a long jump backwards for a respawn', () => {
    expect(recorded([120, 130, 140, 0, 10]).record.events).toEqual([]);
  });

  test('says which detectors could not run', () => {
    expect(formatOutcome(recorded([0, 10, 20]))).toMatch(
      /^sound: No fault so far\. Watched 1 body for 2 ticks\. .*only for tunnelling/,
    );
    const footage = { ids: ['a'], frames: [0, 9].map((x) => [0, x, 0, 4, 2]) };
    expect(formatOutcome(runFaultLog({ response: 'none', footage }, 5))).toMatch(
      /^pending: Not checked\. .*stays still/,
    );
  });
});

test('a level that is given a hero keeps its pits', () => {
  const scene = addHero(
    createTestScene({ tiles: { size: 16, rows: ['#.........#', '#.........#', '######..###'] } }),
    'platformer',
    9,
  );
  const log = runFaultLog({ ...scene, input: [{ tick: 0, hold: ['right'] }] }, 200, { motion: 'swept' });
  expect(log.record.events).toMatchObject([{ fault: 'leftLevel' }]);
});
