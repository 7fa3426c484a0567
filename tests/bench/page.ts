/** The frame rate and input latency of the built page, in headless Chromium. */
import type { Page } from '@playwright/test';
import { withBuiltLab } from '../helpers/built-lab.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { benchPageRates, VIEWPORT } from './page-rates.ts';
import { printRow, formatSpread } from './report.ts';

const CLICKS = 12;
const WARM_UP_MS = 2000;

/** Counts the frames in which the canvas was really drawn on. */
function measureFrameRate(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const gl = document.querySelector('canvas')!.getContext('webgl2')!;
    let frames = 0;
    let wasDrawn = false;
    gl.drawArrays = (...args) => {
      wasDrawn = true;
      WebGL2RenderingContext.prototype.drawArrays.apply(gl, args);
    };
    const start = performance.now();
    while (performance.now() - start < 2000) {
      await new Promise(requestAnimationFrame);
      frames += Number(wasDrawn);
      wasDrawn = false;
    }
    return (1000 * frames) / (performance.now() - start);
  });
}

/** From a click to the next paint, as the browser's Event Timing reports it. It reports nothing under 16 ms. */
async function measureClickLatencies(page: Page): Promise<number[]> {
  const drawerButton = page.getByRole('button', { name: 'Table and chart' });
  const wasClosed = (await drawerButton.getAttribute('aria-expanded')) === 'false';
  if (wasClosed) await drawerButton.click();
  const durationsHandle = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => {
      for (const entry of list.getEntries()) if (entry.name === 'click') durations.push(entry.duration);
    }).observe({ type: 'event', durationThreshold: 16 } as PerformanceObserverInit);
    return durations;
  });
  for (let click = 0; click < CLICKS; click++) {
    await page.getByRole('radio', { name: click % 2 ? 'Time' : 'Tests' }).click();
    await page.waitForTimeout(200);
  }
  const durations = await durationsHandle.jsonValue();
  if (wasClosed) await drawerButton.click();
  return Array.from({ length: CLICKS }, (_, click) => durations[click] ?? 16);
}

async function benchClickLatency(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  const latencies = await measureClickLatencies(page);
  printRow(`${name}, click to paint`, formatSpread(latencies, ' ms'), {
    text: 'at most 100 ms',
    met: computeMedian(latencies) <= 100,
  });
}

export function benchPage(): Promise<void> {
  return withBuiltLab(async (browser, url) => {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(url);
    await page.locator('.drawing canvas').waitFor();
    await page.waitForTimeout(WARM_UP_MS);
    const rates = [await measureFrameRate(page), await measureFrameRate(page), await measureFrameRate(page)];
    printRow('default preset, frames a second', formatSpread(rates), {
      text: 'at least 30',
      met: computeMedian(rates) >= 30,
    });
    printRow('default preset, click to paint', formatSpread(await measureClickLatencies(page), ' ms'));
    await page.close();
    await benchPageRates(browser, url, benchClickLatency);
  });
}
