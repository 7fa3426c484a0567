import { expect, test } from './fixtures.ts';

const getFaultCell = (page, lane) =>
  page
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name: lane, exact: true }) })
    .getByRole('cell')
    .nth(1);

test('"Seam snag", played by keyboard, snags one lane and not the other', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.open('seam-snag');
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByText('You are driving every viewport')).toBeVisible();
  await lab.setSpeed('4×');
  await lab.play();
  await expect.poll(lab.readTick).toBeGreaterThan(80);
  await expect(getFaultCell(page, 'Discrete')).toHaveText('none');

  await page.keyboard.down('ArrowRight');
  await expect(lab.getLane('Discrete')).toContainText('Snagged on a seam');
  await expect.poll(lab.readTick).toBeGreaterThan((await lab.readTick()) + 180);
  await page.keyboard.up('ArrowRight');
  await lab.pause();
  await expect(getFaultCell(page, 'Discrete')).toHaveText(/snagged on a seam/);
  await expect(getFaultCell(page, 'Axis-separated')).toHaveText('none');

  const { results } = JSON.parse((await lab.exportAs('Data as JSON')).bytes.toString());
  expect(results.map(({ snagged, tileLooks }) => [snagged > 0, tileLooks > 0])).toEqual([
    [true, true],
    [false, true],
  ]);
  expect((await lab.exportChart('SVG', 'Verdict')).bytes.toString()).toMatch(/Discrete: \d+ snagged on a seam/);
});

test('on a phone, touch input on the pad moves the hero', { tag: '@slow' }, async ({ page, lab }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.load('wall-jitter');
  const { x, y } = await page.getByRole('button', { name: 'Left', exact: true }).boundingBox();
  const touch = await page.context().newCDPSession(page);
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 20, y: y + 20 }] });
  await expect(page.getByText('You are driving every viewport')).toBeVisible();
  await page.keyboard.press('p');
  await expect(lab.getLane('Axis-separated, fixed distance')).toContainText('Jitter');
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect(page.getByRole('button', { name: 'Left', exact: true })).toHaveAttribute('aria-pressed', 'false');

  // A platformer has Down too, to drop through one-way platforms.
  await lab.load('obstacle-course');
  const down = page.getByRole('button', { name: 'Down', exact: true });
  const box = await down.boundingBox();
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: box.x + 20, y: box.y + 20 }] });
  await expect(down).toHaveAttribute('aria-pressed', 'true');
});

test('the sliders change what happens to the bullet, and the lanes can be overlaid', async ({ page, lab }) => {
  await lab.load('bullet-through-wall');
  await page.getByRole('slider', { name: 'Wall thickness' }).press('End');
  await lab.step(2);
  await expect(lab.getLane('Discrete')).toContainText('Caught by the wall');
  await page.getByRole('slider', { name: 'Wall thickness' }).press('Home');
  await expect.poll(lab.readTick).toBe(0);
  await lab.step(2);
  await expect(lab.getLane('4 substeps')).toContainText('Passed through the wall');
  await expect(lab.getLane('Ray cast')).toContainText('Stopped flush');

  await page.getByRole('checkbox', { name: 'Overlay viewports' }).click();
  await expect(page.locator('.stage')).toHaveCount(1);
  await expect(lab.getLane('All viewports').getByRole('listitem')).toHaveText([
    /Passed/,
    /Passed/,
    /Stopped/,
    /Stopped/,
  ]);
  await expect
    .poll(async () => (await lab.measurePixels(page.locator('.stage'))).coloredFraction)
    .toBeGreaterThan(0.001);
});
