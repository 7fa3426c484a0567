import { readFileSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';
import { parseHTML } from 'linkedom';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { drawDistributionChart } from '../../src/charts/experiments/distribution-chart.ts';
import { renderExperimentSvg } from '../../src/charts/experiments/render-svg.ts';
import { addPngMetadata } from '../../src/charts/png-metadata.ts';
import { SvgPage } from '../../src/charts/svg-page.ts';
import { checkChartSize, renderChartFile } from '../../src/cli/chart-file.ts';
import { Experiment } from '../../src/experiments/experiment.ts';
import { Resvg } from '../helpers/resvg.ts';
import { createModelWorkers } from '../helpers/workers.ts';
import { createTestScene } from '../helpers/worlds.ts';

const font = {
  fontBuffers: ['400Regular', '700Bold'].map((weight) =>
    readFileSync(`node_modules/@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`),
  ),
  defaultFontFamily: 'Arimo',
  sansSerifFamily: 'Arimo',
};

const COSTS = { grid: 1, quadtree: 2, bvh: 6 };
const FIGURE = { hasVerdict: false, hasMethod: false };
const scene = createTestScene({ title: 'Gas', response: 'none', generator: { count: 100 } });

function runExperiment(fields) {
  const plan = { contestants: Object.keys(COSTS), budgetMs: 1e9, ...fields };
  return new Experiment(plan, scene, createModelWorkers({ computeCost: ({ id }) => COSTS[id] ?? 1 })).run();
}
const results = {
  benchmark: await runExperiment({ kind: 'race' }),
  scaling: await runExperiment({ kind: 'scaling', values: [100, 200] }),
  winners: await runExperiment({ kind: 'map', x: 'speed', y: 'clustering', values: [0, 50], yValues: [0, 1] }),
  tunnelling: await runExperiment({ kind: 'tunnelling', bullet: 4, contestants: ['discrete'] }),
};

const renderSvg = (name, options) => renderChartFile('svg', { result: results[name] }, options);
const selectAll = (svg, selector) => [...parseHTML(svg).document.querySelectorAll(selector)];
const readDrawnText = (svg) =>
  selectAll(svg, 'text')
    .map((text) => text.textContent)
    .join(' ');

/** Returns 200 if that height fits, and otherwise the height that the error names. */
function findMinHeight(name, options) {
  try {
    renderExperimentSvg({ result: results[name] }, parseHTML('<html></html>').document, { ...options, height: 200 });
    return 200;
  } catch ({ message }) {
    return Number(/at least (\d+) px/.exec(message)[1]);
  }
}

/** The size of the rasterised figure, and the widths of its blank borders. */
function measureInk(svg) {
  const { width, height, pixels } = new Resvg(svg, { font }).render();
  const colors = new Uint32Array(pixels.buffer);
  const borders = { left: width, right: width, top: height, bottom: height };
  for (let index = 0; index < colors.length; index++) {
    if (colors[index] === colors[0]) continue;
    const x = index % width;
    const y = (index - x) / width;
    borders.left = Math.min(borders.left, x);
    borders.right = Math.min(borders.right, width - 1 - x);
    borders.top = Math.min(borders.top, y);
    borders.bottom = Math.min(borders.bottom, height - 1 - y);
  }
  return { width, height, borders: Object.values(borders) };
}

describe.each(Object.keys(results))('a %s figure', (name) => {
  test.each([
    [400, 620],
    [1201, 675],
  ])('fills %i × %i px, and is not clipped', async (width, height) => {
    const ink = measureInk(await renderSvg(name, { ...FIGURE, width, height, title: 'W'.repeat(60), theme: 'dark' }));
    expect([ink.width, ink.height]).toEqual([width, height]);
    expect(Math.min(...ink.borders)).toBeGreaterThanOrEqual(4);
    expect(Math.max(...ink.borders)).toBeLessThan(0.1 * width);
  });

  test('is refused at a height that is too small, and fits the height that the error names', async () => {
    const height = findMinHeight(name, { width: 420 });
    expect(height).toBeGreaterThan(200);
    expect(await renderSvg(name, { width: 420, height })).toContain(`height="${height}"`);
  });

  test('passes the check before measuring at the lowest height that fits', () => {
    const options = { ...FIGURE, width: 900, title: 'Long title '.repeat(18) };
    const height = findMinHeight(name, options);
    expect(() => checkChartSize({ ...results[name], trials: [] }, { ...options, height })).not.toThrow();
  });

  test('has the method in its metadata when it is not drawn', async () => {
    const method = /Measured after warm-up|Nothing is timed/;
    const svg = await renderSvg(name, FIGURE);
    expect(readDrawnText(svg)).not.toMatch(method);
    expect(selectAll(svg, 'desc')[0].textContent).toMatch(method);
    expect(readDrawnText(await renderSvg(name, {}))).toMatch(method);
  });
});

test.each(['</text><script>alert(1)</script>', 'a & b &amp; ]]> "c"', '衝突判定'.repeat(50), 'a\u0000\u001b\ud800b'])(
  'the title %j stays text',
  async (title) => {
    const svg = await renderSvg('benchmark', { ...FIGURE, title, width: 400 });
    const { children } = parseXml(svg).root;
    const expected = title.replace(/[\p{Cc}\p{Cs}]/gu, ' ');
    expect(children.find(({ name }) => name === 'title').text).toBe(expected);
    const lines = children.filter(({ attributes }) => attributes['font-weight']).map(({ text }) => text);
    expect(lines.join('').replaceAll(' ', '')).toBe(expected.replaceAll(' ', ''));
    expect(svg).not.toContain('<script');
  },
);

test('without the fastest algorithm, the ranks and the verdict name their scope', async () => {
  const options = { shownIds: ['quadtree', 'bvh'], hasMethod: false };
  const text = readDrawnText(await renderSvg('benchmark', options));
  expect(text).toContain('2 of the 3 algorithms measured are shown. Ranks are among these 2.');
  expect(text).toMatch(/Verdict on all 3 algorithms: Use Uniform grid/);
  expect(text).toMatch(/ms, fastest .* ms, 3(\.0)?×/);
  expect(readDrawnText(await renderSvg('benchmark', { ...options, ...FIGURE }))).not.toContain('Uniform grid');
});

test('linear bars are proportional to the medians, and a log axis has dots instead', async () => {
  const options = { chart: 'bar', panels: ['time'] };
  const bars = selectAll(await renderSvg('benchmark', options), '[aria-label=rect] rect');
  const widths = bars.map((bar) => Number(bar.getAttribute('width')));
  expect(widths.map((width) => Math.round((10 * width) / widths[0]))).toEqual([10, 20, 60]);
  const logSvg = await renderSvg('benchmark', { ...options, scale: 'log' });
  expect(selectAll(logSvg, '[aria-label=rect] rect')).toHaveLength(0);
  expect(selectAll(logSvg, 'circle')).toHaveLength(3);
});

test.each([350, 1290])('a long row label is whole at a width of %i px', (width) => {
  const label = 'Quadtree, Node capacity = 12, Quadtree type = Loose';
  const page = new SvgPage(parseHTML('<html></html>').document, 'Tune', { width, isBare: true });
  drawDistributionChart(page, [{ ...results.benchmark.trials[0].scores[0], label }], {});
  const lines = selectAll(page.finish().outerHTML, 'text:not(:has(tspan)), tspan').map((line) => line.textContent);
  expect(lines.join(' ')).toContain(label);
});

test('a PNG keeps its pixels and gains its metadata', () => {
  const image = new PNG({ width: 3, height: 2 });
  image.data.forEach((_, index) => (image.data[index] = 10 * index));
  const png = addPngMetadata(PNG.sync.write(image), { title: '衝突 <b>', description: '5 µs\nseed 7' });
  const { data, text } = PNG.sync.read(Buffer.from(png));
  expect(data).toEqual(image.data);
  expect(text).toMatchObject([
    { keyword: 'Title', text: '衝突 <b>' },
    { keyword: 'Description', text: '5 µs\nseed 7' },
  ]);
});

test('the CSV of a benchmark starts with the columns of release 0.1.0, in their order', async () => {
  const releasedHeader =
    'id,bodies,pairs,boxTests,medianMs,p95Ms,agrees,ratioToBest,standing,ending,note,frames,settings,updateShare,title,seed,engine,clockStepMs';
  const [header] = (await renderChartFile('csv', { result: results.benchmark })).split(/\r?\n/);
  expect(header).toBe(`${releasedHeader},possible,allowed`);
});
