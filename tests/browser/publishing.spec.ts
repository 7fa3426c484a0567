import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { computeIframeHeight } from '../../src/scene/publish.ts';
import { findClipping } from '../helpers/find-clipping.ts';
import { TILESET, createTmx, createWallsLayer } from '../helpers/levels.ts';
import { createLargeScene, exportBlog, serveDirectory } from '../helpers/static-site.ts';
import { expect, getButton, getField, test } from './fixtures.ts';

const SLOW = { tag: '@slow' };
const SMALL_SCENE = { version: 1, title: 'Small', generator: { count: 12 }, lanes: [{ broadPhase: 'brute-force' }] };

const readComputedHash = (cwd, file, tickCount) => {
  const args = [resolve('dist/node/cli.js'), 'run', file, '--ticks', String(tickCount), '--json'];
  return JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })).lanes[0].hash;
};

test('an exported site under a sub-path steps a 2 MB scene in an iframe', SLOW, async ({ page, lab }, testInfo) => {
  const root = testInfo.outputPath();
  exportBlog(root, { 'Größe #1 100%.json': createLargeScene() });
  const file = 'blog/lab/scenes/größe-1-100.json';
  expect(statSync(join(root, file)).size).toBeGreaterThan(2e6);
  using server = await serveDirectory(root);
  await page.goto(`${server.url}blog/post.html`);
  await expect(page.locator('iframe')).toHaveAttribute('title', 'Large "<b>" & $(scene)');
  const frame = page.frameLocator('iframe');
  for (const tick of [1, 2, 3]) {
    await getButton(frame, 'Step').click();
    await expect(frame.getByTestId('tick')).toHaveText(`tick ${tick}`);
  }
  expect(await page.frames()[1].evaluate(() => crossOriginIsolated)).toBe(false);
  expect(server.requestedPaths.filter((path) => !path.startsWith('/blog/'))).toEqual([]);

  // The full lab reaches the state that the command line computes for the file.
  const address = await frame.getByRole('link', { name: 'Open in the lab' }).getAttribute('href');
  await page.goto(`${address}&tick=3&show=hashes`);
  await expect.poll(lab.readTick).toBe(3);
  await expect(page.locator('.hash')).toContainText(readComputedHash(root, file, 3).slice(0, 8));
  await getButton(page, 'Share').click();
  await expect(getField(page, 'Link')).toHaveValue(/\/blog\/lab\/\?file=scenes\/gr[^#]*&tick=3[^#]*$/);
});

test('following Share for a scene that is too large for a link publishes it', SLOW, async ({ page, lab }, testInfo) => {
  const root = testInfo.outputPath();
  await lab.load('tiny-scene');
  const buffer = Buffer.from(JSON.stringify(createLargeScene()));
  await page.getByLabel('Scene file').setInputFiles({ name: 'large.json', mimeType: 'application/json', buffer });
  await expect(page).toHaveURL(/draft=/);
  await getButton(page, 'Share').click();
  const { name, bytes } = await lab.captureDownload(() => getButton(page, 'Save the file').click());
  writeFileSync(join(root, name), bytes);
  const command = await getField(page, 'Command').inputValue();
  expect(command).toBe('collision-lab export-site lab large-b-scene.json');
  const args = [resolve('dist/node/cli.js'), ...command.split(' ').slice(1), '--json'];
  const [exported] = JSON.parse(execFileSync(process.execPath, args, { cwd: root, stdio: 'pipe' })).scenes;
  await expect(getField(page, 'Address')).toHaveValue(exported.address);
  await expect(getField(page, 'Iframe')).toHaveValue(exported.iframe);
});

test(
  'a file survives Back, Forward and reload, and shares by its path until edited',
  SLOW,
  async ({ page, lab }, testInfo) => {
    const root = testInfo.outputPath();
    exportBlog(root, { 'small.json': SMALL_SCENE });
    using server = await serveDirectory(root);
    const address = `${server.url}blog/lab/?file=scenes/small.json`;
    await page.goto(`${address}&tick=4`);
    await expect.poll(lab.readTick).toBe(4);
    await lab.openPreset('Tiny scene');
    await expect(page).toHaveURL(/\?preset=tiny-scene$/);
    await page.goBack();
    await expect(lab.title).toHaveText('Small');
    // Read once, since the address must hold the tick while the run is replayed.
    expect(await page.evaluate(() => location.href)).toBe(`${address}&tick=4`);
    await expect.poll(lab.readTick).toBe(4);
    await page.goForward();
    await expect(lab.title).toHaveText('Tiny scene');
    await page.goBack();
    await expect(lab.title).toHaveText('Small');
    await lab.step(1);
    await page.reload();
    await expect.poll(lab.readTick).toBe(5);

    exportBlog(root, { 'small.json': { ...SMALL_SCENE, title: 'Revised' } });
    await page.reload();
    await expect(lab.title).toHaveText('Revised');
    await expect.poll(lab.readTick).toBe(5);
    await getButton(page, 'Share').click();
    await expect(getField(page, 'Link')).toHaveValue(`${address}&tick=5`);
    await expect(getField(page, 'Iframe')).toHaveValue(
      /^<iframe src="[^"]+small\.json&amp;tick=5&amp;embed=1" title="Revised"/,
    );
    await expect(page.getByText('works only on your computer')).toBeVisible();
    await page.keyboard.press('Escape');
    await getButton(page, 'Add viewport').click();
    await expect(page).toHaveURL(/\?draft=/);
    await getButton(page, 'Share').click();
    await expect(getField(page, 'Link')).toHaveValue(/#scene=/);
  },
);

test(
  'a file is read as an opened one is: a level with its tileset, and code that waits',
  SLOW,
  async ({ page, lab }, testInfo) => {
    const root = testInfo.outputPath();
    const scene = JSON.parse(readFileSync('presets/tiny-scene.json', 'utf8'));
    const algorithm = { code: 'console.error("ran"); export default () => ({ findPairs: () => [] });' };
    exportBlog(root, { 'code.json': { ...scene, expect: [], algorithm, lanes: [{ broadPhase: 'own' }] } });
    const size = 'width="2" height="1"';
    writeFileSync(join(root, 'blog/tiles #1.tsx'), TILESET.replace(' firstgid="1"', ''));
    writeFileSync(
      join(root, 'blog/lab/my cave.tmx'),
      createTmx(`<tileset firstgid="1" source="../tiles #1.tsx"/>${createWallsLayer('1,1', size)}`, size),
    );
    using server = await serveDirectory(root, {
      '/blog/tiles%20%231.tsx': (_, response) => response.end(readFileSync(join(root, 'blog/tiles #1.tsx'))),
    });
    await page.goto(`${server.url}blog/lab/?file=scenes/code.json&tick=2`);
    await expect(getButton(page, 'This scene’s code has not been run. Read it')).toBeVisible();
    await page.goto(`${server.url}blog/lab/?file=my+cave.tmx`);
    await expect(lab.title).toHaveText('my cave');
    expect(JSON.parse((await lab.saveAs('Scene')).bytes).tiles.rows).toEqual(['##']);
  },
);

test('a file that cannot be opened is named, and an embed shows no other scene', SLOW, async ({ page }, testInfo) => {
  const root = testInfo.outputPath();
  exportBlog(root, {});
  writeFileSync(join(root, 'blog/lab/torn.json'), '{ "version": 1,');
  using otherServer = await serveDirectory(root);
  using server = await serveDirectory(root, {
    '/blog/lab/fallback.json': (_, response) => response.end(readFileSync(join(root, 'blog/lab/index.html'))),
    '/blog/lab/moved.json': (_, response) => response.writeHead(302, { Location: otherServer.url }).end(),
  });
  const site = `${server.url}blog/lab/`;
  for (const [file, message] of [
    ['missing.json', `${site}missing.json: there is no such file`],
    ['fallback.json', `${site}fallback.json: the server sent an HTML page`],
    ['moved.json', `${site}moved.json: the download failed, or was redirected to another origin`],
    ['torn.json', `${site}torn.json: line 1, column 16`],
    [otherServer.url, `"${otherServer.url}" is not on`],
  ]) {
    await page.goto(`${site}?${new URLSearchParams({ file, embed: '1' })}`);
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(page.locator('canvas, button')).toHaveCount(0);
  }
  expect(otherServer.requestedPaths).toEqual([]);
  await page.goto(`${site}?file=missing.json`);
  await expect(page.getByRole('alert')).toContainText(`${site}missing.json`);
  await expect(page).toHaveURL(`${site}?file=missing.json`);
});

test(
  'an embed of its snippet’s height clips nothing, and shows an engine’s remarks',
  SLOW,
  async ({ page, serverUrl }) => {
    await page.goto(`${serverUrl}?preset=engines-bullet&embed=1&tick=2`);
    for (const width of [900, 640, 360]) {
      await page.setViewportSize({ width, height: computeIframeHeight(5) });
      await expect(page.locator('.remarks')).toBeVisible();
      await expect(page.locator('.viewport-legend li').last()).toBeInViewport({ ratio: 1 });
      await expect.poll(() => page.evaluate(findClipping)).toEqual([]);
      await expect.poll(async () => (await page.locator('.stage').first().boundingBox()).height).toBeGreaterThan(50);
    }
  },
);
