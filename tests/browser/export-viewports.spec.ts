/** The dialogs that export viewports, animations and the inspector. Each file is decoded, and its content checked. */
import { parseXml } from '@rgrove/parse-xml';
import { decompressFrames, parseGIF } from 'gifuct-js';
import { BufferSource, Input, WEBM } from 'mediabunny';
import { PNG } from 'pngjs';
import { createGridCode } from '../helpers/broad-phase-code.ts';
import { expect, getButton, selectTab, test } from './fixtures.ts';

const SLOW = { tag: '@slow' };
const MARKUP_TITLE = '</text><script>alert(1)</script> & "x"';

async function openDialog(page, item) {
  await getButton(page, 'Export').click();
  await page.getByRole('menuitem', { name: item }).click();
  return page.getByRole('dialog');
}

const downloadFile = (lab, dialog, format) =>
  lab.captureDownload(() => getButton(dialog, `Download ${format}`).click());
const fillNumber = (dialog, name, value) => dialog.getByRole('spinbutton', { name }).fill(String(value));

function listElements(node) {
  return (node.children ?? []).flatMap((child) => (child.type === 'element' ? [child, ...listElements(child)] : []));
}

async function downloadSvg(lab, dialog) {
  const elements = listElements(parseXml((await downloadFile(lab, dialog, 'SVG')).bytes.toString()));
  return {
    tagNames: new Set(elements.map(({ name }) => name)),
    texts: elements.filter(({ name }) => name === 'text').map(({ text }) => text),
  };
}

/** The timeline, the viewports' text and the scene with its recording. */
async function captureRun(page, lab) {
  const recordedScene = (await lab.saveAs('Scene with its recording')).bytes.toString();
  return { recordedScene, tick: await lab.readTick(), text: await page.locator('.lanes').innerText() };
}

test('the viewports export as vectors and as a PNG of the chosen size', SLOW, async ({ page, lab }) => {
  await lab.load('bullet-through-wall&tick=2');
  const dialog = await openDialog(page, 'Viewports…');
  await dialog.getByRole('textbox', { name: 'Title' }).fill(MARKUP_TITLE);
  await dialog.getByRole('checkbox', { name: 'Discrete' }).click();
  const { tagNames, texts } = await downloadSvg(lab, dialog);
  expect(texts).toEqual(expect.arrayContaining([MARKUP_TITLE, 'Tick 2', 'Swept', 'Tracked body and its trail']));
  expect(texts).not.toContain('Discrete');
  expect([...tagNames]).toContain('path');
  expect(tagNames.isDisjointFrom(new Set(['script', 'image']))).toBe(true);

  await dialog.getByRole('checkbox', { name: 'Legend' }).click();
  expect((await downloadSvg(lab, dialog)).texts).not.toContain('Tracked body and its trail');

  await selectTab(dialog, 'Dark');
  await fillNumber(dialog, 'Width', 2001);
  await fillNumber(dialog, 'Height', 999);
  const png = PNG.sync.read((await downloadFile(lab, dialog, 'PNG')).bytes);
  expect([png.width, png.height, ...png.data.subarray(0, 4)]).toEqual([2001, 999, 0x16, 0x1b, 0x24, 255]);

  await fillNumber(dialog, 'Width', 5000);
  await expect(dialog.getByRole('alert')).toContainText('from 200 to 4,096 px');
  await expect(getButton(dialog, 'Download PNG')).toBeDisabled();
});

test('the bullet exports as GIF and as video with the default options', SLOW, async ({ page, lab }) => {
  await lab.load('bullet-through-wall&tick=1');
  const runBefore = await captureRun(page, lab);
  const dialog = await openDialog(page, 'Animation…');
  const gif = parseGIF(new Uint8Array((await downloadFile(lab, dialog, 'GIF')).bytes).buffer);
  const frames = decompressFrames(gif, true);
  expect(gif.lsd.width).toBe(800);
  // Ticks 0 to 2 at 1/40 of 60 ticks a second, and 2 s more on the last.
  expect(frames.map(({ delay }) => delay)).toEqual([670, 660, 2670]);
  for (const { pixels, transparentIndex } of frames)
    expect(pixels.filter((index) => index !== transparentIndex).length).toBeGreaterThan(200);

  await fillNumber(dialog, 'Width', 801);
  await fillNumber(dialog, 'Height', 601);
  const video = await downloadFile(lab, dialog, 'video');
  // The lab's own page may not load media.
  const player = await page.context().newPage();
  const properties = await player.evaluate(async (base64) => {
    const element = document.createElement('video');
    element.src = URL.createObjectURL(new Blob([Uint8Array.fromBase64(base64)]));
    await new Promise((resolve, reject) => Object.assign(element, { onloadeddata: resolve, onerror: reject }));
    return [element.videoWidth, element.videoHeight, element.duration];
  }, video.bytes.toString('base64'));
  await player.close();
  expect(video.name).toMatch(/^bullet-through-wall\.(mp4|webm)$/);
  expect(properties).toEqual([802, 602, expect.closeTo(4, 1)]);

  await getButton(dialog, 'Close').click();
  expect(await captureRun(page, lab)).toEqual(runBefore);
});

test('Cancel saves nothing, ends the worker and leaves the run as it was', SLOW, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await lab.step(3);
  const runBefore = await captureRun(page, lab);
  const downloads = [];
  const recordDownload = (download) => downloads.push(download);
  page.on('download', recordDownload);
  const dialog = await openDialog(page, 'Animation…');
  await fillNumber(dialog, 'Last tick', 1_000_000);
  await expect(dialog.getByRole('alert')).toContainText('frames in an animation');
  await fillNumber(dialog, 'Last tick', 400);
  for (const format of ['GIF', 'video']) {
    await getButton(dialog, `Download ${format}`).click();
    await expect(dialog.getByText(/^Frame [1-9]/)).toBeVisible();
    await getButton(dialog, 'Cancel').click();
    await expect(dialog.getByRole('status')).toHaveText('Cancelled. Nothing was saved.');
    await expect.poll(() => page.workers().length).toBe(1);
  }
  await getButton(dialog, 'Download GIF').click();
  await expect(dialog.getByText(/^Frame [1-9]/)).toBeVisible();
  await page.keyboard.press('Escape');
  await expect.poll(() => page.workers().length).toBe(1);
  page.off('download', recordDownload);
  expect(downloads).toEqual([]);
  expect(await captureRun(page, lab)).toEqual(runBefore);
});

test('a browser without H.264 saves WebM', SLOW, async ({ page, lab }) => {
  await page.addInitScript(() => {
    const { VideoEncoder } = globalThis;
    const isConfigSupported = VideoEncoder?.isConfigSupported;
    if (!isConfigSupported) return;
    VideoEncoder.isConfigSupported = async (config) =>
      config.codec.startsWith('avc') ? { supported: false } : isConfigSupported(config);
  });
  await lab.load('bullet-through-wall');
  const { name, bytes } = await downloadFile(lab, await openDialog(page, 'Animation…'), 'video');
  const input = new Input({ source: new BufferSource(bytes), formats: [WEBM] });
  const track = await input.getPrimaryVideoTrack();
  expect(name).toBe('bullet-through-wall.webm');
  expect((await track.computePacketStats()).packetCount).toBe(4 * 30);
});

test('a browser with no video encoder says so, and a playing scene resumes', SLOW, async ({ page, lab }) => {
  await page.addInitScript(() => delete globalThis.VideoEncoder);
  await lab.load('bullet-through-wall');
  await lab.play();
  const dialog = await openDialog(page, 'Animation…');
  await getButton(dialog, 'Download video').click();
  await expect(dialog.getByRole('status')).toContainText('this browser cannot encode H.264, VP9 or VP8');
  await getButton(dialog, 'Close').click();
  await expect(getButton(page, 'Pause')).toBeVisible();
});

test('an animation runs user code only once the user has agreed to', SLOW, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  const algorithm = { code: createGridCode() };
  const scene = { version: 1, generator: { count: 30 }, algorithm, lanes: [{ broadPhase: 'own' }] };
  const file = { name: 'theirs.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(scene)) };
  await page.locator('input[type=file]').first().setInputFiles(file);
  await expect(lab.getLane('Your algorithm')).toContainText('has not been run');

  async function readPreviewMarkup() {
    const dialog = await openDialog(page, 'Animation…');
    await fillNumber(dialog, 'Last tick', 2);
    await dialog.getByRole('combobox', { name: 'Speed' }).click();
    await page.getByRole('option', { name: '1/10×' }).click();
    await expect(dialog.getByRole('status')).toContainText('3 frames');
    const markup = await dialog.getByAltText('Preview').evaluate(async ({ src }) => (await fetch(src)).text());
    await getButton(dialog, 'Close').click();
    return markup;
  }
  expect(await readPreviewMarkup()).toContain('Not running');
  await selectTab(page, 'Code');
  await getButton(page, 'Allow this code to run').click();
  await selectTab(page, 'Live');
  expect(await readPreviewMarkup()).toMatch(/\d+ pairs/);
});

test('the inspector exports its current step', SLOW, async ({ page, lab, serverUrl }) => {
  await page.goto(`${serverUrl}?preset=sat-explained`);
  const inspector = page.getByRole('region', { name: 'Pair inspector' });
  await getButton(inspector, 'Next').click();
  const caption = await inspector.getByLabel('Caption').textContent();
  await getButton(inspector, 'Export').click();
  const dialog = page.getByRole('dialog');
  const { texts } = await downloadSvg(lab, dialog);
  expect(texts.join(' ')).toContain(caption);
  expect(texts).toContain('Projection of A');
  expect(PNG.sync.read((await downloadFile(lab, dialog, 'PNG')).bytes)).toMatchObject({ width: 1600, height: 1200 });
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await expect(inspector).toBeVisible();
});
