import { expect, getButton, selectTab, test } from './fixtures.ts';

const KIND_LABELS = ['Benchmark', 'Scaling', 'Parameter sweep', 'Who wins where', 'Tune', 'Tunnelling map'];

test.use({ viewport: { width: 1366, height: 650 } });

async function openExperiments(page, lab, preset) {
  await lab.open(preset);
  await page.getByRole('link', { name: 'Experiments', exact: true }).click();
}

/** The texts of the chart that extend beyond its SVG element or beyond the window's sides. */
const listClippedTexts = (chart) =>
  chart.evaluate((svg) => {
    const frame = svg.getBoundingClientRect();
    const isClipped = ({ left, right }) => left < frame.left - 1 || right > Math.min(frame.right + 1, innerWidth);
    return [...svg.querySelectorAll('text')]
      .filter((text) => isClipped(text.getBoundingClientRect()))
      .map((text) => text.textContent);
  });

test(
  'before Run, each experiment shows its algorithms and its empty chart',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await openExperiments(page, lab, 'tiny-scene');
    for (const label of KIND_LABELS) {
      await selectTab(page, label);
      const preview = page.getByRole('article', { name: `${label}: ` });
      await expect(preview).toContainText(label === 'Tunnelling map' ? 'Swept' : 'Quadtree');
      await expect(preview).toContainText('Duration');
      await expect(preview.locator('.charts > svg')).toBeInViewport({ ratio: 1 });
    }
  },
);

test(
  'a benchmark is above the fold, and its times are on a phone’s screen',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await openExperiments(page, lab, 'tiny-scene');
    await getButton(page, 'Run').click();
    await expect(page.locator('.findings')).toContainText('box-intersect', { timeout: 60_000 });
    await getButton(page, 'Cancel').click();
    const chart = page.locator('.findings .charts > svg');
    await expect(page.locator('.result-lead strong')).toBeInViewport({ ratio: 1 });
    await expect(chart).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole('complementary')).toHaveCount(0);

    await page.setViewportSize({ width: 390, height: 844 });
    await expect.poll(() => listClippedTexts(chart)).toEqual([]);
    await expect(chart.getByText(/\d [µm]s/).first()).toBeInViewport({ ratio: 1 });
  },
);

test(
  'Scaling starts with at most five curves, and shows the others on request',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await openExperiments(page, lab, 'tiny-scene');
    await selectTab(page, 'Scaling');
    await getButton(page, 'Run').click();
    await expect(page.getByRole('columnheader', { name: '100', exact: true })).toBeVisible({ timeout: 60_000 });
    await getButton(page, 'Cancel').click();
    await expect(page.getByText('stopped early')).toBeVisible();
    const chart = page.locator('.findings .charts > svg');
    const curves = chart.locator('svg').first().locator('[aria-label="line"] path');
    const picker = page.getByRole('button', { name: /^[2-5] of 14 curves$/ });
    await expect(curves).toHaveCount(Number.parseInt(await picker.textContent()));
    await picker.click();
    await getButton(page, 'Show all').click();
    await expect(curves).toHaveCount(14);
    await expect(chart).toBeInViewport({ ratio: 1 });
    expect(await listClippedTexts(chart)).toEqual([]);
  },
);

test('nine fault maps and the map of winners are all above the fold', { tag: '@slow' }, async ({ page, lab }) => {
  test.setTimeout(180_000);
  await openExperiments(page, lab, 'bullet-through-wall');
  await selectTab(page, 'Who wins where');
  await getButton(page, 'Run').click();
  const charts = page.locator('.findings .charts > svg');
  await expect(page.locator('.result-lead strong')).toBeVisible({ timeout: 150_000 });
  await expect(charts.first()).toContainText('Character');
  await expect(charts.last()).toContainText('its winner’s lead');
  for (const chart of await charts.all()) {
    await expect(chart).toBeInViewport({ ratio: 1 });
    expect(await listClippedTexts(chart)).toEqual([]);
  }
});
