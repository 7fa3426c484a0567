import { expect, test } from './fixtures.ts';

test.use({ viewport: { width: 1366, height: 650 } });

test(
  'a tuning lists every algorithm, and its Apply button is whole and leaves it current',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open('tiny-scene');
    await page.getByRole('link', { name: 'Experiments', exact: true }).click();
    await page.getByRole('radio', { name: 'Tune' }).click();
    await page.getByRole('button', { name: /algorithms/ }).click();
    for (const check of await page.getByRole('dialog').locator('.check').all()) {
      if (!['Brute force', 'Sweep and prune'].includes(await check.textContent()))
        await check.getByRole('checkbox').click();
    }
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Run', exact: true }).click();

    const apply = page.getByRole('button', { name: 'Apply to the viewports' });
    await expect(apply).toBeInViewport({ ratio: 1, timeout: 60_000 });
    const overflowPx = await apply.evaluate((button) => {
      const range = document.createRange();
      range.selectNodeContents(button);
      return range.getBoundingClientRect().width - button.clientWidth;
    });
    expect(overflowPx).toBeLessThan(0);
    await expect(page.getByRole('table').first().getByRole('row')).toHaveCount(3);

    await apply.click();
    await expect(lab.getLane('Sweep and prune')).toContainText('Axis = ');
    await page.getByRole('link', { name: 'Experiments', exact: true }).click();
    await expect(page.getByRole('button', { name: 'The viewports have these settings' })).toBeVisible();
    await expect(page.locator('.findings header')).not.toContainText('out of date');
  },
);
