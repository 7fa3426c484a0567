import type { Point } from '../../kit/geometry/shapes.ts';
import { formatCount } from '../../support/format.ts';
import { LimitError, LIMITS } from '../../support/limits.ts';
import type { Mark } from '../mark.ts';
import { getCorners } from '../vectors.ts';
import { getAlpha, toHex, type Rgba } from './color.ts';
import { OverdrawLimiter } from './overdraw.ts';
import type { MarkSink, ViewportSize } from './sink.ts';

/** Collects a viewport's marks as `Mark` objects, for the SVG renderer. */
export class MarkRecorder implements MarkSink<Mark[]> {
  color: Rgba = 0;
  readonly overdraw = new OverdrawLimiter();

  private marks: Mark[] = [];
  /** In all layers. */
  private markCount = 0;
  private readonly hexColors = new Map<Rgba, ReturnType<typeof toHex>>();

  recordLayer(_size: ViewportSize, paint: () => void): Mark[] {
    this.marks = [];
    this.overdraw.clear();
    paint();
    return this.marks;
  }

  addRect(left: number, top: number, right: number, bottom: number): void {
    this.addMark({
      kind: 'polygon',
      points: getCorners([left, top, right, bottom]),
      color: this.getHexColor(),
      fillOpacity: getAlpha(this.color),
    });
  }

  addLine(x0: number, y0: number, x1: number, y1: number, width: number): void {
    const start: Point = [x0, y0];
    const end: Point = [x1, y1];
    const stroke = { color: this.getHexColor(), strokeOpacity: getAlpha(this.color), strokeWidth: width };
    this.addMark({ kind: 'line', points: [start, end], ...stroke });
  }

  addDot(x: number, y: number, radius: number): void {
    this.addMark({
      kind: 'dot',
      position: [x, y],
      radius,
      color: this.getHexColor(),
      fillOpacity: getAlpha(this.color),
    });
  }

  addPolygon(xy: Float64Array, vertexCount: number): void {
    const points = Array.from({ length: vertexCount }, (_, index): Point => [xy[2 * index], xy[2 * index + 1]]);
    this.addMark({ kind: 'polygon', points, color: this.getHexColor(), fillOpacity: getAlpha(this.color) });
  }

  private getHexColor(): ReturnType<typeof toHex> {
    if (!this.hexColors.has(this.color)) this.hexColors.set(this.color, toHex(this.color));
    return this.hexColors.get(this.color)!;
  }

  private addMark(mark: Mark): void {
    if (++this.markCount > LIMITS.figureMarks)
      throw new LimitError(
        `the limit is ${formatCount(LIMITS.figureMarks)} shapes in a figure. Draw fewer viewports or bodies`,
      );
    this.marks.push(mark);
  }
}
