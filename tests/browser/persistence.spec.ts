/** Typed values, recorded input and pasted code are never lost. */
import { createGridCode } from '../helpers/broad-phase-code.ts';
import { expect, getButton, getField, selectTab, test } from './fixtures.ts';

const saveScene = async (lab, item = 'Scene') => JSON.parse((await lab.saveAs(item)).bytes);

async function createBlankScene(page, lab) {
  await lab.load('tiny-scene');
  await selectTab(page, 'Edit');
  await getButton(page, 'New scene').click();
  // The blank scene is 320 × 176 px.
  return async (...points) => {
    const { x, y, width, height } = await page.locator('.board canvas').boundingBox();
    const scale = 0.9 * Math.min(width / 320, height / 176);
    for (const [n, [px, py]] of points.entries()) {
      await page.mouse.move(x + width / 2 + (px - 160) * scale, y + height / 2 + (py - 88) * scale, { steps: 2 });
      if (n === 0) await page.mouse.down();
    }
    await page.mouse.up();
  };
}

test(
  'a typed value is committed by a click on the canvas, a drag, Back and a reload',
  { tag: '@slow' },
  async ({ page, lab, serverUrl }) => {
    const drag = await createBlankScene(page, lab);
    await getField(page, 'Title').fill('Typed');
    await getButton(page, 'Draw a box').click();
    await drag([100, 40], [140, 60]);
    await getButton(page, 'Choose and move').click();
    await getField(page, 'Velocity x').fill('200');
    await drag([110, 50], [130, 70]);
    await getField(page, 'Name').fill('crate');
    await drag([10, 10]);
    await getField(page, 'Seed').fill('7');
    page.on('dialog', (dialog) => dialog.accept());
    await page.reload();
    expect(await saveScene(lab)).toMatchObject({
      title: 'Typed',
      seed: 7,
      bodies: [{ id: 'crate', shape: { x: 120 }, velocity: [200, 0] }],
    });

    await selectTab(page, 'Live');
    await selectTab(page, 'Edit');
    await getField(page, 'Title').fill(' ');
    await page.goBack();
    await expect(lab.title).toHaveText('Untitled scene');

    await page.goto(`${serverUrl}?preset=bullet-through-wall&view=edit`);
    await getField(page, 'Seed').fill('8');
    await page.reload();
    await expect(getField(page, 'Seed')).toHaveValue('8');
  },
);

test(
  'drawing undoes vertices, creates no empty shape, and reports automatic changes',
  { tag: '@slow' },
  async ({ page, lab }) => {
    const drag = await createBlankScene(page, lab);
    await getButton(page, 'Draw a box').click();
    await drag([-10, 150], [330, 170]);
    await expect(page.getByText('so it was made static')).toBeVisible();
    await page.getByRole('checkbox', { name: 'Snap to tiles' }).click();
    await drag([33, 33], [38, 37]);
    await getField(page, 'Width').fill('-4');
    await getField(page, 'Width').press('Enter');
    await expect(page.getByRole('alert')).toHaveText('The width was not changed: expected at least 0, found -4.');
    await getField(page, 'Velocity x').fill('5');
    await getField(page, 'Velocity x').press('Enter');
    await expect(page.getByRole('alert')).toHaveCount(0);

    await getButton(page, 'Draw a polygon').click();
    for (const x of [96, 160, 224, 288]) await drag([x, x === 160 ? 96 : 32]);
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Control+z');
    for (const corner of [96, 96]) await drag([corner, 96]);
    const { bodies } = await saveScene(lab);
    expect(bodies).toMatchObject([{ kind: 'static' }, { shape: { width: 16, height: 16 }, velocity: [5, 0] }, {}]);
    expect(bodies[2].shape.points.map(String).sort()).toEqual(['160,96', '96,32', '96,96']);

    const drawTriangle = async (x) => {
      await getButton(page, 'Draw a polygon').click();
      for (const corner of [
        [x, 16],
        [x + 32, 16],
        [x, 64],
      ])
        await drag(corner);
    };
    await drawTriangle(192);
    await getButton(page, 'Draw a box').click();
    await drawTriangle(240);
    await selectTab(page, 'Live');
    await selectTab(page, 'Edit');
    await drawTriangle(16);
    await getButton(page, 'New scene').click();
    expect((await saveScene(lab)).bodies).toEqual([]);
    await getButton(page, 'Your scenes').click();
    await expect(page.locator('.draft')).toContainText('6 bodies');
  },
);

test(
  'a recording survives a title change, and undo restores one that an edit dropped',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('seam-snag');
    await page.keyboard.down('ArrowRight');
    for (let n = 0; n < 3; n++) await page.keyboard.press('.');
    await expect.poll(lab.readTick).toBe(3);
    await page.keyboard.up('ArrowRight');
    const readEvents = async () => (await saveScene(lab, 'Scene with its recording')).recording.events;
    const expectedEvents = [{ tick: 0, hold: ['right'] }];

    await expect(page.getByText('You are driving')).toBeVisible();
    await page.getByRole('button', { name: /^Next lesson/ }).click();
    await expect(page.getByText('You left “Seam snag” and the keys')).toBeVisible();
    await getButton(page, 'Undo that').click();
    expect(await readEvents()).toEqual(expectedEvents);

    await selectTab(page, 'Edit');
    await getField(page, 'Title').fill('Renamed');
    await getField(page, 'Repeat after').fill('500');
    await getField(page, 'Repeat after').press('Enter');
    expect(await readEvents()).toEqual(expectedEvents);
    await getField(page, 'Gravity y').fill('10');
    await getField(page, 'Gravity y').press('Enter');
    await expect(page.getByText('the recorded keys and drags were dropped')).toBeVisible();
    expect(await readEvents()).toEqual([]);
    await getButton(page, 'Undo that').click();
    expect(await readEvents()).toEqual(expectedEvents);
    await getButton(page, 'Your scenes').click();
    await expect(page.locator('.draft')).toContainText(/^Renamed.*a recording/);
  },
);

test('pasted code is still there after the next lesson and a reload', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await selectTab(page, 'Code');
  await getField(page, 'Your algorithm').press('ControlOrMeta+a');
  await page.keyboard.insertText(`// Mine\n${createGridCode()}`);
  await page.getByRole('button', { name: /^Next lesson/ }).click();
  await getButton(page, 'Your scenes').click();
  await expect(page.locator('.draft')).toContainText('code');

  const other = await page.context().newPage();
  await other.goto(page.url());
  await getField(other, 'Your algorithm').fill('// Other');
  await expect(other).toHaveURL(/draft=/);
  await page.reload();
  await expect(getField(page, 'Your algorithm')).toContainText('// Mine');
  await getButton(page, 'Share').click();
  await other.goto(await getField(page, 'Link').inputValue());
  await expect(getField(other, 'Your algorithm')).toContainText('// Mine');
});

test(
  'Your scenes has one row per title, and a double click on Delete can be undone',
  { tag: '@slow' },
  async ({ page, lab }) => {
    for (const key of ['Home', 'End']) {
      await lab.load('bullet-through-wall');
      await page.getByRole('slider', { name: 'Wall thickness' }).press(key);
      await expect(page).toHaveURL(/draft=/);
      await getButton(page, 'Your scenes').click();
      await expect(page.locator('.draft:visible')).toHaveCount(1);
    }
    const address = page.url();
    const slider = page.getByRole('slider', { name: 'Wall thickness' });
    const maximum = await slider.getAttribute('aria-valuemax');
    await expect(page.getByText('1 earlier version')).toBeVisible();
    await page.getByRole('button', { name: /^Delete/ }).dblclick();
    await expect(page.locator('[data-deleted]')).toHaveCount(1);
    await page.getByRole('button', { name: /^Undo deleting/ }).click();
    await expect(page).toHaveURL(address);
    await page.keyboard.press('Escape');

    await getButton(page, 'Remove Swept').click();
    await getButton(page, 'Undo that').click();
    await expect(lab.getLane('Swept')).toBeVisible();
    page.once('dialog', (dialog) => dialog.accept());
    await page.reload();
    await expect(slider).toHaveAttribute('aria-valuenow', maximum);
    await expect(page.getByRole('alert')).toHaveCount(0);
  },
);

test(
  'a scene that storage rejects is not listed as saved, before or after a reload',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await page.addInitScript(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        if (value.scene) throw new DOMException('No room', 'QuotaExceededError');
        return put.call(this, value, key);
      };
    });
    await lab.load('bullet-through-wall');
    await page.getByRole('slider', { name: 'Wall thickness' }).press('End');
    await getButton(page, 'Your scenes').click();
    await expect(page.locator('.draft')).toContainText('Not kept');
    page.once('dialog', (dialog) => dialog.accept());
    await lab.load('tiny-scene');
    await getButton(page, 'Your scenes').click();
    await expect(page.getByRole('dialog')).toContainText('Another address or port has its own list');
    await expect(page.locator('.draft')).toHaveCount(0);
  },
);
