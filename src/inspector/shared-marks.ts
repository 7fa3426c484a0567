/** Marks that more than one view draws. */
import { computeConvexHull, toOutline } from '../kit/geometry/polygon.ts';
import { computeShapeBounds, translateShape, type Point, type Shape } from '../kit/geometry/shapes.ts';
import { addLegendLabel, createArea, createLabel, createLine, type AreaStyle } from './marks.ts';
import type { Mark } from '../drawing/mark.ts';
import type { ColorName } from '../drawing/palette.ts';
import { SIDES, type Pair, type Side } from './pair.ts';
import {
  getPerpendicular,
  computeDotProduct,
  getCorners,
  subtractVectors,
  addScaledVector,
  scaleVector,
} from '../drawing/vectors.ts';
import type { Contact, LengthFormatter } from './format.ts';

/** In screen pixels: the spacing of the two projections beside the axis, so that neither hides the other. */
const PROJECTION_OFFSET = 7;

export const MTV_LEGEND_LABEL = 'Minimum translation vector (MTV)';
export const LETTERS = { a: 'A', b: 'B' } as const;

export function createShapeMark(color: ColorName, style: AreaStyle, shape: Shape): Mark {
  const { points, radius } = toOutline(shape);
  return createArea(color, style, points, radius);
}

/** A line to project on. Its vectors are of unit length, and `outward` points away from the shapes. */
export interface Axis {
  origin: Point;
  direction: Point;
  outward: Point;
}

/** The interval of `shape` on the axis, relative to `origin`, and the points of `shape` that project to its ends. */
export function projectShape(shape: Shape, { origin, direction }: Pick<Axis, 'origin' | 'direction'>) {
  const { points, radius } = toOutline(shape);
  const place = (point: Point): number => computeDotProduct(subtractVectors(point, origin), direction);
  const sorted = points.toSorted((p, q) => place(p) - place(q));
  const [first, last] = [
    addScaledVector(sorted[0], direction, -radius),
    addScaledVector(sorted[sorted.length - 1], direction, radius),
  ];
  return { min: place(first), max: place(last), first, last };
}

/** The axis, each shape's projection on it, and a shaded band from each shape to its projection. */
export function createProjectionMarks(shapes: Record<Side, Shape>, axis: Axis, halfLength: number): Mark[] {
  const getAxisPoint = (place: number): Point => addScaledVector(axis.origin, axis.direction, place);
  const projections = SIDES.flatMap((side, n) => {
    const { min, max, first, last } = projectShape(shapes[side], axis);
    const { points, radius } = toOutline(shapes[side]);
    // The vertices of a rounded shape lie inside it, so its band starts at the chord between its extreme points.
    const corners = radius > 0 ? [] : points;
    return [
      createArea(side, 'shaded', computeConvexHull([first, last, getAxisPoint(max), getAxisPoint(min), ...corners])),
      createLine(side, 'dashed', first, getAxisPoint(min)),
      createLine(side, 'dashed', last, getAxisPoint(max)),
      addLegendLabel(
        `Projection of ${LETTERS[side]}`,
        createLine(
          side,
          'bar',
          getAxisPoint(min),
          getAxisPoint(max),
          scaleVector(axis.outward, (n - 2) * PROJECTION_OFFSET + 3),
        ),
      ),
    ];
  });
  return [...projections, createLine('text', 'thin', getAxisPoint(-halfLength), getAxisPoint(halfLength))];
}

/** `b` translated by the minimum translation vector (MTV), and the MTV as an arrow centred on `middle`. */
export function createMtvMarks(b: Shape, { depth, normal }: Contact, lengths: LengthFormatter, middle: Point): Mark[] {
  const tail = addScaledVector(middle, normal, -depth / 2);
  const tip = addScaledVector(tail, normal, depth);
  return [
    addLegendLabel('B after the MTV', createShapeMark('b', 'dashed', translateShape(b, ...scaleVector(normal, depth)))),
    addLegendLabel(MTV_LEGEND_LABEL, createLine('bad', 'arrow', tail, tip)),
    createLabel('bad', `MTV ${lengths.formatLength(depth)}`, middle, getPerpendicular(scaleVector(normal, -1))),
  ];
}

export function toBoundingBox(shape: Shape): Shape {
  return { type: 'polygon', points: getCorners(computeShapeBounds(shape)) };
}

/** The AABBs of the shapes that are not axis-aligned boxes, and a note that `testName` tests only those. */
export function describeBoundingBoxes(pair: Pair, testName: string): { marks: Mark[]; note?: string } {
  const sides = SIDES.filter((side) => pair[side].type !== 'box');
  const marks = sides.map((side) =>
    addLegendLabel(`AABB of ${LETTERS[side]}`, createShapeMark(side, 'dashed', toBoundingBox(pair[side]))),
  );
  if (sides.length === 0) return { marks };
  const [subject, boxes] =
    sides.length > 1
      ? ['A and B are not axis-aligned boxes', 'boxes around them']
      : [`${LETTERS[sides[0]]} is not an axis-aligned box`, 'box around it'];
  return { marks, note: `${subject}, so ${testName} sees only the dashed ${boxes}, empty corners and all.` };
}
