import {
  DebugDraw,
  DETAIL_LINE_COUNT,
  getMinDetailSize,
  isMinorDetail,
  MARK,
  MARK_SIZE,
  SHAPE,
  TONES,
  type Tone,
} from '../../catalog/debug-draw.ts';
import type { Bounds } from '../../kit/geometry/shapes.ts';
import { SpanBuilder } from './shaded-spans.ts';
import { overlapsGrid, type ViewGrid } from './view.ts';

/** A `DebugDraw` that drops the marks that a view would not show, and aggregates the shaded cells. */
export class StructureCuller extends DebugDraw {
  private grid!: ViewGrid;
  private lineCount = 0;
  private readonly spans = new SpanBuilder();

  cull(index: { draw(out: DebugDraw): void } | undefined, grid: ViewGrid) {
    this.grid = grid;
    this.lineCount = 0;
    this.spans.reset(grid);
    index?.draw(this);
    const marks = this.takeMarks();
    const structure = this.lineCount < DETAIL_LINE_COUNT ? marks : removeMinorDetails(marks, grid.scale);
    return { structure, shadedSpans: this.spans.finish() };
  }

  override showsRows(minY: number, maxY: number): boolean {
    return minY <= this.grid.maxY && maxY >= this.grid.minY;
  }

  /** The first `DETAIL_LINE_COUNT` lines are all counted, since their number decides whether details are omitted. */
  override showsStructureWithin(shape: 'frame' | 'line', bounds: Bounds): boolean {
    if (this.lineCount < DETAIL_LINE_COUNT) return true;
    const size = Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) * this.grid.scale;
    return (
      size >= getMinDetailSize(SHAPE[shape]) && overlapsGrid(this.grid, bounds[0], bounds[1], bounds[2], bounds[3])
    );
  }

  protected override addCell(bounds: Bounds, alpha: number): void {
    this.spans.addCell(bounds, alpha);
  }

  protected override add(shape: number, bounds: Bounds, tone: Tone, alpha: number, width: number): void {
    const { grid } = this;
    const minX = Math.min(bounds[0], bounds[2]);
    const minY = Math.min(bounds[1], bounds[3]);
    const maxX = Math.max(bounds[0], bounds[2]);
    const maxY = Math.max(bounds[1], bounds[3]);
    if (shape !== SHAPE.fill) this.lineCount++;
    if (!overlapsGrid(grid, minX, minY, maxX, maxY)) return;
    const size = Math.max(maxX - minX, maxY - minY) * grid.scale;
    if (this.lineCount >= DETAIL_LINE_COUNT && isMinorDetail(shape, tone, alpha, size)) return;
    super.add(shape, bounds, tone, alpha, width);
  }
}

/** Removes the minor details that were added before the line count reached `DETAIL_LINE_COUNT`. Overwrites `marks`. */
function removeMinorDetails(marks: Float64Array, scale: number): Float64Array {
  let length = 0;
  for (let offset = 0; offset < marks.length; offset += MARK_SIZE) {
    const size = Math.max(Math.abs(marks[offset + 2] - marks[offset]), Math.abs(marks[offset + 3] - marks[offset + 1]));
    const tone = TONES[marks[offset + MARK.tone]];
    if (isMinorDetail(marks[offset + MARK.shape], tone, marks[offset + MARK.alpha], size * scale)) continue;
    marks.copyWithin(length, offset, offset + MARK_SIZE);
    length += MARK_SIZE;
  }
  return marks.slice(0, length);
}
