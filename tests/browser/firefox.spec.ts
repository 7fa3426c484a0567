import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findFirefox, launchFirefox } from '../helpers/firefox.ts';
import { createProbeExpression, listenForLeaks, startStaticServer } from '../helpers/sandbox-probes.ts';
import { createLargeScene, exportBlog, serveDirectory } from '../helpers/static-site.ts';
import { expect, test } from './fixtures.ts';

// Headless Firefox has no WebGL, so this checks the metrics and not the viewports.
test('in Firefox the lab runs, exports a file and checks code', async ({ serverUrl }, testInfo) => {
  test.slow();
  const downloadDirectory = testInfo.outputPath('downloads');
  mkdirSync(downloadDirectory, { recursive: true });
  const browser = await launchFirefox(findFirefox(), serverUrl, downloadDirectory);
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    const click = async (role, name) => {
      const tagName = role === 'link' ? 'a' : role;
      const path = `//*[self::${tagName} or @role="${role}"][normalize-space()="${name}" or @aria-label="${name}"]`;
      await (await page.waitForSelector(`xpath/${path}`)).click();
    };
    const readText = (selector) => page.evaluate((query) => document.querySelector(query)?.textContent ?? '', selector);
    const readNumber = async (selector) => Number((await readText(selector)).replace(/\D/g, ''));
    const readTick = () => readNumber('[data-testid=tick]');

    await page.goto(`${serverUrl}?preset=tiny-scene`);
    // Brute force on twelve bodies.
    await expect.poll(() => readNumber('[data-count=boxTests]')).toBe((12 * 11) / 2);
    await expect.poll(readTick).toBeGreaterThan((await readTick()) + 5);

    await click('button', 'Save');
    await click('menuitem', 'Scene');
    const readDownloads = () =>
      readdirSync(downloadDirectory).map((name) => JSON.parse(readFileSync(join(downloadDirectory, name), 'utf8')));
    await expect(() => expect(readDownloads()).toMatchObject([{ version: 1, title: 'Tiny scene' }])).toPass({
      timeout: 20_000,
    });

    await click('link', 'Code');
    const readCheckResult = () => readText('[aria-label="Result of the check"]');
    await click('button', 'Check');
    await expect.poll(readCheckResult).toContain('Passed');
    await page.focus('.cm-content');
    await page.keyboard.type('oops;');
    await click('button', 'Check');
    await expect.poll(readCheckResult).toContain('line 1: ReferenceError');
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});

test(
  'in Firefox user code reaches neither storage nor the network',
  { tag: '@slow' },
  async ({ serverUrl }, testInfo) => {
    test.slow();
    using server = await startStaticServer();
    await using browser = await launchFirefox(findFirefox(), serverUrl, testInfo.outputPath('downloads'));
    const page = await browser.newPage();
    const click = async (name) =>
      (await page.waitForSelector(`xpath///*[self::button or self::a][normalize-space()="${name}"]`)).click();
    // Puppeteer does not relay a worker's console, so the report is thrown, and the lane shows it.
    const code = `globalThis.probes ??= ${createProbeExpression(server.url)}.then((text) => (globalThis.report = text));
    function run(result) {
      if (globalThis.report) throw new Error(globalThis.report);
      return result;
    }
    export default () => ({ findPairs: () => run([]), move: (box) => run(box) });`;
    let attemptCount = 0;
    const readText = () => page.evaluate(() => document.body.innerText);
    const scene = JSON.parse(readFileSync('presets/tile-platformer.json', 'utf8'));
    for (const lane of [{ broadPhase: 'own' }, { motion: 'own', view: 'motion' }]) {
      // Two probes start a nested worker, which sometimes deadlocks the worker in Firefox. It then reports nothing.
      await expect(async () => {
        await page.goto(`${server.url}?preset=tiny-scene`);
        await page.evaluate(listenForLeaks);
        const path = testInfo.outputPath('scene.json');
        writeFileSync(
          path,
          JSON.stringify({
            ...scene,
            expect: [],
            algorithm: { code: `// Attempt ${++attemptCount}, so that no earlier consent applies.\n${code}` },
            lanes: [lane],
          }),
        );
        await (await page.waitForSelector('input[type=file]')).uploadFile(path);
        await click('This scene’s code has not been run. Read it');
        await click('Allow this code to run');
        await click('Live');
        await expect.poll(readText).toContain('succeeded: [');
      }).toPass({ timeout: 120_000 });
      expect(await readText()).toContain('succeeded: []');
      expect(await page.evaluate(() => window.leak)).toBeUndefined();
    }
    expect(server.probeRequests).toEqual([]);
  },
);

// oxlint-disable-next-line no-empty-pattern -- Playwright reads the pattern to learn what a test needs.
test('in Firefox an exported site steps a 2 MB scene in an iframe', { tag: '@slow' }, async ({}, testInfo) => {
  test.slow();
  const root = testInfo.outputPath();
  exportBlog(root, { 'large.json': createLargeScene() });
  using server = await serveDirectory(root);
  await using browser = await launchFirefox(findFirefox(), server.url, testInfo.outputPath('downloads'));
  const page = await browser.newPage();
  await page.goto(`${server.url}blog/post.html`);
  const readNumber = (selector) =>
    page.evaluate(
      (query) =>
        Number(document.querySelector('iframe').contentDocument.querySelector(query)?.textContent.replace(/\D/g, '')),
      selector,
    );
  const readTick = () => readNumber('[data-testid=tick]');
  await expect.poll(readTick, { timeout: 60_000 }).toBeGreaterThan(0);
  await expect.poll(readTick).toBeGreaterThan((await readTick()) + 5);
  expect(await page.evaluate(() => frames[0].crossOriginIsolated)).toBe(false);
  expect(await page.evaluate(() => frames[0].document.querySelectorAll('.lane-head').length)).toBe(1);
  expect(server.requestedPaths).toContain('/blog/lab/scenes/large.json');
});
