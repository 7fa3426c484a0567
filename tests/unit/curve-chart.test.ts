import { readFileSync } from 'node:fs';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { drawCurveCharts } from '../../src/charts/experiments/curve-chart.ts';
import { listDefaultCurveIds } from '../../src/charts/experiments/curve-selection.ts';
import { SvgPage } from '../../src/charts/svg-page.ts';
import { createEmptyTrial } from '../../src/experiments/result.ts';
import { rankScores } from '../../src/experiments/score.ts';
import { createCandidate, listStageIds } from '../../src/experiments/stages.ts';
import { createTestScene } from '../helpers/worlds.ts';
import * as fc from 'fast-check';

await initWasm(readFileSync('node_modules/@resvg/resvg-wasm/index_bg.wasm'));

const IDS = listStageIds('broad');
const COUNTS = [10, 30, 100, 300, 1000, 3000, 10_000, 30_000];
const FONT = { fontBuffers: [readFileSync('node_modules/@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf')] };
const scene = createTestScene({ generator: { count: 100 }, lanes: [{ broadPhase: 'grid' }, { broadPhase: 'bvh' }] });

/** A scaling result in which `IDS[i]` takes `factor * n ** exponent` ms at the first `pointCount` counts. */
function createResult(laws) {
  const trials = COUNTS.map((count, countIndex) => {
    const trial = createEmptyTrial(
      [count],
      count,
      IDS.map((id) => createCandidate(id)),
    );
    const scores = trial.scores.flatMap((score, index) => {
      const { factor, exponent, pointCount = COUNTS.length } = laws[index];
      const medianMs = factor * count ** exponent;
      const timing = { medianMs, roundsMs: Array(7).fill(medianMs) };
      return countIndex < pointCount ? { ...score, ending: 'finished', timing, boxTests: count ** exponent } : [];
    });
    return { ...trial, scores: rankScores(scores) };
  });
  return { plan: { kind: 'scaling', contestants: IDS }, scene, trials };
}

function renderPanels(result, options) {
  const page = new SvgPage(parseHTML('<html></html>').document, '', { width: options.width, isBare: true });
  drawCurveCharts(page, result, 2, undefined, options);
  return [...page.finish().querySelectorAll('svg svg')];
}

const textBoxCache = new Map();
/** The box of the glyphs of a label, as the rasteriser lays them out. */
function measureLabel(text) {
  const fontSize = text.getAttribute('font-size') ?? 11;
  const anchor = text.getAttribute('text-anchor') ?? 'middle';
  const markup = `<text font-family="Arimo" font-size="${fontSize}" text-anchor="${anchor}">${text.innerHTML}</text>`;
  const { x, y, width, height } = textBoxCache.getOrInsertComputed(markup, () =>
    new Resvg(`<svg xmlns="http://www.w3.org/2000/svg">${markup}</svg>`, { font: FONT }).getBBox(),
  );
  const [left, top] = [x + Number(text.getAttribute('x')), y + Number(text.getAttribute('y'))];
  return { name: text.textContent, left, top, right: left + width, bottom: top + height };
}

/** The bounding box of each segment of the curves, rules, leaders and line samples. */
function listSegmentBoxes(panel) {
  const paths = [...panel.querySelectorAll('[aria-label="line"] path'), ...listChildren(panel, 'path')].map((path) =>
    path
      .getAttribute('d')
      .slice(1)
      .split('L')
      .map((point) => point.split(',').map(Number)),
  );
  const rules = [...panel.querySelectorAll('[aria-label="rule"] line')].map((line) =>
    ['1', '2'].map((end) => ['x', 'y'].map((axis) => Number(line.getAttribute(axis + end)))),
  );
  return [...paths, ...rules].flatMap((points) =>
    points.slice(1).map(([x, y], index) => {
      const [previousX, previousY] = points[index];
      const [left, right] = [x, previousX].sort((a, b) => a - b);
      const [top, bottom] = [y, previousY].sort((a, b) => a - b);
      return { name: 'a line', left: left - 1, right: right + 1, top: top - 1, bottom: bottom + 1 };
    }),
  );
}

const listChildren = (element, name) => [...element.children].filter(({ localName }) => localName === name);
const doBoxesOverlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

test('no label crosses a line, another label or the edge of its chart', async () => {
  const law = fc.record({
    factor: fc.constantFrom(1e-5, 1e-4, 1.02e-4, 3e-4, 1e-3),
    exponent: fc.constantFrom(0.8, 1, 1.1, 1.5, 2),
    pointCount: fc.constantFrom(4, 6, 8, 8),
  });
  const chartOptions = fc.record({
    width: fc.constantFrom(350, 600, 870, 1300),
    height: fc.constantFrom(undefined, 400),
    scale: fc.constantFrom('log', 'linear'),
    ids: fc.constantFrom(undefined, IDS),
  });
  const property = fc.property(fc.tuple(...IDS.map(() => law)), chartOptions, (laws, options) => {
    const panels = renderPanels(createResult(laws), options);
    expect(panels).toHaveLength(2);
    for (const panel of panels) {
      const labels = listChildren(panel, 'text').map(measureLabel);
      const segments = listSegmentBoxes(panel);
      expect(labels.length).toBeGreaterThanOrEqual(options.ids?.length ?? 3);
      const collisions = labels.flatMap((label, index) =>
        [...labels.slice(index + 1), ...segments]
          .filter((other) => doBoxesOverlap(label, other))
          .map((other) => `${label.name} crosses ${other.name}`),
      );
      expect(collisions).toEqual([]);
      const width = Number(panel.getAttribute('width'));
      expect(labels.filter(({ left, top, right }) => left < 0 || top < 0 || right > width)).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 26, numRuns: 16, endOnFailure: true });
});

const LAWS = IDS.map((id) => {
  if (id === 'brute-force') return { factor: 1e-4, exponent: 2 };
  return { factor: id === 'striped-sweep' ? 1e-4 : 1e-3, exponent: 0.96 };
});

test('a chart starts with the leader, brute force and the viewports, and says that it omits the others', () => {
  const result = createResult(LAWS);
  expect(listDefaultCurveIds(result)).toEqual(['striped-sweep', 'brute-force', 'grid', 'bvh']);
  const [panel] = renderPanels(result, { width: 900 });
  expect(panel.querySelectorAll('[aria-label="line"] path')).toHaveLength(4);
  expect(panel.parentNode.textContent).toContain(`4 of ${IDS.length} algorithms are shown`);
});

test('an exponent is a superscript of n', () => {
  const [panel] = renderPanels(createResult(LAWS), { width: 900, ids: ['bvh'] });
  const label = listChildren(panel, 'text').find(({ textContent }) => textContent.startsWith('BVH'));
  expect([...label.childNodes].map(({ textContent }) => textContent)).toEqual(['BVH', ', grows as n', '0.96']);
  expect(Number(label.lastChild.getAttribute('dy'))).toBeLessThan(0);
});
