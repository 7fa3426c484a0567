import { expect, test as base } from './fixtures.ts';

const createBoxPairScene = (names = ['crate', 'door']) => ({
  version: 1,
  bodies: [
    { id: names[0], shape: { type: 'box', x: 0, y: 0, width: 100, height: 50 } },
    { id: names[1], shape: { type: 'box', x: 80, y: 20, width: 60, height: 60 } },
  ],
  inspect: { pair: names, view: 'aabb' },
});

const test = base.extend({
  // Asking for `lab` makes an error in the console fail the test.
  inspector: async ({ page, serverUrl, lab: _lab }, provide) => {
    const region = page.getByRole('region', { name: 'Pair inspector' });
    const getHandle = (name) => region.getByRole('slider', { name });
    const getHandleCenter = async (name) => {
      await getHandle(name).scrollIntoViewIfNeeded();
      const { x, y, width, height } = await getHandle(name).locator('.grip-reach').boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    await provide({
      region,
      getHandle,
      getHandleCenter,
      caption: region.getByRole('status', { name: 'Caption' }),
      verdict: region.locator('.readout-verdict'),
      figure: (name) => region.locator('dl > div', { has: page.getByText(name, { exact: true }) }).locator('dd'),
      press: (name) => region.getByRole('button', { name, exact: true }).first().click(),
      view: (name) => region.getByRole('radio', { name, exact: true }).click(),
      async open(preset, scene) {
        await page.goto(`${serverUrl}?preset=${preset}`);
        await expect(region).toBeVisible();
        if (!scene) return;
        const file = { name: 'pair.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(scene)) };
        await page.getByLabel('Scene file').setInputFiles(file);
        await expect(region).toContainText(scene.bodies[1].id);
      },
      async drag(name, dx, dy) {
        const { x, y } = await getHandleCenter(name);
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(x + dx, y + dy, { steps: 4 });
        await page.mouse.up();
      },
    });
  },
});

test('AABB follows the keyboard to an exact touch, and notes when a shape is rotated', async ({ page, inspector }) => {
  await inspector.open('sat-explained', createBoxPairScene(['<i>crate</i>', 'door']));
  await expect(inspector.region).toContainText('<i>crate</i>');
  await expect(inspector.figure('Translation')).toHaveText('(20.0, 0.0) px');
  await expect(inspector.figure('IoU')).toHaveText('0.075');

  await inspector.getHandle('Move B').press('Shift+ArrowRight');
  await page.keyboard.press('Shift+ArrowRight');
  await expect(inspector.figure('B left < A right')).toHaveText('100.0 < 100.0 ✗');
  await expect(inspector.verdict).toHaveText('Not overlapping');

  await page.keyboard.press('e');
  await expect(inspector.region).toContainText('B is not an axis-aligned box');
  await expect(inspector.verdict).toContainText('Overlapping');
  await inspector.getHandle('Turn B').press('ArrowLeft');
  await expect(inspector.verdict).toHaveText('Not overlapping');

  await inspector.press('Put the shapes back');
  await expect(inspector.verdict).toHaveText('Overlapping by 20.0 px');
});

test('SAT steps to the minimum translation vector, and after a drag, to the gap', async ({ inspector }) => {
  await inspector.open('sat-explained');
  for (let axis = 1; axis <= 7; axis++) {
    await expect(inspector.figure('Axes tried')).toHaveText(`${axis} of 7`);
    await expect(inspector.caption).toContainText('The projections overlap');
    await inspector.press('Next');
  }
  // The block's corner (70, 60) lies 40 / √5 px behind the wedge's edge from (60, 0) to (102, 84).
  await expect(inspector.caption).toContainText('Axis 6 has the least depth, 17.9 px');

  await inspector.drag('Move B', -120, -40);
  await expect(inspector.caption).toContainText('they do not overlap');
  await expect(inspector.region.getByText('separating line')).toBeVisible();
});

test('the difference changes shape with a rotation, and loses the origin with a drag', async ({ inspector }) => {
  await inspector.open('sat-explained', createBoxPairScene());
  await inspector.view('Minkowski');
  await expect(inspector.figure('Corners')).toHaveText('4');
  await inspector.drag('Turn B', -30, 30);
  await expect(inspector.figure('Corners')).toHaveText('8');
  await expect(inspector.figure('Origin')).toHaveText('inside');
  await inspector.drag('Move B', 40, 150);
  await expect(inspector.figure('Origin')).toHaveText('not inside');
  await inspector.press('Again');
  await expect(inspector.region.getByText('a − b', { exact: true })).toBeVisible();
});

test('GJK closes a triangle, and EPA ends on SAT’s depth', async ({ inspector }) => {
  await inspector.open('minkowski-explained');
  await inspector.getHandle('Turn A').press('ArrowRight');
  await inspector.view('SAT');
  const depth = await inspector.figure('Depth').textContent();
  await inspector.view('GJK');
  for (const phrase of ['starts the simplex', 'joins it', 'closes a triangle', 'EPA searches']) {
    await expect(inspector.caption).toContainText(phrase);
    await inspector.press('Next');
  }
  await inspector.getHandle('Step').press('End');
  await expect(inspector.caption).toContainText(`The origin is ${depth} inside the boundary`);
  await inspector.drag('Move A', -40, -200);
  await expect(inspector.caption).toContainText('do not overlap');
});

test('the sweep hits, and misses once the move is dragged clear', async ({ page, inspector }) => {
  await inspector.open('swept-explained');
  await expect(inspector.verdict).toHaveText('Hit at t = 0.45');
  await expect(inspector.figure('Slide')).toHaveText('(0.0, 44.0) px');
  await inspector.getHandle('Step').press('Home');
  await inspector.press('Next');
  await inspector.press('Next');
  await expect(inspector.caption).toContainText('enters it at t = 0.45 and leaves at t = 0.72');

  await inspector.drag('End of the move', 0, -260);
  await expect(inspector.verdict).toHaveText('No hit');
  await expect(inspector.figure('Both')).toHaveText('never');
  await inspector.getHandle('Move A').press('e');
  await expect(inspector.region).toContainText('A is not an axis-aligned box');

  await page.keyboard.press('Escape');
  await expect(page.getByRole('region', { name: 'Swept', exact: true })).toBeVisible();
});

test('the arrow keys move the shape, and not the scene’s character', async ({ page, inspector }) => {
  const scene = createBoxPairScene();
  scene.bodies[0].control = {};
  await inspector.open('sat-explained', scene);
  await inspector.getHandle('Move A').focus();
  await page.keyboard.down('ArrowLeft');
  await expect(inspector.verdict).toHaveText('Overlapping by 19.0 px');
  await expect(page.getByRole('button', { name: 'Left', exact: true })).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test('every view fits, a finger moves a shape, and the way back works', async ({ page, inspector }) => {
    await inspector.open('sat-explained');
    for (const view of ['AABB', 'Minkowski', 'GJK', 'Swept AABB', 'SAT']) {
      await inspector.view(view);
      await expect(inspector.getHandle('Move B')).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
    const { x, y } = await inspector.getHandleCenter('Move B');
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    for (const part of [1, 2, 3]) await touch('touchMove', { x: x - 15 * part, y: y - 20 * part });
    await touch('touchEnd');
    await expect(inspector.verdict).toHaveText('Not overlapping');

    await inspector.press('Back to the scene');
    await expect(inspector.region).toBeHidden();
  });
});

/** Runs in the page. Returns the text of each label that a stroke passes through. */
function listCrossedLabels(picture) {
  const SAMPLE_SPACING = 4;
  const points = [...picture.querySelectorAll('path:not(.grip-reach, .grip-icon *)')]
    .filter((path) => getComputedStyle(path).stroke !== 'none')
    .flatMap((path) =>
      Array.from({ length: path.getTotalLength() / SAMPLE_SPACING }, (_, index) =>
        path.getPointAtLength(SAMPLE_SPACING * index),
      ),
    );
  const isCrossed = ({ x, y, width, height }) =>
    points.some((point) => point.x > x + 1 && point.x < x + width - 1 && point.y > y + 1 && point.y < y + height - 1);
  const labels = [...picture.querySelectorAll('text[paint-order]')];
  return labels.filter((label) => isCrossed(label.getBBox())).map((label) => label.textContent);
}

test('on a phone, no line crosses a label at any step of SAT', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`${serverUrl}?preset=sat-explained`);
  const picture = page.locator('.picture > svg');
  const stepCount = Number((await page.getByText(/^Step 1 of \d+$/).textContent()).split(' ').at(-1));
  expect(stepCount).toBeGreaterThan(1);
  for (let step = 1; step <= stepCount; step++) {
    await expect(page.getByText(`Step ${step} of ${stepCount}`, { exact: true })).toBeVisible();
    await expect(picture.locator('text[paint-order]').first()).toBeVisible();
    expect(await picture.evaluate(listCrossedLabels), `step ${step}`).toEqual([]);
    await page.getByRole('button', { name: /^(Next|Again)$/ }).click();
  }
});
