/** Back, Forward, links and keys follow browser conventions. */
import { expect, getButton, getTab, selectTab, test } from './fixtures.ts';

const getLinkField = (page) => page.getByRole('textbox', { name: 'Link' });

test('Back and Forward traverse lessons and views, and preserve edits', async ({ page, lab }) => {
  await lab.load('tile-lookup');
  await page.getByRole('button', { name: /^Next lesson/ }).click();
  await selectTab(page, 'Edit');
  await page.getByRole('textbox', { name: 'Title' }).fill('Mine');
  await page.getByRole('button', { name: /^Next lesson/ }).click();
  await expect(lab.title).not.toHaveText('Mine');

  await page.goBack();
  await expect(lab.title).toHaveText('Mine');
  await expect(getTab(page, 'Edit')).toHaveAttribute('aria-current', 'page');
  await page.goBack();
  await expect(getTab(page, 'Live')).toHaveAttribute('aria-current', 'page');
  await expect(lab.title).toHaveText('Mine');
  await page.goBack();
  await expect(lab.title).toHaveText('Tile lookup');
  await page.goForward();
  await page.goForward();
  await expect(getTab(page, 'Edit')).toHaveAttribute('aria-current', 'page');
  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('Mine');
});

test(
  'a link has the current state of the inspector, and Back returns to it',
  { tag: '@slow' },
  async ({ page, lab, serverUrl }) => {
    const inspector = page.getByRole('region', { name: 'Pair inspector' });
    await page.goto(`${serverUrl}?preset=box-overlap`);
    await selectTab(page, 'SAT');
    await inspector.getByRole('slider', { name: /^Move/ }).first().press('Shift+ArrowDown');
    await inspector.getByRole('slider', { name: /^Turn/ }).first().press('ArrowRight');
    await getButton(page, 'Next').click();
    const expected = await inspector.locator('.walkthrough').innerText();
    await getButton(page, 'Share').click();
    await page.goto(await getLinkField(page).inputValue());
    await page.reload();
    await expect(inspector.locator('.walkthrough')).toHaveText(expected, { useInnerText: true });

    await getButton(page, 'Back to the scene').click();
    await expect(lab.title).toBeVisible();
    await expect(inspector).toBeHidden();
    await page.goBack();
    await expect(inspector.locator('.walkthrough')).toHaveText(expected, { useInnerText: true });
  },
);

test(
  'a link follows the tick while Share is open, and carries the aim and the view',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open('ray-fan');
    const readCounts = () => page.locator('[data-count]').allTextContents();
    await page.keyboard.press('.');
    await expect.poll(lab.readTick).toBe(1);
    await getButton(page, 'Share').click();
    await expect(getLinkField(page)).toHaveValue(/tick=1/);
    await page.getByRole('checkbox', { name: 'Without the side panels' }).focus();
    for (const key of ['Shift+J', 'Shift+J', '+', '.']) await page.keyboard.press(key);
    await expect(getLinkField(page)).toHaveValue(/tick=2&camera=.*&aim=/);
    await expect.poll(lab.readTick).toBe(2);
    const [address, expected] = [await getLinkField(page).inputValue(), await readCounts()];
    await page.goto(address);
    await expect.poll(readCounts).toEqual(expected);
    await getButton(page, 'Share').click();
    await expect(getLinkField(page)).toHaveValue(address);

    await page.keyboard.press('Escape');
    await page.keyboard.press('.');
    await page
      .getByRole('button', { name: /^Maximise/ })
      .last()
      .click();
    await expect(page).toHaveURL(/only=.*tick=3/);
    await page.reload();
    await expect.poll(lab.readTick).toBe(3);
    await expect(page.locator('.stage')).toHaveCount(1);
    await getButton(page, 'Play').click();
    await expect(page).not.toHaveURL(/tick=/);
  },
);

test('the arrows drive the hero after a click on the timeline, and through a restart', async ({ page, lab }) => {
  await lab.load('seam-snag');
  await page.keyboard.press('.');
  await expect.poll(lab.readTick).toBe(1);
  await page.getByRole('slider', { name: 'Tick' }).click();
  await page.keyboard.down('ArrowLeft');
  await expect(page.getByText('You are driving')).toBeVisible();
  expect(await lab.readTick()).toBe(1);

  await page.keyboard.press('r');
  await expect.poll(lab.readTick).toBe(0);
  for (let n = 0; n < 2; n++) await page.keyboard.press('.');
  await expect.poll(lab.readTick).toBe(2);
  await page.keyboard.up('ArrowLeft');
  const { recording } = JSON.parse((await lab.saveAs('Scene with its recording')).bytes);
  expect(recording.events).toEqual([{ tick: 0, hold: ['left'] }]);
  await getButton(page, 'One tick back').click();
  await expect(page.getByText('Press Play to run a recording')).toBeVisible();
});

test('the pad of a narrow window leaves the first viewport drawn', async ({ page, lab }) => {
  await page.setViewportSize({ width: 800, height: 700 });
  await lab.load('seam-snag');
  // Captures the whole window, since an element screenshot is recomposited without the pad.
  const readDarkestPixel = async () =>
    page.evaluate(
      async ([base64, { x, y, width, height }]) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        // The row through the middle of the viewport crosses the level's walls.
        const { data } = context.getImageData(x + 4, y + height / 2, width - 8, 1);
        return Math.min(...data.filter((_, index) => index % 4 === 0));
      },
      [(await page.screenshot()).toString('base64'), await page.locator('.stage').first().boundingBox()],
    );
  await expect.poll(readDarkestPixel).toBeLessThan(150);
});

test('a failed download of the renderer is not reported as a WebGL error', async ({ page, lab }) => {
  await page.route('**/Drawing-*.js', (route) => route.abort());
  await lab.open('tiny-scene');
  await expect(page.getByRole('alert')).toContainText('could not be downloaded');
  lab.errors.length = 0;
});
