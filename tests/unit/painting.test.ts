import { expect, test } from 'vitest';
import { inspectPair } from '../../src/inspector/inspected.ts';
import { createFrame } from '../../src/live/frame.ts';
import { Lab } from '../../src/live/lab.ts';
import { createCamera } from '../../src/drawing/camera.ts';
import { MAX_OVERDRAW } from '../../src/drawing/viewport/overdraw.ts';
import { TriangleBatch } from '../../src/ui/viewport/triangle-batch.ts';
import { flattenPixels } from '../helpers/flatten-pixels.ts';
import { pickBody } from '../../src/ui/viewport/pick.ts';
import { ViewportPainter } from '../../src/drawing/viewport/viewport-painter.ts';
import { createBox, createCircle } from '../helpers/shapes.ts';
import { createTestScene, createSteadyClock } from '../helpers/worlds.ts';

const PAINTS = {
  bodies: (viewport, world, i) => viewport.fillBody(world, i),
  fills: (viewport, { boxes }, i) => viewport.fillBox(...boxes.subarray(4 * i, 4 * i + 4)),
};

test.each(Object.entries(PAINTS))(
  'coincident %s are painted at most MAX_OVERDRAW times, and other shapes are all painted',
  (_, paint) => {
    function countVertices(shapes) {
      const [world] = createFrame(
        new Lab(createTestScene({ bodies: shapes.map((shape) => ({ shape })) }), createSteadyClock()),
      ).worlds;
      const viewport = new ViewportPainter(
        new TriangleBatch(),
        createCamera([0, 0, 400, 400]),
        { width: 400, height: 400 },
        world.count,
      );
      return viewport.sink.recordLayer(viewport, () => shapes.forEach((__, i) => paint(viewport, world, i))).triangles
        .count;
    }
    const large = createBox(0, 0, 200, 200);
    const others = Array.from({ length: 100 }, (__, n) => createBox(40 * (n % 10), 40 * Math.floor(n / 10), 20, 20));
    expect(countVertices([...Array(200).fill(large), ...others])).toBe(
      (MAX_OVERDRAW + others.length) * countVertices([large]),
    );
  },
);

test('a box, whose vertices a frame leaves out, is painted, picked and inspected as its polygon is', () => {
  const points = [
    [10, 20],
    [40, 20],
    [40, 30],
    [10, 30],
  ];
  const [asBox, asPolygon] = [createBox(10, 20, 30, 10), { type: 'polygon', points }].map((shape) => {
    const scene = createTestScene({ bodies: [{ shape }, { shape: createCircle(70, 70, 5) }] });
    const [world] = createFrame(new Lab(scene, createSteadyClock())).worlds;
    const viewport = new ViewportPainter(
      new TriangleBatch(),
      createCamera([0, 0, 99, 99]),
      { width: 99, height: 99 },
      2,
    );
    viewport.fillBody(world, 0, 1, 2);
    const picks = [
      [39, 29],
      [41, 31],
      [70, 70],
    ].map(([x, y]) => pickBody(world, x, y, 1.2));
    return { painted: viewport.sink.vertices, picks, pair: inspectPair(scene, world, 0, 1, 'sat') };
  });
  expect(asBox).toEqual({ ...asPolygon, picks: [0, -1, 1] });
});

test('tryFillPixel and fillBody set the same pixel for a tiny body in a dense scene', () => {
  const [world] = createFrame(new Lab(createTestScene({ generator: { count: 200 } }), createSteadyClock())).worlds;
  const [fastPath, generalPath] = [(viewport, _, i) => viewport.tryFillPixel(world, i, 0x7f123456), PAINTS.bodies].map(
    (paint) => {
      const batch = Object.assign(new TriangleBatch(), { color: 0x7f123456 });
      const viewport = new ViewportPainter(batch, createCamera([99, 99, 399, 299]), { width: 30, height: 20 }, 1e5);
      const layer = batch.recordLayer(viewport, () => world.id.forEach((_, i) => paint(viewport, world, i)));
      return flattenPixels(batch, layer, viewport);
    },
  );
  expect(fastPath.some((pixel) => pixel !== 0)).toBe(true);
  expect(fastPath).toEqual(generalPath);
});
