import { describe, expect, test } from 'vitest';
import { computeAreaMoments, toOutline } from '../../src/kit/geometry/polygon.ts';
import { computeShapeBounds } from '../../src/kit/geometry/shapes.ts';
import { checkFileSize } from '../../src/support/input-checks.ts';
import { InputError } from '../../src/support/input-error.ts';
import { readScene } from '../helpers/read-scene.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { copyBodySpec, DEFAULT_BODY } from '../../src/sim/body-spec.ts';
import { createBox, createPolygon } from '../helpers/shapes.ts';
import { createTestScene } from '../helpers/worlds.ts';

describe('the schema', () => {
  test('needs only a version', () => {
    expect(createTestScene({})).toMatchObject({
      tickRate: 60,
      gravity: [0, 0],
      restitution: 0,
      friction: 0,
      bodies: [],
      lanes: [{ broadPhase: 'grid', narrowPhase: 'sat', motion: 'discrete' }],
    });
  });

  const unit = createBox(0, 0, 1, 1);
  test.each([
    [{ version: 2 }, 'version: expected 1, the version that this release reads, found 2'],
    [
      { bodies: [{ shape: unit }, { shape: { ...unit, width: -3 } }] },
      'bodies[1].shape.width: expected at least 0, found -3',
    ],
    [{ bodies: [{ shape: { ...unit, x: '4' } }] }, 'bodies[0].shape.x: expected a number, found "4"'],
    [
      { bodies: [{ shape: { type: 'circle', x: 0, y: 0 } }] },
      'bodies[0].shape.radius: expected a number, but it is missing',
    ],
    [{ bodies: [{ shape: { type: 'star' } }] }, 'bodies[0].shape.type: expected one of box, circle, polygon, capsule'],
    [{ bodies: [{ shape: unit, velocty: [1, 0] }] }, 'bodies[0]: unknown field "velocty"'],
    [
      { bodies: [{ shape: createPolygon([0, 0], [9, 0], [2, 2], [0, 9]) }] },
      'bodies[0].shape.points: expected a convex polygon',
    ],
    [{ bodies: [{ shape: createPolygon(...Array.from({ length: 257 }, () => [0, 0])) }] }, 'the limit is 256 vertices'],
    [{ bodies: [{ shape: createBox(2e9, 0, 1, 1) }] }, 'bodies[0].shape.x: expected a number within ±1,000,000,000'],
    [{ bodies: [{ shape: createBox(9e8, 0, 9e8, 1) }] }, 'bodies[0].shape: reaches beyond ±1,000,000,000'],
    [{ bodies: ['a', 'b', 'a'].map((id) => ({ id, shape: unit })) }, 'bodies[2].id: bodies[0] has this id too'],
    [{ bodies: [{ shape: unit, static: true, kind: 'actor' }] }, 'bodies[0].static: contradicts the kind "actor"'],
    [{ lanes: [{ broadPhase: 'octree' }] }, 'lanes[0].broadPhase: expected one of brute-force, grid'],
    [{ lanes: [{ substeps: 0 }] }, 'lanes[0].substeps: expected a whole number from 1 to 1024, found 0'],
    [{ lanes: Array.from({ length: 9 }, () => ({})) }, 'lanes: the limit is 8 viewports'],
    [{ generator: { count: 200_001 } }, 'generator.count: 200,001 bodies, and the limit is 200,000'],
    [{ tiles: { size: 16, rows: ['##', '#x'] } }, 'tiles.rows[1]: column 1 is "x": expected one of . #'],
    [
      { tiles: { size: 16, rows: ['#'.repeat(4097)] } },
      'tiles.rows[0]: the limit for a tile map is 4,096 cells a side',
    ],
    [{ bodies: [{ shape: unit, static: true, control: {} }] }, 'bodies[0].control: only an actor or a dynamic body'],
    [{ input: [5, 5].map((tick) => ({ tick, hold: [] })) }, 'input: expected rising ticks'],
    [{ input: [{ tick: 0, hold: ['jump'] }] }, 'input[0].hold[0]: expected one of left, right, up, down, found "jump"'],
    [
      { sliders: [{ label: 'x', body: 'a', field: 'width', min: 1, max: 2 }] },
      'sliders[0].body: expected the id of a box',
    ],
  ])('names the field and the cause (%#)', (fields, message) => {
    expect(() => createTestScene(fields)).toThrow(InputError);
    expect(() => createTestScene(fields)).toThrow(message);
  });
});

describe('a file', () => {
  const text = '{\r\n"version": 1,\r\n"title": "Café"\r\n}';
  test.each([
    ['UTF-8', Buffer.from(text)],
    ['Windows-1252', Buffer.from(text, 'latin1')],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16, big end first', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('in %s opens', (_, bytes) => {
    expect(readScene(bytes).title).toBe('Café');
  });

  test.each([
    ['', 'the file is empty'],
    ['{\n  "version": 1\n  "title": "x" }', 'line 3, column 3: not valid JSON (comma expected)'],
    ['[1]', 'the scene: expected an object'],
    ['null', 'the scene: expected an object'],
    ['['.repeat(100_000), 'not valid JSON'],
  ])('that is invalid reports the location (%#)', (broken, message) => {
    expect(() => readScene(Buffer.from(broken))).toThrow(message);
  });

  test('that is too large is rejected by its size', () => {
    expect(() => checkFileSize(60 * 1024 * 1024)).toThrow('the file is 60 MB, and the limit is 50 MB');
  });
});

describe('the generator', () => {
  const generate = (generator, seed = 1) =>
    createWorldSetup(createTestScene({ seed, generator: { count: 2000, ...generator } }));
  const widths = ({ bodies }) => bodies.map(({ shape }) => computeShapeBounds(shape)[2] - computeShapeBounds(shape)[0]);

  test('gives the same bodies for a seed, and others for another', () => {
    const listSpecs = (seed) => generate({}, seed).bodies.map((spec) => copyBodySpec(spec));
    expect(listSpecs(1)).toEqual(listSpecs(1));
    expect(listSpecs(2)[0]).not.toEqual(listSpecs(1)[0]);
  });

  test('gives specs whose copies have every field, and whose shape is the same at each read', () => {
    const [spec] = generate({ shapes: ['polygon'], spin: 30, clustering: 1 }).bodies;
    const copy = copyBodySpec(spec, { appearAt: 5 });
    expect(Object.keys(copy)).toEqual(Object.keys(DEFAULT_BODY));
    expect(copy).toMatchObject({ shape: spec.shape, rotates: true, appearAt: 5, vanishAt: Infinity, density: 1 });
    expect(copy.tether.stiffness).toBeGreaterThan(0);
  });

  test.each([100, 5000])('keeps its density with %d bodies, all inside the walls', (count) => {
    const { bodies, walls } = generate({ count, density: 0.2, sizeSpread: 3, shapes: ['box', 'circle', 'polygon'] });
    const covered = bodies.reduce((sum, { shape }) => sum + computeAreaMoments(toOutline(shape)).area, 0);
    expect(covered / (walls[2] * walls[3])).toBeCloseTo(0.2, 1.6);
    expect(
      bodies.every(({ shape }) =>
        computeShapeBounds(shape).every((edge, side) => edge >= 0 && edge <= walls[2 + (side % 2)]),
      ),
    ).toBe(true);
  });

  test('applies its parameters', () => {
    const spread = widths(generate({ sizeSpread: 12 }));
    expect(Math.max(...spread) / Math.min(...spread)).toBeCloseTo(12, 6);
    expect(generate({ moving: 0.25 }).bodies.filter((body) => body.kind === 'dynamic').length / 2000).toBeCloseTo(
      0.25,
      1,
    );
    expect(
      generate({ speed: 200 }).bodies.reduce((sum, body) => sum + Math.hypot(...body.velocity), 0) / 2000,
    ).toBeCloseTo(200, -1);
    const { bodies, walls } = generate({ clustering: 0.8, clusters: [[0.1, 0.5]] });
    expect(bodies.filter(({ shape }) => shape.x < 0.25 * walls[2]).length / 2000).toBeCloseTo(0.8 + 0.2 * 0.25, 1);
  });
});

test('generated bodies have the same fields in whatever order they are read', () => {
  const generator = { count: 12, copies: 3, spin: 40, asleep: 0.3, shapes: ['polygon', 'capsule'] };
  const createSpecs = () => createWorldSetup(createTestScene({ generator })).bodies;
  const expected = createSpecs().map((spec) => copyBodySpec(spec));
  const specs = createSpecs();
  expect(new Set(expected.map(({ score }) => score)).size).toBe(12);
  for (const name of ['shape', 'velocity', 'angle', 'spin', 'score'])
    for (const index of [11, 0, 0, 7, 6, 11]) expect(specs[index][name]).toEqual(expected[index][name]);
});

test.each([
  [{ moving: 0.5 }, ({ kind }) => kind === 'static'],
  [{ clustering: 0.5 }, ({ tether }) => tether !== undefined],
  [{ teleporting: 0.5 }, ({ teleports }) => teleports],
])('a generator with only %o applies it to some bodies', (parameters, isAffected) => {
  const { bodies } = createWorldSetup(createTestScene({ generator: { count: 20, ...parameters } }));
  expect(new Set(bodies.map(isAffected))).toEqual(new Set([true, false]));
});
