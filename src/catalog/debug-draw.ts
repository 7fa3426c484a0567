/** The debug drawing format of broad phases, jobs, game rules and movement methods. */
import { ensureCapacity } from '../kit/buffers.ts';
import type { Bounds, Point } from '../kit/geometry/shapes.ts';

/** Colour roles: the lane's colour, or one from the page's palette. */
export const TONES = ['lane', 'touching', 'good', 'bad', 'alarm', 'stage'] as const;
export type Tone = (typeof TONES)[number];

export const SHAPE = { fill: 0, frame: 1, line: 2 } as const;
/** The offsets of a mark's fields, which follow its x0, y0, x1, y1. */
export const MARK = { shape: 4, tone: 5, alpha: 6, width: 7 } as const;
export const MARK_SIZE = 8;

/** Structure lines with a lower alpha are not drawn. */
const MIN_ALPHA = 0.2;

/** A drawing with at least this many lines omits its minor details. */
export const DETAIL_LINE_COUNT = 1500;
/** In screen pixels. */
const MIN_DETAIL_SIZE = 7;

/** Whether a mark is a short, translucent line or frame of a structure. `size` is its extent in screen pixels. */
export function isMinorDetail(shape: number, tone: Tone, alpha: number, size: number): boolean {
  return shape !== SHAPE.fill && tone === 'lane' && alpha < 1 && size < getMinDetailSize(shape);
}

/** In screen pixels. */
export function getMinDetailSize(shape: number): number {
  return (shape === SHAPE.frame ? 2 : 1) * MIN_DETAIL_SIZE;
}

/** The outlines of a hierarchical grid's levels, finest first. Width distinguishes them as well as tone does. */
const LEVEL_STYLES: readonly { tone: Tone; alpha: number; width: number }[] = [
  { tone: 'lane', alpha: 0.4, width: 1 },
  { tone: 'good', alpha: 0.7, width: 1.25 },
  { tone: 'touching', alpha: 0.5, width: 2 },
  { tone: 'lane', alpha: 0.9, width: 3 },
];

/** Collects rectangles and lines in a flat array, which a worker can transfer to the page. */
export class DebugDraw {
  private marks = new Float64Array(0);
  private length = 0;
  private isBackground = false;

  fillRect(bounds: Bounds, tone: Tone, alpha = 1): void {
    this.add(SHAPE.fill, bounds, tone, alpha, 0);
  }

  strokeRect(bounds: Bounds, tone: Tone, alpha = 1): void {
    this.add(SHAPE.frame, bounds, tone, alpha, 1);
  }

  /** `bounds` is the two endpoints, as x0, y0, x1, y1. `width` is in screen pixels. */
  drawLine(bounds: Bounds, tone: Tone, alpha = 1, width = 1.6): void {
    this.add(SHAPE.line, bounds, tone, alpha, width);
  }

  /** Fills a cell of a structure, with an alpha that increases with `bodyCount`. The caller may reuse `bounds`. */
  drawCell(bounds: Bounds, bodyCount: number): void {
    const weight = this.isBackground ? bodyCount / 3 : bodyCount;
    this.addCell(bounds, (0.7 * weight) / (weight + 9));
  }

  /** Whether cells between these y coordinates may be visible. If not, the caller need not draw them. */
  showsRows(_minY: number, _maxY: number): boolean {
    return true;
  }

  /** Whether `drawStructure` may keep a `shape` that lies within `bounds`, below the root. If not, a tree can skip a subtree. */
  showsStructureWithin(_shape: 'frame' | 'line', _bounds: Bounds): boolean {
    return true;
  }

  /** Draws a node's box or a dividing line, with an alpha that decreases with `depth`. */
  drawStructure(shape: 'frame' | 'line', bounds: Bounds, depth: number): void {
    const alpha = 3.6 / (3.6 + (this.isBackground ? 6 + depth / 2 : depth));
    if (alpha >= MIN_ALPHA) this.add(SHAPE[shape], bounds, 'lane', alpha, 1);
  }

  /** Outlines a cell of a hierarchical grid. After the last of LEVEL_STYLES, all but the first repeat. */
  drawLevelOutline(bounds: Bounds, levelIndex: number): void {
    const { tone, alpha, width } = LEVEL_STYLES[levelIndex && 1 + ((levelIndex - 1) % (LEVEL_STYLES.length - 1))];
    this.add(SHAPE.frame, bounds, tone, this.isBackground ? alpha / 2 : alpha, width);
  }

  /** Calls `draw`, and lowers the alpha of the cells and structure that it adds. */
  drawInBackground(draw: () => void): void {
    this.isBackground = true;
    draw();
    this.isBackground = false;
  }

  /** Returns a copy of the marks, and clears them. */
  takeMarks(): Float64Array {
    const marks = this.marks.slice(0, this.length);
    this.length = 0;
    return marks;
  }

  protected addCell(bounds: Bounds, alpha: number): void {
    this.fillRect(bounds, 'lane', alpha);
  }

  protected add(shape: number, bounds: Bounds, tone: Tone, alpha: number, width: number): void {
    const start = this.length;
    this.length += MARK_SIZE;
    const marks = (this.marks = ensureCapacity(this.marks, this.length));
    for (let n = 0; n < 4; n++) marks[start + n] = bounds[n];
    marks[start + MARK.shape] = shape;
    marks[start + MARK.tone] = TONES.indexOf(tone);
    marks[start + MARK.alpha] = alpha;
    marks[start + MARK.width] = width;
  }
}

/** The debug output of a game rule or a movement method. */
export interface DebugSource {
  draw?(out: DebugDraw): void;
  /** Text labels, each drawn above its world position. */
  getLabels?(): { text: string; at: Point }[];
  /** A short status line for the player. */
  getStatus?(): string;
  /** Named values that a scene's `expect` can check. */
  getValues?(): Record<string, number>;
}
