/** No button or value is clipped at 1366 × 650, in one sample of each view. */
import {
  checkBothDrawerStates,
  checkPopups,
  clickButton,
  clickTab,
  closePopup,
  expectNoClipping,
  LAPTOP_OPTIONS,
  openLab,
  waitForSelector,
} from '../helpers/clipping.ts';
import { findClipping } from '../helpers/find-clipping.ts';
import { ROOM } from '../helpers/levels.ts';
import { BUGGY_GRIDS } from '../helpers/broad-phase-code.ts';
import { expect, test } from './fixtures.ts';

test.use(LAPTOP_OPTIONS);

const NARROW = 'width: 20px; white-space: nowrap';
const CLIPPED_CASES = {
  'hidden overflow': `<p style="${NARROW}; overflow: hidden">32 px cells</p>`,
  ellipsis: `<p style="${NARROW}; overflow: hidden; text-overflow: ellipsis">32 px cells</p>`,
  'distant ancestor': `<div style="${NARROW}; overflow: clip"><p><b>32 px cells</b></p></div>`,
  'second line': '<p style="height: 20px; overflow: hidden">32 px<br>cells</p>',
  'zero width': '<p style="width: 0; overflow: hidden">32</p>',
  'label wider than its button': `<button style="${NARROW}">Apply to the view</button>`,
  'control beyond the right edge': '<button style="margin-left: 1350px; width: 40px; height: 20px"></button>',
  'control below the window': '<button style="margin-top: 640px; height: 20px"></button>',
  'before the scroll origin': '<div style="overflow: auto"><p style="margin-left: -10px">32 px</p></div>',
  'scroller that is itself clipped': `<div style="${NARROW}; overflow: hidden"><p style="width: 200px; overflow: auto">32 px cells</p></div>`,
  'input value': '<input style="width: 20px" value="123456.789">',
  'number input value': '<input type="number" style="width: 30px" value="123456.789">',
  'SVG label': '<svg width="20" height="40"><text y="20">32 px cells</text></svg>',
};
const UNCLIPPED_CASES = {
  'wrapped text': '<p style="width: 50px; overflow: hidden">32 px cells</p>',
  'scrollable list': '<div style="height: 40px; overflow: auto"><button style="margin-top: 900px">Run</button></div>',
  'screen reader text': `<p style="${NARROW}; overflow: hidden; clip-path: inset(50%)">32 px cells</p>`,
  'fixed popup': `<div style="${NARROW}; overflow: hidden"><p style="position: fixed">32 px cells</p></div>`,
  'input value': '<input value="123">',
};

test('the detector reports each planted case of clipping, and nothing else', async ({ page }) => {
  for (const [cases, expectedCount] of [
    [CLIPPED_CASES, 1],
    [UNCLIPPED_CASES, 0],
  ] as const) {
    for (const [name, html] of Object.entries(cases)) {
      await page.setContent(`<!doctype html>${html}`);
      expect.soft(await page.evaluate(findClipping, {}), name).toHaveLength(expectedCount);
    }
  }
});

test(
  'one to six viewports, a selected body, stepping and the popups',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await openLab(page, serverUrl);
    await waitForSelector(page, '.funnel');
    await page.getByRole('checkbox', { name: 'State hashes' }).check();
    const viewports = page.locator('.lane');
    while ((await viewports.count()) > 1)
      await page.locator('.lane [aria-label^=Remove]').last().dispatchEvent('click');
    for (let viewportCount = 1; viewportCount <= 6; viewportCount++) {
      if (viewportCount > 1) await page.locator('.view-buttons > .button').dispatchEvent('click');
      await expect(page.locator('.funnel')).toHaveCount(viewportCount);
      await checkBothDrawerStates(page, `${viewportCount} viewports`);
    }
    await page.getByRole('checkbox', { name: 'State hashes' }).uncheck();
    await checkPopups(
      page,
      'popup',
      '.toolbar [aria-haspopup], .lane:last-child [aria-haspopup], .welcome [aria-haspopup]',
    );
    await page.keyboard.press('b');
    await waitForSelector(page, '.selection li');
    await checkBothDrawerStates(page, 'selected body');
    await page.keyboard.press('t');
    await waitForSelector(page, '.step-caption');
    await checkBothDrawerStates(page, 'stepping');
  },
);

test('the transport of a scene that runs slowly', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await openLab(page, `${serverUrl}?preset=library-race&speed=16`);
  await clickButton(page, 'Play');
  await waitForSelector(page, '.clock >> text=/\\d+% speed/');
  await expectNoClipping(page, 'running slowly');
  // The widest readout: the percentage depends on the machine, and this tick is hours away.
  const measureControls = () =>
    Promise.all(
      [page.locator('.scrubber'), page.getByRole('button', { name: 'Export' })].map(
        async (control) => (await control.boundingBox()).x,
      ),
    );
  const expectedPositions = await measureControls();
  await page.locator('.clock').evaluate((clock) => {
    const copy = clock.cloneNode(true) as Element;
    [copy.firstChild.textContent, copy.lastChild.textContent] = ['tick 1,000,000', '48% speed'];
    clock.replaceWith(copy);
  });
  await expectNoClipping(page, 'running slowly, widest readout');
  expect(await measureControls()).toEqual(expectedPositions);
});

test(
  'the inspector, the gallery, the editor, Code and the open dialog',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await openLab(page, `${serverUrl}?preset=sat-explained`);
    for (const view of ['AABB', 'SAT', 'Minkowski', 'GJK', 'Swept AABB']) {
      await clickTab(page, view);
      await waitForSelector(page, '.picture > svg');
      await expectNoClipping(page, `inspector ${view}`);
    }
    await clickButton(page, /All presets/);
    await waitForSelector(page, '.gallery img');
    await expectNoClipping(page, 'gallery');
    await closePopup(page);

    await clickTab(page, 'Edit');
    await waitForSelector(page, '.board canvas');
    await expectNoClipping(page, 'editor');
    await clickButton(page, 'Next body');
    await waitForSelector(page, 'text=Velocity x');
    await expectNoClipping(page, 'editor with a body');
    await page.getByLabel('Velocity x').fill('-1234.5');
    await page.keyboard.press('Enter');
    await checkPopups(page, 'with a draft', '[aria-label="Your scenes"], .toolbar button:has-text("Share")');

    await clickButton(page, /All presets/);
    await page.locator('[data-preset=tiny-scene]').click();
    await clickTab(page, 'Code');
    await page.getByRole('textbox', { name: 'Your algorithm' }).press('ControlOrMeta+a');
    await page.keyboard.insertText(BUGGY_GRIDS.touching);
    await page.keyboard.press('ControlOrMeta+Enter');
    await waitForSelector(page, 'text=Open as a scene');
    await expectNoClipping(page, 'code report');

    await page
      .getByLabel('Scene file')
      .setInputFiles({ name: 'room.tmx', mimeType: 'text/xml', buffer: Buffer.from(ROOM) });
    await waitForSelector(page, '.open-dialog canvas');
    await expectNoClipping(page, 'open dialog');
  },
);

test('an audit, its replay and the guide', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await openLab(page, `${serverUrl}?preset=seam-snag&view=audit&audit.steps=2000`);
  await clickButton(page, 'Run');
  await waitForSelector(page, 'text=Faults were found');
  await expectNoClipping(page, 'audit');
  await checkPopups(page, 'audit', 'main [aria-haspopup]');
  await clickButton(page, /Snagged/);
  await waitForSelector(page, '.replay-bar');
  await expectNoClipping(page, 'replay');
  await page.goto(`${serverUrl}?guide`);
  await waitForSelector(page, 'h1');
  await expectNoClipping(page, 'guide contents', true);
});
