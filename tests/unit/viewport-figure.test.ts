import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, test } from 'vitest';
import { collectFigureContent } from '../../src/charts/viewports/content.ts';
import { renderViewportFigure } from '../../src/charts/viewports/figure.ts';
import { planViewportFigure } from '../../src/charts/viewports/plan.ts';
import { ScenePlayer } from '../../src/cli/scene-player.ts';
import { mergeMarks } from '../../src/drawing/merge-marks.ts';
import { DARK_PALETTE, LIGHT_PALETTE } from '../../src/drawing/palette.ts';
import { MarkRecorder } from '../../src/drawing/viewport/mark-recorder.ts';
import { NO_CHILDREN } from '../../src/kit/broadphase/strategy.ts';
import { findPreset } from '../../src/scene/presets.ts';
import { LIMITS } from '../../src/support/limits.ts';
import { createTestScene } from '../helpers/worlds.ts';

function playScene(scene, tick) {
  const player = new ScenePlayer({ scene }, {});
  player.advanceTo(tick);
  return player;
}

const capturePreset = (name, tick) => playScene(findPreset(name).scene, tick).captureSource();
const listElements = (element) => [element, ...element.children.filter(({ name }) => name).flatMap(listElements)];
const parseElements = (svg) => listElements(parseXml(svg).root);
const listTexts = (svg) => parseElements(svg).flatMap(({ name, text }) => (name === 'text' ? text : []));

describe('a figure of viewports', () => {
  test("has each lane's name, outcome and captions, and the legend", () => {
    const texts = listTexts(renderViewportFigure(capturePreset('bullet-through-wall', 2)));
    const headerTexts = ['Bullet through wall', 'Discrete', 'Passed through the wall', 'Swept', 'Tick 2'];
    expect(texts).toEqual(expect.arrayContaining([...headerTexts, 'tick 1', '3', 'Static body', 'Fault: tunnelled']));
    expect(texts).not.toContain('Body in contact');
  });

  test('gives three viewports one size, and centres the third', () => {
    const source = capturePreset('swarm-with-giants', 0);
    const laneIds = source.scene.lanes.slice(0, 3).map(({ id }) => id);
    const { cells, width } = planViewportFigure(source, { laneIds });
    expect(cells[2].y).toBeGreaterThan(cells[0].y);
    expect(cells[2].width).toBe(cells[0].width);
    expect(Math.abs(cells[2].x + cells[2].width / 2 - width / 2)).toBeLessThanOrEqual(1);
  });

  test('names no cell size for a grid that holds no bodies', () => {
    const scene = createTestScene({ bodies: [], lanes: [{ broadPhase: 'grid' }] });
    const texts = listTexts(renderViewportFigure(playScene(scene, 1).captureSource()));
    expect(texts).toContain('Uniform grid');
    expect(texts.join(' ')).not.toContain('Cell size');
  });

  test('draws each split of a quadtree at its position, as vectors', () => {
    const player = playScene(findPreset('swarm-with-giants').scene, 5);
    const source = player.captureSource();
    const { lane, runner } = player.timeline.lab.lanes[1];
    const elements = parseElements(renderViewportFigure(source, { laneIds: [lane.id] }));
    expect(elements.map(({ name }) => name)).not.toContain('image');
    expect(elements.map(({ text }) => text)).toContain('Large body in contact');
    const { width, height } = elements.find(({ name }) => name === 'clipPath').children[0].attributes;
    const rectangles = elements
      .flatMap(({ attributes }) => [...(attributes.d ?? '').matchAll(/M(\d+) (\d+)H(\d+)V(\d+)H/g)])
      .map((match) => match.slice(1).map(Number));

    const [minX, minY, maxX, maxY] = source.camera.home;
    const scale = 0.96 * Math.min(width / (maxX - minX), height / (maxY - minY));
    const { nodes } = runner.index.indexesByKind.colliding[0].strategy;
    const listInnerNodes = (node) =>
      nodes.firstChild[node] === NO_CHILDREN
        ? []
        : [node, ...[0, 1, 2, 3].flatMap((child) => listInnerNodes(nodes.firstChild[node] + child))];
    const centers = listInnerNodes(0)
      .map((node) => [
        Math.round(width / 2 + (nodes.centreX[node] - (minX + maxX) / 2) * scale),
        Math.round(height / 2 + (nodes.centreY[node] - (minY + maxY) / 2) * scale),
      ])
      .filter(([x, y]) => x < width && y < height);
    expect(centers.length).toBeGreaterThan(20);
    for (const [x, y] of centers) {
      const crossing = rectangles.filter(
        ([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom,
      );
      expect(crossing.some(([left, , right]) => right - left === 1)).toBe(true);
      expect(crossing.some(([, top, , bottom]) => bottom - top === 1)).toBe(true);
    }
  });

  test("keeps users' text as text", () => {
    const text = '</text><a>&"衝突';
    const scene = createTestScene({
      title: `${text}\u0001`,
      layers: [{ name: text }],
      bodies: [{ layer: text, shape: { type: 'circle', x: 0, y: 0, radius: 5 } }],
      lanes: [{ broadPhase: 'grid', label: text }],
    });
    const svg = renderViewportFigure(playScene(scene, 1).captureSource());
    expect(parseElements(svg).map(({ name }) => name)).not.toContain('a');
    expect(listTexts(svg).filter((line) => line.includes(text))).toHaveLength(3);
  });

  test.each([
    [640, 480],
    [333, 901],
    [4096, 2001],
  ])('is %i × %i px on request, and holds all its parts', (width, height) => {
    const source = capturePreset('tiny-scene', 1);
    const options = { width, height, theme: 'dark' };
    const svg = renderViewportFigure(source, options);
    expect(parseXml(svg).root.attributes).toMatchObject({ width: `${width}`, height: `${height}` });
    expect(svg).toContain(DARK_PALETTE.stage);
    expect(svg).not.toContain(LIGHT_PALETTE.stage);
    const { cells, legend, scale } = planViewportFigure(source, options);
    expect(legend.top + legend.height).toBeLessThan(height / scale);
    for (const cell of cells) {
      expect(cell.x + cell.width).toBeLessThan(width / scale);
      expect(cell.y + cell.height).toBeLessThan(legend.top);
    }
  });

  test('refuses a size that leaves no room for the viewports', () => {
    expect(() => renderViewportFigure(capturePreset('tiny-scene', 0), { width: 200, height: 200 })).toThrow('no room');
  });

  test('keeps its viewports in position in every frame of one plan', () => {
    const sources = [0, 1, 2].map((tick) => capturePreset('bullet-through-wall', tick));
    const contents = sources.map((source) => collectFigureContent(source));
    const plan = planViewportFigure(sources[0], {}, contents);
    const frames = sources.map((source) => renderViewportFigure(source, {}, plan));
    expect(new Set(frames.map((svg) => svg.match(/translate\(.*?\)/g).join())).size).toBe(1);
    expect(listTexts(frames[0])).toContain('Fault: tunnelled');
    expect(listTexts(frames[1]).join(' ')).toContain('the only position tested was already beyond it.');
  });

  test('stores the bodies of a shared world once, in under 30 bytes each', () => {
    const lanes = [{ broadPhase: 'grid' }, { broadPhase: 'quadtree' }];
    const source = playScene(createTestScene({ generator: { count: 20_000 }, lanes }), 0).captureSource();
    const svg = renderViewportFigure({ ...source, layers: { ...source.layers, structure: false } });
    expect(svg.match(/h\.01/g)).toHaveLength(20_000);
    expect(svg.length).toBeLessThan(30 * 20_000);
  });
});

test('MarkRecorder refuses more marks than the limit', () => {
  const recorder = Object.assign(new MarkRecorder(), { markCount: LIMITS.figureMarks - 1 });
  recorder.addDot(0, 0, 1);
  expect(() => recorder.addDot(0, 0, 1)).toThrow('the limit is 1,000,000 shapes');
});

test('mergeMarks keeps the order of different colours, and large translucent fills separate', () => {
  const createDot = (color, radius, fillOpacity = 1) => ({ kind: 'dot', position: [0, 0], radius, color, fillOpacity });
  const marks = [createDot('a', 3), createDot('a', 4), createDot('b', 3), createDot('a', 3), createDot('a', 50, 0.5)];
  const merged = mergeMarks(marks).map(({ kind, color }) => `${kind} ${color}`);
  expect(merged).toEqual(['path a', 'path b', 'path a', 'dot a']);
});
