/** `collide` and `sweepBox` against the libraries on npm. */
import { createRequire } from 'node:module';
import SAT from 'sat';
import { collide, sweepBox, type BoxShape, type Point, type Shape } from '../../src/index.ts';
import { Random } from '../../src/support/random.ts';
import { compareCalls } from './compare-calls.ts';

const bump = createRequire(import.meta.url)('bump-ts/dist/bump-ts.cjs.production.min.js').default;

const SHAPE_COUNT = 1000;
const CALL_COUNT = 20_000;
/** Shapes of about 20 px lie in a square of this side, so that about half of the pairs overlap. */
const AREA_SIDE = 36;

const random = new Random(1);
const createPosition = (): Point => [random.nextInRange(0, AREA_SIDE), random.nextInRange(0, AREA_SIDE)];

function createBox(): BoxShape {
  const [x, y] = createPosition();
  return { type: 'box', x, y, width: random.nextInRange(12, 24), height: random.nextInRange(12, 24) };
}

function createCircle(): Shape {
  const [x, y] = createPosition();
  return { type: 'circle', x, y, radius: random.nextInRange(6, 12) };
}

function createPolygon(vertexCount: number): Shape {
  const [x, y] = createPosition();
  const phase = random.next();
  const points = Array.from({ length: vertexCount }, (_, vertex): Point => {
    const angle = (2 * Math.PI * (vertex + phase)) / vertexCount;
    return [x + 10 * Math.cos(angle), y + 10 * Math.sin(angle)];
  });
  return { type: 'polygon', points };
}

/** The peer's shapes are built once, with their normals, outside the timed section. */
function toSatShape(shape: Shape) {
  const position = new SAT.Vector(shape.x ?? 0, shape.y ?? 0);
  if (shape.type === 'circle') return new SAT.Circle(position, shape.radius);
  if (shape.type === 'box') return new SAT.Box(position, shape.width, shape.height).toPolygon();
  return new SAT.Polygon(
    position,
    shape.points.map(([x, y]) => new SAT.Vector(x, y)),
  );
}

/** Call `n` tests the shapes at `picks[n]` and `picks[n + 1]`. */
const createPicks = (callCount: number): Uint16Array =>
  Uint16Array.from({ length: callCount + 1 }, () => SHAPE_COUNT * random.next());

function benchCollide(name: string, createShape: () => Shape, target?: number, callCount = CALL_COUNT): void {
  const shapes = Array.from({ length: SHAPE_COUNT }, createShape);
  const satShapes = shapes.map(toSatShape);
  const picks = createPicks(callCount);
  const response = new SAT.Response();
  const testPeer = shapes[0].type === 'circle' ? SAT.testCircleCircle : SAT.testPolygonPolygon;
  compareCalls(`collide, ${name}, over sat`, {
    callCount,
    target,
    runOurs() {
      let hitCount = 0;
      for (let n = 0; n < callCount; n++) if (collide(shapes[picks[n]], shapes[picks[n + 1]])) hitCount++;
      return hitCount;
    },
    runPeer() {
      let hitCount = 0;
      for (let n = 0; n < callCount; n++)
        if (testPeer(satShapes[picks[n]], satShapes[picks[n + 1]], response.clear())) hitCount++;
      return hitCount;
    },
  });
}

function benchSweepBox(): void {
  const boxes = Array.from({ length: SHAPE_COUNT }, createBox);
  const targets = boxes.map((box) => ({ ...box, x: box.x + 2 * AREA_SIDE }));
  const deltas = boxes.map((): Point => [random.nextInRange(0, 120), random.nextInRange(-20, 20)]);
  const [rects, targetRects] = [boxes, targets].map((list) =>
    list.map(({ x, y, width, height }) => ({ x, y, w: width, h: height })),
  );
  const picks = createPicks(CALL_COUNT);
  compareCalls('sweepBox, over bump-ts', {
    callCount: CALL_COUNT,
    runOurs() {
      let hitCount = 0;
      for (let n = 0; n < CALL_COUNT; n++)
        if (sweepBox(boxes[picks[n]], deltas[picks[n]], targets[picks[n + 1]])) hitCount++;
      return hitCount;
    },
    runPeer() {
      let hitCount = 0;
      for (let n = 0; n < CALL_COUNT; n++) {
        const rect = rects[picks[n]];
        const delta = deltas[picks[n]];
        if (bump.rect.detectCollision(rect, targetRects[picks[n + 1]], rect.x + delta[0], rect.y + delta[1]))
          hitCount++;
      }
      return hitCount;
    },
  });
}

export function benchContacts(): void {
  benchCollide('boxes', createBox, 2);
  benchCollide('hexagons', () => createPolygon(6), 1.5);
  benchCollide('circles', createCircle, 1);
  benchCollide('triangles', () => createPolygon(3));
  benchCollide('64 vertices', () => createPolygon(64), undefined, 500);
  benchSweepBox();
}
