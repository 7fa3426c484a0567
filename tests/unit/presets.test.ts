import { describe, expect, test } from 'vitest';
import { checkExpectations } from '../../src/live/expectations.ts';
import { loadSceneLibraries } from '../../src/scene/lanes.ts';
import { formatLessonText } from '../../src/scene/lesson.ts';
import { scalePlayback, applySlider } from '../../src/scene/sliders.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { readScene } from '../helpers/read-scene.ts';
import { writeScene } from '../../src/scene/write.ts';
import { findPreset, presets } from '../../src/scene/presets.ts';
import { searchPresets } from '../../src/scene/search-presets.ts';

describe.each(presets)('$name', ({ scene }) => {
  test('says what it shows and what to try, and all it expects is true', async () => {
    await loadSceneLibraries(scene);
    expect(scene.lesson).toMatchObject({
      topic: expect.any(String),
      shows: expect.any(String),
      try: expect.stringMatching(/\?$/),
      answer: expect.any(String),
    });
    expect(formatLessonText(scene)).not.toMatch(/[{}]/);
    expect(scene.expect.length).toBeGreaterThan(1);
    expect(checkExpectations(scene).filter((verdict) => !verdict.holds)).toEqual([]);
  });

  test('is the same after saving and opening', () => {
    expect(readScene(new TextEncoder().encode(writeScene(scene)))).toEqual(scene);
  });
});

test('a lesson gives the values of its sliders as they now are', () => {
  const { scene } = findPreset('bullet-through-wall');
  expect(formatLessonText(scene)).toContain('a wall 8 px thick, at 50 px/tick');
  expect(formatLessonText({ ...scene, bodies: applySlider(scene, scene.sliders[1], 20) })).toContain(
    'a wall 20 px thick',
  );
  const tiny = findPreset('tiny-scene').scene;
  expect(formatLessonText({ ...tiny, generator: { ...tiny.generator, count: 2000 } })).toContain('With 2,000 bodies');
});

test.each(['bullet-through-wall', 'substeps-miss'])(
  'in %s, a slowed bullet reaches the wall within the loop',
  (name) => {
    const { scene } = findPreset(name);
    for (const speed of [5, 10, 17]) {
      const slowed = { ...scene, bodies: applySlider(scene, scene.sliders[0], speed) };
      const tick = scalePlayback(slowed, scene).loop;
      const flush = { says: 'flush', tick, lane: 1, value: 'bullet.maxX', is: scene.bodies[1].shape.x };
      expect(checkExpectations(parseScene({ ...slowed, expect: [flush] }))).toMatchObject([{ holds: true }]);
    }
  },
);

describe('an expectation', () => {
  const check = (fields) => {
    const scene = { ...findPreset('bullet-through-wall').scene, expect: [{ says: 'so', tick: 1, ...fields }] };
    return checkExpectations(parseScene(scene))[0];
  };

  test.each([
    [{ value: 'bullet.minX', is: 26 }, 'bullet.minX = 46, expected 26'],
    [{ value: 'bullet.minX', above: 46 }, 'bullet.minX = 46, expected above 46'],
    [{ value: 'bullet.vx', below: { value: 'bullet.minX', times: 2 } }, 'bullet.vx = 3000, expected below 92'],
    [{ value: 'tunnelled', with: { motion: 'swept' }, is: 1 }, 'tunnelled = 0, expected 1'],
  ])('that is false fails, with what was found: %j', (fields, found) => {
    expect(check(fields)).toEqual({ says: 'so', holds: false, found });
  });

  test('on a value or a lane that does not exist is an error', () => {
    expect(() => check({ value: 'ghost.minX', is: 0 })).toThrow(/expect\[0\]: there is no value "ghost.minX"/);
    expect(() => check({ value: 'pairs', lane: 7, is: 0 })).toThrow(/no viewport 7/);
  });
});

test('a search finds presets by every word of their lessons and algorithms', () => {
  const names = (text) => searchPresets(text).map(({ name }) => name);
  expect(names('')).toHaveLength(presets.length);
  expect(names('octree')).toEqual([]);
  expect(names('CELESTE, corner')).toEqual(['pixel-platformer']);
  expect(names('rbush')).toContain('library-race');
});

test.each([
  ['tunneling', 'bullet-through-wall'],
  ['tunnels', 'long-fall'],
  ['CCD', 'crossing-bullets'],
  ['continuous', 'swept-explained'],
  ['continuous collision detection', 'bullet-through-wall'],
  ['time of impact', 'swept-explained'],
  ['neighbor', 'nearest-neighbours'],
  ['neighbou', 'nearest-neighbours'],
  ['k-nearest neighbors', 'nearest-neighbours'],
  ['color', 'detections-nms'],
  ['broadphase', 'why-broad-phase'],
  ['separating axis theorem', 'sat-explained'],
  ['OBB', 'rotated-boxes'],
  ['rotation', 'rotated-boxes'],
  ['SAP', 'tall-stack'],
  ['quadtrees', 'long-thin-bodies'],
  ['raycasting', 'ray-fan'],
  ['sleeping', 'mostly-asleep'],
  ['jittering', 'wall-jitter'],
  ['ghost collisions', 'seam-snag'],
  ['deterministic', 'pair-order'],
])('a search for "%s" finds %s, and not everything', (text, name) => {
  const names = searchPresets(text).map((preset) => preset.name);
  expect(names).toContain(name);
  expect(names).not.toContain('paddle-and-ball');
});

test('the course keeps each topic together', () => {
  const topics = presets.map(({ scene }) => scene.lesson.topic).filter((topic, n, all) => topic !== all[n - 1]);
  expect(topics.slice(0, 5)).toEqual(['Overlap', 'Tiles and characters', 'Tunnelling', 'SAT and GJK', 'Broad phase']);
  expect(new Set(topics).size).toBe(topics.length);
});
