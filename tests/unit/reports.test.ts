import { parseHTML } from 'linkedom';
import { beforeAll, describe, expect, test } from 'vitest';
import { renderChartFile } from '../../src/cli/chart-file.ts';
import { Experiment } from '../../src/experiments/experiment.ts';
import { createVerdict } from '../../src/experiments/findings.ts';
import { readScene } from '../helpers/read-scene.ts';
import { Resvg } from '../helpers/resvg.ts';
import { createModelWorkers } from '../helpers/workers.ts';
import { createTestScene } from '../helpers/worlds.ts';
import { parseCsvRecords } from '../helpers/csv.ts';

const TITLE = '=1+1 </title></pre><script>alert(1)</script> & "so" \u0007';
const scene = createTestScene({ title: TITLE, response: 'none', generator: { count: 150 } });

describe.each([
  { kind: 'race' },
  { kind: 'scaling', values: [100, 200] },
  { kind: 'sweep', vary: 'clustering', values: [0, 1] },
  { kind: 'sweep', vary: 'cellSize' },
  { kind: 'map', x: 'speed', y: 'cellSize', values: [0, 50] },
  { kind: 'tune' },
  { kind: 'tunnelling', bullet: 4, contestants: ['discrete', 'swept'] },
  { kind: 'sweep', vary: 'build', contestants: ['bvh'] },
  { kind: 'sweep', stage: 'narrow', vary: 'density', values: [0.1, 0.2], contestants: ['sat', 'aabb'] },
  { kind: 'race', stage: 'query' },
  { kind: 'map', stage: 'motion', x: 'count', y: 'substeps', values: [4, 8], yValues: [1], contestants: ['substeps'] },
])('the files of %j', (question) => {
  const plan = { contestants: ['grid', 'spatial-hash'], budgetMs: 1e9, ...question };
  const workers = createModelWorkers({ readingMs: question.stage ? 1 : 0 });
  let result;
  beforeAll(async () => void (result = await new Experiment(plan, scene, workers).run()), 60_000);

  test('keep the title as text, and give every figure', async () => {
    const svg = await renderChartFile('svg', { result });
    expect(svg).not.toMatch(/<script|NaN|undefined|Infinity/);
    expect(svg).toContain('&lt;script&gt;');
    // The rasteriser's parser is strict XML.
    const pinned = await renderChartFile('svg', { result, pinned: result });
    if (!question.bullet) expect(pinned).toContain('Pinned result: ');
    expect(new Resvg(pinned).render().width).toBeGreaterThan(0);

    const rows = parseCsvRecords(await renderChartFile('csv', { result }));
    const json = JSON.parse(await renderChartFile('json', { result }));
    expect(rows.flatMap(Object.values).filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
    expect(rows.map((row) => Number(row.medianMs ?? row.share))).toEqual(
      json.results.map((row) => row.medianMs ?? row.share),
    );
  });

  test('include a report that needs nothing else, with the scene to repeat it', async () => {
    const { document } = parseHTML(await renderChartFile('html', { result }));
    expect(document.querySelectorAll('script, [src], [href], link')).toHaveLength(0);
    expect(document.querySelector('strong').textContent).toBe(createVerdict(result).sentences[0]);
    expect(document.querySelectorAll('svg svg, tbody tr, .method').length).toBeGreaterThan(3);
    expect(readScene(new TextEncoder().encode(document.querySelector('.scene').textContent))).toEqual(scene);
  });

  test('can be made when nothing has been measured', async () => {
    const empty = { ...result, isComplete: false, trials: [] };
    for (const format of ['svg', 'html', 'json'])
      expect(await renderChartFile(format, { result: empty })).toContain('stopped');
  });
});

test('a line that timed out ends in a cross, and is not drawn on to the edge', async () => {
  const plan = { kind: 'scaling', values: [50, 100, 200], contestants: ['grid', 'brute-force'], budgetMs: 2000 };
  const computeCost = ({ id }, bodies) => (id === 'grid' || bodies < 100 ? 1 : 15);
  const result = await new Experiment(plan, scene, createModelWorkers({ computeCost })).run();
  const { document } = parseHTML(await renderChartFile('svg', { result }));
  const rightEnds = [...document.querySelector('svg svg').querySelectorAll('[aria-label="line"] path')].map((path) =>
    Number.parseFloat(path.getAttribute('d').split('L').at(-1)),
  );
  expect(new Set(rightEnds).size).toBe(2);
  expect(rightEnds).toHaveLength(2);
  expect(document.documentElement.textContent).toContain('A cross ends a line');
});
