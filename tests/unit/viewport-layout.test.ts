import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeViewportLayout } from '../../src/drawing/viewport/layout.ts';
import { placeCaptions } from '../../src/drawing/viewport/place-captions.ts';
import { getLayerColor } from '../../src/scene/layers.ts';
import { formatMsPair } from '../../src/support/format.ts';
import { LIMITS } from '../../src/support/limits.ts';

const GAP = 6;
const requests = fc.record({
  viewportCount: fc.integer({ min: 1, max: 8 }),
  width: fc.integer({ min: 300, max: 3000 }),
  height: fc.integer({ min: 300, max: 2000 }),
  chromeHeight: fc.integer({ min: 0, max: 100 }),
  aspectRatio: fc.integer({ min: -30, max: 30 }).map((exponent) => 1.1 ** exponent),
});
const LAPTOP = { width: 1100, height: 540, chromeHeight: 54 };

test('the cells tile the whole area without overlap, and each holds the common drawing area', async () => {
  await fc.assert(
    fc.property(requests, (request) => {
      const { cells, fitSize } = computeViewportLayout(request);
      expect(cells).toHaveLength(request.viewportCount);
      const coveredArea = cells.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
      expect(coveredArea).toBeCloseTo((request.width + GAP) * (request.height + GAP), 3);
      for (const [index, cell] of cells.entries()) {
        expect(cell.x + cell.width).toBeLessThan(request.width + 1e-6);
        expect(cell.y + cell.height).toBeLessThan(request.height + 1e-6);
        expect(cell.width).toBeGreaterThanOrEqual(fitSize.width);
        expect(Math.max(1, cell.height - request.chromeHeight)).toBe(fitSize.height);
        for (const earlier of cells.slice(0, index))
          expect(earlier.x + earlier.width < cell.x || earlier.y + earlier.height < cell.y).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

test('no regular grid of readable cells draws the scene larger', async () => {
  await fc.assert(
    fc.property(requests, (request) => {
      const { viewportCount, width, height, chromeHeight, aspectRatio } = request;
      const { fitSize } = computeViewportLayout(request);
      const sceneHeight = Math.min(fitSize.height, fitSize.width / aspectRatio);
      for (let columnCount = 1; columnCount <= viewportCount; columnCount++) {
        if (viewportCount % columnCount !== 0) continue;
        const cellWidth = (width + GAP) / columnCount - GAP;
        const drawingHeight = (height + GAP) / (viewportCount / columnCount) - GAP - chromeHeight;
        if (cellWidth < 330 || drawingHeight < 90) continue;
        expect(sceneHeight).toBeGreaterThan(Math.min(drawingHeight, cellWidth / aspectRatio) - 1e-6);
      }
    }),
    { seed: 2, numRuns: 300 },
  );
});

test.each([
  ['a wide level is stacked', 3, 8, [1, 1, 1]],
  ['a tall level gets columns', 3, 0.4, [3]],
  ['four viewports of a 16:10 scene form a square', 4, 1.6, [2, 2]],
  ['five viewports fill two rows', 5, 1.6, [3, 2]],
])('%s', (_, viewportCount, aspectRatio, rowLengths) => {
  expect(computeViewportLayout({ ...LAPTOP, viewportCount, aspectRatio }).rowLengths).toEqual(rowLengths);
});

test('an area that is not measured yet gives finite cells', () => {
  const { cells } = computeViewportLayout({ viewportCount: 3, width: 0, height: 0, chromeHeight: 54, aspectRatio: 1 });
  expect(cells.flatMap(Object.values).every(Number.isFinite)).toBe(true);
});

test('a caption moves off a wall beside its anchor, and stays centred on a wall that it cannot clear', () => {
  const wall = [100, 0, 140, 200];
  const placeCaption = (x) => placeCaptions([{ text: 'tick 1', x, y: 50, side: 'below' }], LAPTOP, [wall])[0];
  const { left, width } = placeCaption(92);
  expect(left + width).toBe(100);
  expect(placeCaption(120).left).toBe(120 - width / 2);
  expect(placeCaption(400).left).toBe(400 - width / 2);
});

test('every layer of a scene has its own default colour', () => {
  const layers = Array.from({ length: LIMITS.layers }, (_, index) => ({ name: `${index}`, ignores: [] }));
  expect(new Set(layers.map((_, index) => getLayerColor(layers, index))).size).toBe(LIMITS.layers);
});

test('two times in one sentence have one unit', () => {
  expect(formatMsPair(0.0008, 0.0123)).toEqual(['0.80 µs', '12 µs']);
  expect(formatMsPair(1.5, 0.002)).toEqual(['1.50 ms', '0.0020 ms']);
});
