/** Whether the page leaks memory over long use, and whether random input causes errors. */
import type { Page } from '@playwright/test';
import { DEFAULT_PRESET, findPreset, presets } from '../../src/scene/presets.ts';
import { formatNumber } from '../../src/support/format.ts';
import { withBuiltLab } from '../helpers/built-lab.ts';
import { installResourceMonitor, type ResourceUsage } from '../helpers/resource-monitor.ts';
import { openPreset } from '../helpers/open-preset.ts';
import { runMonkeyTest } from './monkey.ts';
import { printRow } from './report.ts';

const VIEWPORT = { width: 1024, height: 640 };
const SWITCHES = 200;
const MINUTES = 10;
/** By this minute the timeline has reached its maximum number of keyframes. */
const STEADY_STATE_MINUTE = 4;
const MAX_GROWTH = 1.15;

const GAUGES: [key: keyof ResourceUsage, name: string, unit: number][] = [
  ['pageBytes', 'page heap, MB', 2 ** 20],
  ['workerBytes', 'worker heap, MB', 2 ** 20],
  ['workers', 'workers', 1],
  ['nodes', 'DOM nodes', 1],
  ['listeners', 'event listeners', 1],
  ['buffers', 'WebGL buffers', 1],
  ['textures', 'WebGL textures', 1],
  ['programs', 'WebGL programs', 1],
];

function printGrowth(title: string, samples: readonly ResourceUsage[], baselineIndex: number): void {
  for (const [key, name, unit] of GAUGES) {
    const values = samples.map((sample) => sample[key] / unit);
    const growth = values.at(-1) === values[baselineIndex] ? 1 : values.at(-1)! / values[baselineIndex];
    printRow(`${title}: ${name}`, `${growth.toFixed(2)}×`, {
      text: `at most ${MAX_GROWTH}×`,
      met: growth <= MAX_GROWTH,
    });
    printRow('', values.map((value) => formatNumber(value)).join(' '));
  }
}

/** Samples after each pass over the presets, always on the default preset at tick 0, so that samples are comparable. */
async function switchPresets(page: Page, read: () => Promise<ResourceUsage>): Promise<void> {
  const samples: ResourceUsage[] = [];
  let switches = 0;
  while (switches < SWITCHES) {
    for (const { scene } of presets) {
      await openPreset(page, scene.title);
      await page.waitForTimeout(200);
      switches++;
    }
    await openPreset(page, findPreset(DEFAULT_PRESET)!.scene.title);
    await page.getByRole('button', { name: 'Pause' }).click();
    await page.keyboard.press('r');
    await page.waitForTimeout(1000);
    samples.push(await read());
    await page.keyboard.press('p');
  }
  // The first rounds load and compile code.
  printGrowth(`${switches} switches`, samples, 1);
}

async function runContinuously(page: Page, read: () => Promise<ResourceUsage>): Promise<void> {
  const samples: ResourceUsage[] = [];
  for (let minute = 0; minute < MINUTES; minute++) {
    await page.waitForTimeout(60_000);
    samples.push(await read());
  }
  printGrowth(`${MINUTES} minutes`, samples, STEADY_STATE_MINUTE - 1);
  printRow(`${MINUTES} minutes: reached`, (await page.getByTestId('tick').textContent())!);
}

export function benchSoak(): Promise<void> {
  return withBuiltLab(async (browser, url) => {
    const errors: string[] = [];
    for (const runScenario of [switchPresets, runContinuously]) {
      const page = await browser.newPage({ viewport: VIEWPORT });
      page.on('pageerror', (error) => errors.push(error.message));
      const read = await installResourceMonitor(page);
      await page.goto(url);
      await runScenario(page, read);
      await page.close();
    }
    printRow('uncaught errors', [errors.length, ...new Set(errors)].join(' '), {
      text: 'none',
      met: errors.length === 0,
    });
    await runMonkeyTest(browser, url);
  });
}
