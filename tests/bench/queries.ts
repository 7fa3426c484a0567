/** Every method of a space but `move`, among few and many bodies, against rbush and planck where they have one like it. */
import { Box, Circle, Polygon, World } from 'planck';
import RBush, { type BBox } from 'rbush';
import { createSpace, type BoxShape, type Point, type Shape, type Space } from '../../src/index.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { formatNumber } from '../../src/support/format.ts';
import { Random } from '../../src/support/random.ts';
import { compareCalls, formatCallTime, measureCalls, SCHEDULE } from './compare-calls.ts';
import { createLevel, TILE } from './moves.ts';
import { CALL_COUNT, createBoxes, createDeltas, SPACING, toMixedShape } from './query-scenes.ts';
import { printRow } from './report.ts';

const BODY_COUNTS = [200, 20_000];
const QUERY_SIZES = [32, 96];
/** In a frame of the game-like workload: this many removals and additions, and then as many queries. */
const FRAME_CALL_COUNT = 10;

/** Makes the calls of one round, and returns a checksum of their results. */
type RoundRunner = () => number;

function printCallTime(name: string, runRound: RoundRunner, callCount = CALL_COUNT): void {
  printRow(name, formatCallTime(measureCalls(name, [runRound], callCount)[0]));
}

function toItem({ x, y, width, height }: BoxShape): BBox {
  return { minX: x, minY: y, maxX: x + width, maxY: y + height };
}

function createFilledSpace(shapes: Shape[]): Space {
  const space = createSpace();
  for (const shape of shapes) space.add(shape);
  return space;
}

function sumCalls(call: (index: number) => number, callCount = CALL_COUNT): RoundRunner {
  return () => {
    let sum = 0;
    for (let index = 0; index < callCount; index++) sum += call(index);
    return sum;
  };
}

/** A fixed number of boxes, each of which can be replaced. */
interface BoxIndex {
  replace(slot: number, box: BoxShape): void;
  countOverlaps(area: BoxShape): number;
}

function createSpaceIndex(boxes: BoxShape[], method: 'add' | 'place'): BoxIndex {
  const space = createFilledSpace(boxes);
  const ids = space.getIds();
  return {
    replace(slot, box) {
      if (method === 'place') return space.place(ids[slot], box);
      space.remove(ids[slot]);
      ids[slot] = space.add(box);
    },
    countOverlaps: (area) => space.query(area).length,
  };
}

/** It is bulk-loaded, which gives rbush its best tree. */
function createRBushIndex(boxes: BoxShape[]): BoxIndex {
  const items = boxes.map(toItem);
  const tree = new RBush<BBox>().load(items);
  return {
    replace(slot, box) {
      tree.remove(items[slot]);
      items[slot] = toItem(box);
      tree.insert(items[slot]);
    },
    countOverlaps: (area) => tree.search(toItem(area)).length,
  };
}

function benchBoxes(random: Random, bodyCount: number): void {
  const boxes = createBoxes(random, bodyCount, bodyCount);
  const areas = createBoxes(random, CALL_COUNT, bodyCount, QUERY_SIZES);
  // The length is coprime to `bodyCount`, so a box is replaced by a different one.
  const replacements = createBoxes(random, 50_021, bodyCount);
  const compare = (name: string, method: 'add' | 'place', createRunner: (index: BoxIndex) => RoundRunner): void =>
    compareCalls(`${name} over rbush`, {
      callCount: CALL_COUNT,
      target: 1.5,
      runOurs: createRunner(createSpaceIndex(boxes, method)),
      runPeer: createRunner(createRBushIndex(boxes)),
    });
  /** Each batch of replacements is followed by `queryCount` queries, which check it and complete any deferred work. */
  const createChurnRunner = (index: BoxIndex, batchSize: number, queryCount: number): RoundRunner => {
    let serial = 0;
    return sumCalls((batch) => {
      for (const end = serial + batchSize; serial < end; serial++)
        index.replace(serial % bodyCount, replacements[serial % replacements.length]);
      let count = 0;
      for (let query = 0; query < queryCount; query++) count += index.countOverlaps(areas[batch * queryCount + query]);
      return count;
    }, CALL_COUNT / batchSize);
  };
  compare('query', 'add', (index) => sumCalls((call) => index.countOverlaps(areas[call])));
  compare('remove and add', 'add', (index) => createChurnRunner(index, 100, 1));
  compare('place', 'place', (index) => createChurnRunner(index, 100, 1));
  compare('remove, add and query', 'add', (index) => createChurnRunner(index, FRAME_CALL_COUNT, FRAME_CALL_COUNT));

  // A new space has no removed bodies to reuse, and a new tree is filled one item at a time.
  const fillCount = Math.ceil(CALL_COUNT / bodyCount);
  const fillSpace = (): number => {
    const space = createFilledSpace(boxes);
    const count = space.query(areas[0]).length;
    for (let id = 1; id <= bodyCount; id++) space.remove(id);
    return count;
  };
  const fillRBush = (): number => {
    const items = boxes.map(toItem);
    const tree = new RBush<BBox>();
    for (const item of items) tree.insert(item);
    const count = tree.search(toItem(areas[0])).length;
    for (const item of items) tree.remove(item);
    return count;
  };
  compareCalls('add all to a new space and remove all, over rbush', {
    callCount: fillCount * bodyCount,
    target: 1.5,
    runOurs: sumCalls(fillSpace, fillCount),
    runPeer: sumCalls(fillRBush, fillCount),
  });
}

/** Returns a function that gives the time of a ray's first hit, or 1. Planck has no capsules. */
function createPlanckCaster(shapes: Shape[]): (from: Point, delta: Point) => number {
  const world = new World();
  const body = world.createBody();
  for (const shape of shapes) {
    if (shape.type === 'circle') body.createFixture(new Circle({ x: shape.x, y: shape.y }, shape.radius));
    if (shape.type === 'polygon') body.createFixture(new Polygon(shape.points.map(([x, y]) => ({ x, y }))));
    if (shape.type !== 'box') continue;
    const { x, y, width, height } = shape;
    body.createFixture(new Box(width / 2, height / 2, { x: x + width / 2, y: y + height / 2 }));
  }
  let time = 1;
  const clipRay = (_fixture: unknown, _point: unknown, _normal: unknown, fraction: number): number => (time = fraction);
  return ([x, y], [dx, dy]) => {
    time = 1;
    world.rayCast({ x, y }, { x: x + dx, y: y + dy }, clipRay);
    return time;
  };
}

function benchRays(random: Random, name: string, shapes: Shape[]): void {
  const space = createFilledSpace(shapes);
  const castPlanckRay = createPlanckCaster(shapes);
  // Planck ignores a shape that a ray starts in, so all rays start outside.
  const origins = createBoxes(random, 2 * CALL_COUNT, shapes.length, [1, 1])
    .filter((box) => space.query(box).length === 0)
    .map(({ x, y }): Point => [x, y]);
  const deltas = createDeltas(random);
  compareCalls(`${name} over planck`, {
    callCount: CALL_COUNT,
    target: 2,
    tolerance: 1e-9,
    runOurs: sumCalls((call) => space.castRay(origins[call], deltas[call])?.time ?? 1),
    runPeer: sumCalls((call) => castPlanckRay(origins[call], deltas[call])),
  });
}

function benchMixedShapes(random: Random, bodyCount: number): void {
  const shapes = createBoxes(random, bodyCount, bodyCount).map(toMixedShape);
  const space = createFilledSpace(shapes);
  const areas = createBoxes(random, CALL_COUNT, bodyCount, QUERY_SIZES).map(toMixedShape);
  const movers = createBoxes(random, CALL_COUNT, bodyCount).map(toMixedShape);
  const deltas = createDeltas(random);
  const calls: Record<string, (call: number) => number> = {
    query: (call) => space.query(areas[call]).length,
    castShape: (call) => space.castShape(movers[call], deltas[call])?.time ?? 1,
    castAll: (call) => space.castAll(movers[call], deltas[call]).length,
    shapeOf: (call) => space.shapeOf(1 + (call % bodyCount)).type.length,
    'add and remove': (call) => {
      space.remove(space.add(movers[call]));
      return 0;
    },
  };
  for (const [name, call] of Object.entries(calls)) printCallTime(`${name}, mixed shapes`, sumCalls(call));

  const state = space.saveState();
  const repeatCount = Math.ceil(CALL_COUNT / bodyCount);
  const printTimePerBody = (name: string, call: () => unknown): void =>
    printCallTime(
      `${name}, per body`,
      sumCalls(() => Number(Boolean(call())), repeatCount),
      repeatCount * bodyCount,
    );
  printTimePerBody('getIds', () => space.getIds());
  printTimePerBody('saveState', () => space.saveState());
  printTimePerBody('restoreState', () => space.restoreState(state));
}

function benchTiles(random: Random, side: number): void {
  const tiles = { size: TILE, rows: createLevel(side).rows };
  const space = createSpace({ tiles });
  const areas = createBoxes(random, CALL_COUNT, ((side * TILE) / SPACING) ** 2);
  const deltas = createDeltas(random);
  const cells = areas.map(({ x, y }) => [Math.floor(x / TILE), Math.floor(y / TILE)]);
  const origins = areas.map(({ x, y }): Point => [x, y]);
  const calls: Record<string, (call: number) => number> = {
    queryTiles: (call) => space.queryTiles(areas[call]).length,
    castRay: (call) => space.castRay(origins[call], deltas[call])?.time ?? 1,
    castShape: (call) => space.castShape(areas[call], deltas[call])?.time ?? 1,
    getTile: (call) => space.getTile(cells[call][0], cells[call][1]).length,
    setTile: (call) => {
      space.setTile(cells[call][0], cells[call][1], random.next() < 0.2 ? '#' : '.');
      return 0;
    },
  };
  for (const [name, call] of Object.entries(calls)) printCallTime(name, sumCalls(call));
  printCallTime('createSpace, per cell', () => createSpace({ tiles }).getIds().length, side * side);
}

/** Layouts that degrade a tree or a grid. A quadratic cost would make the time per body grow tenfold. */
const LAYOUTS: Record<string, (index: number) => BoxShape> = {
  'in a sorted row': (index) => ({ type: 'box', x: 20 * index, y: 0, width: 16, height: 16 }),
  'at one point': () => ({ type: 'box', x: 0, y: 0, width: 16, height: 16 }),
  'long and thin': (index) =>
    index % 2 === 0
      ? { type: 'box', x: 0, y: 4 * index, width: 1e5, height: 1 }
      : { type: 'box', x: 4 * index, y: 0, width: 1, height: 1e5 },
};

function benchLayout(name: string, createBox: (index: number) => BoxShape): void {
  const [few, many] = [500, 5000].map((bodyCount) => {
    const boxes = Array.from({ length: bodyCount }, (_, index) => createBox(index));
    const fillAndEmpty = (): number => {
      const space = createSpace();
      for (const box of boxes) space.add(box, { kind: 'actor' });
      const count = space.query(boxes[0]).length;
      for (const id of space.getIds()) space.remove(id);
      return count;
    };
    return measureCalls(name, [fillAndEmpty], bodyCount)[0];
  });
  const growth = computeMedian(many) / computeMedian(few);
  printRow(`add and remove, ${name}: 5,000 (${formatCallTime(many)}) over 500`, `${formatNumber(growth)}×`, {
    text: 'at most 3× the time per body',
    met: growth <= 3,
  });
}

export function benchQueries(): void {
  const random = new Random(1);
  console.log(`Medians of ${SCHEDULE.rounds} rounds of up to ${CALL_COUNT} calls, after ${SCHEDULE.warmUp} of warm-up`);
  for (const bodyCount of BODY_COUNTS) {
    console.log(`${formatNumber(bodyCount)} bodies`);
    benchBoxes(random, bodyCount);
    benchRays(random, 'castRay', createBoxes(random, bodyCount, bodyCount));
    const shapes = createBoxes(random, bodyCount, bodyCount).map(toMixedShape);
    benchRays(
      random,
      'castRay, mixed shapes',
      shapes.filter(({ type }) => type !== 'capsule'),
    );
    benchMixedShapes(random, bodyCount);
  }
  for (const side of [32, 512]) {
    console.log(`${side} × ${side} tiles`);
    benchTiles(random, side);
  }
  console.log('Other');
  printCallTime(
    'createSpace, empty',
    sumCalls(() => createSpace().getIds().length, 100),
    100,
  );
  for (const [name, createBox] of Object.entries(LAYOUTS)) benchLayout(name, createBox);
}
