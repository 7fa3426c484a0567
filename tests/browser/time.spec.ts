import { expect, getButton, test } from './fixtures.ts';

const readHashes = (page) => page.locator('.hash').allTextContents();

test('the timeline goes back and forth exactly, through the keys pressed, and into a saved scene', async ({
  page,
  lab,
}) => {
  await lab.open('seam-snag');
  await page.keyboard.down('ArrowRight');
  await lab.step(6);
  await page.keyboard.press('ArrowUp');
  await lab.step(6);
  await page.keyboard.up('ArrowRight');
  await lab.step(6);
  await lab.showHashes();
  const [end, expectedHashes] = [await lab.readTick(), await readHashes(page)];

  const slider = page.getByRole('slider', { name: 'Tick' });
  await slider.press('Home');
  await expect.poll(lab.readTick).toBe(0);
  expect(await readHashes(page)).not.toEqual(expectedHashes);
  await slider.press('End');
  await expect.poll(lab.readTick).toBe(end);
  await getButton(page, 'One tick back').click();
  await expect.poll(lab.readTick).toBe(end - 1);
  await getButton(page, 'Step').click();
  await expect.poll(() => readHashes(page)).toEqual(expectedHashes);

  const { bytes } = await lab.saveAs('Scene with its recording');
  await page.getByLabel('Scene file').setInputFiles({ name: 'run.json', mimeType: 'application/json', buffer: bytes });
  await expect.poll(lab.readTick).toBe(0);
  await expect(slider).toHaveAttribute('aria-valuemax', String(end));
  await slider.press('End');
  await expect.poll(() => readHashes(page)).toEqual(expectedHashes);
});

test(
  'a mark on the timeline leads to its fault, or to the first difference',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('bullet-through-wall');
    await lab.play();
    await page.getByRole('button', { name: /Tick 1\s+Tunnelled: Discrete/ }).click();
    await expect(getButton(page, 'Play')).toBeVisible();
    await expect.poll(lab.readTick).toBe(1);
    await expect(lab.getLane('Discrete')).toContainText('Passed through the wall');

    await lab.open('pair-order&tick=200');
    await expect(lab.getLane('BVH, order found')).toContainText(
      /Differs from Uniform grid.*First at tick \d+, in body #\d+/,
    );
    await page.getByRole('button', { name: /First difference/ }).click();
    await getButton(page, 'One tick back').click();
    await expect(lab.getLane('BVH, order found')).toContainText('Same as Uniform grid');
    expect(new Set(await readHashes(page)).size).toBe(1);
  },
);

test(
  'a click on a body shows its search in every lane and leads to the inspector',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open('tiny-scene');
    await lab.showHashes();
    const before = await readHashes(page);
    const bodies = [
      { id: 'big', shape: { type: 'box', x: -20, y: -20, width: 40, height: 40 } },
      { id: 'near', shape: { type: 'circle', x: 22, y: 0, radius: 6 } },
      { id: 'far', shape: { type: 'circle', x: -80, y: 0, radius: 6 } },
    ];
    const lanes = [{ broadPhase: 'brute-force' }, { broadPhase: 'sweep-and-prune' }, { view: 'contacts' }];
    const buffer = Buffer.from(JSON.stringify({ version: 1, bodies, lanes, camera: [-100, -50, 100, 50] }));
    await page.getByLabel('Scene file').setInputFiles({ name: 'three.json', mimeType: 'application/json', buffer });
    await expect.poll(() => readHashes(page)).not.toEqual(before);

    await lab.getLane('Brute force').getByRole('figure').click();
    await expect(lab.getLane('Brute force').locator('.key')).toHaveText('1 pair1 wasted test');
    await expect(lab.getLane('Sweep and prune').locator('.key')).toHaveText('1 pair0 wasted tests');
    await expect(lab.getLane('SAT').locator('.key')).toHaveText('1 contact0 box pairs rejected');
    await page.getByRole('button', { name: 'near in contact' }).click();
    await getButton(page, 'Back to the scene').click();
    await getButton(page, 'Let go of the body').click();
    await expect(page.getByRole('region', { name: 'Live chart' })).toBeVisible();
  },
);

test(
  'the stepper goes through a tick, and ends on the counts that the lanes report',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load();
    await lab.step(1);
    await getButton(page, 'Step through a tick').click();
    const getCaption = (name) => lab.getLane(name).locator('.step-caption');
    await expect(getCaption('BVH')).toContainText('Nothing done yet');
    await getButton(page, 'Next step').click();
    await expect(getCaption('Uniform grid')).toContainText(/Insert #\d+ into this cell/);
    await expect(getCaption('Quadtree')).toContainText('500 bodies are too many for one square');

    await getButton(page, 'Play the steps').click();
    await expect(getCaption('Uniform grid')).toContainText('Finished first');
    await page.getByRole('slider', { name: 'Step' }).press('End');
    for (const name of ['Uniform grid', 'Quadtree', 'BVH']) {
      for (const [running, count] of [
        ['tests', 'boxTests'],
        ['pairs', 'pairs'],
      ]) {
        const reported = (await lab.readCount(name, count)).toLocaleString('en-US');
        await expect(getCaption(name).locator(`[data-running=${running}]`)).toHaveText(reported);
      }
    }
    await getButton(page, 'Play').click();
    await expect(page.getByRole('region', { name: 'Timeline' })).toBeVisible();
    await lab.expectRunning();
  },
);

test("the selected body's panel keeps each body's number on one line", { tag: '@slow' }, async ({ page, lab }) => {
  await lab.open('tiny-scene');
  const scene = { version: 1, generator: { count: 6000, density: 0.5 }, lanes: [{}] };
  const buffer = Buffer.from(JSON.stringify(scene));
  await page.getByLabel('Scene file').setInputFiles({ name: 'dense.json', mimeType: 'application/json', buffer });
  await expect.poll(() => lab.readCount('Uniform grid', 'pairs')).toBeGreaterThan(1000);
  await lab.openDrawer();
  await lab.getLane('Uniform grid').getByRole('figure').click();
  const names = page.getByRole('region', { name: 'Chosen body' }).locator('.wrapping');
  await expect(names).toHaveCount(9);
  for (const width of [903, 1024, 1200, 1366]) {
    await page.setViewportSize({ width, height: 700 });
    const wrappedNames = await names.evaluateAll((elements) =>
      elements.filter((element) => element.clientHeight > 24).map((element) => element.textContent),
    );
    expect(wrappedNames, `at ${width} px`).toEqual([]);
  }
});
