import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.ts';

// The `lab` fixture fails the test on any console error.
test.beforeEach(({ lab }) => void lab);

test('a listing in the guide is dragged, stepped, copied and downloaded', async ({ page, context, serverUrl }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(`${serverUrl}?guide=boxes`);
  const listing = page.locator('[data-listing=box-test]');
  const getButton = (name) => listing.getByRole('button', { name });

  await getButton('Box b').hover();
  const { x, y, width, height } = await getButton('Box b').boundingBox();
  await page.mouse.down();
  // Box b is 70 of the example's pixels wide, so this moves it 14 to the left.
  await page.mouse.move(x + width / 2 - width / 5, y + height / 2, { steps: 2 });
  await page.mouse.up();
  await expect(listing.locator('.listing-values')).toContainText('right → 44');

  await getButton('Last step').click();
  await expect(listing.locator('[aria-current]')).toContainText('return');
  await expect(listing.locator('.listing-values')).toContainText('returns.depth → 44');

  await getButton('Copy').click();
  await expect(listing.getByRole('status')).toContainText('node box-test.mts');
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const [download] = await Promise.all([page.waitForEvent('download'), getButton('Download').click()]);
  expect(download.suggestedFilename()).toBe('box-test.mts');
  expect(copied).toBe(readFileSync('src/listing/examples/box-test.ts', 'utf8'));
  expect(readFileSync(await download.path(), 'utf8')).toBe(copied);
});
