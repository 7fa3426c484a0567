/** A drag in the inspector reaches exact contact, and can be undone after a reload. */
import { expect, test } from './fixtures.ts';

test.use({ viewport: { width: 1366, height: 650 } });

const getGrip = (page, name) => page.getByRole('slider', { name });
const getBounds = (page, name) =>
  getGrip(page, name)
    .locator('.grip-shape')
    .evaluate((path) => path.getBoundingClientRect().toJSON());
const getFigure = (page, name) =>
  page.locator('dl > div', { has: page.getByText(name, { exact: true }) }).locator('dd');
const getVerdict = (page) => page.locator('.readout-verdict');
const resetShapes = (page) => page.getByRole('button', { name: 'Put the shapes back' }).click();

/** Presses the mouse on a shape, and returns a function that moves it by whole screen pixels from there. */
async function startDrag(page, name) {
  const { x, y, width, height } = await getBounds(page, name);
  const [startX, startY] = [Math.round(x + 0.4 * width), Math.round(y + 0.4 * height)];
  await page.mouse.move(startX, startY);
  await page.mouse.down();
  return (deltaX, deltaY) => page.mouse.move(startX + Math.round(deltaX), startY + Math.round(deltaY));
}

async function dragShape(page, name, deltaX, deltaY) {
  await (
    await startDrag(page, name)
  )(deltaX, deltaY);
  await page.mouse.up();
}

test('the crate of lesson 1 is dragged to exact contact at each zoom', async ({ page, serverUrl, lab: _lab }) => {
  await page.goto(`${serverUrl}?preset=box-overlap`);
  for (const zoom of ['Fit the picture', 'Zoom out', 'Zoom in']) {
    await resetShapes(page);
    await page.getByRole('button', { name: zoom }).click();
    const [crate, door] = [await getBounds(page, 'Move A'), await getBounds(page, 'Move B')];
    const moveBy = await startDrag(page, 'Move A');
    for (const error of [-2, 2]) {
      await moveBy(door.left - crate.right + error, 0);
      await expect(getFigure(page, 'B left < A right'), zoom).toHaveText('80.0 < 80.0 ✗');
    }
    await moveBy(door.left - crate.right + 10, 0);
    await expect(getVerdict(page)).toContainText('Overlapping by');
    await page.mouse.up();
  }
});

test(
  'a drag reaches contact with a slanted edge, and every view agrees',
  { tag: '@slow' },
  async ({ page, serverUrl, lab: _lab }) => {
    await page.goto(`${serverUrl}?preset=sat-explained&step=last`);
    const moveBy = await startDrag(page, 'Move B');
    let deltaX = 0;
    for (const deltaY of [7, 0, -11]) {
      // From inside, in steps, to the first position without overlap.
      await moveBy((deltaX = Math.min(0, deltaX + 20)), deltaY);
      await expect(getVerdict(page)).toContainText('Overlapping by');
      while ((await getVerdict(page).textContent()) !== 'Not overlapping') await moveBy((deltaX -= 7), deltaY);
      await expect(page.getByText('gap 0.0 px')).toBeVisible();
    }
    await page.mouse.up();
    for (const view of ['Minkowski', 'GJK']) {
      await page.getByRole('radio', { name: view, exact: true }).click();
      await expect(getVerdict(page)).toHaveText('Not overlapping');
    }
  },
);

test(
  'the shapes of a lesson are put back after a reload, and from a link',
  { tag: '@slow' },
  async ({ page, context, serverUrl, lab: _lab }) => {
    await page.goto(`${serverUrl}?preset=box-overlap`);
    await dragShape(page, 'Move A', -120, 0);
    await getGrip(page, 'Move B').press('e');
    await expect(page).toHaveURL(/#pair=.*polygon/);
    const otherPage = await context.newPage();
    await otherPage.goto(page.url());
    await page.reload();
    for (const tab of [page, otherPage]) {
      await expect(getVerdict(tab)).toHaveText('Not overlapping');
      await resetShapes(tab);
      await expect(getVerdict(tab)).toHaveText('Overlapping by 20.0 px');
      await expect(tab).toHaveURL(/preset=box-overlap$/);
    }
  },
);

test('a pair selected in a run is put back after two reloads', { tag: '@slow' }, async ({ page, serverUrl, lab }) => {
  await page.goto(`${serverUrl}?preset=tiny-scene&tick=5`);
  await expect.poll(lab.readTick).toBe(5);
  await page.keyboard.press('b');
  await page.locator('.selection li button').first().click();
  await page.getByRole('radio', { name: 'AABB', exact: true }).click();
  await expect(page).toHaveURL(/inspect=aabb.*#pair=/);
  const figures = page.locator('.inspector dd');
  const expected = await figures.allTextContents();
  for (const turnKey of ['e', 'q']) {
    await dragShape(page, 'Move A', 30, 20);
    await getGrip(page, 'Move B').press(turnKey);
    const moved = await figures.allTextContents();
    expect(moved).not.toEqual(expected);
    await page.reload();
    await expect(figures).toHaveText(moved);
  }
  await resetShapes(page);
  await expect(figures).toHaveText(expected);
});
