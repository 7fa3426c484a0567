import { expect, test } from './fixtures.ts';

const ON_DEMAND_CHUNKS =
  /\/(Editor|CodeView|OpenDialog|Experiments|Audit|Inspector|plot|flatbush|rbush|box-intersect|matter|planck|box2d3|rapier|phaser-arcade|import-worker|experiment-worker)-/;

test('the first screen loads no lazy chunks, and links to the tunnelling lesson', async ({ page, lab, serverUrl }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  const loadedUrls = [];
  page.context().on('request', (request) => loadedUrls.push(request.url()));
  await page.goto(serverUrl);
  await expect(lab.getLane('BVH')).toContainText(/AABB tests.*\d ms/);
  await expect(page.locator('.drawing canvas')).toBeVisible();
  expect(loadedUrls.filter((url) => ON_DEMAND_CHUNKS.test(url))).toEqual([]);

  await expect(page.getByRole('link', { name: 'Learn' })).toHaveAttribute('href', '?guide');
  await page.getByRole('button', { name: 'Check my game' }).click();
  await page.getByRole('button', { name: 'Why does my bullet go through the wall?' }).click();
  await expect(lab.getLane('Discrete')).toContainText('the only position tested was already beyond it');
  await expect(lab.getLane('Swept')).toContainText('Stopped flush against the wall');
});

test(
  'the gallery is searched, lessons are stepped through, and a lesson opens from its URL',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('tiny-scene');
    await lab.title.click();
    await page.getByRole('searchbox').fill('boxes overlap four comparisons');
    await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
    await expect.poll(() => page.locator('.thumbnail img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
    await page.keyboard.press('Enter');
    await expect(page.getByText('Overlap · 1 of')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Previous lesson' })).toBeDisabled();

    for (const title of ['Rotated boxes', 'Tile lookup', 'Seam snag'])
      await page.getByRole('button', { name: `Next lesson: ${title}` }).click();
    await page.goto(page.url());
    await expect(lab.title).toHaveText('Seam snag');
  },
);
