/** A double click on a button that starts a task must not cancel that task. */
import { expect, getButton, test } from './fixtures.ts';

/** With the interval of a person's double click, in which the page renders the button's other label. */
const doubleClick = (button) => button.dblclick({ delay: 60 });

async function replaceCode(page, editor, code) {
  await editor.press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
}

for (const [view, query] of [
  ['Experiments', 'preset=uniform-gas&view=experiments'],
  ['Audit', 'preset=seam-snag&view=audit&audit.steps=5000000'],
]) {
  test(
    `${view}: a double click on Run runs, and one on Cancel cancels`,
    { tag: '@slow' },
    async ({ page, serverUrl }) => {
      await page.goto(`${serverUrl}?${query}`);
      await doubleClick(getButton(page, 'Run'));
      // A cancelled run makes no progress.
      await expect.poll(() => page.locator('progress').evaluate(({ value }) => value)).toBeGreaterThan(0);
      await doubleClick(getButton(page, 'Cancel'));
      await expect(getButton(page, 'Run')).toBeVisible();
    },
  );
}

test('Code: a double click on Check gives the result of the check', { tag: '@slow' }, async ({ page, serverUrl }) => {
  await page.goto(`${serverUrl}?preset=tiny-scene&view=code`);
  const code =
    'export default () => ({ findPairs() { const end = Date.now() + 400; while (Date.now() < end); throw Error("slow" + "Failure"); } });';
  await replaceCode(page, page.locator('.cm-content'), code);
  await doubleClick(getButton(page, 'Check'));
  await expect(page.getByText('slowFailure').first()).toBeVisible();
});

test(
  'an exercise: a double click on Check checks, and one on Reset resets',
  { tag: '@slow' },
  async ({ page, serverUrl }) => {
    await page.goto(`${serverUrl}?guide=boxes`);
    const exercise = page.getByRole('region', { name: 'Exercise: Write the AABB test' });
    await replaceCode(page, exercise.getByRole('textbox'), 'function overlaps() {\n  while (true);\n}');
    await doubleClick(getButton(exercise, 'Check'));
    await expect(exercise.getByRole('status')).toContainText('endless loop');
    await doubleClick(getButton(exercise, 'Reset'));
    await expect(getButton(exercise, 'Undo reset')).toBeVisible();
  },
);

test('Advice: a double click gives the advice', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.open('bullet-through-wall');
  await doubleClick(getButton(page, 'Advice'));
  await expect(page.getByRole('dialog', { name: 'Advice' })).toContainText('there is none');
});

test('import: a double click on Open opens the file', async ({ page, lab }) => {
  await lab.open('tiny-scene');
  const buffer = Buffer.from('x,y,width,height\n0,0,10,10\n5,5,10,10\n');
  await page.locator('input[type=file]').first().setInputFiles({ name: 'crates.csv', mimeType: 'text/csv', buffer });
  await doubleClick(getButton(page.getByRole('dialog'), 'Open'));
  await expect(lab.title).toContainText('crates');
});
