import { expect, test } from './fixtures.ts';

test('a click on a listed fault seeks to its tick and position, and later faults stay listed', async ({
  page,
  lab,
}) => {
  await lab.open('tile-platformer&tick=300');
  const faults = page.getByRole('region', { name: 'Faults' }).getByRole('listitem');
  await expect(faults.nth(1)).toBeVisible();
  const tick = Number(/Tick (\d+)/.exec(await faults.first().textContent())[1]);

  await faults.first().getByRole('button').click();
  await expect.poll(lab.readTick).toBe(tick);
  await expect(page.locator('.fault-ring')).toBeInViewport();
  await expect(faults.nth(1)).toBeVisible();

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(page.locator('.fault-ring')).toHaveCount(0);
});
