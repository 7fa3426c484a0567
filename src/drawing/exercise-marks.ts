/** The marks of an exercise's failing case: a grid, the input boxes, and the annotations of one answer. */
import type { Point } from '../kit/geometry/shapes.ts';
import { getCenter, hasOverlap, type Box, type Case } from '../user-code/exercises/cases.ts';
import type { Annotation } from '../user-code/exercises/verdict.ts';
import { listMultiples, type CaseBounds } from './exercise-bounds.ts';
import type { Mark, MarkStyle } from './mark.ts';
import { getShapeColor, type ColorName } from './palette.ts';
import { formatPoint } from './path-data.ts';
import {
  addScaledVector,
  clampPoint,
  getCorners,
  getLength,
  getMidpoint,
  getPerpendicular,
  subtractVectors,
} from './vectors.ts';

/** In picture pixels, like the lengths below. */
const MAX_PLOT_SIZE = { width: 250, height: 220 };
const NORMAL_LENGTH = 26;
/** Narrower cells are not drawn. */
const MIN_CELL_WIDTH = 4;
/** An answer can hold any number, which SVG renderers cannot all draw. */
const MAX_COORDINATE = 1e5;
const ARC_BEND = 14;
const BOX_COLOR_COUNT = 4;

type PairAnnotation = Extract<Annotation, { kind: 'pair' }>;

export const getBoxColor = (index: number): ColorName => getShapeColor(index % BOX_COLOR_COUNT);

function computeScale({ minX, minY, maxX, maxY }: CaseBounds): number {
  return Math.min(MAX_PLOT_SIZE.width / (maxX - minX), MAX_PLOT_SIZE.height / (maxY - minY));
}

export const areCellsVisible = (bounds: CaseBounds, cellSize = 0): boolean =>
  cellSize * computeScale(bounds) >= MIN_CELL_WIDTH;

function clampToDrawable(point: Point): Point {
  return clampPoint(point, [-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE]);
}

/** From the case's coordinates to picture pixels, whose origin is the top left corner of `bounds`. */
function toPlot(bounds: CaseBounds, [x, y]: Point): Point {
  const scale = computeScale(bounds);
  return clampToDrawable([(x - bounds.minX) * scale, (y - bounds.minY) * scale]);
}

export const getPlotSize = (bounds: CaseBounds): Point => toPlot(bounds, [bounds.maxX, bounds.maxY]);

function getPlotCorners(bounds: CaseBounds, { minX, minY, maxX, maxY }: Box): Point[] {
  return getCorners([minX, minY, maxX, maxY]).map((corner) => toPlot(bounds, corner));
}

/** The plot's background, and the tick labels above it and to its left. */
export function createAxisMarks(bounds: CaseBounds): Mark[] {
  const style = { kind: 'text', color: 'faint', fontSize: 11 } as const;
  const xLabels = listMultiples(bounds.minX, bounds.maxX, bounds.step).map((x): Mark => ({
    ...style,
    text: String(x),
    position: [toPlot(bounds, [x, 0])[0], -11],
  }));
  const yLabels = listMultiples(bounds.minY, bounds.maxY, bounds.step).map((y): Mark => ({
    ...style,
    text: String(y),
    position: [-6, toPlot(bounds, [0, y])[1]],
    textAnchor: 'end',
  }));
  const points = getPlotCorners(bounds, bounds);
  const background: Mark = {
    kind: 'polygon',
    points,
    color: 'stage',
    fillOpacity: 1,
    strokeColor: 'line',
    strokeWidth: 1,
  };
  return [...xLabels, ...yLabels, background];
}

/** The grid, the boxes and the requested move. */
export function createInputMarks({ boxes, move, cellSize }: Case, bounds: CaseBounds): Mark[] {
  const marks = createGridMarks(bounds, bounds.step, 'line', 1);
  if (cellSize && areCellsVisible(bounds, cellSize)) marks.push(...createGridMarks(bounds, cellSize, 'body', 2.5));
  for (const [index, box] of boxes.entries()) {
    // An outline that a later box may cover is wider, so that both colours show.
    const strokeWidth = boxes.slice(index + 1).some((other) => hasOverlap(other, box)) ? 4 : 1.5;
    const points = getPlotCorners(bounds, box);
    marks.push({ kind: 'polygon', points, color: getBoxColor(index), fillOpacity: 0.25, strokeWidth });
  }
  if (move) {
    const start = getCenter(boxes[0]);
    const points = [start, addScaledVector(start, move)].map((point) => toPlot(bounds, point));
    marks.push({ kind: 'arrow', points, color: 'text', ...createStroke(1.5), dash: [1, 3.5] });
  }
  return marks;
}

function createGridMarks(bounds: CaseBounds, spacing: number, color: ColorName, strokeWidth: number): Mark[] {
  const { minX, minY, maxX, maxY } = bounds;
  const createGridLine = (...ends: Point[]): Mark => {
    return { kind: 'line', points: ends.map((end) => toPlot(bounds, end)), color, strokeWidth };
  };
  return [
    ...listMultiples(minX, maxX, spacing).map((x) => createGridLine([x, minY], [x, maxY])),
    ...listMultiples(minY, maxY, spacing).map((y) => createGridLine([minX, y], [maxX, y])),
  ];
}

const createStroke = (strokeWidth: number): MarkStyle => ({ strokeWidth, lineCap: 'round' });

export function createAnswerMarks(
  annotations: Annotation[],
  { boxes }: Case,
  bounds: CaseBounds,
  color: ColorName,
): Mark[] {
  return annotations.flatMap((annotation, index): Mark | Mark[] => {
    switch (annotation.kind) {
      case 'end':
        return {
          kind: 'polygon',
          points: getPlotCorners(bounds, annotation.box),
          color,
          ...createStroke(2.5),
          dash: [6, 6],
        };
      case 'path':
        return {
          kind: 'arrow',
          points: annotation.points.map((point) => toPlot(bounds, point)),
          color,
          ...createStroke(2),
        };
      case 'normal':
        return createNormalMark(annotation.box, [annotation.x, annotation.y], bounds);
      case 'pair': {
        const repeatCount = annotations.slice(0, index).filter((other) => isSamePair(annotation, other)).length;
        const indices = [annotation.i, annotation.j].toSorted((a, b) => a - b);
        const [from, to] = indices.map((boxIndex) => toPlot(bounds, getCenter(boxes[boxIndex])));
        return [
          { kind: 'path', pathData: formatArcPath(from, to, repeatCount), color, ...createStroke(2) },
          ...[from, to].map((position): Mark => ({ kind: 'dot', position, radius: 4.5, color, fillOpacity: 1 })),
        ];
      }
    }
  });
}

/** The arrow starts at the centre of the side of `box` that `normal` points into. */
function createNormalMark(box: Box, normal: Point, bounds: CaseBounds): Mark {
  const [x, y] = getCenter(box);
  const from = toPlot(bounds, [x - Math.sign(normal[0]) * (box.maxX - x), y - Math.sign(normal[1]) * (box.maxY - y)]);
  const to = clampToDrawable(addScaledVector(from, normal, NORMAL_LENGTH));
  return { kind: 'arrow', points: [from, to], color: 'text', ...createStroke(3.5) };
}

function isSamePair({ i, j }: PairAnnotation, other: Annotation): boolean {
  return other.kind === 'pair' && ((i === other.i && j === other.j) || (i === other.j && j === other.i));
}

/** Each repeat of a pair bends further, to alternate sides, so that all show. Coincident ends get a loop. */
function formatArcPath(from: Point, to: Point, repeatCount: number): string {
  const chord = subtractVectors(to, from);
  const bend = ARC_BEND * (repeatCount + 1);
  if (getLength(chord) < 1) return `M${formatPoint(from)}c${-bend} ${-1.5 * bend} ${bend} ${-1.5 * bend} 0 0`;
  const sign = repeatCount % 2 ? 1 : -1;
  const control = addScaledVector(getMidpoint(from, to), getPerpendicular(chord), (sign * bend) / getLength(chord));
  return `M${formatPoint(from)}Q${formatPoint(control)} ${formatPoint(to)}`;
}
