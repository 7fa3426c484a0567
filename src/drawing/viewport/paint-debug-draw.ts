/** Paints the packed primitives of a `DebugDraw`. */
import { DETAIL_LINE_COUNT, isMinorDetail, MARK, MARK_SIZE, SHAPE, TONES } from '../../catalog/debug-draw.ts';
import { SPAN_SIZE, type ShadedSpans } from '../../live/culling/shaded-spans.ts';
import type { PaintContext } from './viewport-painter.ts';
import { toRgba } from './color.ts';

interface DebugDrawOptions {
  /**
   * A structure's fills are painted under the bodies, and its lines over them, so that dense bodies cannot hide
   * them.
   */
  only?: 'fills' | 'lines';
  opacity?: number;
}

export function paintDebugDraw(
  { viewport, color, theme }: PaintContext,
  marks: Float64Array,
  { only, opacity = 1 }: DebugDrawOptions = {},
): void {
  let lineCount = 0;
  for (let offset = 0; offset < marks.length; offset += MARK_SIZE)
    if (marks[offset + MARK.shape] !== SHAPE.fill) lineCount++;
  for (let offset = 0; offset < marks.length; offset += MARK_SIZE) {
    const shape = marks[offset + MARK.shape];
    if (only === (shape === SHAPE.fill ? 'lines' : 'fills')) continue;
    const x0 = marks[offset];
    const y0 = marks[offset + 1];
    const x1 = marks[offset + 2];
    const y1 = marks[offset + 3];
    const tone = TONES[marks[offset + MARK.tone] | 0];
    const alpha = marks[offset + MARK.alpha];
    const size = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0)) * viewport.scale;
    if (lineCount >= DETAIL_LINE_COUNT && isMinorDetail(shape, tone, alpha, size)) continue;
    viewport.sink.color = toRgba(tone === 'lane' ? color : theme[tone], opacity * alpha);
    const width = marks[offset + MARK.width];
    // An axis-aligned line of width 1 is sharper as a rectangle.
    const isCrisp = width === 1 && (x0 === x1 ? y0 <= y1 : y0 === y1 && x0 < x1);
    if (shape === SHAPE.frame) viewport.strokeBox(x0, y0, x1, y1, width);
    else if (shape === SHAPE.fill || isCrisp) viewport.fillBox(x0, y0, x1, y1);
    else viewport.strokeLine(x0, y0, x1, y1, width);
  }
}

/** Only the page paints culled frames, so the sink is not a vector one. */
export function paintShadedSpans({ viewport, color }: PaintContext, { grid, bounds, alphas }: ShadedSpans): void {
  const toScreenX = (column: number): number => Math.round(viewport.toScreenX(grid.minX + column / grid.scale));
  const toScreenY = (row: number): number => Math.round(viewport.toScreenY(grid.minY + row / grid.scale));
  for (let span = 0, offset = 0; span < bounds.length; span += SPAN_SIZE) {
    const end = offset + bounds[span + 2] - bounds[span];
    viewport.sink.pixelRects?.addShaded({
      left: toScreenX(bounds[span]),
      top: toScreenY(bounds[span + 1]),
      right: toScreenX(bounds[span + 2]),
      bottom: toScreenY(bounds[span + 3]),
      color,
      alphas,
      firstAlpha: offset,
      alphaCount: end - offset,
    });
    offset = end;
  }
}
