import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { loadLevel } from '../../src/levels/load-level.ts';
import { TMJ } from '../helpers/levels.ts';
import { createBox } from '../helpers/shapes.ts';

function createFileSystem(files) {
  const requestedPaths = [];
  async function readFromMemory(path) {
    requestedPaths.push(path);
    if (!(path in files)) throw new Error(`ENOENT: ${path}`);
    return typeof files[path] === 'string' ? files[path] : JSON.stringify(files[path]);
  }
  return { requestedPaths, readFromMemory };
}

const TILED_FILES = {
  'maps/cave.tmx': `<map width="3" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../tiles/rock.tsx"/>
    <layer name="Walls" width="3" height="2"><data encoding="csv">0,0,2,1,1,0</data></layer>
    <objectgroup name="Obstacles">
      <object template="crate.tx" name="Heavy" x="4" y="6">
        <properties><property name="Mass" type="float" value="7.5"/></properties>
      </object>
      <object name="Player" x="20" y="3"><point/></object>
    </objectgroup>
  </map>`,
  'tiles/rock.tsx': `<tileset tilewidth="16" tileheight="16">
    <tile id="1" type="Ledge"><objectgroup><object x="0" y="0" width="16" height="4"/></objectgroup></tile>
  </tileset>`,
  'maps/crate.tx': `<template><object type="Crate" width="8" height="10"><properties>
    <property name="Mass" type="float" value="1"/><property name="Burns" type="bool" value="false"/>
  </properties></object></template>`,
};

test('a Tiled map gives tiles, objects and warnings, and each referenced file is read once', async () => {
  const { requestedPaths, readFromMemory } = createFileSystem(TILED_FILES);
  expect(structuredClone(await loadLevel('maps/cave.tmx', readFromMemory))).toEqual({
    name: 'cave',
    levelNames: ['cave'],
    tiles: { size: 16, rows: ['', '##'] },
    objects: [
      {
        name: '',
        className: 'Ledge',
        layerName: 'Walls',
        role: 'solid',
        properties: {},
        shapes: [createBox(32, 0, 16, 4)],
      },
      {
        name: 'Heavy',
        className: 'Crate',
        layerName: 'Obstacles',
        role: 'solid',
        properties: { Mass: 7.5, Burns: false },
        shapes: [createBox(4, 6, 8, 10)],
      },
      {
        name: 'Player',
        className: '',
        layerName: 'Obstacles',
        role: 'spawn',
        properties: {},
        shapes: [createBox(20, 3, 0, 0)],
      },
    ],
    properties: {},
    bounds: [0, 0, 48, 32],
    offset: [0, 0],
    start: [20, 3],
    neighbours: [],
    warnings: [
      `"Walls" (all) is guessed to be solid: the layer's name`,
      `"Obstacles" (Crate) is guessed to be solid: the layer's name`,
      '"Obstacles" (Player) is guessed to be spawn: its name',
    ],
  });
  expect(requestedPaths.toSorted()).toEqual(Object.keys(TILED_FILES).sort());
});

test('an unreadable referenced file is a RangeError with its path and cause', async () => {
  const { readFromMemory } = createFileSystem({ 'maps/cave.tmx': TILED_FILES['maps/cave.tmx'] });
  const error = await loadLevel('maps/cave.tmx', readFromMemory).catch((reason) => reason);
  expect(error).toBeInstanceOf(RangeError);
  expect(error.message).toBe('maps/cave.tmx: it needs tiles/rock.tsx, maps/crate.tx, which could not be read');
  expect(error.cause.message).toBe('ENOENT: tiles/rock.tsx');
});

test('options.level selects an LDtk level, and only its file is read', async () => {
  const entity = { __identifier: 'Wall', px: [2, 3], __pivot: [0, 0], width: 4, height: 5 };
  const entityInstances = [{ ...entity, fieldInstances: [{ __identifier: 'health', __value: 3 }] }];
  const { requestedPaths, readFromMemory } = createFileSystem({
    'game.ldtk': {
      levels: ['One', 'Two'].map((name) => ({ identifier: name, externalRelPath: `game/${name}.ldtkl` })),
    },
    'game/Two.ldtkl': { pxWid: 32, pxHei: 32, layerInstances: [{ __type: 'Entities', entityInstances }] },
  });
  expect(await loadLevel('game.ldtk', readFromMemory, { level: 'two' })).toMatchObject({
    name: 'Two',
    levelNames: ['One', 'Two'],
    objects: [{ className: 'Wall', properties: { health: 3 }, shapes: [createBox(2, 3, 4, 5)] }],
  });
  expect(requestedPaths).toEqual(['game.ldtk', 'game/Two.ldtkl']);
  await expect(loadLevel('game.ldtk', readFromMemory, { level: 'Three' })).rejects.toThrow(
    'there is no level "Three": expected one of One, Two',
  );
});

test("an LDtk level file finds its project through Node's readFile", async () => {
  const fromLevelFile = await loadLevel('tests/fixtures/import/split/One.ldtkl', readFile);
  expect(fromLevelFile).toEqual(await loadLevel('tests/fixtures/import/split.ldtk', readFile));
  expect(fromLevelFile.tiles.rows.join('')).toContain('#');
});

test.each([
  ['{"version":1}', 'expected a Tiled map or an LDtk project'],
  ['<tileset/>', 'this is a tileset or a template'],
  ['', 'the file is empty'],
])('%j is rejected', async (text, message) => {
  await expect(loadLevel('file', async () => text)).rejects.toThrow(message);
});

test('objects of one layer whose names or classes differ get their own roles', async () => {
  const box = { x: 0, y: 0, width: 8, height: 8 };
  const labels = [
    ['', 'spike 1'],
    ['', 'spike 22'],
    ['', 'ladder 1'],
    ['', 'spike1coin'],
    ['Exit', 'spike 1 coin'],
    ['', '7'],
  ];
  const objects = labels.map(([type, name]) => ({ ...box, type, name }));
  const layers = ['Things', 'Goals'].map((name) => ({ type: 'objectgroup', name, objects }));
  const level = await loadLevel('map.tmj', () => JSON.stringify({ ...TMJ, layers }));
  const roles = level.objects.map(({ role }) => role);
  expect(roles.slice(0, 6)).toEqual(['hazard', 'hazard', 'ladder', 'none', 'goal', 'solid']);
  expect(roles.slice(6)).toEqual(['hazard', 'hazard', 'ladder', 'goal', 'goal', 'goal']);
});
