import { BUGGY_GRIDS, NON_TERMINATING_GRID, createGridCode } from '../helpers/broad-phase-code.ts';
import { NON_TERMINATING_MOVEMENT, BUGGY_MOVEMENTS, TILE_SIZED_MOVEMENT } from '../helpers/movement-code.ts';
import { expect, getButton, selectTab, test } from './fixtures.ts';

const getEditor = (page) => page.getByRole('textbox', { name: 'Your algorithm' });
const getCheckResult = (page) => page.getByRole('region', { name: 'Result of the check' });

async function writeCode(page, code) {
  await getEditor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(code);
}

async function checkCode(page, code) {
  await writeCode(page, code);
  await page.keyboard.press('ControlOrMeta+Enter');
}

test(
  'a bug in user code is detected, shown as a scene and fixed, and the code is benchmarked',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open('mostly-asleep');
    await selectTab(page, 'Code');
    await checkCode(page, createGridCode(['cell.push(j)', 'cell.shove(j)']));
    await expect(getCheckResult(page)).toContainText('line 16: TypeError');
    await expect(page.locator('.cm-line', { has: page.locator('.cm-lintRange-error') })).toContainText('shove');

    await checkCode(page, createGridCode(['cell.push(j)', 'cell.push(j j)']));
    await expect(getCheckResult(page)).toContainText('line 16: Unexpected token');

    await checkCode(page, BUGGY_GRIDS.touching);
    await expect(getCheckResult(page)).toContainText('shrunk to 2 boxes');
    await getButton(page, 'Open as a scene').click();
    await expect(lab.getLane('Your algorithm')).toContainText('Extra pair: box 0 and box 1');
    await expect(page.getByText('Your algorithm went wrong at tick 0')).toBeVisible();

    await selectTab(page, 'Code');
    await checkCode(page, createGridCode());
    await expect(getCheckResult(page)).toContainText('Passed');
    await selectTab(page, 'Live');
    await expect(page.getByText('all algorithms found the same pairs')).toBeVisible();
    await expect(lab.getLane('Your algorithm')).not.toContainText('Extra pair');
    await page.getByRole('button', { name: /^Back to M/ }).click();
    await selectTab(page, 'Code');
    await expect(lab.title).toContainText('asleep');
    await getButton(page, 'Show in a viewport').click();
    await expect.poll(() => lab.readCount('Your algorithm', 'pairs')).toBeGreaterThan(0);
    await expect(page.getByText('all algorithms found the same pairs')).toBeVisible();

    await lab.openPreset('Bullet through wall');
    await selectTab(page, 'Code');
    await expect(getEditor(page)).toContainText('cellOf');
    await getButton(page, 'Benchmark it').click();
    await expect(getButton(page, 'Cancel')).toBeVisible();
    await expect(getButton(page, 'Run')).toBeVisible({ timeout: 60_000 });
    const row = page.getByRole('row', { name: /^Your algorithm/ }).first();
    await expect(row).toContainText(/\d/);
    await page.reload();
    await selectTab(page, 'Experiments');
    await expect(row).toBeVisible();
  },
);

test(
  'an infinite loop is terminated in the check and in a lane, and the lab keeps running',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.load('tiny-scene');
    await selectTab(page, 'Code');
    await checkCode(page, NON_TERMINATING_GRID);
    await expect(getCheckResult(page)).toContainText(/line \d+: .*endless loop/);
    await getButton(page, 'Show in a viewport').click();
    await lab.play();
    await lab.expectRunning();
    await expect(lab.getLane('Your algorithm')).toContainText(/line \d+: .*endless loop/);
    await lab.expectRunning();

    await getButton(page, 'Open the code').click();
    await getButton(page, 'Templates').click();
    await page.getByRole('menuitem', { name: 'Reset to the template' }).click();
    await selectTab(page, 'Live');
    await expect.poll(() => lab.readCount('Your algorithm', 'pairs')).toBeGreaterThan(0);
  },
);

test('code in a file is shown, and runs only once it is allowed', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  let hasRun = false;
  page.on('console', (message) => (hasRun ||= message.text() === 'has run'));
  const algorithm = { code: `console.log('has run');\n${createGridCode()}` };
  const scene = { version: 1, generator: { count: 100 }, algorithm, lanes: [{ broadPhase: 'own' }, {}] };
  const file = { name: 'theirs.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(scene)) };
  await page.locator('input[type=file]').first().setInputFiles(file);
  await expect(lab.getLane('Your algorithm')).toContainText('has not been run');
  await lab.step(5);
  await selectTab(page, 'Experiments');
  await expect(getButton(page, '14 of 14 algorithms')).toBeVisible();

  await selectTab(page, 'Code');
  await expect(getEditor(page)).toContainText('has run');
  await getEditor(page).press('ControlOrMeta+End');
  await page.keyboard.type(' ');
  await page.keyboard.press('ControlOrMeta+Enter');
  await selectTab(page, 'Live');
  await lab.step(5);
  expect(hasRun).toBe(false);

  await page.getByRole('button', { name: /Read it/ }).click();
  await getButton(page, 'Allow this code to run').click();
  await selectTab(page, 'Live');
  await expect.poll(() => hasRun).toBe(true);
});

test(
  'a movement function is checked, its failure is seen, and it is played, shared and stopped',
  { tag: '@slow' },
  async ({ page, lab }) => {
    const userLane = lab.getLane('Your movement');
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await lab.load('tile-platformer');
    await selectTab(page, 'Code');
    await expect(getEditor(page)).toContainText('A movement function');
    await checkCode(page, BUGGY_MOVEMENTS['testing only corners']);
    await expect(getCheckResult(page)).toContainText(/moving left, it ends \d+ px inside tile/);
    await getButton(page, 'Open as a scene').click();
    await expect(page.getByText('The check found: moving left')).toBeVisible();
    await expect(userLane.locator('[data-count=tileLooks]')).toHaveText(/[1-9]/);
    await expect(userLane).not.toContainText('No fault');
    await page.getByRole('button', { name: /^Back to T/ }).click();

    await selectTab(page, 'Code');
    await writeCode(page, NON_TERMINATING_MOVEMENT);
    await getButton(page, 'Show in a viewport').click();
    await expect(userLane).toContainText('line 20: it gave no answer in 3 s');
    await lab.expectRunning();
    await getButton(page, 'Open the code').click();
    await getButton(page, 'Templates').click();
    await page.getByRole('menuitem', { name: 'Reset to the template' }).click();
    await selectTab(page, 'Live');
    await expect(userLane.locator('[data-count=tileLooks]')).toHaveText(/[1-9]/);

    // Someone else, who has not agreed to run it, opens the link.
    await getButton(page, 'Share').click();
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    const recipientPage = await page.context().browser().newPage({ reducedMotion: 'no-preference' });
    await page.close();
    await recipientPage.goto(link);
    await recipientPage.getByRole('button', { name: /has not been run/ }).click();
    await getButton(recipientPage, 'Allow this code to run').click();
    await selectTab(recipientPage, 'Live');
    const lane = recipientPage.getByRole('region', { name: 'Your movement', exact: true });
    await expect(lane.locator('[data-count=tileLooks]')).toHaveText(/[1-9]/);
    await recipientPage.close();
  },
);

test(
  'code of several files is added, checked, kept over a reload and allowed as a whole',
  { tag: '@slow' },
  async ({ page, lab }) => {
    const toFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
    await lab.load('tiny-scene');
    await selectTab(page, 'Code');
    await page
      .getByLabel('Source files')
      .setInputFiles([
        toFile('cells.ts', createGridCode(['cell.push(j)', 'cell.shove(j)'])),
        toFile('grid.ts', "export { default } from './cells.js';"),
      ]);
    await expect(getEditor(page)).toContainText('./cells.js');
    await getButton(page, 'Check').click();
    await expect(getCheckResult(page)).toContainText('in cells.ts, line 16: TypeError');
    await expect(page.locator('.cm-line', { has: page.locator('.cm-lintRange-error') })).toContainText('shove');
    await checkCode(page, createGridCode());
    await expect(getCheckResult(page)).toContainText('Passed');
    await getButton(page, 'New file').click();
    await page.keyboard.type('extra.ts\n');
    await expect(page.getByRole('radio', { name: 'extra.ts' })).toBeChecked();
    await getButton(page, 'Remove file').click();

    await page.reload();
    await selectTab(page, 'cells.ts');
    await expect(getEditor(page)).toContainText('cell.push(j)');
    await getButton(page, 'Show in a viewport').click();
    await getButton(page, 'Share').click();
    const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
    await using otherPage = await page.context().browser().newPage({ reducedMotion: 'reduce' });
    await otherPage.goto(link);
    await otherPage.getByRole('button', { name: /has not been run/ }).click();
    await expect(otherPage.getByRole('alert')).toContainText('It has 2 files');
  },
);

test('movement code for a tile-sized box passes once its size is given', { tag: '@slow' }, async ({ page, lab }) => {
  await lab.load('tile-platformer');
  await selectTab(page, 'Code');
  await checkCode(page, TILE_SIZED_MOVEMENT);
  await expect(getCheckResult(page)).toContainText('It passes with a box of 16 × 16 px');
  await getButton(page, 'Box size: any').click();
  for (const [name, value] of [
    ['Width', '12'],
    ['Height', '14'],
  ]) {
    await page.getByRole('textbox', { name }).fill(value);
    await page.keyboard.press('Enter');
  }
  await getButton(page, 'Check').click();
  await expect(getCheckResult(page)).toContainText(/Passed.*12 × 14 px/);
});

for (const preset of ['tiny-scene', 'tile-platformer']) {
  test(`on a phone, the buttons of ${preset} take at most two rows`, { tag: '@slow' }, async ({ page, serverUrl }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.goto(`${serverUrl}?preset=${preset}&view=code`);
    await expect(getButton(page, 'Add files')).toBeVisible();
    const rowCount = await page
      .locator('.code-head button')
      .evaluateAll((buttons) => new Set(buttons.map((button) => Math.round(button.getBoundingClientRect().top))).size);
    expect(rowCount).toBeLessThanOrEqual(2);
  });
}
