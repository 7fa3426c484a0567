import { ROOM } from '../helpers/levels.ts';
import { expect, test } from './fixtures.ts';

const createAuditDriver = (page) => ({
  press: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }).click(),
  async type(label, text) {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press('Enter');
  },
});

test(
  'an audit runs, a finding is replayed, and returning keeps the results',
  { tag: '@slow' },
  async ({ page, lab, serverUrl }) => {
    const { press, type } = createAuditDriver(page);
    const stale = page.getByText('Out of date: the settings changed');
    const snag = page.getByRole('list', { name: 'Findings under Discrete' }).getByRole('button', { name: /Snagged/ });
    await page.goto(`${serverUrl}?preset=seam-snag&view=audit&audit.steps=3000`);
    await press('Run');
    await expect(page.getByText('Faults were found under 1 of 2 methods.')).toBeVisible();
    await expect(lab.getLane('Axis-separated').locator('[data-layer=reached]')).toBeVisible();
    const { lanes } = JSON.parse((await lab.exportAs('Data as JSON')).bytes);
    const { tick } = lanes[0].findings.find(({ kind }) => kind === 'snagged');

    await snag.first().click();
    await expect(lab.getLane('Character')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Play', exact: true })).toBeVisible();
    await expect.poll(lab.readTick).toBe(tick);
    await page.goBack();
    await expect(snag.first()).toBeVisible();
    await page.goForward();
    await press('Back to the audit');
    await expect(snag.first()).toBeFocused();
    await expect(lab.title).toHaveText('Seam snag');
    await expect(page).toHaveURL(/preset=seam-snag&view=audit&audit.steps=3000$/);

    await expect(stale).toBeHidden();
    await press(/^Hero/);
    await type('Jump', '-1');
    await expect(page.getByRole('alert')).toContainText('jump: expected a number from 0');
    await type('Jump', '450');
    await expect(page.getByText('3.75 tiles high', { exact: true })).toBeVisible();
    await expect(stale).toBeVisible();
    await type('Jump', '330');
    await expect(stale).toBeHidden();
  },
);

test(
  'a level with no hero is given one, and Cancel keeps what was searched',
  { tag: '@slow' },
  async ({ page, lab }) => {
    const { press } = createAuditDriver(page);
    await lab.load('tiny-scene');
    await page
      .getByLabel('Scene file')
      .setInputFiles({ name: 'room.tmx', mimeType: 'text/xml', buffer: Buffer.from(ROOM) });
    await press('Open as it is');
    await page.getByRole('link', { name: 'Audit', exact: true }).click();
    await expect(page.getByRole('heading', { name: 'This scene has no hero to play' })).toBeVisible();
    await press('Add a platformer hero');
    await page.goBack();
    await press('Audit this level');
    await expect(lab.getLane('Character').locator('[data-layer=reached]')).toBeVisible();
    await press('Cancel');
    await expect(page.getByText(/Character: Stopped early: [\d,]+ steps reached/)).toBeVisible();
    const { name, bytes } = await lab.exportAs('Chart as PNG');
    expect([name, bytes.toString('latin1', 1, 4)]).toEqual(['room-with-a-hero-audit.png', 'PNG']);
  },
);

test('a level’s object is made a goal, and its replay climbs a ladder', { tag: '@slow' }, async ({ page, lab }) => {
  const { press, type } = createAuditDriver(page);
  const rows = [
    '############',
    '#.....^^...#',
    '#.....^^...#',
    '#..H########',
    ...Array(6).fill('#..H########'),
    '############',
  ];
  const createLayer = (name, symbol) =>
    `<layer name="${name}" width="12" height="11"><data encoding="csv">${[...rows.join('')].map((cell) => Number(cell === symbol))}</data></layer>`;
  const map = `<map width="12" height="11" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
    ${createLayer('Solid', '#')}${createLayer('Spikes', '^')}${createLayer('Ladders', 'H')}
    <objectgroup name="Entities">
      <object type="player" x="16" y="144" width="16" height="16"/>
      <object type="Exit" x="160" y="32" width="16" height="16"/>
    </objectgroup>
    <objectgroup name="Chests"><object type="Chest" x="128" y="32" width="16" height="16"/></objectgroup></map>`;
  await lab.load('tiny-scene');
  await page
    .getByLabel('Scene file')
    .setInputFiles({ name: 'tower.tmx', mimeType: 'text/xml', buffer: Buffer.from(map) });
  await page.getByLabel('Role of Chests').selectOption('goal');
  await press('With a platformer hero');
  await page.getByRole('link', { name: 'Audit', exact: true }).click();
  await press(/steps$/);
  await type('Steps per method', '10000');
  await page.keyboard.press('Escape');
  await press('Run');
  await expect(page.getByText(/^Faults were found under Character\. .* are only for comparison/)).toBeVisible();
  await expect(page.getByText(/^Required goals: "Chest"\. Optional goals.*"Exit"/)).toBeVisible();
  await expect(lab.getLane('Character')).toContainText('1 fault, 1 optional goal not reached');
  await expect(lab.getLane('Discrete')).toContainText('Comparison only');

  const { lanes } = JSON.parse((await lab.exportAs('Data as JSON')).bytes);
  const { tick, goal } = lanes[0].findings[0];
  // The spikes are two tiles wide, and only the ladder leads to them.
  expect(goal.distance).toBeLessThan(40);
  await page.getByRole('list', { name: 'Findings under Character' }).getByRole('button', { name: /Chest/ }).click();
  await expect.poll(lab.readTick).toBe(tick);
});
