/** The audit of a hand-written `Game`, with no scene and no `World`. */
import { expect, test } from 'vitest';
import { Auditor } from '../../src/audit/search/auditor.ts';
import { toInputRuns } from '../../src/audit/search/input-sequence.ts';
import { inferGeometry, SearchArea } from '../../src/audit/search/search-area.ts';
import { AuditTarget } from '../../src/audit/search/target.ts';

const SIZE = 8;
const WALL = { type: 'box', x: 200, y: -1000, width: 4, height: 2000 };

/**
 * A corridor from x = 0 to 300, divided by a thin wall. Only the end of each move is tested against the wall, so a dash
 * can skip it. With `pitX`, a hero that walks past that x cannot return.
 */
function createCorridor({ dashSpeed, hasSnapshots = true, pitX = Infinity }) {
  let x = 0;
  return {
    buttons: ['dash', 'left', 'right'],
    step({ dash, left, right }) {
      const speed = dash ? dashSpeed : 2;
      const nextX = Math.max(x >= pitX ? pitX : 0, Math.min(300, x + speed * (right - left)));
      if (nextX + SIZE <= WALL.x || nextX >= WALL.x + WALL.width) x = nextX;
    },
    observe: () => ({ box: { x, y: 0, width: SIZE, height: SIZE } }),
    getSolids: () => [WALL],
    ...(hasSnapshots && { saveState: () => x, restoreState: (state) => void (x = state) }),
  };
}

function auditCorridor(options) {
  const createGame = () => createCorridor(options);
  const target = new AuditTarget(createGame, { mayHaveHiddenState: true });
  const auditor = new Auditor(target, new SearchArea(inferGeometry(createGame())), { steps: 20_000, seed: 1 });
  while (auditor.advance());
  expect([auditor.status, auditor.listNotes()]).toEqual(['done', []]);
  return auditor.listFindings();
}

/** The hero's x after each tick of `input`, on a new game. */
function playInput(options, input) {
  const game = createCorridor(options);
  return toInputRuns(input).flatMap(({ buttons, ticks }) =>
    Array.from({ length: ticks }, () => {
      game.step(Object.fromEntries(game.buttons.map((name, bit) => [name, Boolean(buttons & (1 << bit))])));
      return game.observe().box.x;
    }),
  );
}

test.each([true, false])('a dash through the wall is found, with a minimal input (snapshots: %s)', (hasSnapshots) => {
  const options = { dashSpeed: 30, hasSnapshots };
  const findings = auditCorridor(options);
  expect(findings).toMatchObject([{ kind: 'tunnelled', best: { position: [expect.closeTo(202, -1), 4] } }]);
  expect(playInput(options, findings[0].best.input)).toEqual([30, 60, 90, 120, 150, 180, 210]);
});

test('a dash that is too slow to skip the wall gives no finding', () => {
  expect(auditCorridor({ dashSpeed: 6 })).toEqual([]);
});

test('a region with no path back is a trap, and its input ends there', () => {
  const options = { dashSpeed: 6, pitX: 100 };
  const findings = auditCorridor(options);
  expect(findings.map(({ kind }) => kind)).toEqual(['trapped']);
  expect(playInput(options, findings[0].best.input).at(-1)).toBeGreaterThanOrEqual(100);
});
