import { expect, test } from './fixtures.ts';

test(
  'libraries load only when a lane uses them, find the same pairs, and show no test counts',
  { tag: '@slow' },
  async ({ page, lab }) => {
    const fetched = [];
    page.context().on('request', (request) => fetched.push(request.url()));
    await lab.open();
    expect(fetched.join()).not.toMatch(/flatbush|rbush|box-intersect/);

    await lab.openPreset('Benchmark against npm');
    await lab.play();
    await expect(page.getByRole('table', { name: 'Broad phase' })).toContainText(/fastest|tie|too noisy/);
    await lab.pause();
    await expect(page.getByText('all algorithms found the same pairs')).toBeVisible();
    expect(fetched.join()).toMatch(/flatbush/);
    for (const name of ['flatbush', 'rbush', 'box-intersect']) {
      await expect(lab.getLane(name).locator('[data-count=boxTests]')).toHaveText('–');
      expect(await lab.readCount(name, 'pairs')).toBeGreaterThan(300);
    }
    for (const name of ['flatbush', 'rbush'])
      expect((await lab.measurePixels(lab.getLane(name).getByRole('figure'))).coloredFraction).toBeGreaterThan(0.01);
    expect((await lab.exportChart('SVG', 'Work')).bytes.toString()).toMatch(/not given/);
  },
);

test(
  'brute force on 100,000 bodies is suspended with a note, and the other lanes keep running',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('tiny-scene');
    const scene = {
      version: 1,
      response: 'none',
      generator: { count: 100_000 },
      lanes: [{ broadPhase: 'brute-force' }, { broadPhase: 'striped-sweep' }],
    };
    await page
      .getByLabel('Scene file')
      .setInputFiles({ name: 'huge.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(scene)) });
    await expect(lab.getLane('Brute force')).toContainText('Suspended: 4,999,950,000 tests per tick');
    await lab.step(2);
    expect(await lab.readCount('Striped sweep', 'pairs')).toBeGreaterThan(10_000);
  },
);

test('the culling region follows the pointer in every lane', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.open('view-culling');
  const inMiddle = await lab.readCount('BVH', 'found');
  await lab
    .getLane('Uniform grid')
    .getByRole('figure')
    .hover({ position: { x: 12, y: 12 } });
  await expect.poll(() => lab.readCount('BVH', 'found')).toBeLessThan(inMiddle / 2);
  expect(await lab.readCount('Brute force', 'found')).toBe(await lab.readCount('BVH', 'found'));
  await expect(page.getByText('all algorithms agree with brute force')).toBeVisible();
});

test('the threshold changes what is kept, without a restart', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('detections-nms&tick=101');
  await expect.poll(lab.readTick).toBeGreaterThan(100);
  await page.getByRole('slider', { name: 'IoU threshold' }).press('End');
  await expect.poll(() => lab.readCount('Through a grid', 'found')).toBe(480);
  expect(await lab.readTick()).toBeGreaterThan(100);
});
