/** Seeded random clicks and keys on every preset, starting from each view in turn. */
import type { Browser } from '@playwright/test';
import { presets } from '../../src/scene/presets.ts';
import { INTERNAL_ERROR_PATTERN, performRandomInput } from '../helpers/random-input.ts';
import { printRow } from './report.ts';

const VIEWS = ['Live', 'Edit', 'Live', 'Code', 'Live', 'Experiments'];
const ACTION_COUNT = 60;
const REPORTED_ACTION_COUNT = 5;

export async function runMonkeyTest(browser: Browser, url: string): Promise<void> {
  const faults: string[] = [];
  for (const [seed, { name }] of presets.entries()) {
    const page = await browser.newPage({ viewport: { width: 1100, height: 700 } });
    const actions: string[] = [];
    const recordFault = (fault: string): void =>
      void faults.push(
        `${name}, seed ${seed}: ${fault}\n    after ${actions.slice(-REPORTED_ACTION_COUNT).join(', ')}`,
      );
    page.on('pageerror', (error) => recordFault(error.message));
    page.on('console', (message) => message.type() === 'error' && recordFault(message.text()));
    await page.goto(`${url}?preset=${name}`);
    await page.getByRole('link', { name: VIEWS[seed % VIEWS.length], exact: true }).click();
    await performRandomInput(page, seed, ACTION_COUNT, (action) => actions.push(action));
    for (const notice of await page.getByText(INTERNAL_ERROR_PATTERN).allTextContents()) recordFault(notice);
    await page.close();
  }
  const met = faults.length === 0;
  printRow(`${presets.length * ACTION_COUNT} random moves: errors`, String(faults.length), { text: 'none', met });
  for (const fault of faults) console.log(`  ${fault}`);
}
