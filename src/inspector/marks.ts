/** The inspector's mark styles. Positions are in world coordinates. */
import type { Mark, MarkStyle } from '../drawing/mark.ts';
import type { ColorName } from '../drawing/palette.ts';
import type { Point } from '../kit/geometry/shapes.ts';

const DASHED: MarkStyle = { strokeWidth: 1, strokeOpacity: 0.8, dash: [4, 4] };

const AREA_STYLES = {
  filled: { fillOpacity: 0.13, strokeWidth: 1.5 },
  shaded: { fillOpacity: 0.1 },
  dashed: DASHED,
} as const;

const LINE_STYLES = {
  thin: { kind: 'line', strokeWidth: 1, strokeOpacity: 0.6 },
  dashed: { kind: 'line', ...DASHED },
  bold: { kind: 'line', strokeWidth: 3.5, lineCap: 'round' },
  bar: { kind: 'line', strokeWidth: 6 },
  arrow: { kind: 'arrow', strokeWidth: 2.5, arrowhead: 'filled' },
} as const;

const DOT_STYLE = { radius: 4.5, fillOpacity: 1, strokeWidth: 1.5, strokeColor: 'stage' } as const;
const LABEL_STYLE = { fontSize: 12, fontWeight: 600, strokeWidth: 4, strokeColor: 'stage' } as const;

export type AreaStyle = keyof typeof AREA_STYLES;
export type LineStyle = keyof typeof LINE_STYLES;

export function createArea(color: ColorName, style: AreaStyle, points: Point[], radius = 0): Mark {
  return { kind: 'polygon', color, points, radius, ...AREA_STYLES[style] };
}

/** `offset` is in screen pixels. */
export function createLine(color: ColorName, style: LineStyle, from: Point, to: Point, offset?: Point): Mark {
  return { color, points: [from, to], offset, ...LINE_STYLES[style] };
}

export function createDot(color: ColorName, position: Point): Mark {
  return { kind: 'dot', color, position, ...DOT_STYLE };
}

/** The text goes beside `position`, preferably in `labelDirection`. */
export function createLabel(color: ColorName, text: string, position: Point, labelDirection: Point): Mark {
  return { kind: 'text', color, text, position, labelDirection, ...LABEL_STYLE };
}

export function addLegendLabel(legendLabel: string, mark: Mark): Mark {
  return mark.kind === 'group' ? mark : { ...mark, legendLabel };
}

export const removeLabels = (marks: Mark[]): Mark[] => marks.filter(({ kind }) => kind !== 'text');
