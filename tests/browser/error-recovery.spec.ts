import { expect, test } from './fixtures.ts';

const CRASH_MODES = {
  throws: () => setTimeout(() => JSON.parse('{')),
  'exits silently': () => setTimeout(() => self.close()),
};

for (const [description, crash] of Object.entries(CRASH_MODES)) {
  test(`a worker that ${description} is reported, and restarted with the scene kept`, async ({ page, lab }) => {
    await lab.open('rotated-boxes');
    await page.getByRole('button', { name: 'Remove AABB' }).click();
    const restarted = page.waitForEvent('worker');
    await page.workers()[0].evaluate(crash);
    await restarted;
    await expect(page.getByRole('alert')).toContainText('has been restarted');
    await lab.play();
    await lab.expectRunning();
    await expect(page.getByRole('table').getByRole('rowheader')).toHaveText(['SAT']);
    // The worker's own error is the only one allowed.
    expect(lab.errors.splice(0).filter((error) => !error.includes('JSON'))).toEqual([]);
  });
}

test(
  'without WebGL the page shows a notice, and metrics and charts keep updating',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await lab.open();
    await expect(page.getByRole('alert')).toContainText('WebGL 2 is not available');
    await lab.play();
    await lab.expectRunning();
    await expect(page.locator('.live-chart polyline')).toHaveCount(4);
    expect((await lab.exportChart('PNG')).bytes.length).toBeGreaterThan(15_000);
  },
);

test(
  'a lost WebGL context is reported, the simulation continues, and rendering resumes when it is restored',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load();
    const measureColoredFraction = async () =>
      (await lab.measurePixels(lab.getLane('BVH').getByRole('figure'))).coloredFraction;
    await expect.poll(measureColoredFraction).toBeGreaterThan(0.003);
    const control = await page.evaluateHandle(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await control.evaluate((extension) => extension.loseContext());
    await expect(page.getByRole('alert')).toContainText('took the WebGL context away');
    await lab.step(5);
    await control.evaluate((extension) => extension.restoreContext());
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect.poll(measureColoredFraction).toBeGreaterThan(0.003);
  },
);
