/** Every view is accessible in both themes, and fits a phone. To cover another, add a row to `VIEWS`. */
import { AxeBuilder } from '@axe-core/playwright';
import { ROOM } from '../helpers/levels.ts';
import { BUGGY_GRIDS } from '../helpers/broad-phase-code.ts';
import { expect, getTab, test } from './fixtures.ts';

const KIND_LABELS = ['Scaling', 'Parameter sweep', 'Who wins where', 'Tune', 'Tunnelling map'];
/** Each view takes two axe runs, so an address with more views than this is in the slow set. */
const MAX_QUICK_VIEW_COUNT = 1;
const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };

const createClickStep = (role, name) => (page) =>
  page
    .getByRole(role, { name, exact: typeof name === 'string' })
    .first()
    .click();
const clickButton = (name) => createClickStep('button', name);
const clickTab = (name) => (page) => getTab(page, name).first().click();
const pressKey = (name) => (page) => page.keyboard.press(name);
const expectVisible = (selector) => (page) => expect(page.locator(selector).first()).toBeVisible({ timeout: 60_000 });
const expectAbsent = (selector) => (page) => expect(page.locator(selector)).toHaveCount(0);
/** If a tooltip is open, the first Escape closes only that. */
const closePopup = (page) =>
  expect(async () => {
    await page.keyboard.press('Escape');
    expect(await page.locator('.menu, .panel').count()).toBe(0);
  }).toPass({ intervals: [50] });
const openInspectorView = (name) => [clickTab(name), expectVisible('.inspector svg')];

/** The experiment is cancelled at its first chart, which is enough for the checks. */
const runExperiment = (name) => [
  clickTab(name),
  clickButton('Run'),
  expectVisible('.findings .charts svg text'),
  (page) => page.locator('.setup .primary').evaluate((run) => run.textContent === 'Cancel' && run.click()),
  expectAbsent('.progress'),
];

async function selectTwoAlgorithms(page) {
  for (const box of (await page.getByRole('dialog').getByRole('checkbox').all()).slice(2))
    await box.dispatchEvent('click');
}

async function checkBuggyCode(page) {
  await page.getByRole('textbox', { name: 'Your algorithm' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(BUGGY_GRIDS.touching);
  await page.keyboard.press('ControlOrMeta+Enter');
}

const uploadLevel = (page) =>
  page.getByLabel('Scene file').setInputFiles({ name: 'room.tmx', mimeType: 'text/xml', buffer: Buffer.from(ROOM) });

/** For each address, its views, with the steps that lead to each from the one before. */
const VIEWS = {
  'preset=tiny-scene': {
    'broad phases': [clickButton('Play'), expectVisible('text=/ticks measured/'), clickButton('Pause')],
    'a chosen body': [pressKey('b'), expectVisible('.selection')],
    'the stepper': [pressKey('t'), expectVisible('.step-caption')],
    'the algorithm menu': [
      pressKey('t'),
      (page) => page.locator('.lane').getByRole('combobox').first().click(),
      expectVisible('.menu'),
    ],
    'the viewport options': [closePopup, clickButton(/^Options for/), expectVisible('.panel')],
    'the export menu': [closePopup, clickButton('Export'), expectVisible('.menu')],
    'the share panel': [closePopup, clickButton('Share'), expectVisible('.panel textarea')],
    'the open dialog': [closePopup, uploadLevel, expectVisible('.open-dialog canvas')],
  },
  'preset=bullet-through-wall': {
    motion: [
      clickButton('Faults and table'),
      expectVisible('table'),
      pressKey('.'),
      expectVisible('text=Passed through the wall'),
    ],
    'the shortcuts': [clickButton('Keyboard shortcuts'), expectVisible('.panel')],
    overlaid: [closePopup, createClickStep('checkbox', 'Overlay viewports'), expectVisible('.overlaid-key')],
    edit: [clickTab('Edit'), expectVisible('.board canvas')],
    'editing a body': [clickButton('Next body'), expectVisible('text=Velocity x')],
    'your scenes': [clickButton('Your scenes'), expectVisible('.panel')],
    code: [closePopup, clickTab('Code'), expectVisible('.cm-line')],
    'a failed check': [checkBuggyCode, expectVisible('text=Open as a scene')],
  },
  '': {
    'the welcome': [expectVisible('.welcome')],
    'the ways to check a game': [clickButton('Check my game'), expectVisible('.panel')],
    'the gallery': [closePopup, clickButton(/All presets/), expectVisible('.gallery img')],
  },
  'preset=seam-snag&view=audit&audit.steps=2000': {
    'an audit': [
      clickButton('Run'),
      expectVisible('text=Faults were found'),
      clickButton(/^Hero/),
      expectVisible('.panel'),
    ],
    'a replay': [closePopup, clickButton(/Snagged/), expectVisible('.replay-bar')],
  },
  'preset=tile-platformer': { 'a game': [expectVisible('.game-status')] },
  'preset=sat-explained&embed': { 'an embedded inspector': [expectVisible('.picture > svg')] },
  'preset=tile-platformer&embed': { embedded: [expectVisible('.stage')] },
  'preset=sat-explained': Object.fromEntries(
    ['SAT', 'AABB', 'Minkowski', 'GJK', 'Swept AABB'].map((name) => [`inspector: ${name}`, openInspectorView(name)]),
  ),
  'preset=mostly-asleep': {
    contestants: [clickTab('Experiments'), clickButton(/algorithms/), selectTwoAlgorithms],
    race: [closePopup, ...runExperiment('Benchmark')],
    ...Object.fromEntries(KIND_LABELS.map((name) => [name, runExperiment(name)])),
  },
};

async function findViolations(page) {
  // Loading axe again, or opening a page to gather the results of frames in, would take longer than the check.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
  return (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

/** Reports horizontal page overflow, and controls that are clipped horizontally by an ancestor that cannot scroll. */
function findOverflows() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const isClipped = (control) => {
    // The content of a collapsed table has a bounding box, but is not visible.
    if (!control.checkVisibility()) return false;
    const { left, right, width } = control.getBoundingClientRect();
    for (let ancestor = control.parentElement; ancestor && width > 0; ancestor = ancestor.parentElement) {
      const { display, overflowX, position } = getComputedStyle(ancestor);
      if (display === 'contents') continue;
      const edges = ancestor.getBoundingClientRect();
      if (overflowX === 'auto' && ancestor.scrollWidth > ancestor.clientWidth) return false;
      if (overflowX !== 'visible' && (left < edges.left - 1 || right > edges.right + 1)) return true;
      if (position === 'fixed') break;
    }
    return width > 0 && (left < -1 || right > clientWidth + 1);
  };
  const clipped = [...document.querySelectorAll('button, a, input, select, [role=slider], .menu, .panel')].filter(
    isClipped,
  );
  return [
    ...(scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : []),
    ...clipped.map((control) => `cut off: ${control.ariaLabel ?? control.textContent}`),
  ];
}

test('the checks detect a violation, also when axe is already in the page', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.setContent('<button style="width: 500px; height: 30px"></button>');
  for (let run = 0; run < 2; run++)
    expect(await findViolations(page)).toContainEqual(expect.stringMatching(/^button-name/));
  expect(await page.evaluate(findOverflows)).toHaveLength(2);
});

for (const [address, views] of Object.entries(VIEWS)) {
  const tag = Object.keys(views).length > MAX_QUICK_VIEW_COUNT ? '@slow' : [];
  test(
    `accessible, and fit for a phone: ${Object.keys(views).join(', ')}`,
    { tag },
    async ({ page, lab, serverUrl }) => {
      test.setTimeout(60_000 + 20_000 * Object.keys(views).length);
      await page.goto(`${serverUrl}?${address}`);
      // Only pixels, under everything else, and slow to draw again at each size without a GPU.
      await page.addStyleTag({ content: '.drawing { display: none }' });
      for (const [name, steps] of Object.entries(views)) {
        for (const step of steps) await step(page);
        expect.soft(await findViolations(page), `${name}, light`).toEqual([]);
        await page.emulateMedia({ colorScheme: 'dark' });
        await page.setViewportSize(PHONE);
        await expect
          .configure({ soft: true })
          .poll(() => page.evaluate(findOverflows), { message: `${name}, on a phone`, timeout: 10_000 })
          .toEqual([]);
        expect.soft(await findViolations(page), `${name}, dark and on a phone`).toEqual([]);
        await page.emulateMedia({ colorScheme: 'light' });
        await page.setViewportSize(DESKTOP);
      }
      expect(lab.errors).toEqual([]);
    },
  );
}
