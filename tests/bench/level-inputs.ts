/** Generated Tiled and LDtk files. In each, `side` is the width and height in cells. */
import { Random } from '../../src/support/random.ts';

const CELL_SIZE = 16;
const CLASS_NAMES = ['', '', 'Wall', 'Spikes', 'Coin', 'Ladder', 'Enemy'];

/** Platforms with gaps, of three different tiles. */
function createCells(side: number): number[] {
  return Array.from({ length: side * side }, (_, index) => {
    const [row, column] = [Math.floor(index / side), index % side];
    return row % 8 === 7 && (Math.floor(column / 9) + row) % 5 > 0 ? 1 + (column % 3) : 0;
  });
}

/** Every tenth is a concave polygon, every fifth has properties, and a third have a name of their own. */
function createObjects(side: number, count: number) {
  const random = new Random(1);
  const getInteger = (min: number, max: number): number => Math.floor(random.nextInRange(min, max));
  return Array.from({ length: count }, (_, index) => {
    const [width, height] = [getInteger(8, 48), getInteger(8, 48)];
    const [x, y] = [getInteger(0, side * CELL_SIZE - width), getInteger(0, side * CELL_SIZE - height)];
    const corners = [0, width, width, width / 2, 0].map((cornerX, n) => ({
      x: cornerX,
      y: [0, 0, height, 4, height][n],
    }));
    return {
      attributes: {
        id: index + 1,
        name: index % 3 ? '' : `item ${index}`,
        type: CLASS_NAMES[index % 7],
        x,
        y,
        width,
        height,
      },
      polygon: index % 10 === 9 ? corners : undefined,
      properties: index % 5 === 0 ? [{ name: 'points', type: 'int', value: getInteger(1, 100) }] : undefined,
    };
  });
}

export function createTmj(side: number, objectCount: number): string {
  const size = { width: side, height: side };
  const tileSize = { tilewidth: CELL_SIZE, tileheight: CELL_SIZE };
  const tilesets = [{ firstgid: 1, name: 'tiles', tilecount: 4, columns: 2, ...tileSize }];
  const objects = createObjects(side, objectCount).map(({ attributes, ...fields }) => ({ ...attributes, ...fields }));
  const layers = [
    { type: 'tilelayer', name: 'collision', ...size, data: createCells(side) },
    { type: 'objectgroup', name: 'obstacles', objects },
  ];
  return JSON.stringify({ type: 'map', orientation: 'orthogonal', ...size, ...tileSize, tilesets, layers });
}

function createElement(name: string, attributes: object, content = ''): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${pairs.join('')}>${content}</${name}>\n`;
}

export function createTmx(side: number, objectCount: number): string {
  const size = { width: side, height: side };
  const tileSize = { tilewidth: CELL_SIZE, tileheight: CELL_SIZE };
  const objects = createObjects(side, objectCount).map(({ attributes, polygon, properties }) => {
    const children = [
      polygon && createElement('polygon', { points: polygon.map(({ x, y }) => `${x},${y}`).join(' ') }),
      properties && createElement('properties', {}, createElement('property', properties[0])),
    ];
    return createElement('object', attributes, children.join(''));
  });
  const data = createElement('data', { encoding: 'csv' }, createCells(side).join(','));
  const children = [
    createElement('tileset', { firstgid: 1, name: 'tiles', tilecount: 4, columns: 2, ...tileSize }),
    createElement('layer', { name: 'collision', ...size }, data),
    createElement('objectgroup', { name: 'obstacles' }, objects.join('')),
  ];
  return createElement('map', { orientation: 'orthogonal', ...size, ...tileSize }, children.join(''));
}

export function createLdtk(side: number, objectCount: number): string {
  const entityInstances = createObjects(side, objectCount).map(({ attributes, properties = [] }) => ({
    __identifier: attributes.type || 'Crate',
    __pivot: [0, 0],
    __tags: [],
    iid: `entity-${attributes.id}`,
    px: [attributes.x, attributes.y],
    width: attributes.width,
    height: attributes.height,
    fieldInstances: properties.map(({ name, value }) => ({ __identifier: name, __value: value })),
  }));
  const grid = { __cWid: side, __cHei: side, __gridSize: CELL_SIZE };
  const layerInstances = [
    { __identifier: 'Entities', __type: 'Entities', ...grid, entityInstances },
    { __identifier: 'Collisions', __type: 'IntGrid', ...grid, intGridCsv: createCells(side) },
  ];
  const level = { identifier: 'Level_0', pxWid: side * CELL_SIZE, pxHei: side * CELL_SIZE, layerInstances };
  return JSON.stringify({ defs: {}, levels: [level] });
}
