// The listings as the page copies and steps them. listing-examples.test.ts compares their results with the kit's.
import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { moveBox } from '../../src/listing/examples/axis-separated.ts';
import { collideBoxes } from '../../src/listing/examples/box-test.ts';
import { findPairs as findGridPairs } from '../../src/listing/examples/grid.ts';
import { findPairs as findQuadtreePairs } from '../../src/listing/examples/quadtree.ts';
import { collidePolygons } from '../../src/listing/examples/sat.ts';
import { sweepBox } from '../../src/listing/examples/slab-sweep.ts';
import { getSourceText, LISTING_IDS, LISTINGS } from '../../src/listing/listing.ts';
import { loadListing } from '../../src/listing/load.ts';
import { recordSteps } from '../../src/listing/record.ts';

const createBox = (minX, minY, maxX, maxY) => ({ minX, minY, maxX, maxY });
const createRectangle = (minX, minY, maxX, maxY) => [
  [minX, minY],
  [maxX, minY],
  [maxX, maxY],
  [minX, maxY],
];

/** The vertex (155, 130) is 40 / √5 behind the edge from (150, 80) to (180, 140), whose normal is (2, -1) / √5. */
const POLYGON_CONTACT = {
  depth: expect.closeTo(40 / Math.sqrt(5), 9),
  normal: [expect.closeTo(2 / Math.sqrt(5), 9), expect.closeTo(-1 / Math.sqrt(5), 9)],
};
const PAIRS = [
  [0, 1],
  [4, 5],
];

/** Derived from each example's input without running any implementation. */
const EXPECTED_OUTPUTS = {
  'box-test': { depth: 200 - 170, normal: [1, 0] },
  // The wall starts at column 7, and the floor at row 6.
  'axis-separated': { x: 7 * 32 - 28, y: 6 * 32 - 40, isBlockedX: true, isBlockedY: true },
  'slab-sweep': { time: (160 - 60) / 250, normal: [-1, 0] },
  sat: POLYGON_CONTACT,
  gjk: POLYGON_CONTACT,
  grid: PAIRS,
  quadtree: PAIRS,
  bvh: PAIRS,
  'sweep-and-prune': PAIRS,
  'spatial-hash': [
    [0, 1],
    [3, 4],
  ],
  swept: { x: 192 - 20, y: 96 - 20 },
  character: { x: 72 - 20, y: 97 - 40, onGround: true },
  pixel: { x: 2 * 16, y: 36 - 10, width: 8, height: 12, remainderX: 0.25, remainderY: 0 },
  nms: [1, 3],
};

test.for(LISTING_IDS)('%s is copied verbatim, and runs standalone even in a CommonJS project', async (id) => {
  const source = getSourceText((await loadListing(id)).listing);
  expect(source).toBe(readFileSync(`src/listing/examples/${id}.ts`, 'utf8'));
  expect(source).not.toMatch(/^import /m);

  using directory = mkdtempDisposableSync(join(tmpdir(), 'listing-'));
  writeFileSync(join(directory.path, 'package.json'), '{ "type": "commonjs" }');
  writeFileSync(join(directory.path, `${id}.mts`), source);
  const env = { ...process.env, FORCE_COLOR: '0' };
  const { stdout } = await promisify(execFile)(process.execPath, [`${id}.mts`], { cwd: directory.path, env });
  expect(new Function(`return (${stdout});`)()).toEqual(EXPECTED_OUTPUTS[id]);
});

/** Returns each step's highlighted code, results, operands, sentence and marks. */
async function getSteps(id, inputOverrides = {}) {
  const { listing, figure } = await loadListing(id);
  const lines = getSourceText(listing).split('\n');
  const toRecord = (values) => Object.fromEntries(values.map(({ name, value }) => [name, value]));
  const { steps } = recordSteps(listing, figure, { ...listing.input, ...inputOverrides });
  return steps.map(({ site, values, text, marks }) => ({
    code: lines
      .slice(site.firstLine, site.lastLine + 1)
      .join('')
      .trim(),
    results: toRecord(values.filter(({ isResult }) => isResult)),
    operands: toRecord(values.filter(({ isResult }) => !isResult)),
    text,
    marks,
  }));
}

const getResults = (steps, name) => steps.flatMap(({ results }) => results[name] ?? []);

const RUN_WITHOUT_PROBES = {
  'box-test': ({ a, b }) => collideBoxes(a, b),
  'axis-separated': ({ level, box, dx, dy }) => moveBox(level, box, dx, dy),
  'slab-sweep': ({ mover, dx, dy, target }) => sweepBox(mover, dx, dy, target),
  sat: ({ a, b }) => collidePolygons(a, b),
  grid: ({ boxes, grid }) => findGridPairs(boxes, grid),
  quadtree: ({ boxes, world }) => findQuadtreePairs(boxes, world),
};

describe('stepping', () => {
  const steppedIds = LISTING_IDS.filter((id) => LISTINGS[id].isStepped);
  test.for(steppedIds)('%s gives the uninstrumented result wherever its shapes are dragged', async (id) => {
    const { listing, figure } = await loadListing(id);
    const offset = fc.oneof(
      fc.constant(0),
      fc.integer({ min: -12, max: 12 }).map((tens) => 10 * tens),
    );
    const visitedSites = new Set();
    const checkDrags = (drags) => {
      const input = figure.handles.reduce(
        (current, handle, index) => handle.translate(current, ...drags[index]),
        listing.input,
      );
      const { steps, result } = recordSteps(listing, figure, input);
      expect(result).toEqual(RUN_WITHOUT_PROBES[id](input));
      expect([figure.describeResult(result), ...steps.map(({ text }) => text)].join()).not.toMatch(
        /NaN|undefined|null/,
      );
      const coordinates = steps.flatMap(({ marks }) => marks.flatMap((mark) => mark.position ?? mark.points.flat()));
      expect(coordinates.every(Number.isFinite)).toBe(true);
      for (const { site } of steps) visitedSites.add(site);
    };
    const drags = fc.tuple(...figure.handles.map(() => fc.tuple(offset, offset)));
    await fc.assert(fc.property(drags, checkDrags), { seed: 1, numRuns: 80 });
    // Random drags rarely give polygons that only an edge of b separates.
    if (id === 'sat')
      checkDrags([
        [0, 0],
        [-80, 62],
      ]);
    // Every explainer has run, so each variable that it reads exists.
    expect(visitedSites.size).toBe(Object.values(figure.createExplainers(listing.input)).flatMap(Object.keys).length);
    if (listing.input.boxes) expect(figure.handles).toHaveLength(listing.input.boxes.length);
  });

  test('the AABB test highlights each line in turn, with its values', async () => {
    const steps = await getSteps('box-test', { a: createBox(0, 0, 100, 50), b: createBox(70, 40, 130, 90) });
    expect(steps.map(({ code, results }) => [code.split(' = ')[0], ...Object.values(results)])).toEqual([
      ['const right', 30],
      ['const left', 130],
      ['const down', 10],
      ['const up', 90],
      ['const depthX', 30],
      ['const depthY', 10],
      ['const depth', 10],
      ['if (depth <= 0) {', false],
      ['const normal: Point', [0, 1]],
      ['return { depth, normal };', 10, [0, 1]],
    ]);
    expect(steps[0].operands).toEqual({ 'a.maxX': 100, 'b.minX': 70 });
    // `signX` is in the branch that is not evaluated.
    expect(steps[8].operands).toEqual({ depthX: 30, depthY: 10, signY: 1 });
    const [start, end] = steps.at(-1).marks.find(({ kind }) => kind === 'arrow').points;
    expect([start[1], end[1], end[0] - start[0]]).toEqual([40, 50, 0]);
  });

  test('the sweep shows the entry and exit time of each slab, and why it misses', async () => {
    const sweep = { mover: createBox(0, 0, 10, 10), dx: 100, dy: 100, target: createBox(30, 70, 40, 90) };
    const steps = await getSteps('slab-sweep', sweep);
    expect(Object.assign({}, ...steps.map(({ results }) => results))).toMatchObject({
      enterX: 0.2,
      exitX: 0.4,
      enterY: 0.6,
      exitY: 0.9,
      enter: 0.6,
      exit: 0.4,
    });
    expect(steps.at(-1)).toMatchObject({ code: 'return null;', text: expect.stringContaining('never inside both') });
  });

  test('SAT shows the depth on each edge, and stops at the first separating edge', async () => {
    const getDepths = async (b) => getResults(await getSteps('sat', { a: createRectangle(0, 0, 40, 40), b }), 'depth');
    expect(await getDepths(createRectangle(30, 5, 70, 25))).toEqual([25, 10, 35, 70, 35, 70, 25, 10]);
    expect(await getDepths(createRectangle(50, 5, 70, 25))).toEqual([25, -10]);
  });

  test('axis-separated movement backs out of each tile in turn, and warns of a start inside one', async () => {
    const steps = await getSteps('axis-separated', { dx: 160, dy: -10 });
    expect(getResults(steps, 'box[axis]')).toEqual([260, 256 - 28, 224 - 28, 70]);
    expect(getResults(steps, 'returns')).toEqual([true, false]);
    const [first] = await getSteps('axis-separated', { box: { x: 230, y: 80, width: 28, height: 40 } });
    expect(first.text).toContain('starts inside a tile');
  });

  test('the grid tests a pair once, though it shares two cells', async () => {
    const steps = await getSteps('grid', { boxes: [createBox(10, 10, 100, 30), createBox(20, 20, 110, 40)] });
    expect(getResults(steps, 'right')).toEqual([1, 1]);
    expect(steps.filter(({ code }) => code.startsWith('cells['))).toHaveLength(4);
    expect(steps.filter(({ code }) => code.endsWith('continue;'))).toHaveLength(1);
    expect(steps.at(-1).text).toContain('tested 1 pair of');
  });

  test('the quadtree keeps a box that crosses a dividing line', async () => {
    const boxes = [createBox(10, 10, 20, 20), createBox(200, 200, 210, 210), createBox(150, 10, 170, 20)];
    const steps = await getSteps('quadtree', { boxes });
    expect(getResults(steps, 'quadrant')).toEqual([0, 3, -1]);
    expect(steps.map(({ text }) => text)).toContain(
      'The square is cut in four. It hands down 2 boxes, and keeps box 2.',
    );
    expect(steps.at(-1).text).toContain('tested 1 pair of');
  });

  test('an explainer that names a missing statement or variable throws', async () => {
    const { listing, figure } = await loadListing('box-test');
    const recordWith = (explainers) => () =>
      recordSteps(listing, { ...figure, createExplainers: () => ({ collideBoxes: explainers }) }, listing.input);
    expect(recordWith({ 'const missing': () => [''] })).toThrow('start with "const missing", but found 0');
    expect(recordWith({ 'const right': ({ missing }) => [missing] })).toThrow('There is no variable missing');
  });
});
