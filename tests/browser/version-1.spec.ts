/** Scene files, links and browser storage from earlier releases still open without loss. Each release's page made its fixtures. */
import { readFileSync } from 'node:fs';
import { expect, getButton, selectTab, test } from './fixtures.ts';

/** The fixtures name each tab of Experiments as their release did. */
const RENAMED_TABS = { Race: 'Benchmark', Sweep: 'Parameter sweep' };

const getFixturePath = (name) => `tests/fixtures/version-1/${name}.json`;
const readFixture = (name) => JSON.parse(readFileSync(getFixturePath(name), 'utf8'));

/** The saved scene may have more fields than `scene`, but no fewer. */
async function expectScene(lab, scene) {
  const { recording, ...rest } = scene;
  const saved = JSON.parse((await lab.saveAs(recording ? 'Scene with its recording' : 'Scene')).bytes);
  expect(saved).toMatchObject(recording ? scene : rest);
  expect(saved.recording?.events).toEqual(recording?.events);
}

async function expectState(page, lab, { tick, hashes }) {
  await expect.poll(lab.readTick).toBe(tick);
  await lab.showHashes();
  await expect(page.locator('.hash')).toHaveText(hashes);
}

async function expectStartHashes(page, lab, hashes) {
  await page.getByRole('slider', { name: 'Tick' }).press('Home');
  await expectState(page, lab, { tick: 0, hashes });
}

async function openFixtureFile(page, lab, name) {
  await lab.load('tiny-scene');
  await page.getByLabel('Scene file').setInputFiles(getFixturePath(name));
  await expect(lab.title).toContainText(readFixture(name).title);
}

/** Writes `entries` to IndexedDB from a blank page of the lab's origin, before the lab runs. */
async function restoreDatabase(page, serverUrl, entries) {
  await page.route('**/blank', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto(`${serverUrl}blank`);
  await page.evaluate(async (dump) => {
    // The dump encodes the values that JSON lacks as strings.
    const encoded = new Map([undefined, NaN, Infinity, -Infinity].map((value) => [`(${value})`, value]));
    const decode = (value) => {
      if (encoded.has(value)) return encoded.get(value);
      if (typeof value === 'object') for (const key in value) value[key] = decode(value[key]);
      return value;
    };
    const request = indexedDB.open('collision-lab', 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore('shelf');
      for (const [key, value] of Object.entries(dump)) store.put(decode(value), key);
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, entries);
}

test.describe('release c64de19', () => {
  const [game, swarm] = readFixture('c64de19/expected');

  for (const { name, link, tick, hashes, startHashes } of [game, swarm]) {
    test(`the ${name} opens from its link and its file`, { tag: '@slow' }, async ({ page, lab, serverUrl }) => {
      const scene = readFixture(`c64de19/${name}`);
      await page.goto(serverUrl + link);
      await expectState(page, lab, { tick, hashes });
      await expectScene(lab, scene);

      await openFixtureFile(page, lab, `c64de19/${name}`);
      await expectStartHashes(page, lab, startHashes);
      await expectScene(lab, scene);
    });
  }

  test('stored drafts and results open', { tag: '@slow' }, async ({ page, lab, serverUrl }) => {
    const gameScene = readFixture('c64de19/game');
    await restoreDatabase(page, serverUrl, readFixture('c64de19/indexed-db'));
    await page.goto(`${serverUrl}?draft=${game.draft}`);
    await expect(lab.title).toContainText(gameScene.title);
    await expectStartHashes(page, lab, game.startHashes);
    // That release stored no input events after the last edit.
    await expectScene(lab, { ...gameScene, recording: undefined });

    await getButton(page, 'Your scenes').click();
    await page.getByRole('button', { name: /^My swarm/ }).click();
    await expect(lab.title).toContainText('My swarm');
    // The user's code is still trusted.
    await expect(lab.getLane('Your algorithm').locator('[data-count=pairs]')).toContainText(/\d/);
    await expect(lab.getLane('Your algorithm')).not.toContainText('has not been run');
    await expectStartHashes(page, lab, swarm.startHashes);
    await expectScene(lab, readFixture('c64de19/swarm'));

    await selectTab(page, 'Experiments');
    const getRow = (name) => page.getByRole('row', { name }).first();
    // Box tests, the median, and the pinned median.
    await expect(getRow(/^Brute force/)).toContainText(/78.*0\.512 µs.*0\.532 µs/);
    await expect(getRow(/^Your algorithm/)).toBeVisible();
  });
});

test.describe('release 3fd66ea', () => {
  const { scenes, pair, audit, drafts, experiments } = readFixture('3fd66ea/expected');
  const database = readFixture('3fd66ea/indexed-db');

  for (const { name, link, tick, hashes } of scenes) {
    test(`the ${name} scene opens from its link and its file`, { tag: '@slow' }, async ({ page, lab, serverUrl }) => {
      const scene = readFixture(`3fd66ea/${name}`);
      await page.goto(serverUrl + link);
      await expectState(page, lab, { tick, hashes });
      // A link that is shared again has every view parameter that was read.
      await getButton(page, 'Share').click();
      const linkField = page.getByRole('textbox', { name: 'Link' });
      const getQuery = (url) => Object.fromEntries(new URL(url, serverUrl).searchParams);
      await expect.poll(async () => getQuery(await linkField.inputValue())).toMatchObject(getQuery(link));
      await page.keyboard.press('Escape');

      await page.getByLabel('Scene file').setInputFiles({
        name: 'empty.json',
        mimeType: 'application/json',
        buffer: Buffer.from('{"version":1,"title":"Empty"}'),
      });
      await expect(lab.title).toHaveText('Empty');
      await page.getByLabel('Scene file').setInputFiles(getFixturePath(`3fd66ea/${name}`));
      await expect(lab.title).toContainText(scene.title);
      await expect.poll(lab.readTick).toBe(0);
      await lab.step(tick);
      // The link may maximise one lane, while the file shows all.
      await expect(page.locator('.hash')).toContainText(hashes);
      await expectScene(lab, scene);
    });
  }

  test('links to an inspector pair and to audit settings open', async ({ page, lab, serverUrl }) => {
    await page.goto(serverUrl + pair.link);
    const inspector = page.getByRole('region', { name: 'Pair inspector' });
    await expect(inspector.getByRole('radio', { name: /GJK/ })).toBeChecked();
    await expect(inspector.locator('.readout-verdict')).toHaveText(pair.verdict);

    await page.goto(serverUrl + audit.link);
    await expect(page.getByRole('link', { name: 'Audit', exact: true })).toHaveAttribute('aria-current', 'page');
    await getButton(page, 'Run').click();
    await expect(page.getByText('Faults were found under 1 of 2')).toBeVisible();
    expect(JSON.parse((await lab.exportAs('Data as JSON')).bytes).steps).toBe(3000);
  });

  test(
    'stored drafts open, and their movement function and broad phase are trusted',
    { tag: '@slow' },
    async ({ page, lab, serverUrl }) => {
      await restoreDatabase(page, serverUrl, database);
      for (const { name, draft, tick, hashes } of drafts) {
        const scene = readFixture(`3fd66ea/${name}`);
        await page.goto(`${serverUrl}?draft=${draft}`);
        await expect(lab.title).toContainText(scene.title);
        await lab.step(tick);
        await expectState(page, lab, { tick, hashes });
        const userLane = page.getByRole('region', { name: /^Your (movement|algorithm)$/ });
        await expect(userLane.locator('[data-count=tileLooks], [data-count=pairs]').first()).toContainText(/\d/);
        await expect(userLane).not.toContainText('has not been run');
        await expectScene(lab, scene);
      }
    },
  );

  test('stored results, code and exercise progress open', { tag: '@slow' }, async ({ page, lab, serverUrl }) => {
    await restoreDatabase(page, serverUrl, database);
    await page.goto(serverUrl + experiments.link);
    await expect(page.getByRole('table').first()).toContainText('Pinned median');
    for (const { tab, results } of experiments.tabs) {
      await selectTab(page, RENAMED_TABS[tab] ?? tab);
      // A pinned result has a second Export menu.
      await getButton(page, 'Export').first().click();
      const { bytes } = await lab.captureDownload(() => page.getByRole('menuitem', { name: 'Data as JSON' }).click());
      expect(JSON.parse(bytes).results, tab).toMatchObject(results);
    }

    await page.goto(`${serverUrl}?preset=mostly-asleep&view=code`);
    await expect(page.getByRole('textbox', { name: 'Your algorithm' })).toContainText('// My algorithm');

    await page.goto(`${serverUrl}?guide=boxes`);
    const exercise = page.getByRole('region', { name: 'Exercise: Write the AABB test' });
    await expect(exercise.getByRole('textbox')).toContainText('// My answer');
    await expect(exercise.getByRole('status')).toContainText('Passed.');
  });
});
