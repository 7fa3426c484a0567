/**
 * Makes the pictures in the docs from the built lab: `npm run pictures`, or `npm run pictures -- NAME`.
 * The name `thumbnails` stands for all the gallery's, and `thumbnails/NAME` for one. `animation` is the README's GIF.
 */
import { execFileSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import { broadPhases } from '../src/catalog/broad-phases.ts';
import { presets } from '../src/scene/presets.ts';
import { withBuiltLab } from '../tests/helpers/built-lab.ts';
import { writeThumbnail } from './thumbnails.ts';

/** Pauses at `tick`, or at most 20% later. */
async function pauseAt(page: Page, tick: number): Promise<void> {
  await page.waitForFunction((minTick) => {
    const currentTick = Number(document.querySelector('[data-testid=tick]')?.textContent?.replace(/\D/g, ''));
    return currentTick >= minTick && currentTick < 1.2 * minTick;
  }, tick);
  await page.keyboard.press('p');
}

const PICTURES: Record<string, [preset: string, pose: (page: Page) => Promise<unknown>]> = {
  'swarm-with-giants': ['swarm-with-giants', (page) => pauseAt(page, 330)],
  'bullet-through-wall': ['bullet-through-wall', (page) => pauseAt(page, 1)],
  'sat-explained': ['sat-explained', (page) => page.getByRole('button', { name: 'Next', exact: true }).click()],
  'slopes-and-loop': [
    'slopes-and-loop',
    (page) => page.goto(`${page.url()}&tick=152`).then(() => page.getByText(/On the .*wall/).waitFor()),
  ],
  gallery: [
    'seam-snag',
    async (page) => {
      await page.getByRole('button', { name: /All presets/ }).click();
      await page.getByRole('dialog').locator('img').first().waitFor();
      await page.waitForTimeout(1000);
    },
  ],
  'broad-phases': [
    'swarm-with-giants',
    async (page) => {
      const lanes = broadPhases
        .filter(({ quadratic }) => !quadratic)
        .slice(0, 8)
        .map(({ id }) => ({ broadPhase: id }));
      const generator = { count: 160, density: 0.12, sizeSpread: 8, clustering: 0.4, aspect: 1.8 };
      const buffer = Buffer.from(
        JSON.stringify({ version: 1, title: 'Eight broad phases', response: 'none', restitution: 1, generator, lanes }),
      );
      await page.setViewportSize({ width: 1600, height: 1120 });
      await page.getByLabel('Scene file').setInputFiles({ name: 'all.json', mimeType: 'application/json', buffer });
      await page.getByRole('region', { name: 'Striped sweep' }).waitFor();
      await pauseAt(page, 120);
    },
  ],
  race: [
    'mostly-asleep',
    async (page) => {
      await page.getByRole('link', { name: 'Experiments', exact: true }).click();
      await page.getByRole('button', { name: 'Run' }).click();
      await page.locator('.advice').waitFor();
    },
  ],
  audit: [
    'level-audit',
    async (page) => {
      await page.goto(`${page.url()}&view=audit&audit.goals=coin`);
      await page.getByRole('button', { name: 'Run' }).click();
      await page.getByText('Faults were found').waitFor({ timeout: 300_000 });
    },
  ],
  guide: [
    'box-overlap',
    async (page) => {
      await page.goto(new URL('?guide=tunnelling#the-slab-sweep-in-code', page.url()).href);
      for (let step = 0; step < 6; step++) await page.getByRole('button', { name: /^Next/ }).first().click();
    },
  ],
  stepper: [
    'swarm-with-giants',
    async (page) => {
      await pauseAt(page, 200);
      await page.keyboard.press('t');
      await page.getByText('Nothing done yet').first().waitFor();
      const scrubber = page.locator('.scrubber');
      const { width, height } = (await scrubber.boundingBox())!;
      await scrubber.click({ position: { x: 0.4 * width, y: height / 2 } });
    },
  ],
};

const requested = process.argv.slice(2);
if (requested.length === 0 || requested.includes('animation')) {
  const command = ['render', 'bullet-through-wall', '--out', 'docs/pictures/bullet-through-wall.gif'];
  execFileSync(process.execPath, ['dist/node/cli.js', ...command], { stdio: 'inherit' });
}
await withBuiltLab(async (browser, url) => {
  for (const [name, [preset, prepare]] of Object.entries(PICTURES)) {
    if (requested.length > 0 && !requested.includes(name)) continue;
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, colorScheme: 'dark' });
    await page.goto(`${url}?preset=${preset}`);
    await prepare(page);
    await page.waitForTimeout(400);
    await page.screenshot({ path: `docs/pictures/${name}.png` });
    await page.close();
  }
  for (const preset of presets) {
    const isRequested =
      requested.length === 0 || requested.includes('thumbnails') || requested.includes(`thumbnails/${preset.name}`);
    if (isRequested) await writeThumbnail(browser, url, preset);
  }
});
