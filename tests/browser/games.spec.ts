import { expect, test } from './fixtures.ts';

/** Takes over before the recording has done anything, and plays tick by tick, so that no timing can matter. */
async function takeControl(page, lab, preset) {
  await lab.load(preset);
  await expect(page.getByText('Press Play to run a recording')).toBeVisible();
  return async (key, ticks) => {
    await page.keyboard.down(key);
    await lab.step(ticks);
    await page.keyboard.up(key);
  };
}

test('holding fire drills a hole that only the bitmask has, and R starts over', async ({ page, lab }) => {
  const holdKey = await takeControl(page, lab, 'invaders-and-shields');
  await expect(page.getByRole('button', { name: 'Fire' })).toBeVisible();
  await holdKey('ArrowUp', 160);
  await expect(lab.getLane('Addressed, bitmask shields')).toContainText(/Shot down: [1-9]/);
  await expect(lab.getLane('All tested, box shields')).toContainText('Shot down: 0');
  await page.keyboard.press('r');
  await expect(lab.getLane('Addressed, bitmask shields')).toContainText('Shot down: 0');
});

test('a jump from the start reaches the berry only with corner correction', async ({ page, lab }) => {
  const holdKey = await takeControl(page, lab, 'pixel-platformer');
  await holdKey('ArrowDown', 2);
  await holdKey('w', 16);
  await holdKey('a', 14);
  await expect(lab.getLane('Corner correction')).toContainText('Berries: 1 of 3');
  await expect(lab.getLane('No correction')).toContainText('Berries: 0 of 3');
});

test('holding right takes the runner round the loop, and not the box', async ({ page, lab }) => {
  const holdKey = await takeControl(page, lab, 'slopes-and-loop');
  await holdKey('ArrowRight', 152);
  await expect(lab.getLane('Sensors')).toContainText(/Loops: 1.*On the ceiling/);
  await expect(lab.getLane('A box, swept')).toContainText('Loops: 0');
});
