/** How long each view and dialog of the built page takes to open, beside a small and a large paused scene. */
import type { Browser, Page } from '@playwright/test';
import { formatNumber } from '../../src/support/format.ts';
import { withBuiltLab } from '../helpers/built-lab.ts';
import { getTab } from '../helpers/tabs.ts';
import { VIEWPORT } from './page-rates.ts';
import { printRow } from './report.ts';

const BODY_COUNTS = [100, 100_000];
const TIMEOUT_MS = 120_000;

interface View {
  name: string;
  /** Its last click starts the clock. */
  open(page: Page): Promise<void>;
  /** It matches once the view has its content. */
  selector: string;
  isDialog?: boolean;
}

const clickButton = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();

function createMainView(name: string, selector: string): View {
  return { name, selector, open: (page) => getTab(page, name).click() };
}

function createExportDialog(name: string): View {
  return {
    name: `Export, ${name}`,
    selector: 'img[alt=Preview][src]',
    isDialog: true,
    async open(page) {
      await clickButton(page, 'Export');
      await page.getByRole('menuitem', { name }).click();
    },
  };
}

const VIEWS: View[] = [
  { name: 'Table and chart', selector: 'table', open: (page) => clickButton(page, 'Table and chart') },
  { name: 'Share', selector: '.panel', isDialog: true, open: (page) => clickButton(page, 'Share') },
  createExportDialog('Chart'),
  createExportDialog('Viewports'),
  createExportDialog('Animation'),
  createMainView('Code', '.code-view .cm-editor'),
  createMainView('Experiments', '.experiments-body'),
  createMainView('Audit', '.no-hero'),
  createMainView('Edit', '.editor-fields'),
  createMainView('Live', '.drawing canvas'),
];

/** Returns the milliseconds from the last click or file choice of `act` to the first frame in which `selector` matches. */
async function measureOpening(page: Page, selector: string, act: () => Promise<void>): Promise<number> {
  const timing = await page.evaluateHandle((awaitedSelector) => {
    let startMs = NaN;
    for (const type of ['click', 'change']) addEventListener(type, (event) => (startMs = event.timeStamp), true);
    async function waitForMatch(): Promise<number> {
      while (Number.isNaN(startMs) || !document.querySelector(awaitedSelector))
        await new Promise(requestAnimationFrame);
      return performance.now() - startMs;
    }
    return { result: waitForMatch() };
  }, selector);
  await act();
  await page.locator(selector).first().waitFor({ state: 'attached' });
  return timing.evaluate(({ result }) => result);
}

async function benchScene(browser: Browser, url: string, bodyCount: number): Promise<void> {
  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: 'reduce' });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.goto(url);
  const buffer = Buffer.from(
    JSON.stringify({
      version: 1,
      generator: { count: bodyCount },
      lanes: [{ broadPhase: 'grid' }, { broadPhase: 'bvh' }],
    }),
  );
  await page.getByLabel('Scene file').setInputFiles({ name: 'scene.json', mimeType: 'application/json', buffer });
  await page.waitForFunction(() => document.querySelectorAll('.stage').length === 2);
  // A chart needs measured ticks.
  await clickButton(page, 'Play');
  await page.waitForTimeout(3000);
  await clickButton(page, 'Pause');
  // The table starts open.
  await clickButton(page, 'Table and chart');
  for (const { name, open, selector, isDialog } of VIEWS) {
    const ms = await measureOpening(page, selector, () => open(page));
    printRow(`${name}, ${formatNumber(bodyCount)} bodies`, `${formatNumber(ms)} ms`);
    if (!isDialog) continue;
    await page.keyboard.press('Escape');
    await page.locator(selector).first().waitFor({ state: 'detached' });
  }
  await page.close();
}

export function benchViews(): Promise<void> {
  return withBuiltLab(async (browser, url) => {
    for (const bodyCount of BODY_COUNTS) await benchScene(browser, url, bodyCount);
  });
}
