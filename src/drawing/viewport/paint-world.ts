/** The layer that all lanes of a world share: walls and bodies, over the tiles. */
import { parseOneWay } from '../../kit/geometry/check-direction.ts';
import type { Bounds, Point } from '../../kit/geometry/shapes.ts';
import { TOUCHING } from '../../live/body-flags.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import { DOT_STYLE } from '../../live/culling/dots.ts';
import { mapCategoryColors } from '../../scene/layers.ts';
import type { Scene } from '../../scene/schema.ts';
import { computeBodyBands, FAINT } from '../one-way-bands.ts';
import type { PaintContext, ViewportPainter } from './viewport-painter.ts';
import { parseRgb, toRgba, withAlpha, type Rgba, type Theme } from './color.ts';

/** A moving body larger than this fraction of the viewport is translucent, so that it hides nothing. */
export const LARGE_BODY_RATIO = 0.11;
/** When more than this fraction of the bodies is in contact, the contact highlight fades. */
const CONTACT_FADE_RATIO = 0.7;
/** In screen pixels. A smaller one-way body is drawn as a plain solid. */
const MIN_BANDED_SIZE = 3;

/** The optional overlays of the bodies. */
export interface BodyLayers {
  contacts: boolean;
  pairs: boolean;
  boxes: boolean;
}

export function paintWalls(viewport: ViewportPainter, [minX, minY, maxX, maxY]: Bounds, theme: Theme): void {
  viewport.sink.color = toRgba(theme.solid, 0.9);
  viewport.strokeBox(minX, minY, maxX, maxY);
}

/** The colour of each named collision layer, by its category. */
function createLayerColorMap({ layers }: Scene): Map<number, number> {
  return new Map([...mapCategoryColors(layers)].map(([category, color]) => [category, toRgba(parseRgb(color), 1)]));
}

export function paintBodies({ viewport, world, theme }: PaintContext, scene: Scene, layers: BodyLayers): void {
  const { bodies } = scene;
  const layerColors = createLayerColorMap(scene);
  const { sink } = viewport;
  const largeBodySize = LARGE_BODY_RATIO * Math.min(viewport.width, viewport.height);
  const { flags, id, category, count, solidCount, totalCount, touchingCount, dots } = world;
  const highlightAlpha = 0.92 - 2 * Math.max(0, touchingCount / (totalCount + 20) - CONTACT_FADE_RATIO);
  const [solidColor, plainColor, highlightColor] = [
    toRgba(theme.solid, 1),
    toRgba(theme.body, 0.92),
    toRgba(theme.touching, highlightAlpha),
  ];
  const [largePlainColor, largeHighlightColor] = [
    toRgba(theme.body, 0.5),
    toRgba(theme.touching, Math.min(0.5, highlightAlpha)),
  ];
  const getDotColor = (style: number): Rgba => {
    if (style & DOT_STYLE.solid) return solidColor;
    return layers.contacts && style & DOT_STYLE.touching ? highlightColor : plainColor;
  };
  if (dots) viewport.fillDots(dots, getDotColor);
  for (let i = 0; i < count; i++) {
    const isHighlighted = layers.contacts && (flags[i] & TOUCHING) !== 0;
    const customColor = id[i] < bodies.length ? bodies[id[i]].color : undefined;
    if (customColor === 'none') continue;
    let color = isHighlighted ? highlightColor : plainColor;
    const layerColor = layerColors.size > 0 ? layerColors.get(category[i]) : undefined;
    if (customColor) color = toRgba(parseRgb(customColor), 1);
    else if (layerColor !== undefined) color = layerColor;
    else if (i < solidCount) color = solidColor;
    if (viewport.tryFillPixel(world, i, color)) continue;
    const isNeutral = !customColor && layerColor === undefined && i >= solidCount;
    if (isNeutral && viewport.getScreenSize(world, i) > largeBodySize)
      color = isHighlighted ? largeHighlightColor : largePlainColor;
    sink.color = color;
    const oneWay = i < solidCount && id[i] < bodies.length && bodies[id[i]].oneWay;
    if (oneWay) paintOneWayBody(viewport, world, i, oneWay, scene.tiles?.size);
    else viewport.fillBody(world, i);
    // The fill shows the layer, so an outline shows the contact.
    if (isHighlighted && layerColor !== undefined && i >= solidCount) {
      sink.color = highlightColor;
      viewport.strokeBody(world, i, 0, 0, 1);
    }
  }
  if (layers.boxes) paintBoxes(viewport, world, theme);
  if (layers.pairs) {
    sink.color = toRgba(theme.alarm, 0.9);
    for (let p = 0; p < world.pairs.length; p += 2) viewport.strokeLink(world, world.pairs[p], world.pairs[p + 1]);
  }
}

/** Paints the body at index `i` in the sink's colour: a faint area, and an opaque band along its blocking side. */
function paintOneWayBody(
  viewport: ViewportPainter,
  world: WorldFrame,
  i: number,
  oneWay: true | Point,
  cellSize?: number,
): void {
  const { boxes } = world;
  if (!viewport.isVisible(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3])) return;
  if (viewport.getScreenSize(world, i) < MIN_BANDED_SIZE) return viewport.fillBody(world, i);
  const { sink } = viewport;
  const { color } = sink;
  sink.color = withAlpha(color, FAINT);
  viewport.fillBody(world, i);
  sink.color = color;
  const { oneWayNormal } = parseOneWay(oneWay, 'oneWay');
  for (const band of computeBodyBands(world, i, oneWayNormal, viewport.scale, cellSize))
    viewport.fillPolygon(band, 0, 0, 1);
}

export function paintBoxes(viewport: ViewportPainter, world: WorldFrame, theme: Theme): void {
  viewport.sink.color = toRgba(theme.body, 0.7);
  for (let i = 0; i < world.count; i++) paintBox(viewport, world, i);
}

export function paintBox(viewport: ViewportPainter, world: WorldFrame, i: number): void {
  const { boxes } = world;
  if (viewport.getScreenSize(world, i) >= 4)
    viewport.strokeBox(boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]);
}
