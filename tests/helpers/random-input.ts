/** Monkey testing: seeded random mouse and keyboard input on the visible controls. */
import type { Page } from '@playwright/test';
import { Random } from '../../src/support/random.ts';

/** Matches the messages that the page shows for a caught internal error. */
export const INTERNAL_ERROR_PATTERN = /The simulation stopped|could not be shown/;

const CONTROLS = 'button, input, summary, [role=option], [role=menuitem], [role=slider], [tabindex="0"], .cm-content';
const SURFACES = '.stage, main canvas, main svg:not(.lucide)';
const KEYS = [
  ...'p.,tbur[]+-ijkl0wasdvce1',
  ...'Space Enter Escape Tab Shift+Tab Delete Backspace Home End PageUp PageDown'.split(' '),
  ...'ArrowLeft ArrowRight ArrowUp ArrowDown Control+z Control+Shift+z Control+a Control+d'.split(' '),
];
const TEXTS = ['', '0', '-1', '0.0001', '7', '1e9', '1e999', 'x'];

type Area = { name: string; x: number; y: number; width: number; height: number; isField: boolean };

/** Runs in the page. Picks one unobscured element that matches `selector`, at `fraction` (0 to 1) of the list. */
function pickArea([selector, fraction]: readonly [string, number]): Area | undefined {
  const areas = [...document.querySelectorAll(selector)].flatMap((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (!element.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return [];
    const name = element.getAttribute('aria-label') ?? element.textContent.slice(0, 30);
    return [{ name, x, y, width, height, isField: element.matches('input[type=number], input[type=text]') }];
  });
  return areas[Math.floor(fraction * areas.length)];
}

/** Performs `count` actions, and passes a description of each to `log` beforehand. */
export async function performRandomInput(
  page: Page,
  seed: number,
  count: number,
  log: (move: string) => void,
): Promise<void> {
  const random = new Random(seed);
  const pickRandom = <T>(items: readonly T[]): T => items[Math.floor(random.next() * items.length)];
  const pickPoint = ({ x, y, width, height }: Area) => [x + random.next() * width, y + random.next() * height] as const;
  const { mouse, keyboard } = page;

  async function pressKey(): Promise<void> {
    const key = pickRandom(KEYS);
    log(`press ${key}`);
    await keyboard.press(key);
  }

  async function clickControl(): Promise<void> {
    const area = await page.evaluate(pickArea, [CONTROLS, random.next()] as const);
    if (!area) return keyboard.press('Escape');
    const text = pickRandom(TEXTS);
    log(`click "${area.name}"${area.isField ? ` and type "${text}"` : ''}`);
    await mouse.click(area.x + area.width / 2, area.y + area.height / 2);
    if (!area.isField) return;
    await keyboard.press('Control+a');
    await keyboard.type(`${text}\n`);
  }

  async function performGesture(): Promise<void> {
    const area = await page.evaluate(pickArea, [SURFACES, random.next()] as const);
    if (!area) return keyboard.press('Escape');
    const [kind, from, to] = [
      pickRandom(['tap', 'drag', 'drag with a key', 'wheel']),
      pickPoint(area),
      pickPoint(area),
    ];
    log(`${kind} at ${from.map(Math.round)}`);
    await mouse.move(...from);
    if (kind === 'wheel') return mouse.wheel(0, pickRandom([-3000, -200, 200, 3000]));
    await mouse.down();
    if (kind === 'drag with a key') await pressKey();
    if (kind !== 'tap') await mouse.move(...to);
    await mouse.up();
  }

  for (let move = 0; move < count; move++)
    await pickRandom([pressKey, pressKey, clickControl, clickControl, clickControl, performGesture])();
}
