import { expect, test } from 'vitest';
import { LayerFlattener } from '../../src/ui/viewport/layer-flattener.ts';
import { TriangleBatch, VERTEX_SIZE } from '../../src/ui/viewport/triangle-batch.ts';

const SIZE = { width: 40, height: 30 };
const [WHITE, RED, HALF_BLUE] = [0xffffff, 0xff0000ff, 0x80ff0000];

/** Each of `paints` paints one layer. */
function flattenLayers(paints, flattener = new LayerFlattener()) {
  const batch = new TriangleBatch();
  const layers = paints.map((paint) => batch.recordLayer(SIZE, () => paint(batch)));
  flattener.flatten(batch, layers, SIZE, WHITE);
  const { image, hasImage, triangleRanges } = flattener;
  return {
    hasImage,
    getPixel: (x, y) => image.pixels[y * SIZE.width + x] >>> 0,
    firstVertices: triangleRanges.map(({ start }) => [0, 1].map((axis) => batch.vertices[VERTEX_SIZE * start + axis])),
  };
}

const paintPixel = (x, y, color) => (batch) => batch.pixelRects.add(x, y, x + 1, y + 1, color);
const paintTriangles = (left, top, right, bottom) => (batch) => batch.addRect(left, top, right, bottom);

test('rectangles are clipped, and blended over the background in layer order', () => {
  const { getPixel } = flattenLayers([
    (batch) => batch.pixelRects.add(38, -5, 45, 2, RED),
    (batch) => batch.pixelRects.add(39, 1, 40, 3, HALF_BLUE),
  ]);
  expect([getPixel(37, 0), getPixel(38, 0), getPixel(0, 1)]).toEqual([0xffffffff, RED, 0xffffffff]);
  expect([getPixel(39, 1), getPixel(39, 2)]).toEqual([0xff80007e, 0xffff7e7e]);
});

test("a rectangle over an earlier layer's triangle is drawn as triangles after it", () => {
  const { getPixel, firstVertices } = flattenLayers([
    paintTriangles(10, 10, 20, 20),
    paintPixel(19, 15, RED),
    paintPixel(30, 15, RED),
  ]);
  expect(firstVertices).toEqual([
    [10, 10],
    [19, 15],
  ]);
  expect([getPixel(19, 15), getPixel(30, 15)]).toEqual([0xffffffff, RED]);
});

test("a rectangle under a later layer's triangle stays in the image", () => {
  const { getPixel, firstVertices } = flattenLayers([paintPixel(15, 15, RED), paintTriangles(10, 10, 20, 20)]);
  expect([getPixel(15, 15), firstVertices]).toEqual([RED, [[10, 10]]]);
});

test('a frame keeps no pixel and no coverage of the previous frame', () => {
  const flattener = new LayerFlattener();
  flattenLayers([paintTriangles(10, 10, 20, 20), paintPixel(30, 15, RED)], flattener);
  const { getPixel } = flattenLayers([paintTriangles(0, 0, 2, 2), paintPixel(15, 15, RED)], flattener);
  expect([getPixel(15, 15), getPixel(30, 15)]).toEqual([RED, 0xffffffff]);
  expect(flattenLayers([paintTriangles(0, 0, 2, 2)], flattener).hasImage).toBe(false);
});

test('a shaded rectangle stretches its alphas, is clipped, and follows a change of colour', () => {
  const flattener = new LayerFlattener();
  const paintShaded = (color) => (batch) => {
    const alphas = Uint8Array.of(9, 255, 0, 128, 9);
    batch.pixelRects.addShaded({
      left: -1,
      top: 29,
      right: 5,
      bottom: 33,
      color,
      alphas,
      firstAlpha: 1,
      alphaCount: 3,
    });
  };
  const readRow = ({ getPixel }) => [0, 1, 2, 3, 4, 5].map((x) => getPixel(x, 29).toString(16).slice(2));
  expect(readRow(flattenLayers([paintShaded(0xff0000)], flattener)).join(' ')).toBe(
    'ff0000 ffffff ffffff ff7e7e ff7e7e ffffff',
  );
  expect(readRow(flattenLayers([paintShaded(0xff)], flattener)).join(' ')).toBe(
    '0000ff ffffff ffffff 7e7eff 7e7eff ffffff',
  );
  expect(readRow(flattenLayers([paintShaded(0xff), paintShaded(0xff0000)], flattener))[3]).toBe('bf3e7e');
});

test.each([
  { width: 40, height: 0 },
  { width: 0, height: 30 },
])('a viewport of $width × $height has no image, which ImageData would reject', (size) => {
  const batch = new TriangleBatch();
  const shading = { color: WHITE, alphas: Uint8Array.of(128), firstAlpha: 0, alphaCount: 1 };
  const layer = batch.recordLayer(size, () =>
    batch.pixelRects.addShaded({ left: -1, top: -1, right: 1, bottom: 1, ...shading }),
  );
  const flattener = new LayerFlattener();
  flattener.flatten(batch, [layer], size, WHITE);
  expect(flattener.hasImage).toBe(false);
});
