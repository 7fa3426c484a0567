import type { Page } from '@playwright/test';

/** Opens a preset as a user does, without loading the page again. */
export async function openPreset(page: Page, title: string): Promise<void> {
  await page.getByRole('button', { name: /All presets$/ }).click();
  await page.getByRole('dialog').locator('strong').getByText(title, { exact: true }).click();
}
