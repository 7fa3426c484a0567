import { expect, test } from 'vitest';
import { CellGrid } from '../../src/audit/search/cell-grid.ts';
import { Bvh } from '../../src/kit/broadphase/bvh.ts';
import { WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { IndexList } from '../../src/kit/buffers.ts';
import { overlapsBox } from '../../src/kit/geometry/boxes.ts';
import { LevelSolids } from '../../src/kit/movement/level-solids.ts';
import { createSpace } from '../../src/kit/space/space.ts';
import { TileMap } from '../../src/kit/tiles/tile-map.ts';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { NeighborhoodCache } from '../../src/sim/neighborhood-cache.ts';
import { World } from '../../src/sim/world.ts';
import { Random } from '../../src/support/random.ts';

test('a CellGrid agrees with a Map, across chunks and for negative and large coordinates', () => {
  const random = new Random(1);
  const [grid, expected] = [new CellGrid(), new Map()];
  const chooseCoordinate = () => Math.floor(random.nextInRange(-20, 20)) + (random.next() < 0.2 ? 2 ** 21 : 0);
  for (let n = 0; n < 10_000; n++) {
    const [column, row] = [chooseCoordinate(), chooseCoordinate()];
    expect(grid.get(column, row)).toBe(expected.get(`${column} ${row}`));
    grid.set(column, row, n);
    expected.set(`${column} ${row}`, n);
  }
});

test('a NeighborhoodCache finds what a scan finds, with fewer node tests than its tree', () => {
  const random = new Random(2);
  const createBox = (x, y, size) => [x, y, x + size, y + size];
  const tree = new Bvh();
  const cache = new NeighborhoodCache(tree);
  const [cachedWork, treeWork] = [new WorkCounters(), new WorkCounters()];
  let [x, y] = [250, 250];
  for (let round = 0; round < 10; round++) {
    const indices = [...Array(300).keys()];
    const boxes = Float64Array.from(indices.flatMap(() => createBox(500 * random.next(), 500 * random.next(), 16)));
    tree.update(boxes);
    cache.clear();
    for (let n = 0; n < 200; n++) {
      x += random.nextInRange(-3, 3);
      y += random.nextInRange(-3, 3);
      const area = Float64Array.from(createBox(x, y, n === 100 ? 200 : 12));
      const found = new IndexList();
      cache.query(area, boxes, found, cachedWork);
      tree.query(area, new IndexList(), treeWork);
      expect([...found.items.subarray(0, found.length)]).toEqual(indices.filter((i) => overlapsBox(area, 0, boxes, i)));
    }
  }
  expect(cachedWork.nodeTests).toBeLessThan(treeWork.nodeTests / 4);
});

test('queries inside a prefetched area find what a search finds, and read no cell', () => {
  const random = new Random(3);
  const rows = Array.from({ length: 8 }, () =>
    Array.from({ length: 8 }, () => '..#-/'[Math.floor(5 * random.next())]).join(''),
  );
  const level = { tiles: new TileMap(16, rows), walls: [0, 0, 128, 128] };
  const [prefetching, searching] = [new LevelSolids(level), new LevelSolids(level)];
  const listSolids = (solids, area) => {
    solids.area.set(area);
    solids.queryArea();
    return solids.found.slice(0, solids.count).map(({ id, box }) => [id, ...box]);
  };
  const chooseInteger = (min, max) => Math.floor(random.nextInRange(min, max));
  let searchCount = 0;
  for (let round = 0; round < 200; round++) {
    const [x, y] = [chooseInteger(-8, 96), chooseInteger(-8, 96)];
    prefetching.area.set([x, y, x + 40, y + 40]);
    prefetching.prefetchArea();
    for (let n = 0; n < 5; n++) {
      // A few of these reach outside the prefetched area.
      const [minX, minY] = [x + chooseInteger(0, 26), y + chooseInteger(0, 26)];
      const area = [minX, minY, minX + chooseInteger(0, 20), minY + chooseInteger(0, 20)];
      const { readCount } = prefetching.tiles;
      expect(listSolids(prefetching, area)).toEqual(listSolids(searching, area));
      if (prefetching.tiles.readCount > readCount) searchCount++;
    }
  }
  expect(searchCount).toBeLessThan(500);
});

test('a query after a move finds a tile that was set since that move', () => {
  const space = createSpace({ tiles: { size: 16, rows: ['...', '###'] } });
  const id = space.add({ type: 'box', x: 4, y: 2, width: 10, height: 14 }, { kind: 'actor' });
  space.move(id, [6, 1], { stepHeight: 4, dryRun: true });
  space.setTile(1, 0, '#');
  expect(space.move(id, [4, 0]).moved).toEqual([2, 0]);
});

test.each(['impulse', 'none'])(
  'rules find a few of many static bodies, as others are removed (response %s)',
  (response) => {
    const createItem = (tag, x, y) => ({
      shape: { type: 'box', x, y, width: 2, height: 2 },
      static: true,
      mask: 0,
      tags: [tag],
    });
    const createRow = (tag, y) => Array.from({ length: 100 }, (_, n) => createItem(tag, 20 + 10 * n, y));
    const scene = parseScene({
      version: 1,
      response,
      bodies: [
        { id: 'hero', shape: { type: 'box', x: 0, y: 0, width: 4, height: 4 }, velocity: [300, 0] },
        ...createRow('coin', 1),
        ...createRow('hazard', 50),
        createItem('hazard', 305, 1),
      ],
      rules: [
        { type: 'pickups', body: 'hero', items: 'coin' },
        { type: 'respawn', body: 'hero' },
      ],
      lanes: [{ motion: 'swept' }],
    });
    const world = new World(createWorldSetup(scene), getLaneMethod(scene.lanes[0]));
    const start = world.snapshot();
    for (let round = 0; round < 2; round++) {
      world.restore(start);
      while (world.tick < 100 && world.getBodyStatus(0) !== 'dead') world.step();
      // At 5 px/tick, it reaches the hazard in tick 61, past the coins from x = 20 to x = 300.
      expect([world.tick, scene.bodies.length - world.bodies.count]).toEqual([61, 29]);
      expect(world.motion.solids.testCount < 10).toBe(response === 'impulse');
    }
  },
);
