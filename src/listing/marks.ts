/** The mark styles of the listings' figures. */
import type { Mark, MarkStyle } from '../drawing/mark.ts';
import { getShapeColor, type ColorName } from '../drawing/palette.ts';
import type { Point } from '../kit/geometry/shapes.ts';

/** A number is the index of a shape's categorical colour. */
export type Tone = number | ColorName;

const DASHED: MarkStyle = { strokeWidth: 1.25, dash: [4, 3] };
const TILE: MarkStyle = { fillOpacity: 0.6, strokeWidth: 1, strokeColor: 'stage' };

const STYLES = {
  shape: { kind: 'polygon', fillOpacity: 0.28, strokeWidth: 1.25 },
  area: { kind: 'polygon', fillOpacity: 0.16 },
  outline: { kind: 'polygon', strokeWidth: 3 },
  ghost: { kind: 'polygon', ...DASHED },
  line: { kind: 'line', strokeWidth: 1 },
  guide: { kind: 'line', ...DASHED },
  bar: { kind: 'line', strokeWidth: 4 },
  arrow: { kind: 'arrow', strokeWidth: 1.75, lineCap: 'round' },
  dot: { kind: 'dot', radius: 4, fillOpacity: 1, strokeWidth: 1, strokeColor: 'stage' },
} as const;

export type StyleName = keyof typeof STYLES;

export function getToneColor(tone: Tone): ColorName {
  return typeof tone === 'number' ? getShapeColor(tone) : tone;
}

/** A `dot` takes one point. An `area` whose tone is `solid` is drawn as a tile. */
export function createMark(styleName: StyleName, tone: Tone, points: Point[]): Mark {
  const color = getToneColor(tone);
  if (styleName === 'dot') return { ...STYLES.dot, color, position: points[0] };
  return { ...STYLES[styleName], ...(tone === 'solid' && TILE), color, points };
}
