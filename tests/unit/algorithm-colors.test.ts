import { differenceCiede2000, filterDeficiencyDeuter, filterDeficiencyProt, wcagContrast } from 'culori';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { getColor } from '../../src/charts/experiments/style.ts';
import { getAlgorithmStyle, getLaneColor } from '../../src/drawing/algorithm-colors.ts';
import { ALGORITHMS } from '../../src/scene/algorithms.ts';
import { applyLaneChange, completeLanes, getLaneEntry } from '../../src/scene/lanes.ts';
import { lane as laneSchema } from '../../src/scene/fields/running.ts';

const STAGE_COLORS = { light: '#fafbfd', dark: '#0a0d12' };
/** The least CIEDE2000 difference between two viewports. About 2 is just noticeable. */
const VISIONS = [
  { name: 'normal vision', simulate: (color) => color, minDifference: 15 },
  { name: 'protanopia', simulate: filterDeficiencyProt(1), minDifference: 7 },
  { name: 'deuteranopia', simulate: filterDeficiencyDeuter(1), minDifference: 7 },
];
const measureDifference = differenceCiede2000();

const createLanes = (lanes) => completeLanes(lanes.map((lane) => laneSchema.parse(lane)));
const listColors = (lanes) => lanes.map((lane) => getLaneColor(lane, lanes));
const listPairs = (items) => items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b]));
const readLanes = (path) => createLanes(JSON.parse(readFileSync(path, 'utf8')).lanes);
const presets = readdirSync('presets')
  .filter((name) => name.endsWith('.json'))
  .map((name) => ({ name, lanes: readLanes(`presets/${name}`) }));

test('in every preset, the first viewport of an algorithm has the colour that experiments give it', () => {
  for (const { name, lanes } of presets) {
    for (const [id, [first]] of Map.groupBy(lanes, (lane) => getLaneEntry(lane).id)) {
      expect(getLaneColor(first, lanes), `${id} in ${name}`).toBe(getColor({ id }));
    }
  }
});

test.each(VISIONS)('the viewports of every preset differ under $name', ({ simulate, minDifference }) => {
  const similarPairs = presets.flatMap(({ name, lanes }) =>
    listPairs(listColors(lanes))
      .map(([a, b]) => ({ a, b, difference: measureDifference(simulate(a), simulate(b)) }))
      .filter(({ difference }) => difference < minDifference)
      .map(({ a, b, difference }) => `${name}: ${a} and ${b} differ by ${difference.toFixed(1)}`),
  );
  expect(similarPairs).toEqual([]);
});

test('the algorithms of a stage have distinct colours, and both shades of each are visible on light and dark', () => {
  for (const entries of Object.values(ALGORITHMS)) {
    const colors = entries.map(({ id }) => getAlgorithmStyle(id).color);
    expect(listPairs(colors).filter(([a, b]) => measureDifference(a, b) < 10)).toEqual([]);
  }
  const shades = [
    ...ALGORITHMS.structure.map(({ id }) => ({ broadPhase: id })),
    ...ALGORITHMS.motion.map(({ id }) => ({ motion: id, view: 'motion' })),
  ].flatMap((lane) => listColors(createLanes([lane, lane])));
  expect(shades.filter((color) => wcagContrast(color, STAGE_COLORS.light) < 2)).toEqual([]);
  expect(shades.filter((color) => wcagContrast(color, STAGE_COLORS.dark) < 2.5)).toEqual([]);
});

test('the opening screen is sky blue, orange, pink and green', () => {
  expect(listColors(readLanes('presets/swarm-with-giants.json'))).toEqual(['#3fa7e0', '#e69f00', '#cc79a7', '#12b387']);
});

test('eight viewports of one algorithm have eight colours', () => {
  expect(new Set(listColors(createLanes(Array.from({ length: 8 }, () => ({}))))).size).toBe(8);
});

test('a lane keeps the color of its file until it shows another algorithm', () => {
  const lanes = readLanes('tests/fixtures/version-1/3fd66ea/view.json');
  expect(listColors(lanes)).toEqual(['#3fa7e0', '#e69f00', '#cc79a7']);
  const getColorAfter = (change) => listColors(lanes.with(2, applyLaneChange(lanes[2], change)))[2];
  expect(getColorAfter({ cellSize: 8, narrowPhase: 'gjk' })).toBe('#cc79a7');
  expect(getColorAfter({ broadPhase: 'auto' })).toBe(getColor({ id: 'auto' }));
  expect(getColorAfter({ view: 'contacts' })).toBe(getColor({ id: 'sat' }));
});
