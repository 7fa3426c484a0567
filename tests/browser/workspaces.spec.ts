/** Returning to a scene, by a button, by Back or by a reload, restores its whole working state. */
import { ROOM } from '../helpers/levels.ts';
import { BUGGY_GRIDS, createGridCode } from '../helpers/broad-phase-code.ts';
import { expect, getButton, getField, selectTab, test } from './fixtures.ts';

const saveScene = async (lab, item = 'Scene') => JSON.parse((await lab.saveAs(item)).bytes);

async function enterText(page, name, text) {
  await getField(page, name).fill(text);
  await page.keyboard.press('Enter');
}

async function writeCode(page, code) {
  await getField(page, 'Your algorithm').press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
}

async function stepTo(page, lab, tick) {
  for (let count = await lab.readTick(); count < tick; count++) await getButton(page, 'Step').click();
  await expect.poll(lab.readTick).toBe(tick);
}

/** The page asks before it is left with a draft that is still being written. */
async function reloadPage(page) {
  const acceptDialog = (dialog) => dialog.accept();
  page.on('dialog', acceptDialog);
  await page.reload();
  page.off('dialog', acceptDialog);
}

const RETURN_METHODS = {
  'Back after a reload': async (page) => {
    await reloadPage(page);
    await expect(getButton(page, /^Back to Tiny/)).toBeVisible();
    await page.evaluate(() => history.go(-2));
  },
  'its button': (page) => getButton(page, /^Back to Tiny/).click(),
};

for (const [methodName, returnToScene] of Object.entries(RETURN_METHODS)) {
  test(
    `${methodName} returns from a counterexample to the undo history, the tick and the fixed code`,
    { tag: '@slow' },
    async ({ page, lab, serverUrl }) => {
      await page.goto(`${serverUrl}?preset=tiny-scene&view=edit`);
      await enterText(page, 'Seed', '77');
      await selectTab(page, 'Live');
      await stepTo(page, lab, 3);
      await selectTab(page, 'Code');
      await writeCode(page, BUGGY_GRIDS.touching);
      await getButton(page, 'Check').click();
      await getButton(page, 'Open as a scene').click();
      await selectTab(page, 'Code');
      await writeCode(page, `// Fixed\n${createGridCode()}`);

      await returnToScene(page);
      await expect(lab.title).toContainText('Tiny');
      expect((await saveScene(lab)).algorithm.code).toMatch(/^\/\/ Fixed/);
      await getField(page, 'Your algorithm').press('ControlOrMeta+z');
      await expect(getField(page, 'Your algorithm')).not.toContainText('// Fixed');
      await selectTab(page, 'Live');
      await expect.poll(lab.readTick).toBe(3);
      await selectTab(page, 'Edit');
      await expect(getField(page, 'Seed')).toHaveValue('77');
      await getButton(page, 'Undo').click();
      await expect(getField(page, 'Seed')).not.toHaveValue('77');
    },
  );
}

test(
  'a reload in a replay keeps the way back to the level, its results and what was played',
  { tag: '@slow' },
  async ({ page, lab, serverUrl }) => {
    const snagFinding = page.getByRole('button', { name: /Snagged/ }).first();
    await page.goto(`${serverUrl}?preset=seam-snag&view=audit&audit.steps=1000`);
    await selectTab(page, 'Live');
    await page.keyboard.down('ArrowLeft');
    await stepTo(page, lab, 2);
    await page.keyboard.up('ArrowLeft');
    await selectTab(page, 'Audit');
    await getButton(page, 'Run').click();
    await expect(page.getByText(/^Faults were found/)).toBeVisible();
    await snagFinding.click();
    await expect(lab.getLane('Character')).toBeVisible();

    await reloadPage(page);
    await getButton(page, 'Back to the audit').click();
    await expect(lab.title).toHaveText('Seam snag');
    await expect(snagFinding).toBeVisible();
    await expect(getButton(page, / steps$/)).toHaveText('1,000 steps');
    await selectTab(page, 'Live');
    await expect.poll(lab.readTick).toBe(2);
    expect((await saveScene(lab, 'Scene with its recording')).recording.events).toEqual([{ tick: 0, hold: ['left'] }]);
  },
);

test(
  'the audit settings survive a reload in another view, and opening the level file again',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    const openLevel = async () => {
      const file = { name: 'room.tmx', mimeType: 'text/xml', buffer: Buffer.from(ROOM) };
      await page.getByLabel('Scene file').setInputFiles(file);
      await getButton(page, /platformer hero/).click();
      await expect(page.getByRole('dialog')).toBeHidden();
    };
    await page.goto(`${serverUrl}?preset=tiny-scene&view=edit`);
    await openLevel();
    await selectTab(page, 'Audit');
    await getButton(page, / steps$/).click();
    await enterText(page, 'Steps per method', '4321');
    await page.keyboard.press('Escape');

    for (const returnToLevel of [() => reloadPage(page), openLevel]) {
      await selectTab(page, 'Edit');
      await returnToLevel();
      await selectTab(page, 'Audit');
      await expect(getButton(page, / steps$/)).toHaveText('4,321 steps');
    }
  },
);

test(
  'undoing the deletion of the open scene keeps its address, and new drawings are listed apart',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await page.goto(`${serverUrl}?preset=tiny-scene&view=edit`);
    for (const seed of ['5', '6']) {
      await getButton(page, 'New scene').click();
      await enterText(page, 'Seed', seed);
    }
    await expect(page).toHaveURL(/draft=/);
    const address = page.url();
    await reloadPage(page);
    await getButton(page, 'Your scenes').click();
    await expect(page.locator('.draft:visible')).toHaveCount(2);
    await page
      .locator('[aria-current=true]')
      .getByRole('button', { name: /^Delete/ })
      .click();
    await getButton(page, /^Undo deleting/).click();
    await page.keyboard.press('Escape');
    await enterText(page, 'Seed', '7');
    await expect(page).toHaveURL(address);

    await reloadPage(page);
    await expect(getField(page, 'Seed')).toHaveValue('7');
    await getButton(page, 'Your scenes').click();
    await expect(page.locator('.draft')).toHaveCount(2);
  },
);

test('Structure, once unticked, is on again in the next lesson', async ({ page, serverUrl }) => {
  await page.goto(`${serverUrl}?preset=tiny-scene`);
  await page.getByRole('checkbox', { name: 'Structure' }).uncheck();
  await page.getByRole('checkbox', { name: 'Pairs' }).check();
  await getButton(page, /^Previous lesson/).click();
  await expect(page.getByRole('checkbox', { name: 'Structure' })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'Pairs' })).toBeChecked();
});
