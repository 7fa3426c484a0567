// Compares each listing with the kit, on seeded inputs from the scope that the listing's header states.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collide, createBroadPhase, createSpace, nms, sweepBox } from '../../src/index.ts';
import { axisSeparated } from '../../src/kit/movement/axis-separated.ts';
import { LevelSolids } from '../../src/kit/movement/level-solids.ts';
import { MoveResult } from '../../src/kit/movement/movement.ts';
import { MovingShape } from '../../src/kit/movement/moving-shape.ts';
import { pixel } from '../../src/kit/movement/pixel.ts';
import { TileMap } from '../../src/kit/tiles/tile-map.ts';
import * as axisSeparatedListing from '../../src/listing/examples/axis-separated.ts';
import * as boxTestListing from '../../src/listing/examples/box-test.ts';
import * as bvhListing from '../../src/listing/examples/bvh.ts';
import * as characterListing from '../../src/listing/examples/character.ts';
import * as gjkListing from '../../src/listing/examples/gjk.ts';
import * as gridListing from '../../src/listing/examples/grid.ts';
import * as nmsListing from '../../src/listing/examples/nms.ts';
import * as pixelListing from '../../src/listing/examples/pixel.ts';
import * as quadtreeListing from '../../src/listing/examples/quadtree.ts';
import * as satListing from '../../src/listing/examples/sat.ts';
import * as slabSweepListing from '../../src/listing/examples/slab-sweep.ts';
import * as spatialHashListing from '../../src/listing/examples/spatial-hash.ts';
import * as sweepAndPruneListing from '../../src/listing/examples/sweep-and-prune.ts';
import * as sweptListing from '../../src/listing/examples/swept.ts';

const RUN_COUNT = 500;

const checkProperty = (arbitraries, predicate, numRuns = RUN_COUNT) =>
  fc.assert(
    fc.property(fc.record(arbitraries), (input) => void predicate(input)),
    { seed: 1, numRuns },
  );

const integer = (min, max) => fc.noBias(fc.integer({ min, max }));
/** Multiples of 4 make edges coincide often. The fractions are inexact in floating point, and seldom tie. */
const number = (min, max) =>
  fc.oneof(
    integer(Math.ceil(min / 4), Math.floor(max / 4)).map((value) => 4 * value),
    integer(1009 * min, 1009 * max).map((value) => value / 1009),
  );
const box = (extent, maxSize, scalar = number) =>
  fc.record({
    x: scalar(-extent, extent),
    y: scalar(-extent, extent),
    width: scalar(1, maxSize),
    height: scalar(1, maxSize),
  });
const list = (item, maxLength) => fc.noBias(fc.array(item, { maxLength, size: 'max' }));

const toShape = (rectangle) => ({ type: 'box', ...rectangle });
const toEdges = ({ x, y, width, height }) => ({ minX: x, minY: y, maxX: x + width, maxY: y + height });
const toBounds = (rectangle) => Object.values(toEdges(rectangle));
const closeTo = (value) => expect.closeTo(value, 6);

/** Where several normals have the least depth any is correct, so this checks that the push ends in contact. */
function expectMinimumTranslation(contact, a, b, method) {
  const collidePolygons = (points) => collide({ type: 'polygon', points: a }, { type: 'polygon', points }, method);
  const expectedDepth = collidePolygons(b)?.depth ?? 0;
  expect(contact?.depth ?? 0).toBeCloseTo(expectedDepth, 6);
  if ([...a, ...b].flat().every(Number.isInteger)) expect(contact !== null).toBe(expectedDepth > 0);
  if (!contact) return;
  const { depth, normal } = contact;
  expect(Math.hypot(...normal)).toBeCloseTo(1, 9);
  const pushed = b.map(([x, y]) => [x + depth * normal[0], y + depth * normal[1]]);
  expect(collidePolygons(pushed)?.depth ?? 0).toBeCloseTo(0, 6);
}

describe('narrow phase', () => {
  const getCorners = (rectangle) => {
    const { minX, minY, maxX, maxY } = toEdges(rectangle);
    return [
      [minX, minY],
      [maxX, minY],
      [maxX, maxY],
      [minX, maxY],
    ];
  };
  /** Clockwise on screen: 3 or more of 24 points on an ellipse. */
  const ellipticPolygon = fc
    .tuple(box(30, 40), fc.subarray([...Array(24).keys()], { minLength: 3 }))
    .map(([{ x, y, width, height }, indices]) =>
      indices.map((index) => [
        x + width * Math.cos((index * Math.PI) / 12),
        y + height * Math.sin((index * Math.PI) / 12),
      ]),
    );
  /** Small integer rectangles and right triangles, which often touch or have collinear edges. */
  const latticePolygon = fc
    .tuple(box(3, 5, integer), integer(0, 7))
    .map(([rectangle, droppedIndex]) => getCorners(rectangle).filter((_, index) => index !== droppedIndex));
  const polygonPair = fc.oneof(fc.tuple(ellipticPolygon, ellipticPolygon), fc.tuple(latticePolygon, latticePolygon));

  test('box-test agrees with collide', () =>
    checkProperty({ a: box(16, 40), b: box(16, 40) }, ({ a, b }) =>
      expectMinimumTranslation(
        boxTestListing.collideBoxes(toEdges(a), toEdges(b)),
        getCorners(a),
        getCorners(b),
        'sat',
      ),
    ));

  test('sat agrees with collide', () =>
    checkProperty({ polygons: polygonPair }, ({ polygons: [a, b] }) =>
      expectMinimumTranslation(satListing.collidePolygons(a, b), a, b, 'sat'),
    ));

  test('gjk agrees with collide, in either winding order', () =>
    checkProperty({ polygons: polygonPair, isReversed: fc.boolean() }, ({ polygons: [a, b], isReversed }) =>
      expectMinimumTranslation(gjkListing.collidePolygons(isReversed ? a.toReversed() : a, b), a, b, 'gjk'),
    ));

  test('slab-sweep agrees with sweepBox', () => {
    const delta = fc.oneof(fc.constant(0), integer(-8, 8), number(-40, 40));
    const arbitraries = { mover: box(5, 5, integer), target: box(5, 5, integer), dx: delta, dy: delta };
    return checkProperty(
      arbitraries,
      ({ mover, target, dx, dy }) => {
        fc.pre(!collide(toShape(mover), toShape(target)));
        const expected = sweepBox(toShape(mover), [dx, dy], toShape(target));
        expect(slabSweepListing.sweepBox(toEdges(mover), dx, dy, toEdges(target))).toEqual(
          expected && { time: closeTo(expected.time), normal: expected.normal },
        );
      },
      4 * RUN_COUNT,
    );
  });
});

describe('broad phase', () => {
  const boxes = list(box(200, 120), 40);

  // The boxes reach outside this grid and this root square.
  test.for([
    ['grid', (edges) => gridListing.findPairs(edges, { cellSize: 32, columnCount: 6, rowCount: 5 })],
    ['quadtree', (edges) => quadtreeListing.findPairs(edges, { x: 0, y: 0, halfSize: 128 })],
    ['spatial-hash', (edges) => spatialHashListing.findPairs(edges, 32)],
    ['bvh', (edges) => bvhListing.findPairs(edges)],
    ['sweep-and-prune', (edges) => sweepAndPruneListing.findPairs(edges, [...edges.keys()])],
  ])('%s agrees with createBroadPhase', ([id, findPairs]) =>
    checkProperty(
      { boxes },
      (input) => {
        const indices = createBroadPhase(id).findPairs(Float64Array.from(input.boxes.flatMap(toBounds)));
        const expected = Array.from({ length: indices.length / 2 }, (_, pair) => [
          ...indices.subarray(2 * pair, 2 * pair + 2),
        ]);
        expect(findPairs(input.boxes.map(toEdges)).toSorted()).toEqual(expected.toSorted());
      },
      RUN_COUNT / 5,
    ),
  );

  test('nms agrees with the library, including on equal scores', () => {
    const detections = list(fc.tuple(box(6, 12, integer), integer(0, 9)), 20);
    return checkProperty({ detections, threshold: integer(0, 8).map((eighths) => eighths / 8) }, (input) => {
      const rectangles = input.detections.map(([rectangle]) => rectangle);
      const scores = input.detections.map(([, score]) => score);
      expect(nmsListing.suppressDuplicates(rectangles.map(toEdges), scores, input.threshold)).toEqual(
        nms(rectangles.map(toBounds), scores, input.threshold),
      );
    });
  });
});

// The library does not export these two movements, so they are imported from the kit.
describe('movement among tiles', () => {
  const tileRow = fc
    .array(integer(0, 4), { minLength: 8, maxLength: 8 })
    .map((cells) => cells.map((cell) => (cell ? '.' : '#')).join(''));
  const level = fc.record({ tileSize: integer(6, 12), rows: fc.array(tileRow, { minLength: 8, maxLength: 8 }) });
  const boxInLevel = (scalar) =>
    fc.record({ x: scalar(0, 64), y: scalar(0, 64), width: scalar(1, 12), height: scalar(1, 12) });
  const moves = list(fc.record({ dx: number(-20, 20), dy: number(-20, 20) }), 6);

  /** Skips the case if `start` overlaps a tile. */
  function createKitState({ tileSize, rows }, start) {
    fc.pre(!createSpace({ tiles: { size: tileSize, rows } }).castShape(toShape(start), [0, 0]));
    return {
      solids: new LevelSolids({ tiles: new TileMap(tileSize, rows) }),
      shape: new MovingShape().setBox(start.x, start.y, start.width, start.height),
    };
  }

  test('axis-separated agrees with the kit over several ticks', () =>
    checkProperty({ level, start: boxInLevel(number), moves }, (input) => {
      const { solids, shape } = createKitState(input.level, input.start);
      let current = input.start;
      for (const { dx, dy } of input.moves) {
        const { x, y } = axisSeparatedListing.moveBox(input.level, current, dx, dy);
        current = { ...current, x, y };
        axisSeparated(solids, shape, { dx, dy }, {}, new MoveResult());
        expect([x, y]).toEqual([shape.x, shape.y].map(closeTo));
      }
    }));

  test('axis-separated rejects a fractional tile size, with which backing out might not end', () => {
    const {
      level: { rows },
      box: start,
    } = axisSeparatedListing.input;
    expect(() => axisSeparatedListing.moveBox({ tileSize: 0.1, rows }, start, 1, 1)).toThrow('but is 0.1');
  });

  test('pixel agrees with the kit over several ticks', () =>
    checkProperty({ level, start: boxInLevel(integer), moves }, (input) => {
      const { solids, shape } = createKitState(input.level, input.start);
      const options = { cornerCorrection: pixelListing.CORNER_CORRECTION };
      let actor = { ...input.start, remainderX: 0, remainderY: 0 };
      for (const { dx, dy } of input.moves) {
        actor = pixelListing.moveActor(input.level, actor, dx, dy);
        pixel(solids, shape, { dx, dy }, options, new MoveResult());
        expect([actor.x, actor.y, actor.remainderX, actor.remainderY]).toEqual(
          [shape.x, shape.y, shape.remainderX, shape.remainderY].map(closeTo),
        );
      }
    }));
});

describe('movement among boxes', () => {
  /** Returns a function that moves an actor with the library. Skips the case if `start` overlaps a solid. */
  function createLibraryMover(solids, start, options) {
    const space = createSpace();
    for (const solid of solids) space.add(toShape(solid));
    fc.pre(space.query(toShape(start)).length === 0);
    const id = space.add(toShape(start), { kind: 'actor' });
    return (dx, dy) => {
      const { onGround } = space.move(id, [dx, dy], options);
      const { x, y } = space.shapeOf(id);
      return { x: closeTo(x), y: closeTo(y), onGround };
    };
  }

  test('swept agrees with Space.move over several ticks', () => {
    const moves = list(fc.tuple(number(-80, 80), number(-80, 80)), 4);
    return checkProperty({ solids: list(box(48, 32), 12), start: box(32, 16), moves }, (input) => {
      const moveActor = createLibraryMover(input.solids, input.start, { up: null });
      let current = input.start;
      for (const [dx, dy] of input.moves) {
        const position = sweptListing.moveBox(input.solids, current, dx, dy);
        current = { ...current, ...position };
        expect({ ...position, onGround: false }).toEqual(moveActor(dx, dy));
      }
    });
  });

  test.for([
    ['floor', 'x', 'y'],
    ['wall', 'y', 'x'],
  ])('swept does not snag on the seams of a tiled %s', ([, tangent, normal]) => {
    const tiles = [16, 0].map((offset) => ({ [tangent]: offset, [normal]: 8, width: 16, height: 16 }));
    const start = { [tangent]: 8, [normal]: 0, width: 8, height: 8 };
    expect(sweptListing.moveBox(tiles, start, 4, 4)).toEqual({ [tangent]: 12, [normal]: 0 });
  });

  test('character snaps down exactly SNAP_DISTANCE, despite a rounding error in its position', () => {
    const solids = [0, characterListing.SNAP_DISTANCE].map((y, index) => ({ x: 8 * index, y, width: 8, height: 8 }));
    const start = { x: 7, y: -8 - 1e-14, width: 8, height: 8 };
    expect(characterListing.moveCharacter(solids, start, 2, 0)).toEqual({ x: 9, y: closeTo(-4), onGround: true });
  });

  test('character agrees with Space.move over several ticks', () => {
    const options = { stepHeight: characterListing.STEP_HEIGHT, snapDistance: characterListing.SNAP_DISTANCE };
    // Columns 6 px wide whose tops differ by up to 8 px, and a few obstacles above them.
    const terrain = fc
      .array(integer(8, 16), { minLength: 12, maxLength: 12 })
      .map((tops) => tops.map((y, index) => ({ x: 6 * index - 36, y, width: 6, height: 20 })));
    const start = fc.record({ x: integer(-16, 16), y: integer(-8, -4), width: integer(8, 12), height: integer(8, 12) });
    // An integer dx could end exactly on the edge of a ledge, where rounding decides whether the box is supported.
    const fractionalDx = integer(-8000, 8000).map((value) => (value + Math.SQRT1_2) / 1009);
    const moves = list(fc.tuple(fractionalDx, number(-4, 12)), 10);
    return checkProperty({ terrain, obstacles: list(box(24, 12), 3), start, moves }, (input) => {
      const solids = [...input.terrain, ...input.obstacles];
      const moveActor = createLibraryMover(solids, input.start, options);
      let current = input.start;
      for (const [dx, dy] of input.moves) {
        const result = characterListing.moveCharacter(solids, current, dx, dy);
        current = { ...current, x: result.x, y: result.y };
        // When a ceiling blocks a jump entirely, the library may report either value of `onGround`.
        expect(result).toEqual({ ...moveActor(dx, dy), ...(dy < 0 && { onGround: expect.any(Boolean) }) });
      }
    });
  });
});
