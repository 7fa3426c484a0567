import { chromium, type Browser } from '@playwright/test';
import { findChromium } from './chromium.ts';
import { startServer } from './server.ts';

/** For scripts: runs `callback` with the built lab served and a headless Chromium open. */
export async function withBuiltLab(callback: (browser: Browser, url: string) => Promise<void>): Promise<void> {
  const server = await startServer();
  try {
    const browser = await chromium.launch({ executablePath: findChromium() });
    await callback(browser, server.url).finally(() => browser.close());
  } finally {
    server.stop();
  }
}
