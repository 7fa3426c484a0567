import { readFile } from 'node:fs/promises';
import { test as base, expect } from '@playwright/test';
import { openPreset } from '../helpers/open-preset.ts';
import { startServer } from '../helpers/server.ts';
import { getTab } from '../helpers/tabs.ts';

export { expect, getTab };

/** `scope` is a page or a locator. A string `name` must match exactly. */
export const getButton = (scope, name) => scope.getByRole('button', { name, exact: true });
export const getField = (scope, name) => scope.getByRole('textbox', { name });
export const selectTab = (scope, name) => getTab(scope, name).click();

export const test = base.extend({
  serverUrl: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the pattern to learn what a fixture needs.
    async ({}, provide) => {
      const { url, stop } = await startServer();
      await provide(url);
      stop();
    },
    { scope: 'worker' },
  ],

  /** A driver for the page. Any console error fails the test. */
  lab: async ({ page, serverUrl }, provide) => {
    const errors = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await provide({ ...createLabDriver(page, serverUrl), errors });
    expect(errors).toEqual([]);
  },
});

function createLabDriver(page, serverUrl) {
  const getLane = (name) => page.getByRole('region', { name, exact: true });
  const readNumber = async (locator) => Number((await locator.textContent()).replace(/\D/g, ''));
  const readTick = () => readNumber(page.getByTestId('tick'));

  const gotoPreset = (preset) => page.goto(preset ? `${serverUrl}?preset=${preset}` : serverUrl);
  async function choose(menu, option) {
    await menu.click();
    await page.getByRole('option', { name: option, exact: true }).click();
  }
  async function captureDownload(click) {
    const [download] = await Promise.all([page.waitForEvent('download'), click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
  async function openDrawer() {
    const button = page.getByRole('button', { name: /^(Table and chart|Faults and table)$/ });
    // Without a real click, so that the focus stays where the page put it.
    if ((await button.getAttribute('aria-expanded')) === 'false') await button.dispatchEvent('click');
    await expect(page.getByRole('table').first()).toBeVisible();
  }
  return {
    getLane,
    readTick,
    captureDownload,
    title: page.locator('.course .choice'),
    openPreset: (title) => openPreset(page, title),
    readCount: (laneName, counter) => readNumber(getLane(laneName).locator(`[data-count=${counter}]`)),

    openDrawer,
    play: () => getButton(page, 'Play').click(),
    pause: () => getButton(page, 'Pause').click(),
    setSpeed: (label) => choose(page.getByRole('combobox', { name: 'Playback speed' }), label),

    /** Advances a paused scene by `tickCount` ticks, and leaves the focus where it is. */
    async step(tickCount) {
      const expectedTick = (await readTick()) + tickCount;
      await getButton(page, 'Step').evaluate((button, count) => {
        for (let index = 0; index < count; index++) button.click();
      }, tickCount);
      await expect.poll(readTick).toBe(expectedTick);
    },
    showHashes: () => page.getByRole('checkbox', { name: 'State hashes' }).check(),

    /** Opens the page, paused, and waits for its canvas. `preset` may end in parameters, such as `&tick=100`. */
    async load(preset = '') {
      await gotoPreset(preset);
      await page.locator('.drawing canvas').first().waitFor();
    },

    /** Like `load`, with the table and chart open. */
    async open(preset = '') {
      await gotoPreset(preset);
      await openDrawer();
    },

    choose,

    /** Expects a playing scene to advance. */
    async expectRunning() {
      await expect.poll(readTick).toBeGreaterThan((await readTick()) + 5);
    },

    async exportAs(item) {
      await page.getByRole('button', { name: 'Export' }).click();
      return captureDownload(() => page.getByRole('menuitem', { name: item }).click());
    },

    /** Opens the chart dialog, toggles the checkboxes `toggledNames`, downloads the figure and closes the dialog. */
    async exportChart(format, ...toggledNames) {
      await page.getByRole('button', { name: 'Export' }).click();
      await page.getByRole('menuitem', { name: 'Chart…' }).click();
      const dialog = page.getByRole('dialog', { name: 'Export chart' });
      for (const name of toggledNames) await dialog.getByRole('checkbox', { name, exact: true }).click();
      const file = await captureDownload(() => dialog.getByRole('button', { name: `Download ${format}` }).click());
      await dialog.getByRole('button', { name: 'Close' }).click();
      return file;
    },

    async saveAs(name) {
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      return captureDownload(() => page.getByRole('menuitem', { name, exact: true }).click());
    },

    /**
     * Returns the fractions of the pixels of `stage` that are foreground and that are coloured, with its text hidden.
     */
    async measurePixels(stage) {
      const png = await stage.screenshot({ style: '.stage > * { visibility: hidden }' });
      return page.evaluate(async (base64) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(2, 2, image.width - 4, image.height - 4);
        let foregroundCount = 0;
        let coloredCount = 0;
        for (let offset = 0; offset < data.length; offset += 4) {
          const low = Math.min(data[offset], data[offset + 1], data[offset + 2]);
          const high = Math.max(data[offset], data[offset + 1], data[offset + 2]);
          if (low < 225) foregroundCount++;
          if (high - low > 45) coloredCount++;
        }
        const pixelCount = data.length / 4;
        return { foregroundFraction: foregroundCount / pixelCount, coloredFraction: coloredCount / pixelCount };
      }, png.toString('base64'));
    },
  };
}
