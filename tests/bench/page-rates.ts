/** The frame and tick rates of large scenes, on this page and on the release's, in alternation. */
import type { Browser, Page } from '@playwright/test';
import { computeMedian } from '../../src/measure/timing.ts';
import { DEFAULT_PRESET, findPreset } from '../../src/scene/presets.ts';
import { WORLD_STRATEGY } from '../../src/sim/detection.ts';
import { startServer } from '../helpers/server.ts';
import { getReleaseDirectory, RELEASE_COMMIT } from './release.ts';
import { computeRatios, formatSpread, printRow } from './report.ts';

export const VIEWPORT = { width: 1440, height: 900 };
const WARM_UP_MS = 3000;
/** After each resume. */
const SETTLE_MS = 300;
const ROUND_MS = 2000;
const ROUND_COUNT = 3;
const LOAD_TIMEOUT_MS = 120_000;
/** Only the fields that the release reads too. */
const { seed, response, restitution, generator } = findPreset(DEFAULT_PRESET)!.scene;
const FOUR_LANES = [{ broadPhase: 'grid' }, { broadPhase: 'quadtree' }, { broadPhase: 'bvh' }, { view: 'contacts' }];

interface Workload {
  name: string;
  scene: object;
  bodyCount: number;
  wheelStepCount?: number;
  frameRatioTarget?: number;
}

const LARGEST_SCENE = { restitution: 1, generator: { count: 100_000 }, lanes: [{ broadPhase: WORLD_STRATEGY }] };
const WORKLOADS: Workload[] = [
  {
    name: '4 × 20,000 bodies',
    scene: { seed, response, restitution, generator: { ...generator, count: 20_000 }, lanes: FOUR_LANES },
    bodyCount: 20_000,
    frameRatioTarget: 2,
  },
  { name: '100,000 bodies', scene: LARGEST_SCENE, bodyCount: 100_000, frameRatioTarget: 4 },
  { name: '100,000 bodies, zoomed in', scene: LARGEST_SCENE, bodyCount: 100_000, wheelStepCount: 4 },
];

interface Rates {
  frames: number;
  ticks: number;
}

/** The latest frame from the worker, and each tick that was drawn, with the time of its first draw call. */
interface Probe {
  tick: number;
  bodyCount: number;
  draws: { tick: number; ms: number }[];
}
declare const probe: Probe;

/** Runs in the page. Both versions receive a frame as the first argument of a comlink call. */
function installProbe(): void {
  const state: Probe = { tick: 0, bodyCount: 0, draws: [] };
  Object.assign(globalThis, { probe: state });
  const recordFrame = (event: Event): void => {
    const frame = (event as MessageEvent).data?.argumentList?.[0]?.value?.frame;
    if (!frame) return;
    state.tick = frame.tick;
    state.bodyCount = frame.worlds[0].totalCount ?? frame.worlds[0].count;
  };
  const { addEventListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    if (type === 'message') addEventListener.call(this, type, recordFrame);
    addEventListener.call(this, type, listener, options);
  };
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    if (state.draws.at(-1)?.tick !== state.tick) state.draws.push({ tick: state.tick, ms: performance.now() });
    drawArrays.apply(this, args);
  };
}

const clickButton = (page: Page, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();

/** Returns the page, warmed up and paused. */
async function openWorkload(browser: Browser, url: string, workload: Workload): Promise<Page> {
  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: 'reduce' });
  page.setDefaultTimeout(LOAD_TIMEOUT_MS);
  await page.addInitScript(installProbe);
  await page.goto(url);
  const buffer = Buffer.from(JSON.stringify({ version: 1, ...workload.scene }));
  await page.getByLabel('Scene file').setInputFiles({ name: 'large.json', mimeType: 'application/json', buffer });
  await page.waitForFunction((bodyCount) => probe.bodyCount >= bodyCount, workload.bodyCount);
  await page.locator('.stage').first().hover();
  for (let step = 0; step < (workload.wheelStepCount ?? 0); step++) await page.mouse.wheel(0, -300);
  await clickButton(page, 'Play');
  await page.waitForTimeout(WARM_UP_MS);
  await clickButton(page, 'Pause');
  return page;
}

/** Plays a paused page for one round. A frame counts only if it shows a new tick. */
async function measureRates(page: Page): Promise<Rates> {
  await clickButton(page, 'Play');
  await page.waitForTimeout(SETTLE_MS);
  const startIndex = await page.evaluate(() => probe.draws.length);
  await page.waitForTimeout(ROUND_MS);
  await page.waitForFunction((index) => probe.draws.length >= index + 2, startIndex);
  const draws = await page.evaluate((index) => probe.draws.slice(index), startIndex);
  await clickButton(page, 'Pause');
  const [first, last] = [draws[0], draws.at(-1)!];
  const seconds = (last.ms - first.ms) / 1000;
  return { frames: (draws.length - 1) / seconds, ticks: (last.tick - first.tick) / seconds };
}

function printRates(name: string, ours: number[], release: number[] | undefined, target?: number): void {
  printRow(name, formatSpread(ours));
  if (!release) return printRow(`  ratio to ${RELEASE_COMMIT}`, 'skipped: the commit is not available');
  printRow(`  at ${RELEASE_COMMIT}`, formatSpread(release));
  const ratios = computeRatios(ours, release);
  const result =
    target === undefined ? undefined : { text: `at least ${target}×`, met: computeMedian(ratios) >= target };
  printRow('  ratio', formatSpread(ratios, '×'), result);
}

/** `inspectPage` gets this version's paused page of each workload that has a target. */
export async function benchPageRates(
  browser: Browser,
  url: string,
  inspectPage: (page: Page, name: string) => Promise<void>,
): Promise<void> {
  const releaseDirectory = getReleaseDirectory();
  const releaseServer = releaseDirectory === undefined ? undefined : await startServer(releaseDirectory);
  try {
    for (const workload of WORKLOADS) {
      const { name, frameRatioTarget } = workload;
      const pages = [await openWorkload(browser, url, workload)];
      if (releaseServer) pages.push(await openWorkload(browser, releaseServer.url, workload));
      const rounds = pages.map((): Rates[] => []);
      for (let round = 0; round < ROUND_COUNT; round++)
        for (const [index, page] of pages.entries()) rounds[index].push(await measureRates(page));
      const [frames, ticks] = (['frames', 'ticks'] as const).map((key) =>
        rounds.map((pageRounds) => pageRounds.map((rates) => rates[key])),
      );
      printRates(`${name}, frames a second`, frames[0], frames[1], frameRatioTarget);
      printRates(`${name}, ticks per second`, ticks[0], ticks[1], frameRatioTarget && 1);
      if (frameRatioTarget) await inspectPage(pages[0], name);
      for (const page of pages) await page.close();
    }
  } finally {
    releaseServer?.stop();
  }
}
