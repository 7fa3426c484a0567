import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/** Returns COLLISION_LAB_CHROMIUM, else a Chromium on PATH, else Playwright's build. */
export function findChromium(): string | undefined {
  const configuredPath = process.env.COLLISION_LAB_CHROMIUM;
  if (configuredPath && !existsSync(configuredPath))
    throw new Error(`COLLISION_LAB_CHROMIUM is ${configuredPath}, which does not exist.`);
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => NAMES.map((name) => join(directory, name)));
  return configuredPath || [...candidates, chromium.executablePath()].find((path) => existsSync(path));
}
