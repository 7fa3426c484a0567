import { readBounds } from '../../kit/geometry/boxes.ts';
import type { Bounds } from '../../kit/geometry/shapes.ts';
import type { Caption } from '../../live/captions.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import { toScreen, type View } from '../view.ts';
import type { ViewportSize } from './sink.ts';

/** In screen pixels: an upper bound on a caption's character size, and its offset from its anchor point. */
const CHARACTER_WIDTH = 7;
const PADDING = 4;
const HEIGHT = 15;
const OFFSET = 3;
/** In a viewport shorter than this, captions would cover the bodies that they label. */
const MIN_VIEWPORT_HEIGHT = 70;

export interface PlacedCaption extends Caption, ViewportSize {
  left: number;
  top: number;
}

/** Projects `captions` from scene coordinates into `view`, and places them clear of the solid bodies of `world`. */
export function projectCaptions(captions: Caption[], world: WorldFrame | undefined, view: View): PlacedCaption[] {
  if (!world || captions.length === 0) return [];
  const { boxes, solidCount, origin } = world;
  const obstacles = Array.from({ length: solidCount }, (_, i): Bounds => {
    const [minX, minY, maxX, maxY] = readBounds(boxes, i).map((edge) => edge - origin);
    return [...toScreen(view, [minX, minY]), ...toScreen(view, [maxX, maxY])];
  });
  const projected = captions.map((caption) => {
    const [x, y] = toScreen(view, [caption.x, caption.y]);
    return { ...caption, x, y };
  });
  return placeCaptions(projected, view, obstacles);
}

/**
 * `captions` and `obstacles` are in screen pixels. Omits each caption that would be clipped or would overlap an earlier
 * one.
 */
export function placeCaptions(captions: Caption[], viewport: ViewportSize, obstacles: Bounds[] = []): PlacedCaption[] {
  const placed: PlacedCaption[] = [];
  if (viewport.height < MIN_VIEWPORT_HEIGHT) return placed;
  for (const caption of captions) {
    const { text, x, y, side } = caption;
    const width = CHARACTER_WIDTH * text.length + PADDING;
    const top = side === 'above' ? y - OFFSET - HEIGHT : y + OFFSET;
    const left = Math.max(0, Math.min(viewport.width - width, findClearLeft(x, top, width, obstacles)));
    const isInside =
      x >= 0 && x <= viewport.width && width <= viewport.width && top >= 0 && top + HEIGHT <= viewport.height;
    const overlaps = (other: PlacedCaption): boolean =>
      left < other.left + other.width && other.left < left + width && Math.abs(top - other.top) < HEIGHT;
    if (isInside && !placed.some(overlaps)) placed.push({ ...caption, left, top, width, height: HEIGHT });
  }
  return placed;
}

/**
 * Returns the left edge nearest to the centred one at which a caption overlaps no obstacle and still spans its anchor
 * `x`. If there is none, the caption is centred.
 */
function findClearLeft(x: number, top: number, width: number, obstacles: Bounds[]): number {
  const centeredLeft = x - width / 2;
  const nearby = obstacles.filter(
    ([minX, minY, maxX, maxY]) => minY < top + HEIGHT && top < maxY && minX < x + width && x - width < maxX,
  );
  const getShift = (left: number): number => Math.abs(left - centeredLeft);
  const isClear = (left: number): boolean => nearby.every(([minX, , maxX]) => left + width <= minX || maxX <= left);
  return (
    [centeredLeft, ...nearby.flatMap(([minX, , maxX]) => [Math.floor(minX) - width, maxX])]
      .filter((left) => getShift(left) <= width / 2)
      .sort((a, b) => getShift(a) - getShift(b))
      .find(isClear) ?? centeredLeft
  );
}
