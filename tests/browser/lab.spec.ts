import { createBox } from '../helpers/shapes.ts';
import { expect, test } from './fixtures.ts';

test('the lab opens playing and cross-origin isolated, and every viewport renders', async ({ page, lab }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await lab.open();
  await lab.expectRunning();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expect(page.getByText('all algorithms found the same pairs')).toBeVisible();
  await page.keyboard.press('Space');
  for (const name of ['Uniform grid', 'Quadtree', 'BVH', 'SAT']) {
    const stage = lab.getLane(name).getByRole('figure');
    await expect.poll(async () => (await lab.measurePixels(stage)).coloredFraction).toBeGreaterThan(0.003);
    expect((await lab.measurePixels(stage)).foregroundFraction).toBeLessThan(0.7);
  }

  // With the structure hidden the colour goes and the bodies stay, so both were really drawn.
  await page.getByRole('checkbox', { name: 'Structure' }).click();
  const stage = lab.getLane('BVH').getByRole('figure');
  await expect.poll(async () => (await lab.measurePixels(stage)).coloredFraction).toBe(0);
  expect((await lab.measurePixels(stage)).foregroundFraction).toBeGreaterThan(0.04);
});

test('"Bullet through wall" shows its three outcomes', async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await lab.openPreset('Bullet through wall');
  await lab.step(2);
  await expect(lab.getLane('Discrete')).toContainText('Passed through the wall');
  await expect(lab.getLane('4 substeps')).toContainText('Caught by the wall');
  await expect(lab.getLane('Swept')).toContainText('Stopped flush against the wall');
  await expect(lab.getLane('Swept')).toContainText('t = 0.6');
  for (const stage of await page.locator('.stage').all())
    expect((await lab.measurePixels(stage)).coloredFraction).toBeGreaterThan(0);
  expect(page.url()).toContain('?preset=bullet-through-wall');
});

test(
  'a broad phase switched while running finds the same pairs with other tests',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open('swarm-with-giants&tick=121');
    await expect.poll(lab.readTick).toBeGreaterThan(120);
    await lab.play();
    const before = await lab.readTick();
    await lab.choose(lab.getLane('Quadtree').getByRole('combobox', { name: 'Algorithm' }), 'Brute force');
    await expect.poll(() => lab.readCount('Brute force', 'boxTests')).toBe(124_750);
    expect(await lab.readTick()).toBeGreaterThanOrEqual(before);
    await lab.expectRunning();
    await page.getByRole('button', { name: 'Pause' }).click();
    await expect
      .poll(async () => (await lab.readCount('Brute force', 'pairs')) - (await lab.readCount('BVH', 'pairs')))
      .toBe(0);
    expect(await lab.readCount('BVH', 'pairs')).toBeGreaterThan(100);
    expect(await lab.readCount('BVH', 'boxTests')).toBeLessThan(12_000);
    await expect(page.getByText('all algorithms found the same pairs')).toBeVisible();
  },
);

test('the comparison exports as SVG, PNG, CSV and JSON', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.open();
  await lab.play();
  await expect(page.getByRole('table', { name: 'Broad phase' })).toContainText(/fastest|tie|too noisy/);
  await page.keyboard.press('p');
  const svg = await lab.exportChart('SVG', 'Work', 'Method');
  expect(svg.name).toBe('swarm-with-giants-comparison.svg');
  const chart = await page.evaluate((source) => {
    const root = new DOMParser().parseFromString(source, 'image/svg+xml').documentElement;
    document.body.append(root);
    const frame = root.getBoundingClientRect();
    const texts = [...root.querySelectorAll('text')];
    const clipped = texts.filter((text) => {
      const { left, right, bottom } = text.getBoundingClientRect();
      return text.textContent && (left < frame.left || right > frame.right || bottom > frame.bottom);
    });
    const bars = [...root.querySelectorAll('[aria-label=rect] rect')].filter((bar) => bar.width.baseVal.value > 1);
    root.remove();
    return { text: texts.map((text) => text.textContent).join(' '), bars: bars.length, clipped: clipped.length };
  }, svg.bytes.toString());
  expect(chart).toMatchObject({
    clipped: 0,
    text: expect.stringMatching(/Swarm with giants.*Quadtree.*ms\/tick.*Chromium \d+, clock step 5 µs/),
  });
  expect(chart.bars).toBeGreaterThanOrEqual(8);

  const png = (await lab.exportChart('PNG')).bytes;
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1200]);
  expect(png.length).toBeGreaterThan(15_000);
  expect((await lab.exportAs('Data as CSV')).bytes.toString()).toMatch(
    /^lane,phase,medianMs.*\nUniform grid,broad,0\.\d/,
  );
  const { results } = JSON.parse((await lab.exportAs('Data as JSON')).bytes.toString());
  expect(results.map((result) => [result.agrees, result.medianMs > 0])).toEqual(
    Array.from({ length: 4 }, () => [true, true]),
  );
});

test('a body is dragged, pan and zoom are shared, and the scene saves as it was left', async ({ page, lab }) => {
  await lab.load('tiny-scene');
  const scene = {
    version: 1,
    title: '<i>Mine</i>',
    response: 'none',
    camera: [0, 0, 100, 100],
    bodies: [{ shape: createBox(40, 40, 20, 20), static: true }, { shape: createBox(75, 40, 20, 20) }],
    lanes: [{ broadPhase: 'brute-force' }, { broadPhase: 'bvh' }],
  };
  await page
    .getByLabel('Scene file')
    .setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(scene)) });
  await expect(lab.title).toHaveText('<i>Mine</i>');
  await expect.poll(() => lab.readCount('BVH', 'possible')).toBe(1);

  const { x, y, width, height } = await lab.getLane('Brute force').getByRole('figure').boundingBox();
  async function drag(fromX, fromY, byX) {
    await page.mouse.move(x + fromX, y + fromY);
    await page.mouse.down();
    await page.mouse.move(x + fromX + byX, y + fromY, { steps: 4 });
    await page.mouse.up();
  }
  await drag(width / 2, height / 2, 0.25 * 0.96 * Math.min(width, height));
  await lab.step(1);
  await expect.poll(() => lab.readCount('BVH', 'contacts')).toBe(1);
  const saved = JSON.parse((await lab.saveAs('Scene')).bytes.toString());
  expect(saved.bodies[0].shape.x).toBeCloseTo(65, 0);

  const measureOtherForeground = async () =>
    (await lab.measurePixels(lab.getLane('BVH').getByRole('figure'))).foregroundFraction;
  const initialForeground = await measureOtherForeground();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.wheel(0, 400);
  await expect.poll(measureOtherForeground).toBeLessThan(initialForeground / 2);
  await drag(width - 10, 10, -2 * width);
  await expect.poll(measureOtherForeground).toBe(0);
});

test('with reduced motion it opens paused', async ({ page, lab }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await lab.load();
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  await expect.poll(lab.readTick).toBe(1);
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
});

test('Space pauses after a click on a button, and presses a button that was reached by Tab', async ({ page, lab }) => {
  await lab.load('rotated-boxes');
  await lab.play();
  await page.getByRole('button', { name: 'Add viewport' }).click();
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  await expect(page.locator('.stage')).toHaveCount(3);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Space');
  await expect(page.locator('.stage')).toHaveCount(4);
});
