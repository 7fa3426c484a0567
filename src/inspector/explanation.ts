/** What a view of the inspector shows, as plain data in world coordinates. */
import type { Mark } from '../drawing/mark.ts';
import type { ColorName } from '../drawing/palette.ts';
import type { Bounds } from '../kit/geometry/shapes.ts';

export interface Figure {
  name: string;
  help: string;
  value: string;
  color?: ColorName;
}

/** Intervals on one scale, a row each. `from` and `to` are fractions of the row's width. */
export interface Bars {
  title: string;
  rows: { name: string; value: string; from: number; to: number; color: ColorName }[];
}

export interface Step {
  caption: string;
  /** Drawn with the two shapes. */
  marks: Mark[];
  /** Drawn in a second picture, of the Minkowski difference. */
  differenceMarks?: Mark[];
  figures: Figure[];
  bars?: Bars;
}

export interface Explanation {
  /** The test's result, the same for every step. */
  verdict: string;
  collides: boolean;
  /** A limitation of the picture that the reader must know. */
  note?: string;
  /** The world bounds that each picture must show, the same for every step. */
  bounds: Bounds;
  differenceBounds?: Bounds;
  stepCount: number;
  step(index: number): Step;
}
