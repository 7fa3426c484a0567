import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { installResourceMonitor } from '../helpers/resource-monitor.ts';
import { INTERNAL_ERROR_PATTERN, performRandomInput } from '../helpers/random-input.ts';
import { createBox } from '../helpers/shapes.ts';
import { expect, getButton, selectTab, test } from './fixtures.ts';

function openScene(page, fields) {
  const buffer = Buffer.from(JSON.stringify({ version: 1, ...fields }));
  return page.getByLabel('Scene file').setInputFiles({ name: 'scene.json', mimeType: 'application/json', buffer });
}

/** Playwright keeps every page visible, so the page is told what a browser would tell it. */
function setHidden(page, value) {
  return page.evaluate((hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);
}

test('random clicks and keys raise no error', { tag: '@slow' }, async ({ page, lab, serverUrl }) => {
  const moves = [];
  page.on('dialog', (dialog) => dialog.accept());
  for (const [seed, [preset, view]] of [
    ['tile-platformer', 'Live'],
    ['sat-explained', 'Live'],
    ['seam-snag', 'Edit'],
  ].entries()) {
    await page.goto(`${serverUrl}?preset=${preset}`);
    await selectTab(page, view);
    await performRandomInput(page, seed, 25, (move) => moves.push(move));
    expect(lab.errors, moves.join('\n')).toEqual([]);
    await expect(page.getByText(INTERNAL_ERROR_PATTERN)).toHaveCount(0);
  }
});

test('a hidden tab pauses, and resumes when it is visible', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await lab.play();
  await lab.expectRunning();
  await setHidden(page, true);
  const countTicksElapsed = async () => {
    const before = await lab.readTick();
    await page.waitForTimeout(600);
    return (await lab.readTick()) - before;
  };
  await expect.poll(countTicksElapsed).toBe(0);
  await setHidden(page, false);
  await lab.expectRunning();
});

test('an empty scene runs, and 10,000 coincident bodies are rejected', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await openScene(page, { lanes: [{ broadPhase: 'quadtree' }] });
  await expect.poll(() => lab.readCount('Quadtree', 'possible')).toBe(0);
  await lab.play();
  await lab.expectRunning();
  await openScene(page, { bodies: Array(10_000).fill({ shape: createBox(0, 0, 5, 5) }) });
  await expect(page.getByRole('alert')).toContainText(/the limit for one tick. The scene before it is back/);
  await expect(lab.getLane('Quadtree')).toBeVisible();
  await lab.expectRunning();
});

test('a non-terminating tick does not block the next scene', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await lab.step(1);
  await page.workers()[0].evaluate(
    () =>
      void setTimeout(() => {
        for (;;);
      }),
  );
  await lab.openPreset('Bullet through wall');
  await lab.step(2);
  await expect(lab.getLane('Discrete')).toContainText('Passed through the wall');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('switching presets and views leaks no workers or GPU objects', { tag: '@slow' }, async ({ page, lab }) => {
  const readResourceUsage = await installResourceMonitor(page);
  await lab.load('tiny-scene');
  async function cycleViews() {
    await lab.openPreset('Seam snag');
    await selectTab(page, 'Edit');
    await selectTab(page, 'Live');
    await lab.openPreset('Tiny scene');
    await lab.step(1);
  }
  const countResources = async () => {
    const { workers, buffers, textures, programs } = await readResourceUsage();
    return { workers, buffers, textures, programs };
  };
  await expect.poll(async () => (await countResources()).buffers).toBeGreaterThan(0);
  const first = await countResources();
  await cycleViews();
  await expect.poll(countResources).toEqual(first);
});

test(
  'the lab works from a subdirectory of a static host without isolation headers',
  { tag: '@slow' },
  async ({ page, lab }) => {
    const BASE_PATH = '/some/directory';
    const files = sirv('dist/app', { dev: true });
    const unexpectedUrls = [];
    const host = createServer((request, response) => {
      if (request.url.startsWith(`${BASE_PATH}/`)) request.url = request.url.slice(BASE_PATH.length);
      else unexpectedUrls.push(request.url);
      files(request, response);
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    try {
      const url = `http://127.0.0.1:${host.address().port}${BASE_PATH}/`;
      await page.goto(url);
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
      await openScene(page, {
        title: 'Hosted',
        generator: { count: 100 },
        lanes: [{}, { broadPhase: 'npm:flatbush' }],
      });
      await expect.poll(() => lab.readCount('flatbush', 'pairs')).toBeGreaterThan(0);

      await getButton(page, 'Share').click();
      const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
      expect(link.startsWith(url)).toBe(true);
      await page.goto('about:blank');
      await page.goto(link);
      await expect.poll(() => lab.readCount('flatbush', 'pairs')).toBeGreaterThan(0);

      await selectTab(page, 'Code');
      await page.getByRole('textbox', { name: 'Your algorithm' }).press('ControlOrMeta+Enter');
      await expect(page.getByRole('region', { name: 'Result of the check' })).toContainText('Passed');
      expect(unexpectedUrls).toEqual([]);
    } finally {
      host.closeAllConnections();
      host.close();
    }
  },
);
