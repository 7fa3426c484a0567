/** The arrangement, legend and labels of the Live view's main area. */
import { expect, getButton, test } from './fixtures.ts';

const LAPTOP = { width: 1366, height: 650 };
const PHONE = { width: 390, height: 844 };
const SLOW = { tag: '@slow' };

const measureRects = (locator) =>
  locator.evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
const getLegend = (page) => page.getByRole('list', { name: 'Legend' });

test.use({ viewport: LAPTOP });

test(
  'three viewports fill the area at one scale, and keep their cells during playback',
  SLOW,
  async ({ page, lab }) => {
    await lab.load('tile-platformer');
    const [area] = await measureRects(page.locator('.lanes'));
    const cells = await measureRects(page.locator('.lane'));
    expect(cells.reduce((sum, { width, height }) => sum + width * height, 0)).toBeGreaterThan(
      0.97 * area.width * area.height,
    );
    const measureCaptionDistance = async (name) => {
      const [pad, wall] = await measureRects(lab.getLane(name).getByText(/^(boost pad|2 px wall)$/));
      return Math.abs(wall.top - pad.top);
    };
    await expect(page.getByText('2 px wall', { exact: true })).toHaveCount(3);
    await expect
      .poll(async () =>
        Math.abs((await measureCaptionDistance('Swept')) - (await measureCaptionDistance('Axis-separated'))),
      )
      .toBeLessThan(1);
    await lab.play();
    await lab.expectRunning();
    const getColumns = (rects) => rects.map(({ left, width }) => [left, width]);
    expect(getColumns(await measureRects(page.locator('.lane')))).toEqual(getColumns(cells));
  },
);

test('the legend lists only what the scene draws, also in an embed', SLOW, async ({ page, lab }) => {
  await lab.load('uniform-gas&tick=5');
  await expect(getLegend(page)).toContainText('Body in contact');
  await expect(getLegend(page)).not.toContainText(/Fault|tile|Static/);
  expect((await getLegend(page).boundingBox()).height).toBeLessThan(20);
  await lab.openPreset('Bullet through wall');
  await expect(getLegend(page)).toContainText('Static body');
  await expect(getLegend(page)).not.toContainText(/contact|structure/);
  await lab.load('bullet-through-wall&tick=2&embed');
  await expect(getLegend(page).getByText('Fault: tunnelled')).toBeInViewport();
});

test('with the table open on a laptop, the scenes stay large and no figure is hidden', SLOW, async ({ page, lab }) => {
  await lab.open('uniform-gas&tick=5');
  for (const name of ['Memory', 'Update', 'Median'])
    await expect(page.getByRole('columnheader', { name })).toBeInViewport({ ratio: 1 });
  await expect(page.locator('[data-count=possible]:visible')).toHaveCount(4);
  for (const { width, height } of await measureRects(page.locator('.stage'))) {
    expect(width).toBeGreaterThan(380);
    expect(height).toBeGreaterThan(180);
  }
  await lab.open('engines-bullet&tick=2');
  await expect(page.locator('.outcome [data-tone=fault]')).toHaveCount(5);
  for (const { height } of await measureRects(page.locator('.stage'))) expect(height).toBeGreaterThan(95);
});

test('the bullet lesson has no orphan word, and no tick label on the wall', SLOW, async ({ page, lab }) => {
  await lab.load('bullet-through-wall&tick=2');
  await expect(lab.getLane('Discrete')).toContainText('Passed through the wall');
  for (const { height } of await measureRects(page.locator('.outcome > span'))) expect(height).toBeLessThan(20);
  const caption = lab.getLane('Swept').getByText('tick 1', { exact: true });
  await expect(caption).toBeVisible();
  const clip = await caption.boundingBox();
  const areaBehindCaption = { screenshot: (options) => page.screenshot({ ...options, clip }) };
  expect((await lab.measurePixels(areaBehindCaption)).foregroundFraction).toBe(0);
});

test('a phone shows two viewports on its first screen', SLOW, async ({ page, lab }) => {
  await page.setViewportSize(PHONE);
  await lab.load('ghost-collision&tick=5');
  await expect(getLegend(page)).toContainText('Fault');
  const [, second] = await measureRects(page.locator('.stage'));
  const [bar] = await measureRects(page.locator('.under-lanes'));
  expect(bar.top - second.top).toBeGreaterThan(0.7 * second.height);
});

test('on a phone a replay pauses with its whole viewport on screen', SLOW, async ({ page, lab, serverUrl }) => {
  await page.setViewportSize(PHONE);
  await page.goto(`${serverUrl}?preset=seam-snag&view=audit&audit.steps=3000`);
  await getButton(page, 'Run').click();
  await expect(page.getByText('Faults were found under 1 of 2 methods.')).toBeVisible();
  await page
    .getByRole('list', { name: 'Findings under Discrete' })
    .getByRole('button', { name: /Snagged/ })
    .first()
    .click();
  await expect(lab.getLane('Discrete')).toContainText('Snagged');
  await expect(getButton(page, 'Play')).toBeVisible();
  const [stage] = await measureRects(page.locator('.stage'));
  const [bar] = await measureRects(page.locator('.under-lanes, .pad').filter({ visible: true }).last());
  expect(stage.top).toBeGreaterThan(0);
  expect(stage.bottom).toBeLessThanOrEqual(Math.min(bar.top, (await page.locator('.under-lanes').boundingBox()).y));
});
