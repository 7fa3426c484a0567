import { expect, getButton, getField, test } from './fixtures.ts';

/** The blank scene is 320 × 176 px. */
async function dragInWorld(page, ...points) {
  const { x, y, width, height } = await page.locator('.board canvas').boundingBox();
  const scale = 0.9 * Math.min(width / 320, height / 176);
  for (const [n, [px, py]] of points.entries()) {
    await page.mouse.move(x + width / 2 + (px - 160) * scale, y + height / 2 + (py - 88) * scale, { steps: 3 });
    if (n === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test(
  'a scene is drawn, undone, kept through a preset and a reload, and shared',
  { tag: '@slow' },
  async ({ page, lab, browser }) => {
    await lab.load('tiny-scene');
    await page.getByRole('link', { name: 'Edit', exact: true }).click();
    await getButton(page, 'New scene').click();
    await getField(page, 'Title').fill('<b>Mine</b>');
    await getButton(page, 'Paint solid tiles').click();
    await dragInWorld(page, [8, 168], [56, 168]);
    await getButton(page, 'Draw a box').click();
    await dragInWorld(page, [100, 40], [140, 60]);
    await getButton(page, 'Choose and move').click();
    await dragInWorld(page, [110, 50], [130, 70]);
    await expect(getField(page, /^x/)).toHaveValue('120');
    await getField(page, 'Velocity x').fill('200');
    await getField(page, 'Width').fill('oops');
    await getField(page, 'Width').press('Enter');
    await expect(page.getByRole('alert')).toContainText('Width was not changed');
    await expect(getField(page, 'Width')).toHaveValue('40');
    await getButton(page, 'Dismiss').click();
    await dragInWorld(page, [190, 70], [140, 30]);
    await expect(getField(page, 'Velocity y')).toHaveValue(/^-1(59|60|61)$/);
    await page.keyboard.press('Delete');
    await expect(page.getByRole('heading', { name: '0 bodies' })).toBeVisible();
    await page.keyboard.press('Control+z');
    await page.keyboard.press('Control+z');
    await getButton(page, 'Run it').click();
    await lab.pause();

    await lab.openPreset('Seam snag');
    await getButton(page, 'Your scenes').click();
    await page.getByRole('button', { name: /^<b>Mine/ }).click();
    await expect(page).toHaveURL(/draft=/);
    await page.reload();
    const saved = JSON.parse((await lab.saveAs('Scene')).bytes);
    expect(saved).toMatchObject({
      title: '<b>Mine</b>',
      bodies: [{ shape: { x: 120, y: 60, width: 40, height: 20 }, velocity: [200, 0] }],
    });
    expect(saved.tiles.rows[10]).toBe('####');

    await lab.step(5);
    await lab.showHashes();
    await getButton(page, 'Share').click();
    await page.getByRole('checkbox', { name: 'Without the side panels' }).click();
    await expect(getField(page, 'Link')).toHaveValue(/tick=\d+.*&embed=1.*#scene=/);
    const other = await browser.newPage({ reducedMotion: 'no-preference' });
    await other.goto(await getField(page, 'Link').inputValue());
    const expectedHashes = await page.locator('.hash').allTextContents();
    expect(expectedHashes).not.toEqual([]);
    await expect(other.locator('.hash')).toHaveText(expectedHashes);
    await expect(other.getByRole('complementary')).toHaveCount(0);
    await other.close();
  },
);

test('a body can be drawn and moved by keyboard alone', async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await page.getByRole('link', { name: 'Edit', exact: true }).press('Enter');
  await getButton(page, 'New scene').press('Enter');
  await getButton(page, 'Draw a circle').press('Enter');
  await page.locator('.board canvas').press('Enter');
  await getButton(page, 'Choose and move').press('Enter');
  await page.locator('.board canvas').press('Shift+ArrowRight');
  await expect(getField(page, /^x/)).toHaveValue('170');
});

test('a capsule is drawn, and resized by its handles and its fields', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await getButton(page, 'New scene').click();
  await getButton(page, 'Draw a capsule').click();
  await dragInWorld(page, [100, 80], [180, 80]);
  await getButton(page, 'Choose and move').click();
  await dragInWorld(page, [140, 88], [140, 100]);
  await expect(getField(page, 'Radius')).toHaveValue('20');
  await dragInWorld(page, [180, 80], [200, 120]);
  await getField(page, 'Start x').fill('90');
  await getField(page, 'Start x').press('Enter');
  const { bodies } = JSON.parse((await lab.saveAs('Scene')).bytes);
  expect(bodies).toMatchObject([{ shape: { type: 'capsule', start: [90, 80], end: [200, 120], radius: 20 } }]);
});

test(
  'palette tiles are painted, redefined, undone and kept through a reload',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('tiny-scene');
    await page.getByRole('link', { name: 'Edit', exact: true }).click();
    await getButton(page, 'New scene').click();
    await getButton(page, 'Paint slopes and other tiles').click();
    const deleteButton = getButton(page, 'Delete the tile ^');
    await getButton(page, 'Spikes').click();
    await expect(deleteButton).toBeHidden();
    await dragInWorld(page, [8, 168], [40, 168]);
    await expect(deleteButton).toBeVisible();
    // One undo removes both the cells and the definition.
    await getButton(page, 'Undo').click();
    await expect(deleteButton).toBeHidden();
    await expect(getButton(page, 'Undo')).toBeDisabled();
    await getButton(page, 'Redo').click();

    await getButton(page, 'Add a tile definition').click();
    const outline = getField(page, /^Outline/);
    await outline.fill('0,0 2,0 1,1');
    await outline.press('Enter');
    await expect(page.getByRole('alert')).toContainText('The outline was not changed');
    await outline.fill('0,0 1,0 0.5,1');
    await outline.press('Enter');
    await getField(page, 'Tile size').fill('8');
    await getField(page, 'Tile size').press('Enter');

    await page.reload();
    await page.getByRole('link', { name: 'Edit', exact: true }).click();
    await getButton(page, 'Paint slopes and other tiles').click();
    await getButton(page, 'Tile A, hazard').click();
    await expect(outline).toHaveValue('0,0 1,0 0.5,1');
    await expect(getField(page, 'Tile size')).toHaveValue('8');
  },
);
