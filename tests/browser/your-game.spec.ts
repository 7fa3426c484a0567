import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { TILE_GAME_LEVELS, createTileGameFiles } from '../helpers/tile-game-files.ts';
import { ROOM } from '../helpers/levels.ts';
import { expect, getButton, getField, getTab, selectTab, test } from './fixtures.ts';

const SLOW = { tag: '@slow' };

/** Writes `files` into a directory, and drags it through the browser's input pipeline. */
async function dropDirectory(page, name, files) {
  const directory = test.info().outputPath(name);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [directory], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
}

const pickFile = (page, name, text) =>
  page.getByLabel('Scene file').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

async function openGameScreen(page, serverUrl) {
  await page.goto(`${serverUrl}?preset=tiny-scene&view=game`);
  await expect(page.getByRole('heading', { name: 'Audit your own game' })).toBeVisible();
}

/** Cancels the audit that a drop starts. */
async function cancelAudit(page) {
  await getButton(page, 'Cancel').click();
  await expect(getButton(page, 'Run')).toBeVisible();
}

test('a dropped game is audited, replayed and exported, and survives a reload', SLOW, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await dropDirectory(page, 'corridor', createTileGameFiles());
  await cancelAudit(page);
  await getField(page, 'Steps').fill('60000');
  await getButton(page, 'Run').click();
  const verdict = page.getByText('A win was found in 2 of 2 levels. Faults were found in 1 of 2 levels.');
  await expect(verdict).toBeVisible({ timeout: 45_000 });
  const { levels } = JSON.parse((await lab.exportAs('Data as JSON')).bytes);
  expect(levels.map(({ findings }) => findings.map(({ kind }) => kind))).toEqual([[], ['softlock']]);
  const tickCount = levels[1].findings[0].input.reduce((sum, { ticks }) => sum + ticks, 0);
  const lastTickText = `tick ${tickCount} of ${tickCount}`;

  await page.reload();
  await expect(verdict).toBeVisible();
  await getButton(page, /^pit/).click();
  await getButton(page, /Softlock/).click();
  await expect(page.getByText(lastTickText)).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  const reportPath = test.info().outputPath('report.html');
  writeFileSync(reportPath, (await lab.exportAs('Report as HTML')).bytes);
  await page.goto(pathToFileURL(reportPath).href);
  await getButton(page.locator('#level-2'), 'Replay').last().click();
  await expect(page.getByText(lastTickText)).toBeVisible();
});

test('a game is won by keyboard, and driven by its on-screen buttons', SLOW, async ({ page, lab, serverUrl }) => {
  await openGameScreen(page, serverUrl);
  await dropDirectory(page, 'corridor', createTileGameFiles({ flat: TILE_GAME_LEVELS.flat }));
  await cancelAudit(page);
  await selectTab(page, 'Play by hand');
  await expect(page.getByText('Press a button to start.')).toBeVisible();
  await expect(page.locator('[data-layer=solid]')).toBeVisible();
  await page.keyboard.down('ArrowRight');
  await expect(page.getByText('You won.')).toBeVisible();
  await page.keyboard.up('ArrowRight');
  // The exit is 9 tiles away, at 8 ticks per tile.
  expect(await lab.readTick()).toBe(72);

  await page.keyboard.press('r');
  await expect(page.getByText('Press a button to start.')).toBeVisible();
  await getButton(page, 'right').hover();
  await page.mouse.down();
  await expect(page.getByText('You won.')).toBeVisible();
});

test('a y-up game has its ground below the hero, on the map and in play', SLOW, async ({ page, serverUrl }) => {
  const source = `export function createGame() {
    let y = 0, velocityY = 0;
    return {
      buttons: ['jump'],
      step({ jump }) {
        velocityY = jump && y === 0 ? 0.2 : velocityY - 0.02;
        y = Math.max(0, y + velocityY);
      },
      observe: () => ({ box: { x: 0, y, width: 1, height: 1 }, onGround: y === 0 }),
      getSolids: () => [{ type: 'box', x: -2, y: -1, width: 5, height: 1 }],
    };
  }`;
  const expectGroundBelow = (layerName) =>
    expect(async () => {
      const [ground, hero] = await Promise.all(
        ['solid', layerName].map((name) => page.locator(`[data-layer=${name}]`).boundingBox()),
      );
      expect(ground.y).toBeGreaterThan(hero.y + hero.height / 2);
    }).toPass({ timeout: 30_000 });
  await openGameScreen(page, serverUrl);
  await pickFile(page, 'game.js', source);
  await expectGroundBelow('start');
  await selectTab(page, 'Play by hand');
  await expect(page.getByText('Press a button to start.')).toBeVisible();
  await expectGroundBelow('hero');
});

test('a newcomer finds the example platformer, which is won', SLOW, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await selectTab(page, 'Audit');
  await selectTab(page, 'Your game');
  await getButton(page, 'Try the example platformer').click();
  await expect(getButton(page, /^hills Won in/)).toBeVisible({ timeout: 75_000 });
});

test('errors are text, and a replaced game can be restored', SLOW, async ({ page, lab, serverUrl }) => {
  const createSource = (stepBody) => `export const createGame = () => ({
    buttons: ['<b>go</b>'], observe: () => ({ box: { x: 0, y: 0, width: 1, height: 1 } }),
    step() { ${stepBody} } });`;
  await openGameScreen(page, serverUrl);
  await pickFile(page, 'game.js', createSource('throw new Error("<img src=x>")'));
  await expect(page.getByRole('alert')).toContainText('<img src=x>');
  await pickFile(page, 'game.js', `import 'phaser';\n${createSource('')}`);
  await expect(page.getByRole('alert')).toContainText('"phaser" cannot be imported in the page');
  await getButton(page, 'Undo that').click();
  await expect(page.getByRole('alert')).toContainText('<img src=x>');

  await pickFile(page, 'endless.js', createSource('for (;;);'));
  await cancelAudit(page);
  await selectTab(page, 'Play by hand');
  await getButton(page, '<b>go</b>').click();
  await expect(page.getByRole('alert')).toContainText(/At tick 1: .*line 3.*endless loop/);
  await lab.choose(page.getByRole('combobox', { name: 'Game' }), 'game.js');
  await expect(page.getByRole('alert')).toContainText('<img src=x>');
});

test('a project with levels and no adapter opens as a level', SLOW, async ({ page, lab }) => {
  await lab.load('tiny-scene');
  await dropDirectory(page, 'project', { 'room.tmx': ROOM, 'main.js': 'export function createGame() {}' });
  await expect(page.getByRole('dialog')).toContainText('16 solid tiles');
  await getButton(page.getByRole('dialog'), 'Cancel').click();
  await expect(getTab(page, 'Live')).toHaveAttribute('aria-current', 'page');
});
