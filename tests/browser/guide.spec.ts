import { readFileSync } from 'node:fs';
import { AxeBuilder } from '@axe-core/playwright';
import { readGuide } from '../../build/guide.ts';
import { expect, test } from './fixtures.ts';

const chapters = await readGuide();

const getFigure = (page, preset) => page.locator(`.guide-figure[data-preset=${preset}]`);
const getFrame = (page, preset) => getFigure(page, preset).frameLocator('iframe');
const readTick = async (page, preset) =>
  Number((await getFrame(page, preset).getByTestId('tick').textContent()).replace(/\D/g, ''));
const getTransportButton = (page, preset, name) => getFrame(page, preset).getByRole('button', { name, exact: true });
const getHeading = (page, name) => page.getByRole('heading', { name, exact: true });
const readTop = async (locator) => Math.round((await locator.boundingBox()).y);
const readScrollY = (page) => page.evaluate(() => scrollY);
const scrollToOffset = (figure, top) =>
  figure.evaluate((element, targetTop) => scrollBy(0, element.getBoundingClientRect().top - targetTop), top);

/** Observers are notified in order of creation, so the page in `frame` has seen `isIntersecting` when this resolves. */
function waitForIntersection(frame, isIntersecting) {
  return frame.locator('html').evaluate(
    (root, expected) =>
      new Promise((resolve) => {
        new IntersectionObserver((entries) => entries.at(-1).isIntersecting === expected && resolve(null)).observe(
          root,
        );
      }),
    isIntersecting,
  );
}

// The `lab` fixture fails the test on any console error.
test.beforeEach(({ lab }) => void lab);

test('the lab does not download the guide', async ({ page, lab, serverUrl }) => {
  const scripts = [];
  page.on('request', (request) => request.url().endsWith('.js') && scripts.push(new URL(request.url()).pathname));
  const hasGuide = () => scripts.some((path) => readFileSync(`dist/app${path}`, 'utf8').includes(chapters[0].summary));
  await lab.load();
  await lab.step(1);
  expect(hasGuide()).toBe(false);
  await page.goto(`${serverUrl}?guide`);
  await expect.poll(hasGuide).toBe(true);
});

test(
  'chapters and sections have URLs, which Back, Forward and a reload restore',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await page.goto(`${serverUrl}?guide=nowhere`);
    await expect(page.getByRole('alert')).toContainText('no chapter called “nowhere”');
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(chapters.map(({ title }) => title));

    await page.getByRole('link', { name: 'Tunnelling and swept AABB' }).click();
    await expect(page).toHaveTitle(/^Tunnelling and swept AABB/);
    await page.getByRole('navigation', { name: 'In this chapter' }).getByText('Where it fails').click();
    await expect(page).toHaveURL(`${serverUrl}?guide=tunnelling#where-it-fails`);
    await expect(getHeading(page, 'Where it fails')).toBeInViewport();

    const link = page.getByRole('link', { name: 'the minimum translation vector', exact: true });
    await scrollToOffset(link, 600);
    const top = await readTop(link);
    await link.click();
    await expect(page).toHaveURL(`${serverUrl}?guide=boxes#the-shortest-push`);
    await expect.poll(() => readTop(getHeading(page, 'The minimum translation vector'))).toBe(16);
    await page.goBack();
    await expect.poll(async () => Math.abs((await readTop(link)) - top)).toBeLessThan(2);
    await page.goForward();
    await expect(getHeading(page, 'The minimum translation vector')).toBeInViewport();
    await page.reload();
    await expect.poll(() => readTop(getHeading(page, 'The minimum translation vector'))).toBe(16);

    await page.getByRole('link', { name: 'Open “Rotated boxes” in the lab' }).click();
    await expect(page).toHaveURL(`${serverUrl}?preset=rotated-boxes`);
  },
);

test(
  'a figure runs only on screen, is unloaded far off screen, and causes no layout shift',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    const preset = 'why-broad-phase';
    const figure = getFigure(page, preset);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await page.goto(`${serverUrl}?guide=many-bodies`);
    await expect(getFigure(page, 'uniform-gas')).toBeAttached();
    await expect(getFigure(page, 'uniform-gas').locator('iframe')).toHaveCount(0);
    await scrollToOffset(figure, 50);
    await expect.poll(() => readTick(page, preset)).toBeGreaterThan(5);
    const { height } = await figure.boundingBox();

    await scrollToOffset(figure, -height - 100);
    await expect(getTransportButton(page, preset, 'Play')).toBeAttached();
    // Playwright's clock does not reach the worker that makes the ticks, so this samples 500 ms of real time.
    let tick;
    await expect(async () => {
      tick = await readTick(page, preset);
      await page.waitForTimeout(500);
      expect(await readTick(page, preset)).toBe(tick);
    }).toPass({ timeout: 20_000 });
    await scrollToOffset(figure, 50);
    await expect.poll(() => readTick(page, preset)).toBeGreaterThan(tick);

    // One that the reader has paused stays paused.
    await getTransportButton(page, preset, 'Pause').click();
    for (const top of [-height - 100, 50]) {
      await scrollToOffset(figure, top);
      await waitForIntersection(getFrame(page, preset), top > 0);
    }
    await expect(getTransportButton(page, preset, 'Play')).toBeVisible();

    await scrollToOffset(getFigure(page, 'uniform-gas'), 50);
    await expect(figure.locator('iframe')).toHaveCount(0);
    expect((await figure.boundingBox()).height).toBe(height);
  },
);

test(
  'figures leave the wheel and the keys to the page, and open paused with reduced motion',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await page.goto(`${serverUrl}?guide=boxes`);
    await scrollToOffset(getFigure(page, 'box-overlap'), 50);
    await expect(getFrame(page, 'box-overlap').getByText('Overlapping by 20.0 px')).toBeVisible();
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('BODY');

    const preset = 'seam-snag';
    await page.goto(`${serverUrl}?guide=tiles`);
    await scrollToOffset(getFigure(page, preset), 200);
    await getFrame(page, preset).locator('.stage').first().hover();
    await expect(getTransportButton(page, preset, 'Play')).toBeVisible();
    expect(await readTick(page, preset)).toBe(0);
    const start = await readScrollY(page);
    await page.mouse.wheel(0, 100);
    await expect.poll(() => readScrollY(page)).toBe(start + 100);

    const link = getFigure(page, preset).getByRole('link');
    await link.focus();
    await page.keyboard.press('Tab');
    await expect(getFigure(page, preset).locator('iframe')).toBeFocused();
    await page.keyboard.press('p');
    await expect.poll(() => readTick(page, preset)).toBeGreaterThan(0);
    // The first may only close the focused button's hint.
    for (let presses = 0; presses < 2; presses++) await page.keyboard.press('Escape');
    await expect(link).toBeFocused();
    const before = await readScrollY(page);
    await page.keyboard.press('ArrowDown');
    await expect.poll(() => readScrollY(page)).toBeGreaterThan(before);
  },
);

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  async function swipeUp(page, x, y) {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    for (let distance = 20; distance <= 200; distance += 20) await touch('touchMove', { x, y: y - distance });
    await touch('touchEnd');
  }

  test('a swipe that starts on a shape drags it', async ({ page, serverUrl }) => {
    await page.goto(`${serverUrl}?guide=boxes`);
    await scrollToOffset(getFigure(page, 'box-overlap'), 100);
    const frame = getFrame(page, 'box-overlap');
    await expect(frame.getByText('Overlapping by 20.0 px')).toBeVisible();
    const { x, y, height } = await frame.locator('.grip').first().boundingBox();
    const start = await readScrollY(page);
    await swipeUp(page, x + 30, y + height / 3);
    await expect(frame.getByText(/^Overlapping by/)).toHaveCount(0);
    expect(await readScrollY(page)).toBe(start);
  });

  for (const [chapter, preset] of [
    ['tiles', 'seam-snag'],
    ['boxes', 'box-overlap'],
  ]) {
    test(`a swipe over ${preset} scrolls the page`, async ({ page, serverUrl }) => {
      await page.goto(`${serverUrl}?guide=${chapter}`);
      await scrollToOffset(getFigure(page, preset), 100);
      await expect(getFrame(page, preset).locator('.stage, .inspector').first()).toBeVisible();
      const start = await readScrollY(page);
      await swipeUp(page, 355, 350);
      await expect.poll(() => readScrollY(page)).toBeGreaterThan(start + 100);
    });
  }
});

test('the contents show an exercise that has been solved', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await page.goto(`${serverUrl}?guide`);
  await page.getByRole('link', { name: 'To solve: Write the AABB test' }).click();
  const exercise = page.getByRole('region', { name: 'Exercise: Write the AABB test' });
  await exercise
    .getByRole('textbox')
    .fill(
      'function overlaps(a, b) { return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY; }',
    );
  await exercise.getByRole('button', { name: 'Check' }).click();
  await expect(exercise.locator('.success').first()).toBeVisible();
  await page.getByRole('link', { name: 'Guide', exact: true }).click();
  await expect(page.getByRole('link', { name: /^Solved/ })).toHaveText(['Solved: Write the AABB test']);
  await expect(page.getByText('You have solved 1 of the 5 exercises.')).toBeVisible();
});

test(
  'Tab leads through a whole chapter, and a Try is answered by keyboard',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await page.goto(`${serverUrl}?guide=boxes`);
    const answer = page.getByText('The door now starts at 100');
    async function tabTo(target) {
      await expect(target).toBeAttached();
      for (let presses = 0; presses < 200; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) break;
        await page.keyboard.press('Tab');
      }
      await expect(target).toBeFocused();
    }
    await tabTo(page.getByLabel('Your prediction').first());
    await expect(answer).toHaveCount(0);
    await page.keyboard.type('No\n');
    await expect(answer).toBeVisible();
    await tabTo(page.getByRole('link', { name: /^Next Tiles/ }));
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(`${serverUrl}?guide=tiles`);
  },
);

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 390],
]) {
  test(
    `every page is axe-clean and fits, ${colorScheme} at ${width} px`,
    { tag: '@slow' },
    async ({ page, serverUrl }) => {
      test.slow();
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      for (const name of ['', ...chapters.map((chapter) => chapter.name)]) {
        await page.goto(`${serverUrl}?guide=${name}`);
        await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
        await expect(page.getByText(/^Loading/)).toHaveCount(0);
        // What is inside a figure is an embed, which accessibility.spec.ts checks.
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
        const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name} ${id}: ${html}`));
        expect.soft(found).toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(width);
      }
    },
  );
}
