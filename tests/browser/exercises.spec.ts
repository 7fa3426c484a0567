import { replaceInCode, CORRECT_ANSWERS } from '../helpers/exercise-answers.ts';
import { expect, test } from './fixtures.ts';

const [correctCode] = CORRECT_ANSWERS['box-test'];
const incorrectCode = replaceInCode(correctCode, 'minX <', 'minX <=');

async function openExercise(page, serverUrl) {
  await page.goto(`${serverUrl}?guide=boxes`);
  const exercise = page.getByRole('region', { name: 'Exercise: Write the AABB test' });
  const editor = exercise.getByRole('textbox');
  return {
    exercise,
    editor,
    status: exercise.getByRole('status'),
    press: (name) => exercise.getByRole('button', { name, exact: true }).click(),
    async type(code) {
      await editor.press('ControlOrMeta+a');
      await page.keyboard.insertText(code);
    },
  };
}

test(
  'an answer is checked, and is kept with its pass across reloads and tabs',
  { tag: '@slow' },
  async ({ page, lab, serverUrl }) => {
    const { exercise, editor, status, press, type } = await openExercise(page, serverUrl);
    await type('function overlaps() {\n  while (true);\n}');
    await press('Check');
    await expect(status).toContainText(/Line 2: .* endless loop/);

    await type(incorrectCode);
    await editor.press('ControlOrMeta+Enter');
    await expect(status).toContainText('Not yet. The boxes only touch');
    await expect(exercise.getByRole('img', { name: 'Expected: false' })).toBeVisible();
    await expect(exercise.getByRole('img', { name: 'Your code gave: true' })).toBeVisible();

    await type(correctCode);
    await expect(status).toContainText('The code has changed since this check.');
    await press('Check');
    await expect(status).toContainText('Passed.');
    await page.reload();
    await expect(status).toContainText('Passed.');

    await type(incorrectCode);
    await expect(status).toContainText('You solved this earlier, with other code');
    await press('Reset');
    await expect(editor).toContainText('return false');
    await page.reload();
    await press('Undo reset');
    await expect(editor).toContainText('minX <=');

    const tab = await page.context().newPage();
    const other = await openExercise(tab, serverUrl);
    await expect(other.editor).toContainText('minX <=');
    await other.press('Restore the code that passed');
    await expect(status).toContainText('Passed.');
    await expect(editor).not.toContainText('minX <=');
    await tab.goto(`${serverUrl}?guide`);
    await expect(tab.getByText('Solved: Write the AABB test')).toBeVisible();
    expect(lab.errors).toEqual([]);
  },
);
