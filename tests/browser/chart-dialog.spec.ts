import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from './fixtures.ts';

async function openDialog(page) {
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'Chart…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export chart' });
  await expect(dialog.getByAltText('Preview')).toBeVisible();
  return dialog;
}

async function downloadFigure(page, format) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: `Download ${format}` }).click();
  return readFileSync(await (await download).path());
}

test(
  'the chart dialog saves a figure with the chosen title, size and theme',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open();
    const dialog = await openDialog(page);
    const title = '</text><script>衝突 & co';
    await dialog.getByRole('textbox', { name: 'Title' }).fill(title);
    await dialog.getByRole('spinbutton', { name: 'Width' }).fill('901');
    await dialog.getByRole('radio', { name: 'Dark' }).click();
    await dialog.getByRole('checkbox', { name: 'Quadtree' }).click();

    const { width, height, data, text } = PNG.sync.read(await downloadFigure(page, 'PNG'));
    expect([width, height]).toEqual([901, 675]);
    expect(Math.max(...data.subarray(0, 3))).toBeLessThan(64);
    expect(text.map((entry) => entry.text)).toEqual([title, expect.stringContaining('clock step')]);
    const drawnText = await page.evaluate(
      (source) =>
        [...new DOMParser().parseFromString(source, 'image/svg+xml').querySelectorAll('text')]
          .map((element) => element.textContent)
          .join(' '),
      (await downloadFigure(page, 'SVG')).toString(),
    );
    expect(drawnText).toContain(title);
    expect(drawnText).not.toMatch(/Quadtree|clock step/);

    await dialog.getByRole('spinbutton', { name: 'Height' }).fill('200');
    await expect(dialog.getByRole('alert')).toContainText(/needs a height of at least \d+ px/);
    await expect(dialog.getByRole('button', { name: 'Download PNG' })).toBeDisabled();
    await dialog.getByRole('button', { name: 'Close' }).click();
    await expect(page.getByRole('button', { name: 'Export' })).toBeFocused();
  },
);

test('the chart dialog fits a laptop and a phone', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.open();
  const dialog = await openDialog(page);
  for (const size of [
    { width: 1366, height: 650 },
    { width: 390, height: 844 },
  ]) {
    await page.setViewportSize(size);
    for (const part of [dialog, dialog.getByAltText('Preview'), dialog.getByRole('button', { name: 'Download PNG' })])
      await expect(part).toBeInViewport({ ratio: 0.99 });
  }
});

test('a scene that has not been timed opens on its work counts', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  const dialog = await openDialog(page);
  await expect(dialog.getByRole('checkbox', { name: 'Work' })).toBeChecked();
  await expect(dialog.getByRole('checkbox', { name: 'Time', exact: true })).not.toBeChecked();
});

test('an exported step has the sentence that is on screen', { tag: '@slow' }, async ({ page, lab, serverUrl }) => {
  await page.goto(`${serverUrl}?tick=5&steps=900`);
  const caption = await lab.getLane('Uniform grid').locator('.step-caption strong').textContent();
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'Viewports…' }).click();
  expect(caption).toMatch(/^Insert #\d+/);
  expect(String(await downloadFigure(page, 'SVG'))).toContain(caption);
});
