/**
 * A picture is a list of marks, back to front. A mark is plain data: a geometry and a style.
 * Renderers take positions in picture pixels. `projectMarks` converts marks whose positions are in world coordinates.
 */
import type { Point } from '../kit/geometry/shapes.ts';
import type { Color } from './palette.ts';

/** Lengths are in picture pixels at any zoom. */
export interface MarkStyle {
  /** The mark is filled only if this is set. */
  fillOpacity?: number;
  /** The mark is stroked only if this is set. */
  strokeWidth?: number;
  strokeOpacity?: number;
  /** Defaults to the mark's `color`. On text, the stroke is a halo behind the glyphs. */
  strokeColor?: Color;
  dash?: readonly [dashLength: number, gapLength: number];
  lineCap?: 'round';
}

interface StyledMark extends MarkStyle {
  color: Color;
  /** What the mark stands for, in the legend of an exported figure. */
  legendLabel?: string;
}

export interface PolygonMark extends StyledMark {
  kind: 'polygon';
  points: Point[];
  /** Inflates the polygon, which must then be convex and clockwise on screen. One point with a radius is a circle, and two are a capsule. */
  radius?: number;
}

export interface LineMark extends StyledMark {
  /** An arrow has a head at its last point. */
  kind: 'line' | 'arrow';
  points: Point[];
  /** Defaults to `open`. */
  arrowhead?: 'open' | 'filled';
  /** A translation in picture pixels, which keeps parallel lines apart at any zoom. */
  offset?: Point;
}

/** A circle whose `radius` is in picture pixels at any zoom. */
export interface DotMark extends StyledMark {
  kind: 'dot';
  position: Point;
  radius: number;
}

/** Curves, or many shapes of one style, as SVG path data. Always in picture pixels. */
export interface PathMark extends StyledMark {
  kind: 'path';
  pathData: string;
}

/** One line of filled text, centred vertically on `position`. */
export interface TextMark extends StyledMark {
  kind: 'text';
  text: string;
  position: Point;
  fontSize: number;
  fontWeight?: number;
  /** Defaults to `middle`. */
  textAnchor?: 'start' | 'middle' | 'end';
  /** Makes the text a label, which `projectMarks` moves off `position`, in this direction if there is space. */
  labelDirection?: Point;
}

export interface GroupMark {
  kind: 'group';
  marks: Mark[];
  /** Shown as a tooltip. */
  title?: string;
  /** Rendered as `data-` attributes, by which the page identifies the target of a pointer event. */
  data?: Record<string, string | number>;
}

export type Mark = PolygonMark | LineMark | DotMark | PathMark | TextMark | GroupMark;
