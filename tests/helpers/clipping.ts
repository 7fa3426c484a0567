/** Steps that the clipping tests share. */
import { expect, type Frame, type Page } from '@playwright/test';
import { findClipping } from './find-clipping.ts';
import { getTab } from './tabs.ts';

export const LAPTOP_OPTIONS = { viewport: { width: 1366, height: 650 } };

export async function openLab(page: Page, url: string): Promise<void> {
  await page.goto(url);
  // The canvas holds no text, and is slow to draw without a GPU.
  await page.addStyleTag({ content: '.drawing { display: none }' });
  await page.getByRole('main').waitFor();
}

export const clickButton = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).first().click();
export const clickTab = (page: Page, name: string) => getTab(page, name).first().click();
export const waitForSelector = (page: Page | Frame, selector: string) => page.locator(selector).first().waitFor();

/** A soft assertion, so that one run reports every view. */
export async function expectNoClipping(page: Page | Frame, viewName: string, canPageScroll = false): Promise<void> {
  // A ResizeObserver's result is rendered one frame later.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  expect.soft(await page.evaluate(findClipping, { canPageScroll }), viewName).toEqual([]);
}

/** Opens the menu or popover of each trigger that matches `selector`, and checks it. */
export async function checkPopups(page: Page, viewName: string, selector: string): Promise<void> {
  const triggers = await page.locator(selector).all();
  expect(triggers.length, selector).toBeGreaterThan(0);
  const popup = page.locator('.menu, .panel');
  for (const trigger of triggers) {
    const name = await trigger.evaluate((element) => element.ariaLabel ?? element.textContent);
    await trigger.click();
    // Some panels load their content on demand.
    await expect(popup).toContainText(/\w/);
    await expect(popup).toBeInViewport();
    await expectNoClipping(page, `${viewName}: ${name}`);
    await closePopup(page);
  }
}

/** If a tooltip is open, the first Escape closes only that. */
export const closePopup = (page: Page) =>
  expect(async () => {
    await page.keyboard.press('Escape');
    expect(await page.locator('.menu, .panel, .dialog').count()).toBe(0);
  }).toPass({ intervals: [50] });

/** Checks the viewports with the table and chart in their current state, and in the other. */
export async function checkBothDrawerStates(page: Page, viewName: string): Promise<void> {
  const toggle = page.locator('.under-lanes > [aria-expanded]');
  for (let toggleCount = 0; toggleCount < 2; toggleCount++) {
    const isOpen = (await toggle.getAttribute('aria-expanded')) === 'true';
    if (isOpen) await waitForSelector(page, '.tables table');
    await expectNoClipping(page, `${viewName}, table ${isOpen ? 'open' : 'closed'}`);
    await toggle.dispatchEvent('click');
  }
}
