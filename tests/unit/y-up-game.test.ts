/** A game whose y axis points up is drawn like the same game with y down. */
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { LevelAuditor } from '../../src/audit/user-game/level-auditor.ts';
import { renderGameReportHtml } from '../../src/audit/user-game/report-html.ts';
import { createSeededGame } from '../../src/audit/user-game/seeded-game.ts';
import { detectYUp } from '../../src/page-workers/game/detect-y-up.ts';
import { createDoorGame, createPitGame } from '../helpers/planted-games.ts';

const OPTIONS = { isBroken: true, hasSavedState: true };

function invertGame(game) {
  function observe() {
    const { box, ...fields } = game.observe();
    return { ...fields, box: { ...box, y: -box.y - box.height } };
  }
  return { ...game, observe };
}

async function auditLevel(createGame) {
  const auditor = new LevelAuditor(createGame, '', { steps: 10_000, seed: 1 });
  while (await auditor.advance());
  return auditor.getResult();
}

describe.each([
  ['a y-up platformer', () => createPitGame(OPTIONS), true],
  ['a y-down platformer', () => invertGame(createPitGame(OPTIONS)), false],
  ['a y-up top-down game', () => invertGame(createDoorGame(OPTIONS)), true],
  ['a y-down top-down game', () => createDoorGame(OPTIONS), false],
])('%s', (_name, createGame, isYUp) => {
  test('is recognized before it is played by hand', () => {
    expect(detectYUp(createGame())).toBe(isYUp);
  });

  test('is mirrored in the picture of its audit only if y is up', async () => {
    const { y, height } = createGame().observe().box;
    const { picture } = await auditLevel(createGame);
    expect(picture.heroBox.y).toBeCloseTo(isYUp ? -y - height : y);
  });
});

test('an error of the game does not escape from the detection', async () => {
  const createGame = () => ({ ...createPitGame(OPTIONS), step: () => JSON.parse('') });
  expect(detectYUp(await createSeededGame(createGame, '', 1))).toBe(false);
});

test('the HTML report of a y-up game draws the pit below the start, and keeps the game’s coordinates', async () => {
  const ground = { type: 'box', x: 0, y: -1, width: 2, height: 1 };
  const result = await auditLevel(() => ({ ...createPitGame(OPTIONS), getSolids: () => [ground] }));
  expect(result.report.findings).toMatchObject([{ kind: 'softlock' }]);
  expect(result.report.findings[0].at[1]).toBeLessThan(0);

  const { document } = parseHTML(
    renderGameReportHtml(parseHTML('<html></html>').document, { name: 'pit', results: [result] }),
  );
  const listYCoordinates = (selector) =>
    document
      .querySelector(`.viewport ${selector} path`)
      .getAttribute('d')
      .match(/-?[\d.]+/g)
      .flatMap((text, index) => (index % 2 === 1 ? Number(text) : []));
  const feetY = Math.max(...listYCoordinates('[data-layer=start]'));
  expect(Math.min(...listYCoordinates('[data-layer=solid]'))).toBeCloseTo(feetY, 0);
  const findingY = listYCoordinates('[data-finding]').at(-1);
  expect(findingY).toBeGreaterThan(feetY);
  const { replays } = JSON.parse(document.querySelector('[data-replays]').getAttribute('data-replays'));
  const [, lastY, , lastHeight] = replays.at(-1).boxes.at(-1);
  expect(lastY + lastHeight / 2).toBeCloseTo(findingY, 0);
});
