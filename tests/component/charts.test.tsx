import { expect, test } from 'vitest';
import { renderComparisonSvg } from '../../src/charts/comparison-chart.ts';
import { toCsv, toJson } from '../../src/charts/comparison-data.ts';
import { renderComparisonHtml } from '../../src/charts/comparison-report.ts';
import { computeMetrics } from '../../src/live/metrics.ts';
import { Lab } from '../../src/live/lab.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { applySlider } from '../../src/scene/sliders.ts';
import { BUTTONS } from '../../src/sim/input.ts';
import { runTicks, createTestScene, createSteadyClock } from '../helpers/worlds.ts';
import { parseCsvRecords } from '../helpers/csv.ts';

function createReport(fields, clock = createSteadyClock()) {
  const scene = createTestScene({
    seed: 7,
    generator: { count: 100 },
    lanes: [{ broadPhase: 'brute-force' }, {}],
    ...fields,
  });
  return { scene, metrics: computeMetrics(runTicks(80, new Lab(scene, clock))), engine: 'Engine 1' };
}

const listTexts = (chart) => [...chart.querySelectorAll('text')].map((text) => text.textContent).join(' ');

test('the chart has its title, units, lanes and method', () => {
  const texts = listTexts(renderComparisonSvg(createReport({ title: 'My level' }), document));
  for (const part of [
    'My level',
    'ms/tick',
    'AABB tests/tick',
    'Brute force',
    'Uniform grid',
    '4,950',
    '50 ticks after warm-up',
    'seed 7',
    'Engine 1',
    'clock step 5 µs',
  ]) {
    expect(texts).toContain(part);
  }
});

test('a figure of some lanes ranks only those, and leaves the metrics as they were', () => {
  const report = createReport({ lanes: [{ broadPhase: 'brute-force' }, {}, { broadPhase: 'bvh' }] });
  const { lanes } = report.metrics;
  for (const [index, { timing }] of lanes.entries()) {
    const medianMs = 2 ** index;
    Object.assign(timing, { medianMs, p95Ms: medianMs, intervalMs: [medianMs, medianMs] });
  }
  const csv = toCsv(report);
  const shownIds = lanes.slice(1).map(({ lane }) => String(lane.id));
  const options = { shownIds, panels: ['time'], hasVerdict: false, hasMethod: false };
  const texts = listTexts(renderComparisonSvg(report, document, options));
  expect(texts).toContain('2 of the 3 algorithms measured are shown. Ranks are among these 2.');
  expect(texts).toContain('2.00 ms, fastest 4.00 ms, 2.0×');
  expect(texts).not.toContain('Brute force');
  expect(toCsv(report)).toBe(csv);
});

test('a figure gives all times in the unit of its axis', () => {
  const report = createReport({ lanes: [{ broadPhase: 'brute-force' }, {}] });
  for (const [index, medianMs] of [0.0005, 2].entries())
    Object.assign(report.metrics.lanes[index].timing, { medianMs, p95Ms: medianMs });
  const options = { panels: ['time'], hasVerdict: false, hasMethod: false };
  const texts = listTexts(renderComparisonSvg(report, document, options));
  expect(texts).toMatch(/0\.00050 ms.*2\.00 ms/);
});

test('CSV and JSON hold the same results, with their conditions', () => {
  const report = createReport({});
  const [row] = parseCsvRecords(toCsv(report));
  expect(row).toMatchObject({
    lane: 'Brute force',
    boxTests: '4950',
    medianMs: '0.2',
    updateMs: '0.1',
    agrees: 'true',
    seed: '7',
    measuredTicks: '50',
  });
  expect(JSON.parse(toJson(report))).toMatchObject({
    engine: 'Engine 1',
    results: [{ boxTests: 4950, medianMs: 0.2 }, {}],
    scene: { seed: 7 },
  });
});

test('a time below the clock resolution is omitted, not reported as 0', () => {
  const report = createReport({}, createSteadyClock(0.1, 0));
  expect(parseCsvRecords(toCsv(report))[0].medianMs).toBe('');
  expect(listTexts(renderComparisonSvg(report, document))).toContain('< 0.1 ms');
});

test("a user's text stays text", () => {
  const report = createReport({ title: '<script>x</script>\u0000', lanes: [{ label: '=SUM(A1),"<b>"' }] });
  const chart = renderComparisonSvg(report, document);
  expect(chart.querySelector('script, b')).toBeNull();
  expect(listTexts(chart)).toContain('<script>x</script>');
  expect(chart.outerHTML).not.toContain('\u0000');
  expect(parseCsvRecords(toCsv(report))[0].lane).toBe('\'=SUM(A1),"<b>"');
});

const renderPage = (report) => new DOMParser().parseFromString(renderComparisonHtml(report, document), 'text/html');

test('every export gives the sliders as they were run, and not the lesson that they have made untrue', () => {
  let { scene } = findPreset('bullet-through-wall');
  [35, 20].forEach((value, n) => (scene = { ...scene, bodies: applySlider(scene, scene.sliders[n], value) }));
  const report = { scene, metrics: computeMetrics(runTicks(2, new Lab(scene, createSteadyClock()))), engine: '' };
  const chart = listTexts(renderComparisonSvg(report, document));
  for (const text of [chart, renderComparisonHtml(report, document), toCsv(report), toJson(report)]) {
    expect(text).toMatch(/Bullet speed (= )?35 px\/tick[.,] Wall thickness (= )?20 px/);
    expect(text).not.toMatch(/8 px thick|50 px\/tick/);
  }
});

test('the report has the values of the table, unrounded, with pairs and contacts', () => {
  const report = createReport({ lanes: [{ view: 'motion' }] });
  Object.assign(report.metrics.lanes[0].meanCounts, { solidTests: 2.25, tileLooks: 0.25, pairs: 0.5, contacts: 0.25 });
  const rows = [...renderPage(report).querySelectorAll('tr')].map((row) =>
    [...row.children].map((cell) => cell.textContent),
  );
  expect(rows.map((row) => row.slice(1, 5))).toEqual([
    ['Work', 'Pairs', 'Contacts', 'Faults'],
    ['2.5', '0.5', '0.25', expect.any(String)],
  ]);
});

test('a comparison that is too noisy is a tie in no export', () => {
  let readings = 0;
  let time = 0;
  const report = createReport(
    {},
    { stepMs: 0.005, now: () => (time += ++readings % 7 < 3 ? 0.1 : 1 + (readings % 11)) },
  );
  const chart = listTexts(renderComparisonSvg(report, document));
  for (const text of [chart, renderPage(report).querySelector('strong').textContent, toCsv(report), toJson(report)]) {
    expect(text).toContain('too noisy');
    expect(text).not.toMatch(/\btie\b/);
  }
});

test('the scene in a report repeats a run that was played by hand, and the method says where the times end', () => {
  const timeline = new Timeline(findPreset('seam-snag').scene, createSteadyClock());
  timeline.setButtons(BUTTONS.left);
  timeline.runTo(50);
  timeline.seek(40);
  timeline.continueSeek();
  const { lab, recording } = timeline;
  const page = renderPage({ scene: { ...lab.scene, recording }, metrics: computeMetrics(lab), engine: '' });
  expect(page.body.textContent).toMatch(/20 ticks after warm-up, ending at tick 50\..*play it to tick 40\./s);
  const again = new Timeline(
    parseScene(JSON.parse(page.querySelector('.scene').textContent)),
    createSteadyClock(),
  ).runTo(40);
  expect(again.runs.map(({ world }) => world.hash())).toEqual(lab.runs.map(({ world }) => world.hash()));
});
