import { describe, expect, test } from 'vitest';
import { createCamera } from '../../src/drawing/camera.ts';
import { LIGHT_PALETTE } from '../../src/drawing/palette.ts';
import { createTheme } from '../../src/drawing/viewport/color.ts';
import { composeViewports, computeFrameView } from '../../src/drawing/viewport/compose.ts';
import { listLegendEntries } from '../../src/drawing/viewport/legend.ts';
import { listDotIds } from '../../src/live/culling/dots.ts';
import { createFrame, listTransferables } from '../../src/live/frame.ts';
import { Lab } from '../../src/live/lab.ts';
import { listPickableBodies } from '../../src/live/neighbourhood.ts';
import { Host } from '../../src/page-workers/host.ts';
import { computeHomeView } from '../../src/scene/setup.ts';
import { pickBody } from '../../src/ui/viewport/pick.ts';
import { TriangleBatch, VERTEX_SIZE } from '../../src/ui/viewport/triangle-batch.ts';
import { flattenPixels } from '../helpers/flatten-pixels.ts';
import { createSteadyClock, createTestScene } from '../helpers/worlds.ts';

const SIZE = { width: 301, height: 160 };
const THEME = createTheme((name) => LIGHT_PALETTE[name]);
const LAYERS = { structure: true, contacts: true, pairs: false, boxes: true };
const GENERATOR = { count: 4000, sizeSpread: 6, giants: 2, shapes: ['polygon', 'circle', 'box'], spin: 50 };
const LANES = [{ broadPhase: 'auto' }, { broadPhase: 'spatial-hash' }, { broadPhase: 'bvh' }, { view: 'contacts' }];

function createLab(fields = {}) {
  const scene = createTestScene({ seed: 7, response: 'none', generator: GENERATOR, lanes: LANES, ...fields });
  const lab = new Lab(scene, createSteadyClock());
  lab.step();
  return lab;
}

function createState(lab, zoom, layers = LAYERS) {
  const home = createCamera(computeHomeView(lab.scene));
  const camera = { ...home, zoom, x: 1.03 * home.x, y: 0.98 * home.y };
  return { scene: lab.scene, frame: createFrame(lab), camera, layers };
}

const cullState = (lab, state) => ({ ...state, frame: createFrame(lab, computeFrameView(state, [SIZE])) });
const countBytes = ({ frame }) => listTransferables(frame).reduce((sum, buffer) => sum + buffer.byteLength, 0);

/** Each layer's triangles that reach the viewport, and its pixels. */
function paintLayers(state) {
  const batch = new TriangleBatch();
  const viewports = state.scene.lanes.map(({ id }) => ({ ...SIZE, laneId: id }));
  return composeViewports(batch, state, undefined, viewports, THEME)
    .flat()
    .map((layer) => {
      const { start, count } = layer.triangles;
      const triangles = [];
      for (let first = start; first < start + count; first += 3) {
        const values = batch.vertices.subarray(VERTEX_SIZE * first, VERTEX_SIZE * (first + 3));
        const [xs, ys] = [0, 1].map((axis) => [0, 1, 2].map((vertex) => values[VERTEX_SIZE * vertex + axis]));
        const isVisible = Math.max(...xs, 0) > 0 && Math.max(...ys, 0) > 0;
        if (isVisible && Math.min(...xs) < SIZE.width && Math.min(...ys) < SIZE.height)
          triangles.push(`${values} ${batch.colors[first]}`);
      }
      return { triangles, pixels: flattenPixels(batch, layer, SIZE) };
    });
}

/** Overlapping bodies are blended in another order, so a few pixels may take the colour of another body. */
function expectSamePicture(actualState, expectedState) {
  const [actualLayers, expectedLayers] = [actualState, expectedState].map(paintLayers);
  expect(expectedLayers.flatMap(({ triangles }) => triangles).length).toBeGreaterThan(0);
  for (const [index, expected] of expectedLayers.entries()) {
    const { triangles, pixels } = actualLayers[index];
    expect(triangles.join('\n')).toBe(expected.triangles.join('\n'));
    expect(pixels.findIndex((pixel, offset) => (pixel === 0) !== (expected.pixels[offset] === 0))).toBe(-1);
    const differentCount = pixels.filter((pixel, offset) => pixel !== expected.pixels[offset]).length;
    expect(differentCount).toBeLessThan(0.005 * pixels.length);
  }
}

describe('a culled frame', () => {
  const lab = createLab();

  test.each([
    [1, LAYERS],
    [2.3, LAYERS],
    [9, LAYERS],
    [1.7, { ...LAYERS, pairs: true, contacts: false }],
  ])('paints what the complete frame paints at zoom %s', (zoom, layers) => {
    const state = createState(lab, zoom, layers);
    const culledState = cullState(lab, state);
    expect(culledState.frame.isCulled).toBe(true);
    expectSamePicture(culledState, state);
  });

  test.each([1, 6])('skips only the subtrees that would not be painted at zoom %s', (zoom) => {
    const lanes = [{ broadPhase: 'quadtree', capacity: 1 }, { broadPhase: 'bvh', leafSize: 2 }, { broadPhase: 'grid' }];
    const treeLab = createLab({ lanes });
    const state = createState(treeLab, zoom);
    expectSamePicture(cullState(treeLab, state), state);
  });

  test('covers a pan that precedes the next frame', () => {
    const state = createState(lab, 9);
    const [minX, , maxX] = computeFrameView(state, [SIZE]).bounds;
    const camera = { ...state.camera, x: state.camera.x + (60 / SIZE.width) * (maxX - minX) };
    expectSamePicture({ ...cullState(lab, state), camera }, { ...state, camera });
  });

  test('paints a world that is far from the origin', () => {
    const farLab = createLab({ lanes: [{ view: 'motion', origin: 1e6 }] });
    const state = createState(farLab, 1.5);
    expect(state.frame.worlds[0].origin).toBe(1e6);
    expectSamePicture(cullState(farLab, state), state);
  });

  test('shrinks with the visible part of the scene', () => {
    const state = createState(lab, 20);
    expect(countBytes(cullState(lab, state))).toBeLessThan(countBytes(state) / 50);
  });

  test('has the legend of the complete frame', () => {
    const state = createState(lab, 2.3);
    const listLabels = (source) => listLegendEntries(source).map(({ label }) => label);
    expect(listLabels(cullState(lab, state)).sort()).toEqual(listLabels(state).sort());
  });

  test('lets a body that is a dot be picked', () => {
    const state = createState(lab, 1);
    const [complete] = state.frame.worlds;
    const [culled] = cullState(lab, state).frame.worlds;
    const bodies = listPickableBodies(culled);
    expect(bodies.id.toSorted()).toEqual(complete.id.toSorted());
    for (const id of listDotIds(culled.dots).filter((_, index) => index % 200 === 0)) {
      const [minX, minY, maxX, maxY] = complete.boxes.subarray(4 * complete.id.indexOf(id));
      expect(bodies.id[pickBody(bodies, (minX + maxX) / 2, (minY + maxY) / 2, culled.dots.grid.step)]).toBe(id);
    }
  });

  test('keeps a hero that is out of view', () => {
    const hero = { shape: { type: 'circle', x: 20, y: 20, radius: 1 }, control: { style: 'top-down' } };
    const heroLab = createLab({ bodies: [hero] });
    expect(cullState(heroLab, createState(heroLab, 20)).frame.worlds[0].id).toContain(0);
  });
});

test('the frame of a small scene, a job or a trace is complete', () => {
  const tracedLab = createLab();
  tracedLab.traceTarget = 5;
  for (const lab of [createLab({ generator: { count: 300 } }), createLab({ job: { type: 'rays' } }), tracedLab]) {
    const { frame } = cullState(lab, createState(lab, 9));
    expect(frame.isCulled).toBe(false);
    expect(frame.worlds[0].count).toBe(lab.runs[0].world.bodies.count);
  }
});

test('the host culls to the latest view during playback, and sends a complete frame on a pause', async () => {
  const lab = createLab({ lanes: [LANES[0]] });
  let frame;
  const host = new Host(createSteadyClock(), { onLoading() {}, onFrame: async (update) => (frame = update.frame) });
  const countSentBodies = () => frame && listPickableBodies(frame.worlds[0]).count;
  const setZoom = (zoom) => host.commands.setView(computeFrameView(createState(lab, zoom), [SIZE]));
  const { count } = lab.runs[0].world.bodies;
  try {
    host.commands.load(lab.scene, 1);
    // At this speed no tick is due, so each frame is the reply to a command.
    host.commands.setPlayback(true, 1e-4);
    setZoom(20);
    await expect.poll(countSentBodies).toBeLessThan(100);
    setZoom(1);
    await expect.poll(countSentBodies).toBe(count);
    expect(frame.isCulled).toBe(true);
    host.commands.setPlayback(false, 1);
    await expect.poll(() => frame.isCulled).toBe(false);
  } finally {
    host.stop();
  }
});
