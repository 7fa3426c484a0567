import { execFileSync } from 'node:child_process';
import { DOMParser, parseHTML } from 'linkedom';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { serializeAudit } from '../../src/audit/report/files.ts';
import { computeMapBounds } from '../../src/audit/report/framing.ts';
import { describeHeroSettings, computeJumpHeight } from '../../src/audit/report/format-hero.ts';
import { LevelPicture } from '../../src/audit/report/level-paths.ts';
import { createLanePaths } from '../../src/audit/report/map.ts';
import { formatAuditCommand, formatAuditVerdict } from '../../src/audit/report/format-method.ts';
import { PIN_RADIUS, layOutPins } from '../../src/audit/report/pins.ts';
import { prepareAuditScene } from '../../src/audit/scene/hero.ts';
import { DEFAULT_AUDIT } from '../../src/audit/result.ts';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { createSimulation } from '../../src/sim/create.ts';
import { BUTTONS } from '../../src/sim/input.ts';
import { getBodyBounds } from '../../src/sim/simulation.ts';
import { createBox } from '../helpers/shapes.ts';
import { createTestScene } from '../helpers/worlds.ts';

const NASTY = `=1+1 <script>alert("x")</script> & $(echo no) 'q'`;
const ROOM = {
  title: NASTY,
  gravity: [0, 1200],
  tiles: { size: 16, rows: ['......', '......', '......', '######'] },
  bodies: [
    { id: 'hero', shape: createBox(8, 36, 8, 12), control: { jump: 300 } },
    { id: NASTY, shape: createBox(80, 0, 8, 8), static: true, mask: 0 },
  ],
  lanes: [{ motion: 'discrete', label: NASTY }, { motion: 'character' }],
};
const NONE = new Int32Array(0);
const MAP = {
  cellSize: 8,
  reached: Int32Array.of(1, 5, 2, 5, 3, 5),
  trapped: NONE,
  unreached: NONE,
  unreachedAreas: [],
};
const finding = (kind, at, more = {}) => ({ kind, isFault: true, at, tick: 30, input: [], places: [at], ...more });
const FINDINGS = [
  finding('snagged', [28, 42], { input: [{ tick: 0, hold: ['right'] }] }),
  finding('unreachable', [84, 4], { goal: { id: NASTY, distance: 20 } }),
];

/** Made by hand, so that what the files must say is known. */
function createResult({ status = 'done', findings = FINDINGS, allow = [] } = {}) {
  const options = { ...DEFAULT_AUDIT, steps: 5000, seed: 7, goals: [NASTY], allow, hero: { jump: 400 } };
  const scene = prepareAuditScene(createTestScene(ROOM), options);
  const lanes = scene.lanes.map((lane, n) => ({
    lane,
    label: lane.label ?? 'Character',
    status,
    steps: 5000,
    lastNewStep: 40,
    map: MAP,
    notes: [],
    findings: n === 0 ? findings : [],
  }));
  return { scene, options, lanes, isComplete: status === 'done' };
}

const renderFile = (format, result = createResult()) =>
  serializeAudit(format, { result }, parseHTML('<html></html>').document, (svg) => svg.outerHTML);

describe('an export', () => {
  test.each(['svg', 'html'])(
    'as %s has a map for each lane, says how it was made, and keeps text as text',
    (format) => {
      const page = new DOMParser().parseFromString(
        renderFile(format),
        format === 'svg' ? 'image/svg+xml' : 'text/html',
      );
      const text = [...page.querySelectorAll('text, p, td')].map((each) => each.textContent).join(' ');
      expect(page.querySelectorAll('script')).toHaveLength(0);
      expect(page.querySelectorAll('[data-layer=reached]')).toHaveLength(2);
      expect([...page.querySelectorAll('[data-finding] text')].map((pin) => pin.textContent)).toEqual(['1', '2']);
      for (const part of [NASTY, '5,000 steps', 'seed 7', '8 × 12 px', 'jump 400 px/s', 'not proof', '(28, 42)'])
        expect(text).toContain(part);
      expect(text).toContain('collision-lab audit scene.json');
    },
  );

  test('as HTML holds the scene that was played', () => {
    const scene = JSON.parse(parseHTML(renderFile('html')).document.querySelector('pre.scene').textContent);
    expect(createTestScene(scene)).toEqual(createResult().scene);
  });

  test('as CSV has a row for each finding and for a lane with none, and no formula', () => {
    const { data } = Papa.parse(renderFile('csv').trim(), { header: true });
    expect(data).toMatchObject([
      { lane: `'${NASTY}`, kind: 'snagged', x: '28', y: '42', tick: '30', seed: '7', heroJump: '400' },
      { kind: 'unreachable', goal: `'${NASTY}`, scene: `'${NASTY}` },
      { lane: 'Character', kind: '', steps: '5000', cellsReached: '3' },
    ]);
  });

  test('as JSON has each finding with the input that replays it', () => {
    expect(JSON.parse(renderFile('json'))).toMatchObject({
      scene: NASTY,
      steps: 5000,
      seed: 7,
      hero: { width: 8, height: 12, jump: 400 },
      lanes: [{ findings: FINDINGS }, { findings: [] }],
    });
  });

  test.skipIf(process.platform === 'win32')('gives a command that a shell reads back word for word', () => {
    const command = formatAuditCommand({ result: createResult(), source: ['my level.tmx'] });
    const words = execFileSync('sh', ['-c', `printf '%s|' ${command}`], { encoding: 'utf8' });
    expect(words).toBe(`collision-lab|audit|my level.tmx|--steps|5000|--seed|7|--jump|400|--goal|${NASTY}|`);
  });

  test.each([
    [{}, 'Faults were found under 1 of 2 methods.'],
    [{ findings: [] }, 'No fault was found.'],
    [{ allow: ['snagged', 'unreachable'] }, 'Only faults that are allowed were found.'],
    [{ findings: [], status: 'stopped' }, 'No fault was found. The search did not finish under 2 of 2 methods.'],
    [{ findings: [], status: 'failed' }, 'The audit failed under 2 of 2 methods.'],
  ])('has the verdict that fits %j', (fields, verdict) =>
    expect(formatAuditVerdict(createResult(fields))).toBe(verdict),
  );
});

describe('a map', () => {
  /** One screen pixel to one of the world. */
  const PLAIN = { x: 50, y: 50, scale: 1, width: 100, height: 100 };

  test('puts tiles and cells where they are', () => {
    expect(new LevelPicture(createTestScene(ROOM), []).createPaths(PLAIN).solid).toBe('M0 48H96V64H0z');
    expect(createLanePaths({ map: MAP, findings: [] }, PLAIN).reached).toBe('M8 40H32V48H8z');
  });

  test('of a large level keeps a thin floor, stays small, and is framed on what was reached', () => {
    const rows = Array.from({ length: 1024 }, (_, row) => (row === 701 ? '#' : '.').repeat(1024));
    const picture = new LevelPicture(createTestScene({ ...ROOM, tiles: { size: 16, rows } }), []);
    const { partlySolid } = picture.createPaths({ x: 8192, y: 8192, scale: 1 / 128, width: 128, height: 128 });
    expect(partlySolid).toBe('M0 86H128V88H0z');
    expect(computeMapBounds(picture, [{ map: MAP, findings: [] }])).toEqual([0, 0, 176, 192]);
  });

  test('keeps the pins of findings at one position apart, and inside it', () => {
    const pins = layOutPins(Array(4).fill(finding('snagged', [50, 2])), PLAIN).map(({ position }) => position);
    expect(pins).toHaveLength(4);
    for (const [n, [x, y]] of pins.entries()) {
      expect(y).toBeGreaterThanOrEqual(PIN_RADIUS);
      for (const other of pins.slice(0, n))
        expect(Math.hypot(x - other[0], y - other[1])).toBeGreaterThan(2 * PIN_RADIUS);
    }
  });
});

test.each([
  [300, 60, []],
  [437, 30, []],
  [0, 60, [{ type: 'jump', body: 'hero', speed: 210, holdTicks: 9 }]],
])(
  'the height that is given for a jump is the one that is jumped: %d px/s at %d ticks per second, %j',
  (jump, tickRate, rules) => {
    const bodies = [{ ...ROOM.bodies[0], control: { jump } }];
    const scene = createTestScene({ ...ROOM, bodies, tickRate, rules });
    const world = createSimulation(createWorldSetup(scene), getLaneMethod(scene.lanes[1]));
    let top = Infinity;
    for (let tick = 0; tick < 60; tick++) {
      world.step(tick > 2 ? BUTTONS.up : 0);
      top = Math.min(top, getBodyBounds(world, 0)[1]);
    }
    expect(computeJumpHeight(scene)).toBeCloseTo(36 - top, 6);
    expect(parseFloat(describeHeroSettings(scene).jump)).toBeCloseTo((36 - top) / 16, 1);
  },
);
