import { ROOM } from '../helpers/levels.ts';
import { expect, test } from './fixtures.ts';

test(
  'a level opened as it is accepts a hero, undoes that, and accepts a swarm',
  { tag: '@slow' },
  async ({ page, lab }) => {
    const clickButton = (name) => page.getByRole('button', { name, exact: true }).click();
    await lab.load('tiny-scene');
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'room.tmx'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, ROOM);
    await clickButton('Open as it is');
    await clickButton('Add a platformer hero');
    await expect(lab.title).toHaveText('room, with a hero');
    await expect(lab.getLane('Axis-separated')).toBeVisible();
    await expect(lab.getLane('Character')).toBeVisible();
    await clickButton('Undo that');
    await expect(lab.title).toHaveText('room');
    await expect(lab.getLane('Axis-separated')).toBeHidden();
    await clickButton('Add a swarm');
    await expect.poll(() => lab.readCount('BVH', 'possible')).toBeGreaterThan(1000);
  },
);
