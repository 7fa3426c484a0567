/** No button or value is clipped at 1366 × 650 in any preset, experiment or chapter. */
import { readdirSync, readFileSync } from 'node:fs';
import {
  checkBothDrawerStates,
  checkPopups,
  clickButton,
  clickTab,
  expectNoClipping,
  LAPTOP_OPTIONS,
  openLab,
  waitForSelector,
} from '../helpers/clipping.ts';
import { expect, test } from './fixtures.ts';

test.use(LAPTOP_OPTIONS);

const PRESETS = readdirSync('presets')
  .map((file) => ({ name: file.replace('.json', ''), ...JSON.parse(readFileSync(`presets/${file}`, 'utf8')) }))
  .sort((a, b) => a.lesson.order - b.lesson.order);

/** Plays through several updates of the figures, so that times, faults and outcomes are on screen, and pauses. */
async function playUntilMeasured(page) {
  const toggle = page.locator('.transport .primary');
  if ((await toggle.textContent()) === 'Play') await toggle.dispatchEvent('click');
  await page.getByTestId('tick').evaluate(
    (tick) =>
      new Promise<void>((resolve) => {
        let updateCount = 0;
        const observer = new MutationObserver(() => ++updateCount === 6 && resolve());
        observer.observe(tick, { characterData: true, subtree: true });
      }),
  );
  await toggle.dispatchEvent('click');
}

test('every preset', { tag: '@slow' }, async ({ page, lab, serverUrl }) => {
  test.setTimeout(600_000);
  await openLab(page, `${serverUrl}?preset=${PRESETS[0].name}`);
  for (const [index, { name, title, inspect }] of PRESETS.entries()) {
    if (index > 0) await page.locator('[aria-label^="Next lesson"]').dispatchEvent('click');
    await expect(lab.title).toHaveText(title);
    if (inspect) {
      await waitForSelector(page, '.picture > svg');
      await expectNoClipping(page, `${name}, inspector`);
      await clickButton(page, 'Back to the scene');
    }
    await playUntilMeasured(page);
    await checkBothDrawerStates(page, name);
    await page.keyboard.press('b');
    await waitForSelector(page, '.selection');
    await expectNoClipping(page, `${name}, selected body`);
  }
});

const openFile = (page, name, text) =>
  page.getByLabel('Scene file').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('long names and fractional values from a user', { tag: '@slow' }, async ({ page, serverUrl }) => {
  test.setTimeout(300_000);
  const ids = ['player_character_collision_box_01', 'breakable wall beside the second door'];
  const scene = {
    version: 1,
    title: 'underground_caverns_level_03_final_revision with a hero',
    bodies: ids.map((id, index) => ({
      id,
      shape: { type: 'box', x: -12345.678901 + index / 3, y: 1 / 3, width: 100 / 3, height: 200 },
    })),
    inspect: { pair: ids, view: 'aabb' },
    lanes: [0, 1, 2, 3, 4, 5].map((index) => ({ label: `Production settings, variant ${index}` })),
  };
  await openLab(page, `${serverUrl}?preset=tiny-scene`);
  await openFile(page, 'scene.json', JSON.stringify(scene));
  await waitForSelector(page, '.picture > svg');
  await expectNoClipping(page, 'inspector');
  await clickButton(page, 'Back to the scene');
  await playUntilMeasured(page);
  await page.keyboard.press('b');
  await waitForSelector(page, '.selection li');
  await checkBothDrawerStates(page, 'selected body');
  await clickTab(page, 'Edit');
  await waitForSelector(page, '.board canvas');
  await expectNoClipping(page, 'editor');
  await clickButton(page, 'Next body');
  await waitForSelector(page, 'text=Velocity x');
  await checkPopups(page, 'editor with a body', '[aria-label="Your scenes"]');
  await openFile(page, `${scene.title}.csv`, `name,x,y,width,height,${ids[1]}\n${ids[0]},0,0,4,4,${1 / 3}`);
  await waitForSelector(page, '.open-table');
  await expectNoClipping(page, 'open dialog with a table');
});

test('advice', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await openLab(page, `${serverUrl}?preset=engines-bullet`);
  await playUntilMeasured(page);
  await clickButton(page, 'Faults and table');
  await clickButton(page, 'Advice');
  await waitForSelector(page, '.lane-advice pre');
  await expectNoClipping(page, 'advice');
});

test('every kind of experiment, with a result', { tag: '@slow' }, async ({ page, serverUrl }) => {
  test.setTimeout(400_000);
  await openLab(page, `${serverUrl}?preset=mostly-asleep&view=experiments`);
  await clickButton(page, /algorithms/);
  for (const checkbox of (await page.getByRole('dialog').getByRole('checkbox').all()).slice(2))
    await checkbox.dispatchEvent('click');
  await expectNoClipping(page, 'contestants');
  await clickButton(page, /algorithms/);
  for (const kind of ['Benchmark', 'Scaling', 'Parameter sweep', 'Who wins where', 'Tune', 'Tunnelling map']) {
    await clickTab(page, kind);
    await clickButton(page, 'Run');
    await waitForSelector(page, '.findings .charts svg text');
    await expectNoClipping(page, `${kind}, first result`);
    await page
      .locator('.setup .primary')
      .evaluate((button: HTMLElement) => button.textContent === 'Cancel' && button.click());
    await expect(page.locator('.progress')).toHaveCount(0);
    await expectNoClipping(page, `${kind}, final result`);
  }
});

test('every chapter of the guide', { tag: '@slow' }, async ({ page, serverUrl }) => {
  test.setTimeout(600_000);
  for (const file of readdirSync('guide')) {
    const chapter = file.replace(/^\d+-|\.md$/g, '');
    await page.goto(`${serverUrl}?guide=${chapter}`);
    await waitForSelector(page, 'h2');
    for (const figure of await page.locator('.guide-frame').all()) {
      await figure.scrollIntoViewIfNeeded();
      const frame = await (await figure.locator('iframe').elementHandle()).contentFrame();
      await waitForSelector(frame, '.stage, .picture > svg');
      await expectNoClipping(frame, `${chapter}, ${new URL(frame.url()).search}`);
    }
    // CodeMirror only estimates its line heights until it has been on screen.
    for (const exercise of await page.locator('.exercise').all()) {
      await exercise.locator('.cm-editor').scrollIntoViewIfNeeded();
      await expect(exercise.locator('.cm-editor')).toBeInViewport();
    }
    await expectNoClipping(page, chapter, true);
  }
});
