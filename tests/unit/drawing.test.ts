import { readFileSync } from 'node:fs';
import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, test } from 'vitest';
import { createCamera } from '../../src/drawing/camera.ts';
import { getLaneColor } from '../../src/drawing/algorithm-colors.ts';
import { LIGHT_PALETTE } from '../../src/drawing/palette.ts';
import { projectMarks } from '../../src/drawing/project-marks.ts';
import { renderSvg } from '../../src/drawing/svg.ts';
import { createTheme } from '../../src/drawing/viewport/color.ts';
import { composeViewports } from '../../src/drawing/viewport/compose.ts';
import { MarkRecorder } from '../../src/drawing/viewport/mark-recorder.ts';
import { NO_CHILDREN } from '../../src/kit/broadphase/strategy.ts';
import { createFrame } from '../../src/live/frame.ts';
import { Lab } from '../../src/live/lab.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { TriangleBatch, VERTEX_SIZE } from '../../src/ui/viewport/triangle-batch.ts';
import { flattenPixels } from '../helpers/flatten-pixels.ts';
import { createTestScene, createSteadyClock } from '../helpers/worlds.ts';

const SIZE = { width: 800, height: 600 };

/** The top-level elements of the rendered SVG. The XML parser throws on malformed markup. */
const renderElements = (marks) => parseXml(renderSvg(marks, SIZE, LIGHT_PALETTE)).root.children;

function parsePathPoints({ attributes }) {
  return [...attributes.d.matchAll(/[ML](\S+) ([^MLz]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
}

describe('the SVG renderer', () => {
  test('escapes text, titles, data values and colours', () => {
    const text = `</text><script>alert("&amp;")</script>`;
    const color = '#000" onload="alert(1)';
    const label = { kind: 'text', text: `${text}\u0000`, position: [1, 2], fontSize: 12, color };
    const [group, ...others] = renderElements([{ kind: 'group', title: text, data: { id: text }, marks: [label] }]);
    expect(others).toEqual([]);
    expect(group.attributes).toEqual({ 'data-id': text });
    expect(group.children.map(({ name }) => name)).toEqual(['title', 'text']);
    expect(group.children[0].text).toBe(text);
    expect(group.children[1].text).toContain(text);
    expect(group.children[1].attributes.fill).toBe(color);
  });

  test.each([
    ['open', 100],
    ['open', 3],
    ['filled', 100],
    ['filled', 3],
  ])('keeps the %s arrowhead within an arrow of length %d', (arrowhead, length) => {
    const points = [
      [0, 0],
      [length, 0],
    ];
    const drawn = renderElements([{ kind: 'arrow', arrowhead, points, color: 'text', strokeWidth: 1 }]).flatMap(
      parsePathPoints,
    );
    const xs = drawn.map(([x]) => x);
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([0, length]);
    expect(drawn.filter(([, y]) => y !== 0)).toHaveLength(2);
  });

  test('omits an arrow of zero length', () => {
    const point = [5, 5];
    expect(renderElements([{ kind: 'arrow', points: [point, point], color: 'text', strokeWidth: 1 }])).toEqual([]);
  });

  test('LIGHT_PALETTE matches the light scheme of the style sheet', () => {
    const names = ['page', 'stage', 'line', 'text', 'faint', 'body', 'touching', 'alarm', 'solid', 'good', 'bad'];
    const css = readFileSync('src/ui/styles/base.css', 'utf8');
    for (const name of names) expect(css.match(`--${name}: (#\\w+);`)[1], name).toBe(LIGHT_PALETTE[name]);
  });
});

test('projectMarks clips a line of 2e9 px to just outside the picture, and drops a label far outside it', () => {
  const view = { x: 1e9, y: 0, scale: 10, ...SIZE };
  const line = {
    kind: 'line',
    points: [
      [0, 1],
      [2e9, 1],
    ],
    color: 'text',
    strokeWidth: 1,
  };
  const label = { kind: 'text', text: 'origin', position: [0, 0], labelDirection: [0, 1], fontSize: 12, color: 'text' };
  expect(renderElements(projectMarks([line, label], view)).map(({ attributes }) => attributes.d)).toEqual([
    'M-20 310L820 310',
  ]);
});

test('projectMarks moves a label off a line that runs through its preferred position', () => {
  const view = { x: 0, y: 0, scale: 1, ...SIZE };
  const line = {
    kind: 'line',
    points: [
      [-300, 0],
      [300, 0],
    ],
    color: 'text',
    strokeWidth: 1,
  };
  const label = { kind: 'text', text: 'origin', position: [0, 0], labelDirection: [1, 0], fontSize: 12, color: 'text' };
  const [, { position }] = projectMarks([line, label], view);
  expect(Math.abs(position[1] - SIZE.height / 2)).toBeGreaterThan(label.fontSize / 2);
});

test('projectMarks joins a label to its anchor if every near position is crossed', () => {
  const view = { x: 0, y: 0, scale: 1, ...SIZE };
  const lines = Array.from({ length: 13 }, (_, index) => ({
    kind: 'line',
    points: [-300, 300].map((x) => [x, 10 * index - 60]),
    color: 'text',
    strokeWidth: 1,
  }));
  const label = { kind: 'text', text: 'origin', position: [0, 0], labelDirection: [0, 1], fontSize: 12, color: 'text' };
  const [leader, { position }] = projectMarks([...lines, label], view).slice(-2);
  expect(position[1] - SIZE.height / 2).toBeGreaterThan(60 + label.fontSize / 2);
  expect(leader.points).toEqual([
    [SIZE.width / 2, SIZE.height / 2],
    [position[0], position[1] - 8],
  ]);
});

describe('a viewport rendered as SVG', () => {
  const theme = createTheme((name) => LIGHT_PALETTE[name]);

  function createState(scene, home) {
    const lab = new Lab(scene, createSteadyClock());
    lab.step();
    const layers = { structure: true, contacts: false, pairs: false, boxes: false };
    return { lab, scene, frame: createFrame(lab), camera: createCamera(home), layers };
  }

  const composeLane = (sink, state, lane) =>
    composeViewports(sink, state, undefined, [{ laneId: lane.id, ...SIZE }], theme)[0];

  test('shows every body of a preset, and the splits of its quadtree', () => {
    const { scene } = findPreset('uniform-gas');
    const laneIndex = scene.lanes.findIndex(({ broadPhase }) => broadPhase === 'quadtree');
    const lane = scene.lanes[laneIndex];
    const state = createState(scene, [-500, -500, 2500, 1750]);
    const elements = renderElements(composeLane(new MarkRecorder(), state, lane).flat());

    // The camera's bounds fill 96% of the viewport.
    const scale = (0.96 * 800) / 3000;
    const toScreen = (x, y) => [400 + (x - 1000) * scale, 300 + (y - 625) * scale];
    const [world] = state.frame.worlds;
    const circles = elements.filter(({ name }) => name === 'circle');
    expect(circles).toHaveLength(1000);
    for (const [index, { attributes }] of circles.entries()) {
      const bodyIndex = world.solidCount + index;
      const [x, y] = toScreen(world.x[bodyIndex], world.y[bodyIndex]);
      expect(Math.hypot(attributes.cx - x, attributes.cy - y)).toBeLessThan(0.01);
      expect(Number(attributes.r)).toBeCloseTo(world.radius[bodyIndex] * scale, 1);
    }

    // Each inner node is split by a vertical and a horizontal line of 1 px.
    const { nodes } = state.lab.lanes[laneIndex].runner.index.indexesByKind.colliding[0].strategy;
    const lines = elements
      .filter(({ attributes }) => attributes.fill === getLaneColor(lane, state.scene.lanes))
      .map(parsePathPoints);
    const listInnerNodes = (node) =>
      nodes.firstChild[node] === NO_CHILDREN
        ? []
        : [node, ...[0, 1, 2, 3].flatMap((child) => listInnerNodes(nodes.firstChild[node] + child))];
    expect(listInnerNodes(0).length).toBeGreaterThan(50);
    for (const node of listInnerNodes(0)) {
      const [x, y] = toScreen(nodes.centreX[node], nodes.centreY[node]).map(Math.round);
      const crossing = lines.filter(
        ([[left, top], , [right, bottom]]) => left <= x && x < right && top <= y && y < bottom,
      );
      expect(crossing.some(([[left], , [right]]) => right - left === 1)).toBe(true);
      expect(crossing.some(([[, top], , [, bottom]]) => bottom - top === 1)).toBe(true);
    }
  });

  test('has a circle in each pixel that the WebGL batch fills in a dense scene', () => {
    const scene = createTestScene({ generator: { count: 3100 }, lanes: [{ broadPhase: 'grid' }] });
    const state = createState(scene, [-8000, -8000, 12000, 12000]);
    const batch = new TriangleBatch();
    const batchPixels = flattenPixels(batch, composeLane(batch, state, scene.lanes[0])[1], SIZE);
    const [, bodyMarks] = composeLane(new MarkRecorder(), state, scene.lanes[0]);
    const expected = new Set(batchPixels.keys().filter((index) => batchPixels[index] !== 0));
    const pixels = bodyMarks.map(({ position }) => position.map(Math.floor));
    expect(expected.size).toBeGreaterThan(500);
    expect(new Set(pixels.map(([x, y]) => y * SIZE.width + x))).toEqual(expected);
  });
});

test('a polygon that is thinner than a pixel reaches a row of pixel centres', () => {
  const batch = new TriangleBatch();
  batch.addPolygon(Float64Array.of(0, 9.9, 50, 9.9, 50, 10.1, 0, 10.1), 4);
  const ys = Array.from({ length: batch.count }, (_, index) => batch.vertices[VERTEX_SIZE * index + 1]);
  expect(Math.min(...ys)).toBeLessThan(9.5);
  expect(Math.max(...ys)).toBeGreaterThan(10.5);
});
