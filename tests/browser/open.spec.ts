import { FOOTAGE, ROOM, TILESET, createTmx, createWallsLayer } from '../helpers/levels.ts';
import { expect, getButton, test } from './fixtures.ts';

function drop(page, name, text) {
  return page.evaluate(
    ([fileName, content]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, text],
  );
}

test('a dropped level is previewed, changed and benchmarked', async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await drop(page, 'room.tmx', ROOM);
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('16 solid tiles, 3 static bodies');
  // The ramp is solid and the player's marker is not.
  const obstacles = dialog.getByLabel('Role of Obstacles');
  await expect(obstacles.locator(':checked')).toHaveText('Mixed');
  await obstacles.selectOption('none');
  await expect(dialog).toContainText('16 solid tiles, 1 static body');
  await dialog.getByLabel('Bullets').fill('200');
  await getButton(page, 'With a swarm').click();
  await expect(lab.title).toHaveText('room, with 200 bullets');
  await expect.poll(() => lab.readCount('BVH', 'possible')).toBe((201 * 200) / 2);
  await lab.step(6);
  expect(await lab.readCount('BVH', 'pairs')).toBeGreaterThan(0);
});

test('a missing tileset is named and added, and a hero goes in', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await drop(
    page,
    'yard.tmx',
    createTmx(`<tileset firstgid="1" source="../sets/Set.tsx"/>${createWallsLayer('0,0,1,2')}`),
  );
  await expect(page.getByRole('dialog')).toContainText('Missing: ../sets/Set.tsx');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), getButton(page, 'Add files').click()]);
  await chooser.setFiles({ name: 'set.tsx', mimeType: 'text/xml', buffer: Buffer.from(TILESET) });
  await expect(page.getByRole('dialog')).toContainText('1 solid tile, 1 static body');
  await getButton(page, 'With a platformer hero').click();
  await expect(lab.getLane('Axis-separated')).toBeVisible();
});

test('a failed open leaves the scene, and a pasted recording is replayed', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('seam-snag');
  await drop(page, 'cut.tmx', ROOM.slice(0, 200));
  await expect(page.getByRole('dialog')).toContainText('not valid XML');
  await page.keyboard.press('Escape');
  await expect(lab.title).toHaveText('Seam snag');

  await page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    FOOTAGE.replace(/^.*\n/, ''),
  );
  await expect(page.getByRole('dialog')).toContainText('Say what each column is');
  await page.getByRole('dialog').getByLabel('Usual layouts').selectOption('frame,id,x,y,width,height');
  await page.getByRole('dialog').getByRole('button', { name: 'Open' }).click();
  await lab.play();
  await expect.poll(() => lab.readCount('BVH', 'pairs')).toBe(1);
  await lab.expectRunning();
});

test(
  'adding files keeps the map, its solid layers and the number of bullets',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('tiny-scene');
    const decor = createWallsLayer('1,1,0,0').replace('Walls', 'Decor');
    await drop(
      page,
      'yard.tmx',
      createTmx(`<tileset firstgid="1" source="set.tsx"/>${createWallsLayer('0,0,0,1')}${decor}`),
    );
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Role of Walls').selectOption('none');
    await dialog.getByLabel('Role of Decor').selectOption('solid');
    await dialog.getByLabel('Bullets').fill('7');
    await page.mouse.click(2, 2);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), getButton(page, 'Add files').click()]);
    await chooser.setFiles([
      { name: 'other.tmx', mimeType: 'text/xml', buffer: Buffer.from(ROOM) },
      { name: 'set.tsx', mimeType: 'text/xml', buffer: Buffer.from(TILESET) },
    ]);
    await expect(dialog).not.toContainText('Missing');
    await expect(dialog).toContainText('2 solid tiles');
    await expect(dialog.getByLabel('Role of Walls')).toHaveValue('none');
    await getButton(page, 'With a swarm').click();
    await expect(lab.title).toHaveText('yard, with 7 bullets');
  },
);

test('columns are named by menu, and a summary row is restored', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await drop(page, 'kisten.csv', 'Name;X;Y;Breite;Höhe;Ebene\na;0;0;4;4;1\nb;20;0;4;4;1\nAverage;2;0;4;4;1');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Column Breite').selectOption('width');
  await dialog.getByLabel('Column Höhe').selectOption('height');
  await expect(dialog.getByRole('region', { name: 'Left out' })).toContainText(/line 4, "Average.*"Ebene"/);
  await expect(dialog).toContainText('boxes: 2');
  await dialog.getByRole('checkbox', { name: 'Line 4' }).check();
  await expect(dialog).toContainText('boxes: 3');
  await dialog.getByRole('button', { name: 'Open' }).click();
  await expect(lab.title).toHaveText('kisten');
  await expect.poll(() => lab.readCount('BVH', 'pairs')).toBe(1);
});

test(
  'a large read shows its progress while the scene runs on, and Cancel ends it',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('tiny-scene');
    await lab.play();
    const title = await lab.title.textContent();
    const started = page.waitForEvent('worker', (worker) => worker.url().includes('import-worker'));
    await page.evaluate(() => {
      const frames = Array.from({ length: 2000 }, (_, frame) => `${frame},1.5,2.5,3,4\n`.repeat(1200));
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['frame,x,y,w,h\n', ...frames], 'long.csv'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    });
    const closed = (await started).waitForEvent('close');
    await expect(page.getByRole('progressbar')).toHaveAttribute('value', /^0\.\d+/);
    await lab.expectRunning();
    await page.getByRole('dialog').getByText('Cancel').click();
    await closed;
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(lab.title).toHaveText(title);
  },
);
