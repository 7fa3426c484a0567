import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { bundleModule } from '../helpers/bundle.ts';

test('Chromium reaches the pinned hashes', async ({ page }) => {
  const hashes = await page.evaluate(
    async (code) => (await import(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })))).computeHashes(),
    await bundleModule('tests/engines/hashes.ts'),
  );
  expect(hashes).toBe(await readFile('tests/engines/pinned.txt', 'utf8'));
});
