/** Lays out a legend in rows, as marks. */
import type { Mark } from '../../drawing/mark.ts';
import type { Color } from '../../drawing/palette.ts';
import { formatLinePath } from '../../drawing/path-data.ts';
import { getCorners } from '../../drawing/vectors.ts';
import type { LegendEntry } from '../../drawing/viewport/legend-entry.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import { createTextMark, measureText, NOTE_STYLE, truncateToWidth } from './text.ts';

/** In pixels. */
const SWATCH_SIZE = 10;
const SWATCH_PITCH = 13;
const LABEL_GAP = 3;
const ENTRY_GAP = 16;
export const LEGEND_ROW_HEIGHT = 20;
/** Per entry. */
const MAX_SWATCHES = 8;

/** The marks start at `0, 0`. The last `reservedWidth` pixels of the last row stay free. */
export function layOutLegend(entries: readonly LegendEntry[], width: number, reservedWidth = 0) {
  const marks: Mark[] = [];
  let x = 0;
  let top = 0;
  for (const entry of entries) {
    const colors = entry.colors.slice(0, MAX_SWATCHES);
    const labelOffset = colors.length * SWATCH_PITCH + LABEL_GAP;
    const label = truncateToWidth(entry.label, NOTE_STYLE, width - labelOffset);
    const entryWidth = labelOffset + measureText(label, NOTE_STYLE);
    if (x > 0 && x + entryWidth > width) {
      x = 0;
      top += LEGEND_ROW_HEIGHT;
    }
    const swatchTop = top + (LEGEND_ROW_HEIGHT - SWATCH_SIZE) / 2;
    marks.push(
      ...colors.map((color, index) => createSwatch(entry, color, [x + index * SWATCH_PITCH, swatchTop])),
      createTextMark(label, [x + labelOffset, top], { ...NOTE_STYLE, lineHeight: LEGEND_ROW_HEIGHT }, 'faint'),
    );
    x += Math.ceil(entryWidth) + ENTRY_GAP;
  }
  const needsExtraRow = x + reservedWidth > width + ENTRY_GAP;
  return { marks, height: top + LEGEND_ROW_HEIGHT * (needsExtraRow ? 2 : 1) };
}

function createSwatch({ glyph, opacity = 1 }: LegendEntry, color: Color, [left, top]: Point): Mark {
  const [right, bottom, radius] = [left + SWATCH_SIZE, top + SWATCH_SIZE, SWATCH_SIZE / 2];
  const fill = { color, fillOpacity: opacity };
  const stroke = { color, strokeOpacity: opacity, strokeWidth: 2 };
  const [topLeft, topRight, bottomRight, bottomLeft] = getCorners([left, top, right, bottom]);
  switch (glyph) {
    case 'circle':
      return { kind: 'dot', position: [left + radius, top + radius], radius, ...fill };
    case 'square':
      return { kind: 'polygon', points: [topLeft, topRight, bottomRight, bottomLeft], ...fill };
    case 'outline': {
      const points = getCorners([left + 0.5, top + 0.5, right - 0.5, bottom - 0.5]);
      return { kind: 'polygon', points, ...stroke, strokeWidth: 1 };
    }
    case 'line':
    case 'dashed': {
      const points = [left, right].map((x): Point => [x, top + radius]);
      return { kind: 'line', points, ...stroke, dash: glyph === 'dashed' ? [4, 2] : undefined };
    }
    case 'cross': {
      const pathData = formatLinePath([topLeft, bottomRight]) + formatLinePath([bottomLeft, topRight]);
      return { kind: 'path', pathData, ...stroke };
    }
  }
}
