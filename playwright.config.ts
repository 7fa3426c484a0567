import { defineConfig, type Project } from '@playwright/test';
import { findChromium } from './tests/helpers/chromium.ts';
import { findFirefox } from './tests/helpers/firefox.ts';

const FIREFOX_TESTS = 'firefox.spec.ts';
/** Tests with this tag run in `npm run test:slow`. */
const SLOW_TAG = /@slow/;
/** Chromium reads only the last `--disable-features`, so this repeats those of Playwright's that apply to these tests. */
const DISABLED_FEATURES = [
  // Each context would load the address bar's popups in a renderer process, which takes as long as loading the lab.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  // From Playwright.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];
const executablePath = findChromium();

const projects = [
  { browser: 'Chromium', path: executablePath, testIgnore: FIREFOX_TESTS },
  { browser: 'Firefox', path: findFirefox(), testMatch: FIREFOX_TESTS },
].flatMap(({ browser, path, ...files }): Project[] => {
  const [name, slowName] = [browser, `slow-${browser}`];
  if (path) {
    return [
      { name, ...files, grepInvert: SLOW_TAG },
      { name: slowName, ...files, grep: SLOW_TAG },
    ];
  }
  const reason = `no ${name} found: install one, or set COLLISION_LAB_${name.toUpperCase()} to its path`;
  if (process.env.CI) throw new Error(`${name} tests cannot run, ${reason}.`);
  // Each worker reads this file again.
  if (!process.env.TEST_WORKER_INDEX) console.log(`${name} tests skipped, ${reason}.`);
  return [
    { name, testIgnore: '**' },
    { name: slowName, testIgnore: '**' },
  ];
});

export default defineConfig({
  testDir: 'tests/browser',
  projects,
  fullyParallel: true,
  // One more than two cores, because a test also waits for polls and frames.
  workers: 3,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    // The lab then opens paused. A playing scene keeps two cores busy with software WebGL.
    reducedMotion: 'reduce',
    launchOptions: { executablePath, args: [`--disable-features=${DISABLED_FEATURES.join(',')}`] },
  },
});
