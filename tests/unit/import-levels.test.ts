import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createEmptyBounds, computeShapeBounds, mergeBounds } from '../../src/kit/geometry/shapes.ts';
import { isStaticLevel } from '../../src/scene/import/static-level.ts';
import { findValues, listAllValues } from '../../src/levels/select-roles.ts';
import { createLevelScene } from '../../src/scene/import/level-scene.ts';
import { isLevelMap } from '../../src/scene/import/model.ts';
import { getDefaultSwarmSize, addHero, addSwarm } from '../../src/scene/import/add-bodies.ts';
import { readImport } from '../../src/scene/import/read.ts';
import { detectContent } from '../../src/scene/import/detect-content.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { expectHeroBySolid } from '../helpers/hero.ts';
import { COCO, LDTK, readImportFile, ROOM, importLevelScene, createTmx, createWallsLayer } from '../helpers/levels.ts';
import { createBox } from '../helpers/shapes.ts';

const [H, V, D] = [0x80000000, 0x40000000, 0x20000000];
const getFixturePath = (name) => `tests/fixtures/import/${name}`;
const readFixtureJson = (name) => JSON.parse(readFileSync(getFixturePath(name), 'utf8'));
const readFile = (path) => (existsSync(path) ? readFileSync(path) : undefined);
const open = (name) =>
  readImport(
    { path: getFixturePath(name), content: detectContent(name, readFile(getFixturePath(name))), readFile },
    {},
    1000,
  );

const selectOnlySolid = (map, selector) =>
  new Map(listAllValues(map).map((value) => [value, findValues(map, selector).includes(value) ? 'solid' : 'none']));

/** The tile rows, and the bounds around all the bodies. */
function outcome(imported, solid) {
  const { scene } = isLevelMap(imported)
    ? createLevelScene(imported, solid ? selectOnlySolid(imported, solid) : new Map(), 1000)
    : imported;
  const all = scene.bodies.reduce(
    (bounds, { shape }) => mergeBounds(bounds, computeShapeBounds(shape)),
    createEmptyBounds(),
  );
  return { rows: scene.tiles?.rows, bodies: scene.bodies.length > 0 ? all.map((n) => +n.toFixed(6) + 0) : undefined };
}

test.each([
  ['iso-wide-tile.tmx', { bodies: [96, 32, 160, 64] }],
  ['grid-size-offset.tmx', { bodies: [16, 24, 32, 40] }],
  ['grid-size-diagonal.tmx', { bodies: [32, 0, 48, 32] }],
  ['class-property.tmx', { rows: ['', '.#'] }],
  ['class-property.tmj', { rows: ['', '.#'] }],
  ['collider-template.tmx', { bodies: [16, 24, 32, 32] }],
  ['group-name.tmx', { rows: ['', '.#'] }, 'Level'],
  ['group-name.tmx', { rows: ['', '.#'] }, 'level/rock:1'],
  ['point-only-tile.tmx', { rows: ['', '.#'] }, 'Walls'],
  ['hidden-parallax.tmx', { rows: ['', '.#'] }],
  ['hidden-parallax.tmx', { rows: ['...#'] }, 'Hills'],
  ['far-chunk.tmx', { rows: ['##'] }],
  ['split.ldtk', { rows: ['#.H'] }],
  ['split/One.ldtkl', { rows: ['#.H'] }],
  ['floor-value.ldtk', { rows: ['####'] }],
  ['tiles-layer.ldtk', { rows: ['##'] }],
  ['tiles-layer.ldtk', { rows: ['##'] }, 'Walls'],
  ['tiles-layer.ldtk', { rows: ['##'] }, 'Walls:solid'],
  ['coco-annotations.json', { bodies: [1, 2, 31, 42] }],
])('%s gives %j', (...[name, expected, solid]) => {
  expect(outcome(open(name), solid)).toEqual(expected);
});

describe('Tiled', () => {
  const layer = (name, cells, more = '', inside = '') =>
    `<layer name="${name}" width="2" height="2" ${more}>${inside}<data encoding="csv">${cells}</data></layer>`;
  const object = (gid, size) =>
    `<objectgroup name="Walls"><object gid="${gid}" x="100" y="100" ${size}/></objectgroup>`;
  const FIT = 'fillmode="preserve-aspect-fit"';

  // The image is 32 × 16 and offset by 4, 8. Its shape is the 8 × 4 at its top left.
  test.each([
    ['its own size', '', createWallsLayer('1,0,0,0'), [4, 8, 12, 12]],
    ['a flip leaves the offset alone', '', createWallsLayer(`${H + V + 1},0,0,0`), [28, 20, 36, 24]],
    ['diagonal', '', createWallsLayer(`${D + 1},0,0,0`), [4, -8, 8, 0]],
    ['stretched to the grid', 'tilerendersize="grid"', createWallsLayer('1,0,0,0'), [2, 8, 6, 12]],
    ['stretched, then turned', 'tilerendersize="grid"', createWallsLayer(`${D + H + 1},0,0,0`), [14, 8, 18, 12]],
    ['fitted to the grid', `tilerendersize="grid" ${FIT}`, createWallsLayer('1,0,0,0'), [2, 8, 6, 10]],
    ['a stretched object', '', object(1, 'width="64" height="64"'), [108, 68, 124, 84]],
    ['a fitted object', FIT, object(1, 'width="64" height="64"'), [108, 68, 124, 76]],
    ['a diagonal object', '', object(D + 1, 'width="64" height="16"'), [108, 44, 112, 60]],
    ['a centred object', 'objectalignment="center"', object(H + 1, ''), [112, 100, 120, 104]],
  ])('placement: %s', (_, attributes, inside, bodies) => {
    const tileset = `<tileset firstgid="1" tilewidth="32" tileheight="16" ${attributes}><tileoffset x="4" y="8"/>
      <tile id="0"><objectgroup><object width="8" height="4"/></objectgroup></tile></tileset>`;
    expect(outcome(readImportFile('a.tmx', createTmx(tileset + inside)))).toEqual({ bodies });
  });

  test.each([
    ['name="collides" value=""', true],
    ['name="collision" type="object" value="0"', true],
    ['name="collision" value="platform"', true],
    ['name="collides" type="float" value="0.0"', false],
    ['name="Solid" value="Off"', false],
    ['name="collision" value="ladder"', false],
    ['name="physics" type="class"', false, '<properties><property name="solid" value="false"/></properties>'],
  ])('Walls with the property %s: solid is %s', (...[attributes, isSolid, members = '']) => {
    const properties = `<properties><property ${attributes}>${members}</property></properties>`;
    expect(importLevelScene('a.tmx', createTmx(layer('Walls', '1,0,0,0', '', properties))).solidCellCount).toBe(
      +isSolid,
    );
  });

  test.each([
    ['a hidden group', `<group visible="0">${layer('Old', '0,1,0,0')}</group>`],
    ['a parallax group', `<group parallaxy="0.5">${layer('Far', '0,1,0,0')}</group>`],
    ['a background group', `<group name="Background">${layer('Trees', '0,1,0,0')}</group>`],
    ['water', layer('Water', '0,1,0,0')],
  ])('the solid fallback skips %s, and reports it', (_, other) => {
    expect(importLevelScene('a.tmx', createTmx(layer('Ground', '1,0,0,0') + other))).toMatchObject({
      scene: { tiles: { rows: ['#'] } },
      warnings: [expect.stringMatching(/^1 cell of .*: not solid/)],
    });
  });

  test('a hidden layer in a group named Collision is solid, but decoration there is not', () => {
    const inside = layer('Rock', '1,0,0,0', 'visible="0"') + layer('Decor', '0,1,0,0');
    expect(outcome(readImportFile('a.tmx', createTmx(`<group name="Collision">${inside}</group>`)))).toEqual({
      rows: ['#'],
    });
  });

  test("a collision shape's template is found from its tileset, and named if it is missing", () => {
    const map = createTmx(`<tileset firstgid="1" source="sets/a.tsx"/>${createWallsLayer('1,0,0,0')}`);
    const files = {
      'sets/a.tsx': '<tileset><tile id="0"><objectgroup><object template="b.tj" x="2"/></objectgroup></tile></tileset>',
    };
    expect(readImportFile('a.tmx', map, { files }).missing).toEqual(['sets/b.tj']);
    files['sets/b.tj'] = { type: 'template', object: { width: 6, height: 6, ellipse: true } };
    expect(importLevelScene('a.tmx', map, { files }).scene.bodies[0].shape).toEqual({
      type: 'circle',
      x: 5,
      y: 3,
      radius: 3,
    });
  });

  test('the error for an unknown name lists the groups and layers', () => {
    expect(() => findValues(open('group-name.tmx'), 'Levl')).toThrow('expected one of Level, Rock');
  });
});

describe('LDtk', () => {
  test.each([
    ['Collisions', ['Ladders', 'deepWater', 'europe', 'water_wall'], 'H.##'],
    ['Collisions', ['wall', 'floor', 'stairs', 'lava'], '###^'],
    ['Terrain', ['floor', 'grass', 'rock', 'spikes'], '###^'],
    ['Terrain', ['floor', 'grass', 'rock', 'wall'], '..##'],
  ])('in %s, the values %j give %s', (name, values, row) => {
    const project = readFixtureJson('floor-value.ldtk');
    project.levels[0].layerInstances[0].__identifier = name;
    project.defs.layers[0].intGridValues.forEach((value, n) => (value.identifier = values[n]));
    expect(outcome(readImportFile('a.ldtk', project))).toEqual({ rows: [row] });
  });

  test.each(['Walls', 'Wall_shadows'])('the AutoLayer %s over an IntGrid is solid only when selected', (name) => {
    const project = readFixtureJson('floor-value.ldtk');
    const autoLayerTiles = [{ px: [16, 0], t: 3 }];
    const tileLayer = { __identifier: name, __type: 'AutoLayer', __gridSize: 16, __pxTotalOffsetY: 16, autoLayerTiles };
    project.levels[0].layerInstances.push(tileLayer);
    expect(importLevelScene('a.ldtk', project)).toMatchObject({
      solidCellCount: 4,
      warnings: [`1 cell of "${name}": not solid`],
    });
    expect(outcome(readImportFile('a.ldtk', project), `${name}:3`)).toEqual({ rows: ['', '.#'] });
  });

  test('an enum tag picks the solid tiles of a layer of any name', () => {
    const project = readFixtureJson('tiles-layer.ldtk');
    const [layer] = project.levels[0].layerInstances;
    [layer.__identifier, layer.gridTiles[0].t] = ['Art', 5];
    expect(outcome(readImportFile('a.ldtk', project))).toEqual({ rows: ['.#'] });
  });

  test('a level file without its project gives a warning', () => {
    expect(readImportFile('split/One.ldtkl', readFixtureJson('split/One.ldtkl'))).toMatchObject({
      title: 'One',
      missing: [],
      warnings: [expect.stringContaining('project file')],
    });
  });

  test('a scene is titled by project and level', () => {
    const titles = ['Cave', 'Sky'].map(
      (level) => importLevelScene('maps/game.ldtk', LDTK, { answers: { level } }).scene.title,
    );
    expect([...titles, open('split/One.ldtkl').title]).toEqual(['game, Cave', 'game, Sky', 'split, One']);
  });
});

test('COCO annotations are selected by name, and missing fields give warnings', () => {
  const file = readFixtureJson('coco-annotations.json');
  file.images[0].file_name = 'pets.jpg';
  file.annotations.push({ image_id: 1, category_id: 2, bbox: [0, 0, 5, 5] }, { image_id: 1, caption: 'A cat' });
  expect(readImportFile('a.json', file, { answers: { image: 'pets.jpg', category: 'Cat' } })).toMatchObject({
    scene: { bodies: [{ shape: createBox(1, 2, 30, 40) }] },
    warnings: ['1 annotation without a bbox', '1 annotation of other categories', expect.stringMatching(/^Scores/)],
  });
  expect(() => readImportFile('a.json', [...COCO, file.annotations[0]])).toThrow(
    'detection 4, score: expected a number',
  );
});

const corridor = importLevelScene('a.tmx', readFile(getFixturePath('corridor.tmx')));

describe.each(['platformer', 'top-down'])('a %s hero starts next to a solid', (style) => {
  const sparse = (objects, cells = '') =>
    importLevelScene(
      'a.tmx',
      createTmx(`${cells}<objectgroup name="Walls">${objects}</objectgroup>`, 'width="3000" height="3000"'),
    );
  const ledge = '<object x="46000" y="1000" width="64" height="16"/>';
  const marker = '<object name="Player" x="300" y="40000"><point/></object>';

  test.each([
    ['in the one corridor of a large map', () => corridor],
    ['on one ledge', () => sparse(ledge)],
    ['far from its marker', () => sparse(ledge + marker)],
    ['on two tiles', () => sparse(marker, createWallsLayer('0,0,1,1'))],
    ['when the only tiles are along the top', () => sparse('', createWallsLayer('1,1,0,0'))],
    ['on a ball', () => sparse('<object x="900" y="900" width="200" height="200"><ellipse/></object>')],
    ['in a valley', () => sparse('<object x="900" y="900"><polyline points="0,0 64,32 128,0"/></object>')],
  ])('%s', (_, make) => {
    expectHeroBySolid(addHero(make(), style, 1000));
  });

  test('in a scene that was never a level', () => {
    const floor = { id: 'hero', shape: createBox(190, -100, 20, 400), angle: 90, static: true };
    const scene = parseScene({ version: 1, walls: [0, 0, 400, 300], response: 'none', bodies: [floor] });
    expectHeroBySolid(addHero(scene, style, 1000));
  });
});

test('a static level accepts a hero or a swarm, once', () => {
  const room = importLevelScene('a.tmx', ROOM);
  const swarm = addSwarm(room.scene, getDefaultSwarmSize(room.scene), 1000);
  expect(swarm).toEqual(addSwarm(room, getDefaultSwarmSize(room), 1000));
  const scenes = [room.scene, swarm, addHero(room.scene, 'top-down', 1000), parseScene({ version: 1 })];
  expect(scenes.map(isStaticLevel)).toEqual([true, false, false, false]);
});

describe('in Tiled', () => {
  const createProperty = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;

  test.each([`>${createProperty('collides', false)}`, `>${createProperty('sensor', true)}`, 'type="Sensor">'])(
    'a tile’s collision shape with %s is left out, and listed',
    (mark) => {
      const tileset = `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
        <object width="4" height="4"/><object x="8" width="8" height="8" ${mark}</object></objectgroup></tile></tileset>`;
      const level = readImportFile('a.tmx', createTmx(tileset + createWallsLayer('1,0,0,0')));
      expect(outcome(level).bodies).toEqual([0, 0, 4, 4]);
      expect(createLevelScene(level, new Map(), 9).warnings.join()).toMatch(/1 collision shape marked as a sensor/);
    },
  );

  test('a start on a solid layer is not solid, and a hidden solid layer is reported as hidden', () => {
    const objects = '<object width="4" height="4"/><object name="player" x="16" width="8" height="8"/>';
    const level = readImportFile(
      'a.tmx',
      createTmx(`<objectgroup name="Collision" visible="0">${objects}</objectgroup>`),
    );
    expect([outcome(level).bodies, createLevelScene(level, new Map(), 9).start]).toEqual([
      [0, 0, 4, 4],
      [20, 4],
    ]);
    expect(level.layers[0].values[0].reason).toMatch(/hidden/);
  });
});

test('with `hasFile`, an LDtk project defaults to the first level whose file is present', () => {
  const path = getFixturePath('split.ldtk');
  const data = readFixtureJson('split.ldtk');
  data.levels.unshift({ ...data.levels[0], identifier: 'Absent', externalRelPath: 'split/Absent.ldtkl' });
  const source = { path, content: { format: 'ldtk', data }, readFile };
  expect(readImport({ ...source, hasFile: existsSync }, {}, 1000)).toMatchObject({ name: 'One', missing: [] });
  expect(readImport({ ...source, hasFile: existsSync }, { level: 'Absent' }, 1000).name).toBe('Absent');
  expect(readImport({ ...source, hasFile: () => false }, {}, 1000).name).toBe('Absent');
  expect(readImport(source, {}, 1000).missing).toEqual([getFixturePath('split/Absent.ldtkl')]);
});
