import { expect, test } from './fixtures.ts';

const SCENE = { version: 1, response: 'none', generator: { count: 8000 }, lanes: [{ broadPhase: 'auto' }] };

test('a large scene fills the viewport after a pan and a zoom', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load();
  const buffer = Buffer.from(JSON.stringify(SCENE));
  await page.getByLabel('Scene file').setInputFiles({ name: 'large.json', mimeType: 'application/json', buffer });
  await page.getByText('32M possible').waitFor();
  const stage = page.locator('.stage');
  const measureForeground = async () => (await lab.measurePixels(stage)).foregroundFraction;
  const homeFraction = await measureForeground();
  expect(homeFraction).toBeGreaterThan(0.05);
  const { x, y, width, height } = await stage.boundingBox();
  const zoomIn = async () => {
    await stage.hover();
    for (let index = 0; index < 3; index++) await page.mouse.wheel(0, -300);
  };

  // The last frames of playback are culled to a small part of the scene.
  await zoomIn();
  const zoomedFraction = await measureForeground();
  await lab.play();
  await lab.expectRunning();
  await lab.pause();

  await page.keyboard.down('Shift');
  await page.mouse.move(x + 0.95 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.05 * width, y + height / 2, { steps: 2 });
  await page.mouse.up();
  await page.keyboard.up('Shift');
  await expect.poll(measureForeground).toBeGreaterThan(0.75 * zoomedFraction);
  await stage.dblclick({ modifiers: ['Shift'] });
  await expect.poll(measureForeground).toBeGreaterThan(0.9 * homeFraction);

  await zoomIn();
  await lab.play();
  await lab.expectRunning();
  await stage.dblclick({ position: { x: 2, y: 2 }, modifiers: ['Shift'] });
  await lab.expectRunning();
  await expect.poll(measureForeground).toBeGreaterThan(0.9 * homeFraction);
});
