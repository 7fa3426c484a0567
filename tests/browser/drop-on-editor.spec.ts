import { writeFileSync } from 'node:fs';
import { ROOM } from '../helpers/levels.ts';
import { expect, test } from './fixtures.ts';

const OWN_CODE = '// my work';
const DROPPED_CODE = 'export default () => ({ findPairs: () => [] }); // Größe';

/** Drags a file from disk through the browser's input pipeline, so that default actions run too. */
async function dropFile(target, name, content) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  await target.scrollIntoViewIfNeeded();
  const { x, y } = await target.boundingBox();
  const session = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 10, data });
}

/** A file manager puts the file's name on the clipboard beside the file. */
function pasteFile(target, name, content) {
  return target.evaluate(
    (element, [fileName, text]) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([text], fileName));
      clipboardData.setData('text/plain', fileName);
      element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    },
    [name, content],
  );
}

async function expectLevelPreview(page) {
  await expect(page.getByRole('dialog')).toContainText('16 solid tiles');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
}

const expectLevelRejection = (page) =>
  expect(page.getByText('room.tmx was not opened: expected one .js')).toBeVisible();

const EDITORS = [
  {
    name: 'the Code view',
    query: 'preset=tiny-scene',
    tab: 'Code',
    undo: 'Undo that',
    expectLevelOutcome: expectLevelPreview,
  },
  {
    name: 'an exercise',
    query: 'guide=boxes',
    undo: 'Swap with my previous code',
    expectLevelOutcome: expectLevelRejection,
  },
];

for (const { name, query, tab, undo, expectLevelOutcome } of EDITORS) {
  test(
    `the editor of ${name} takes source files, and no other file changes it`,
    { tag: '@slow' },
    async ({ page, lab, serverUrl }) => {
      await page.goto(`${serverUrl}?${query}`);
      if (tab) await page.getByRole('link', { name: tab, exact: true }).click();
      const editor = page.getByRole('textbox', { name: /^Your (algorithm|code)/ }).first();
      await editor.press('ControlOrMeta+a');
      await page.keyboard.insertText(OWN_CODE);

      for (const transferFile of [dropFile, pasteFile]) {
        await transferFile(editor, 'room.tmx', ROOM);
        await expectLevelOutcome(page);
        await expect(editor).toHaveText(OWN_CODE);

        await transferFile(editor, 'mine.ts', DROPPED_CODE);
        await expect(editor).toHaveText(DROPPED_CODE);
        await expect(page.locator('.drop-zone')).toBeHidden();
        await page.getByRole('button', { name: undo, exact: true }).last().click();
        await expect(editor).toHaveText(OWN_CODE);
      }

      await dropFile(editor, 'unmarked.js', Buffer.from(DROPPED_CODE, 'utf16le'));
      await expect(page.getByText(/unmarked\.js was not opened: .*byte-order mark.*UTF-8/)).toBeVisible();
      await expect(editor).toHaveText(OWN_CODE);
      expect(lab.errors).toEqual([]);
    },
  );
}

test(
  'a text field passes files to the importer, and a source file elsewhere is explained',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open('tiny-scene');
    await dropFile(page.getByRole('main'), 'room.tmx', ROOM);
    const field = page.getByRole('dialog').getByLabel('Bullets');
    await field.fill('7');
    await pasteFile(field, 'other.tmx', ROOM);
    await expect(page.getByRole('dialog').getByLabel('File')).toContainText('other.tmx');
    await expect(field).toHaveValue('7');
    await expectLevelPreview(page);

    await dropFile(page.getByRole('main'), 'mine.ts', DROPPED_CODE);
    await expect(page.getByText(/mine\.ts was not opened: .*editor/)).toBeVisible();
  },
);
