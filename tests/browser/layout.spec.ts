/** The viewports fill most of the window, and no text overlaps other text or a viewport. */
import { readdirSync } from 'node:fs';
import { expectNoClipping, openLab } from '../helpers/clipping.ts';
import { expect, getButton, getTab, selectTab, test } from './fixtures.ts';

const LAPTOP = { width: 1366, height: 650 };
const PHONE = { width: 390, height: 844 };
const EMBED = { width: 700, height: 440 };
const VIEWPORT_SELECTOR = '.stage, .picture > svg';

/** For each preset, text that is there once its screen is at its fullest. The first screen has no preset. */
const SCREENS = {
  '': /AABB tests.*\d ms/,
  'bullet-through-wall': /Passed through the wall/,
  'seam-snag': /Snagged on a seam/,
  'sat-explained': /Overlapping by/,
};
const TICKS = { 'bullet-through-wall': 2, 'seam-snag': 120 };

async function openPaused(page, url, size, text?) {
  await page.setViewportSize(size);
  await page.goto(url);
  await page.locator('.drawing canvas, .picture > svg').first().waitFor();
  if (text) await expect(page.getByRole('main')).toContainText(text);
  const pause = page.getByRole('button', { name: 'Pause', exact: true });
  if (await pause.isVisible()) await pause.click();
  await page.mouse.move(0, 0);
  await expect(page.getByRole('tooltip')).toHaveCount(0);
}

/** A resize reaches the layout through resize observers and animation frames. Waits for 5 frames without a DOM change. */
function waitForLayout(page) {
  return page.evaluate(async () => {
    let stableFrameCount = 0;
    const observer = new MutationObserver(() => (stableFrameCount = 0));
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    while (stableFrameCount++ < 5) await new Promise(requestAnimationFrame);
    observer.disconnect();
  });
}

function computeWindowFraction(pictures) {
  const areas = pictures.map((picture) => {
    const { left, right, top, bottom } = picture.getBoundingClientRect();
    return (Math.min(right, innerWidth) - left) * Math.max(0, Math.min(bottom, innerHeight) - top);
  });
  return areas.reduce((sum, area) => sum + area, 0) / (innerWidth * innerHeight);
}

/** Returns the fractions of the width and height of `picture` that its content spans, the larger first. */
async function measureContentExtents(page, picture) {
  const png = await picture.screenshot({ style: '.stage > *, figcaption, .under-lanes { visibility: hidden }' });
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    // Excludes a 4 px margin, which holds the panel's border and rounded corners.
    const { data, width, height } = context.getImageData(4, 4, image.width - 8, image.height - 8);
    const [columns, rows] = [new Set<number>(), new Set<number>()];
    for (let index = 0; index < width * height; index++) {
      if (Math.min(data[4 * index], data[4 * index + 1], data[4 * index + 2]) > 235) continue;
      columns.add(index % width);
      rows.add(Math.floor(index / width));
    }
    const [horizontal, vertical] = [columns, rows].map((set) => Math.max(...set) - Math.min(...set));
    return [horizontal / width, vertical / height].sort((a, b) => b - a);
  }, png.toString('base64'));
}

/** Reports each line of text that overlaps another, or overlaps a viewport without being its label. */
function findTextOverlaps(selector) {
  const intersects = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  const lines = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!node.textContent.trim() || !node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    const range = document.createRange();
    range.selectNode(node);
    for (let { left, right, top, bottom } of range.getClientRects()) {
      let isFloating = false;
      for (let ancestor = node.parentElement; ancestor; ancestor = ancestor.parentElement) {
        const { overflowX, clipPath, position, display } = getComputedStyle(ancestor);
        const edges = ancestor.getBoundingClientRect();
        // A bar that stays in view is opaque, and the page scrolls under it.
        isFloating ||= position === 'sticky' || position === 'fixed';
        if (clipPath === 'inset(50%)') right = left;
        if (overflowX === 'visible' || display === 'contents') continue;
        [left, right] = [Math.max(left, edges.left), Math.min(right, edges.right)];
        [top, bottom] = [Math.max(top, edges.top), Math.min(bottom, edges.bottom)];
      }
      const isLabel = node.parentElement.closest('.captions, svg') !== null;
      lines.push({ left, right, top, bottom, floats: isFloating, isLabel, node });
    }
  }
  const pictures = [...document.querySelectorAll(selector)].map((picture) => picture.getBoundingClientRect());
  return lines.flatMap((line, index) => [
    ...lines
      .slice(index + 1)
      .filter((other) => other.node !== line.node && other.floats === line.floats && intersects(line, other))
      .map((other) => `"${line.node.textContent}" meets "${other.node.textContent}"`),
    ...(!line.isLabel && !line.floats && pictures.some((picture) => intersects(line, picture))
      ? [`"${line.node.textContent}" is on a picture`]
      : []),
  ]);
}

const expectNoOverlaps = (page, name?) =>
  expect.poll(() => page.evaluate(findTextOverlaps, VIEWPORT_SELECTOR), name).toEqual([]);
const measureOverflow = (page) =>
  page.evaluate(() => [
    document.documentElement.scrollWidth - innerWidth,
    document.documentElement.scrollHeight - innerHeight,
  ]);

for (const [preset, text] of Object.entries(SCREENS)) {
  test(
    `${preset || 'the first screen'} gives most of the window to its viewports`,
    { tag: preset === 'sat-explained' ? [] : '@slow' },
    async ({ page, serverUrl }) => {
      // Only a playing scene is timed, and the other screens name their tick.
      if (!preset) await page.emulateMedia({ reducedMotion: 'no-preference' });
      const url = `${serverUrl}?${preset && `preset=${preset}&tick=${TICKS[preset] ?? 0}`}`;
      for (const [size, query, minFraction] of [
        [LAPTOP, '', 0.5],
        [PHONE, '', 0.2],
        [EMBED, '&embed', 0.4],
      ] as const) {
        const name = `at ${size.width} × ${size.height}`;
        await openPaused(page, url + query, size, text);
        await expectNoOverlaps(page, name);
        const fraction = await page.locator(VIEWPORT_SELECTOR).evaluateAll(computeWindowFraction);
        expect(fraction, name).toBeGreaterThanOrEqual(minFraction);
        const [horizontal, vertical] = await measureOverflow(page);
        expect([horizontal, size === PHONE ? 0 : vertical], name).toEqual([0, 0]);
        const [longer, shorter] = await measureContentExtents(page, page.locator(VIEWPORT_SELECTOR).first());
        expect(longer, name).toBeGreaterThan(0.85);
        expect(shorter, name).toBeGreaterThan(0.6);
      }
    },
  );
}

test('the check detects text over text, and text over a viewport', async ({ page, serverUrl }) => {
  await openPaused(page, `${serverUrl}?preset=seam-snag&tick=${TICKS['seam-snag']}`, LAPTOP, SCREENS['seam-snag']);
  await page.addStyleTag({ content: '.lane-notes { translate: 0 40px } .lesson > p { margin-bottom: -30px }' });
  const found = String(await page.evaluate(findTextOverlaps, VIEWPORT_SELECTOR));
  expect(found).toContain('"Snagged on a seam" is on a picture');
  expect(found).toMatch(/"Gravity sinks[^"]*" meets/);
});

test('every preset fits an embed, with no text overlapping', { tag: '@slow' }, async ({ page, serverUrl }) => {
  test.setTimeout(300_000);
  const found = [];
  for (const name of readdirSync('presets').map((file) => file.replace('.json', ''))) {
    await openPaused(page, `${serverUrl}?preset=${name}&embed&tick=2`, EMBED);
    // An inspector shows no tick.
    for (const tick of await page.getByTestId('tick').all()) await expect(tick).toHaveText(/\b2\b/);
    for (const width of [EMBED.width, 340]) {
      await page.setViewportSize({ ...EMBED, width });
      await waitForLayout(page);
      const heights = await page
        .locator(VIEWPORT_SELECTOR)
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().height));
      const faults = await page.evaluate(findTextOverlaps, VIEWPORT_SELECTOR);
      if (heights.length === 0) faults.push('it has no picture');
      if (Math.min(...heights) < 40) faults.push(`a picture is ${Math.min(...heights)} px high`);
      if ((await measureOverflow(page)).some((overflowPx) => overflowPx > 0)) faults.push('it overflows');
      found.push(...faults.map((fault) => `${name} at ${width}: ${fault}`));
    }
  }
  expect(found).toEqual([]);
});

test(
  'a lesson shows the controls that it mentions, and hides irrelevant metrics',
  { tag: '@slow' },
  async ({ page, lab, serverUrl }) => {
    await openPaused(page, serverUrl, LAPTOP);
    await expect(lab.getLane('Uniform grid').getByRole('slider', { name: 'Cell size' })).toBeInViewport();
    await openPaused(page, `${serverUrl}?preset=teleporting`, { ...LAPTOP, width: 1100 });
    await expect(page.getByRole('columnheader', { name: 'Update' })).toBeInViewport();
    await openPaused(page, `${serverUrl}?preset=sat-vs-gjk`, LAPTOP);
    await expect(page.getByRole('slider', { name: 'Vertices' })).toBeInViewport();
    await openPaused(page, `${serverUrl}?preset=pair-order`, LAPTOP);
    await expect(page.locator('.hash')).toHaveCount(4);

    await openPaused(page, `${serverUrl}?preset=bullet-through-wall&tick=2`, LAPTOP, SCREENS['bullet-through-wall']);
    await expect(page.locator('.hash, .results, .lane-foot')).toHaveCount(0);
    await page.getByRole('slider', { name: 'Bullet speed' }).press('Home');
    await expect(page.getByRole('region', { name: 'Lesson' })).toContainText('at 5 px/tick');
    await page.getByRole('button', { name: 'Play' }).click();
    await expect(lab.getLane('Swept')).toContainText('Stopped flush against the wall');

    await openPaused(page, `${serverUrl}?preset=sat-explained`, LAPTOP);
    await page.getByRole('button', { name: 'Back to the scene' }).click();
    await page.getByRole('button', { name: 'Back to the inspector' }).click();
    await expect(page.getByRole('region', { name: 'Pair inspector' })).toBeVisible();
    await page.getByRole('link', { name: 'Code', exact: true }).click();
    await expect(page.locator('.lesson-code')).toContainText('axis');
  },
);

test(
  'the top bar is on screen in every view, and marks the current one',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await openLab(page, `${serverUrl}?preset=seam-snag`);
    const nav = page.getByRole('navigation', { name: 'Views' });
    for (const name of ['Edit', 'Code', 'Audit', 'Live']) {
      await getTab(page, name).press('Enter');
      await expect(nav.locator('[aria-current=page]')).toHaveText([name]);
      for (const [width, rowCount] of [
        [1920, 1],
        [1366, 1],
        [901, 1],
        [390, 2],
        [340, 2],
      ]) {
        await page.setViewportSize({ width, height: 650 });
        const { height } = await page.getByRole('banner').boundingBox();
        expect(height, `${name} at ${width}`).toBeLessThan(44 * rowCount);
        await expectNoClipping(page, `${name} at ${width}`, true);
        if (name === 'Live')
          expect((await page.locator('.scrubber').boundingBox()).width, `timeline at ${width}`).toBeGreaterThanOrEqual(
            width / 5,
          );
      }
    }

    await nav.getByRole('link', { name: 'Guide' }).click();
    await expect(nav.locator('[aria-current=page]')).toHaveText(['Guide']);
    await selectTab(page, 'Edit');
    await expect(page.getByRole('textbox', { name: 'Title' })).toHaveValue('Seam snag');
  },
);

test(
  'the first screen shows the welcome, and the course only once it is entered',
  { tag: '@slow' },
  async ({ page, lab, serverUrl }) => {
    await openPaused(page, serverUrl, LAPTOP);
    const welcome = page.getByRole('region', { name: 'Welcome' });
    await expect(welcome).toBeInViewport({ ratio: 1 });
    await expect(page.locator('.prediction, .course-steps')).toHaveCount(0);

    await expect(welcome).toContainText('a quadtree');
    await getButton(page, 'Remove Quadtree').click();
    await expect(welcome).not.toContainText('a quadtree');

    await getButton(page, 'Start the course').click();
    await expect(page.getByText('Overlap · 1 of')).toBeVisible();
    await expect(welcome).toHaveCount(0);
    await lab.openPreset('Swarm with giants');
    await expect(page.getByRole('textbox', { name: 'Your prediction' })).toBeVisible();
  },
);

for (const [query, sliderName] of [
  ['', 'Bodies'],
  ['?preset=bullet-through-wall', 'Bullet speed'],
])
  test(
    `on a phone, the first viewport is visible at once, and beside the slider ${sliderName}`,
    { tag: '@slow' },
    async ({ page, serverUrl }) => {
      await openPaused(page, serverUrl + query, PHONE);
      async function expectViewportAboveBar() {
        const { y, height } = await page.locator('.stage').first().boundingBox();
        expect(y).toBeGreaterThanOrEqual(0);
        expect(y + height).toBeLessThanOrEqual((await page.locator('.under-lanes').boundingBox()).y);
      }
      await expectViewportAboveBar();
      await getButton(page, 'Settings').click();
      await expect(page.getByRole('slider', { name: sliderName })).toBeInViewport({ ratio: 1 });
      await expectViewportAboveBar();
      await expect(getButton(page, 'Play')).toBeInViewport({ ratio: 1 });
      await expectNoClipping(page, 'settings sheet', true);
    },
  );

test('on a phone, the table scrolls into view when it is opened', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await openPaused(page, `${serverUrl}?preset=pair-order&tick=5`, PHONE);
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('First body to differ');
  await getButton(page, 'Table and chart').click();
  await expect(page.getByText('each algorithm found the expected pairs')).toBeInViewport({ ratio: 0.99 });
  await expect(getButton(page, 'Table and chart')).toBeInViewport({ ratio: 0.99 });
  await expectNoClipping(page, 'table', true);
});

test('three audit maps leave no cell empty, and have one scale', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto(`${serverUrl}?preset=tile-platformer&view=audit`);
  const starts = page.locator('.audit-map [data-layer=start]');
  await expect(starts).toHaveCount(3);
  const [first, , last] = await Promise.all((await starts.all()).map((start) => start.boundingBox()));
  expect(last.height).toBeCloseTo(first.height, 0);
  const grid = await page.locator('.audit-maps').boundingBox();
  const lastMap = await page.locator('.audit-maps .lane').last().boundingBox();
  expect(lastMap.x + lastMap.width).toBeCloseTo(grid.x + grid.width, 0);
});
