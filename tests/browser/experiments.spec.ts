import { expect, getButton, selectTab, test } from './fixtures.ts';

async function selectAlgorithms(page, names) {
  await page.getByRole('button', { name: /algorithms/ }).click();
  for (const box of await page.getByRole('dialog').locator('.check').all()) {
    if (!names.includes(await box.textContent())) await box.getByRole('checkbox').click();
  }
  await page.keyboard.press('Escape');
}

async function runExperiment(page) {
  await getButton(page, 'Run').click();
  await expect(getButton(page, 'Cancel')).toBeVisible();
  await expect(getButton(page, 'Run')).toBeVisible({ timeout: 60_000 });
}

test(
  'a benchmark gives a verdict, exports, is pinned, and is there after a reload',
  { tag: '@slow' },
  async ({ page, lab, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await lab.load('mostly-asleep');
    await selectTab(page, 'Experiments');
    await selectAlgorithms(page, ['Brute force', 'BVH', 'flatbush']);
    await runExperiment(page);
    await expect(page.locator('.findings')).toContainText(/Use BVH.*as Brute force.*9\d% are at rest/);
    await expect(page.getByRole('row', { name: /Brute force/ })).toContainText('1,124,250');

    expect((await lab.exportChart('PNG')).bytes.toString('latin1', 1, 4)).toBe('PNG');
    expect((await lab.exportAs('Report as HTML')).bytes.toString()).toContain('collision-lab compare scene.json');
    await getButton(page, 'Copy the code').click();
    await expect(page.getByText('The code is on the clipboard.')).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("createBroadPhase('bvh')");
    await getButton(page, 'Export').click();
    await page.getByRole('menuitem', { name: 'Chart…' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Copy' }).click();
    await expect
      .poll(() => page.evaluate(async () => (await navigator.clipboard.read())[0].types))
      .toEqual(['image/png']);
    await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();

    await getButton(page, 'Pin').click();
    await runExperiment(page);
    const table = await page.getByRole('table').first().textContent();
    expect(table).toContain('Pinned median');
    await page.reload();
    await selectTab(page, 'Experiments');
    await expect(page.getByRole('table').first()).toHaveText(table);
  },
);

test('Cancel keeps the partial result, and terminates the workers', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('uniform-gas');
  await selectTab(page, 'Experiments');
  await selectTab(page, 'Scaling');
  await getButton(page, 'Run').click();
  await expect(page.getByRole('columnheader', { name: '100', exact: true })).toBeVisible();
  expect(page.workers().length).toBeGreaterThan(10);
  await getButton(page, 'Cancel').click();
  await expect(page.getByText('stopped early')).toBeVisible();
  await expect(page.getByRole('columnheader', { name: '100', exact: true })).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
});

test('a tuning is applied with one click', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load();
  await selectTab(page, 'Experiments');
  await selectTab(page, 'Tune');
  await selectAlgorithms(page, ['Striped sweep', 'Quadtree']);
  await runExperiment(page);
  await getButton(page, 'Apply to the viewports').click();
  await expect(lab.getLane('Striped sweep')).toBeVisible();
});

test(
  'the page starts on the stage of the scene, and keeps a result current when a broad phase changes',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('ray-fan');
    await selectTab(page, 'Experiments');
    await expect(page.getByRole('combobox', { name: 'Stage' })).toHaveText('Queries');
    await selectAlgorithms(page, ['Brute force', 'Uniform grid']);
    await runExperiment(page);
    await expect(page.getByRole('row', { name: /Brute force/ })).toContainText('48,000');
    await expect(page.locator('.findings header')).not.toContainText('out of date');
    await page.goBack();
    await page.locator('.lane').getByRole('combobox').first().click();
    await page.getByRole('option', { name: 'Spatial hash' }).click();
    await selectTab(page, 'Experiments');
    await expect(page.locator('.findings header')).not.toContainText('out of date');
  },
);
