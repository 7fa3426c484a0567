import Papa from 'papaparse';
import { expect, test } from './fixtures.ts';

const getCsvRows = async (lab) => Papa.parse(String((await lab.exportAs(/CSV/)).bytes), { header: true }).data;

async function stepTo(page, lab, ticks) {
  for (const tick of ticks) {
    await page.getByRole('button', { name: 'Step', exact: true }).click();
    await expect.poll(lab.readTick).toBe(tick);
  }
}

test(
  'a click on a body while paused changes neither the counts nor the export',
  { tag: '@slow' },
  async ({ page, lab }) => {
    await lab.open('teleporting');
    await stepTo(page, lab, [1, 2]);
    const expectedRows = await getCsvRows(lab);
    const expectedTests = await lab.readCount('Dynamic tree', 'boxTests');
    expect(expectedTests).toBeGreaterThan(20_000);

    const lane = lab.getLane('Dynamic tree');
    const { x, y, width, height } = await lane.getByRole('figure').boundingBox();
    // The bodies cover a tenth of the picture, so the first click may miss.
    let offset = 0;
    await expect(async () => {
      await page.mouse.click(x + width / 2 + (offset += 7), y + height / 2);
      await expect(lane.locator('.key')).toContainText('node test', { timeout: 2000 });
    }).toPass();
    expect(await getCsvRows(lab)).toEqual(expectedRows);
    expect(await lab.readCount('Dynamic tree', 'boxTests')).toBe(expectedTests);
  },
);

test('after a loop, the fault list and the export describe tick 0', async ({ page, lab }) => {
  await lab.open('bullet-through-wall');
  await stepTo(page, lab, [1, 2, 0]);
  await expect(lab.getLane('Discrete').locator('.outcome')).toContainText('Previous loop. Tick 1');
  const faultList = page.getByRole('region', { name: 'Faults', exact: true });
  await expect(faultList.getByRole('listitem')).toHaveCount(1);
  await expect(faultList).not.toContainText('not listed');
  expect((await getCsvRows(lab))[0]).toMatchObject({ tick: '0', tunnelled: '0' });
});

test('a paused level does not say that the keys drive it', async ({ page, lab }) => {
  await lab.open('seam-snag');
  await expect(page.getByText('Press Play to run a recording')).toBeVisible();
  await lab.play();
  await expect(page.getByText('A recording is playing')).toBeVisible();
});
