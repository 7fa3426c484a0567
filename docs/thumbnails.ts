/** The gallery's thumbnails: each preset's first viewport, part of the way through. */
import { writeFileSync } from 'node:fs';
import type { Browser, Page } from '@playwright/test';
import type { Preset } from '../src/scene/presets.ts';

const SIZE = { width: 420, height: 210 };
const QUALITY = 0.8;
const FULL_PAGE_STYLE = `
  .toolbar, .under-lanes, .embed-sliders, .lane-head, .lane-notes, .lane-foot, .stage > *, .main > p, .pad, .picture ~ .picture, .picture > :not(svg) { display: none !important }
  .lanes, .picture { position: fixed !important; inset: 0; z-index: 9; margin: 0 !important; grid-template: 100% / 100% !important; height: auto !important; background: var(--stage) }
  .lane { border: 0 !important; border-radius: 0 !important }`;

/** Returns 0 for an inspector scene, 160 for a game, the last tick of a short loop, and otherwise 70% of the loop. */
function getThumbnailTick({ scene: { playback, rules, inspect } }: Preset): number {
  const { loop = 90 } = playback;
  if (inspect) return 0;
  if (rules.length > 0) return 160;
  return loop < 100 ? loop : Math.round(0.7 * loop);
}

export async function writeThumbnail(browser: Browser, url: string, preset: Preset): Promise<void> {
  const page = await browser.newPage({ viewport: SIZE, colorScheme: 'light', reducedMotion: 'reduce' });
  const tick = getThumbnailTick(preset);
  await page.goto(`${url}?preset=${preset.name}&embed=1&tick=${tick}&only=${preset.scene.lanes[0].id}`);
  if (preset.scene.inspect)
    await page
      .getByRole('slider')
      .last()
      .press('End', { timeout: 2000 })
      .catch(() => {});
  else await page.getByText(`tick ${tick}`, { exact: true }).first().waitFor();
  await page.addStyleTag({ content: FULL_PAGE_STYLE });
  await page.waitForTimeout(700);
  writeFileSync(`src/ui/gallery/thumbnails/${preset.name}.webp`, await toWebp(page, await page.screenshot()));
  await page.close();
}

async function toWebp(page: Page, png: Buffer): Promise<Uint8Array> {
  const encode = async ([bytes, quality]: readonly [number[], number]): Promise<number[]> => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height);
    canvas.getContext('2d')!.drawImage(image, 0, 0);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: 'image/webp', quality })).arrayBuffer())];
  };
  return Uint8Array.from(await page.evaluate(encode, [[...png], QUALITY] as [number[], number]));
}
