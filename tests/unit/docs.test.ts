/** The manual's samples and commands are run, and its links and names are looked up. */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { parseBaseline } from '../../src/audit/baseline-format.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import * as library from '../../src/index.ts';
import * as levels from '../../src/levels/index.ts';
import { checkExpectations } from '../../src/live/expectations.ts';
import { ALGORITHMS } from '../../src/scene/algorithms.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { presets } from '../../src/scene/presets.ts';
import { sceneSchema } from '../../src/scene/schema.ts';
import { rules } from '../../src/sim/rules/registry.ts';
import { createCorridorSource } from '../helpers/corridor-game.ts';
import { TILESET, createTmx, createWallsLayer } from '../helpers/levels.ts';
import { createBox } from '../helpers/shapes.ts';

const PAGES = ['README.md', ...fs.readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const readText = (page) => fs.readFileSync(page, 'utf8');
const blocks = PAGES.flatMap((page) =>
  [...readText(page).matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, code]) => ({ page, language, code })),
);
const everything = PAGES.map(readText).join('\n');

const directory = fs.mkdtempSync(join(tmpdir(), 'collision-lab-'));
afterAll(() => fs.rmSync(directory, { recursive: true }));
const cli = (...words) =>
  spawnSync(process.execPath, [resolve('dist/node/cli.js'), ...words], {
    cwd: directory,
    encoding: 'utf8',
    timeout: 100_000,
  });

// The files that the commands speak of.
const SIDE = 120;
const SIZE = `width="${SIDE}" height="${SIDE}"`;
const CAVE = createTmx(
  TILESET + createWallsLayer(Array.from({ length: SIDE * SIDE }, (_, cell) => +(cell % 11 === 0)).join(), SIZE),
  SIZE,
);
fs.writeFileSync(join(directory, 'cave.tmx'), CAVE.replace('name="Walls"', 'name="Rock"'));
const EXIT = '<objectgroup name="Entities"><object type="Exit" x="48" y="32" width="8" height="16"/></objectgroup>';
const ROOM_SIZE = 'width="5" height="4"';
const ROOM_WALLS = createWallsLayer('1,1,1,1,1, 1,0,0,0,1, 1,0,0,0,1, 1,1,1,1,1', ROOM_SIZE);
fs.writeFileSync(join(directory, 'level.tmx'), createTmx(TILESET + ROOM_WALLS + EXIT, ROOM_SIZE));
fs.writeFileSync(join(directory, 'kisten.csv'), 'Name;X;Y;Breite;Höhe;Ebene\nKiste;1;2;3;4;1\n');
fs.writeFileSync(join(directory, 'game.ts'), createCorridorSource());
/** By file name: a page, and the index of one of its `ts` samples. */
const MODULES = {
  'my-grid.ts': ['docs/your-algorithm.md', 0],
  'my-move.ts': ['docs/your-movement.md', 0],
  'my-slopes.ts': ['docs/your-movement.md', 1],
};
for (const [name, [from, index]] of Object.entries(MODULES))
  fs.writeFileSync(
    join(directory, name),
    blocks.filter(({ page, language }) => page === from && language === 'ts')[index].code,
  );

const RUNNERS = {
  /** A baseline, a scene, a field of one, or an expectation. */
  json(code) {
    const sample = JSON.parse(code);
    if (sample.levels) return expect(parseBaseline(code).levels).toMatchObject(sample.levels);
    const bodies = ['crate', 'wall'].map((id) => ({ id, shape: createBox(0, 0, 1, 1) }));
    if (!sample.says) return expect(parseScene({ version: 1, bodies, ...sample })).toMatchObject(sample);
    const scene = parseScene({
      version: 1,
      generator: {},
      lanes: [{}, { broadPhase: 'brute-force' }],
      expect: [sample],
    });
    return expect(checkExpectations(scene)).toMatchObject([{ holds: true }]);
  },

  /** A comment after a call is what it returns. */
  async js(code) {
    const checked = code
      .replace(/^import (\{.*\}) from 'collision-lab\/levels';/m, 'const $1 = levels;')
      .replace(/^import (\{.*\}) from 'collision-lab';/m, 'const $1 = library;')
      .replace(
        /^(.+); \/\/ (?:(Uint32Array) )?([[{].*)$/gm,
        (_, call, type, value) => `expect(${call}).toEqual(${type ? `${type}.from(${value})` : value});`,
      );
    const written = [];
    const engine = {
      levels,
      readFile: (path) => fs.promises.readFile(join(directory, path)),
      frame: 1,
      bodies: [{ id: 'a', x: 1, y: 2, width: 3, height: 4 }],
      fs: { writeFileSync: (...given) => written.push(given) },
    };
    const runSample = new Function('library', 'expect', ...Object.keys(engine), `return (async () => {${checked}})()`);
    await runSample(library, expect, ...Object.values(engine));
    for (const [name, text] of written) {
      fs.writeFileSync(join(directory, name), text);
      expect(JSON.parse(cli('run', name, '--json').stdout).lanes[0].bodies).toMatchObject([
        { id: 'a', bounds: [1, 2, 4, 6] },
      ]);
    }
  },

  /** A module, which a command of its page checks. */
  ts: (code) => expect(Object.keys(MODULES).map((name) => readText(join(directory, name)))).toContain(code),

  /** A CI job, whose command runs as its first shard. */
  yaml: (code) => RUNNERS.sh(code.match(/run: npx (.*)/)[1].replace('${{ matrix.shard }}', '1')),

  sh(code) {
    for (const [program, ...words] of code
      .trim()
      .split('\n')
      .map((line) => line.split('#')[0].trim().split(/\s+/))) {
      if (words[0] === 'audit' && !words.includes('--steps')) words.push('--steps', '2000');
      // `npm start` and `npm test` are what the browser tests and this one run under.
      if (program === 'npm') expect(Object.keys(JSON.parse(readText('package.json')).scripts)).toContain(words.at(-1));
      else expect([program, cli(...words)]).toMatchObject(['collision-lab', { status: 0 }]);
    }
  },
};

const game = blocks.find(({ page, code }) => page === 'docs/library.md' && code.includes('requestAnimationFrame'));

test('the library’s platformer is played: over the slope, onto the lift and up to the coin', () => {
  const [listeners, drawn] = [{}, { boxes: [] }];
  const context = {
    canvas: {},
    fillRect: (...rectangle) => drawn.boxes.push(rectangle),
    fillText: (text) => (drawn.text = text),
    lineTo() {},
    fill() {},
  };
  let [next, nowMs] = [undefined, 0];
  const page = {
    createSpace: library.createSpace,
    addEventListener: (type, listener) => (listeners[type] = listener),
    requestAnimationFrame: (frame) => (next = frame),
    document: { createElement: () => ({ getContext: () => context }), body: { appendChild: (canvas) => canvas } },
  };
  new Function(...Object.keys(page), game.code.replace(/^import .*/, ''))(...Object.values(page));
  /** Where the hero's feet are drawn after holding a key, on a screen of 120 Hz. */
  function hold(key, ticks) {
    listeners.keydown({ key });
    for (let frame = 0; frame < 2 * ticks; frame++) next((nowMs += 1000 / 120));
    listeners.keyup({ key });
    const [x, y] = drawn.boxes.findLast(([, , width, height]) => width === 10 && height === 14);
    return [x, y + 14];
  }
  expect(hold('none', 30)).toEqual([24, 80]);
  const [x, feet] = hold('ArrowRight', 40);
  expect([x, feet]).toEqual([expect.closeTo(84, -0.7), expect.closeTo(80 - (x + 10 - 64) / 2, 6)]);
  expect(hold('ArrowUp', 8)[1]).toBeLessThan(feet - 20);
  expect([hold('ArrowRight', 150), drawn.text]).toEqual([[294, 80], 'Coins left: 1']);
  hold('ArrowUp', 2);
  hold('none', 130);
  expect(drawn.text).toBe('Coins left: 0');
});

// The snippets that record an engine, and the sample chapter, are run beside the other tests of engines and the guide.
// So are the adapters for a user's game, and the commands that audit them.
const isSnippet = ({ page, language, code }) =>
  (page === 'docs/recording.md' && language === 'js') ||
  (page === 'README.md' && (language !== 'sh' || code.includes('audit.ts'))) ||
  ['docs/guide.md', 'docs/your-game.md'].includes(page);

test.each(blocks.filter((block) => block !== game && !isSnippet(block)))(
  '$page: its $language sample runs',
  async ({ language, code }) => {
    expect.hasAssertions();
    await RUNNERS[language](code);
  },
);

describe.each(PAGES)('%s', (page) => {
  test('links only to files and headings that exist', () => {
    const listAnchors = (file) =>
      [...readText(file).matchAll(/^#+ (.*)/gm)].map(([, words]) =>
        words
          .replace(/.*\{#(.*)\}$/, '$1')
          .toLowerCase()
          .replace(/[^\w\s-]/g, '')
          .replaceAll(' ', '-'),
      );
    const prose = readText(page).replace(/^```.*?^```/gms, '');
    const broken = [...prose.matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return !fs.existsSync(file) || (anchor && !listAnchors(file).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  test.runIf(page !== 'README.md')('is in the README’s table', () =>
    expect(readText('README.md')).toContain(`(${page})`),
  );
});

test('the manual names only scripts and flags that exist, and every flag', () => {
  const { scripts } = JSON.parse(readText('package.json'));
  expect([...everything.matchAll(/npm run ([\w:]+)/g)].filter(([, name]) => !scripts[name])).toEqual([]);
  const help = [
    '',
    'run',
    'compare',
    'sweep',
    'tunnelling-map',
    'audit',
    'advise',
    'import',
    'check',
    'export-site',
    'render',
  ]
    .map((name) => cli(...(name ? [name] : []), '--help').stdout)
    .join();
  const flagsIn = (text) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]+/g))].sort();
  const notOurs = ['--git', '--help', '--save-dev', '--test', '--version'];
  const [named, known] = [everything, help].map((text) => flagsIn(text).filter((flag) => !notOurs.includes(flag)));
  expect(named).toEqual(known);
});

test('the manual has every algorithm, rule and field of a scene', () => {
  const ids = [...Object.values(ALGORITHMS).flat(), ...libraries, ...rules].map(({ id }) => id);
  expect([...ids, ...Object.keys(sceneSchema.shape)].filter((name) => !everything.includes(`\`${name}\``))).toEqual([]);
});

test('every preset has a thumbnail, and every thumbnail a preset', () => {
  expect(fs.readdirSync('src/ui/gallery/thumbnails').sort()).toEqual(presets.map(({ name }) => `${name}.webp`).sort());
});
