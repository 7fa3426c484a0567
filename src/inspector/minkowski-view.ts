/**
 * The Minkowski difference in three steps: one of its points, the construction of its boundary, and the origin test.
 */
import { toOutline } from '../kit/geometry/polygon.ts';
import type { Point } from '../kit/geometry/shapes.ts';
import {
  computeDifferenceBounds,
  createDifferenceMarks,
  computeDifference,
  createPenetrationMarks,
} from './difference.ts';
import { addLegendLabel, createArea, createDot, createLabel, createLine } from './marks.ts';
import type { Explanation, Step } from './explanation.ts';
import { createContactFigures, createFigure } from './figures.ts';
import { computePairBounds, computeFocusPoint, type Pair } from './pair.ts';
import { createMtvMarks } from './shared-marks.ts';
import { traceGjk } from './traces.ts';
import { expandBounds, subtractVectors, ORIGIN, getLongestSide } from '../drawing/vectors.ts';
import { LengthFormatter, createVerdict } from './format.ts';

/** More reflected copies of `b` would be unreadable. */
const MAX_COPIES = 12;

export function explainMinkowski(pair: Pair): Explanation {
  const { contact } = traceGjk(pair);
  const [difference, lengths, pairBounds] = [
    computeDifference(pair),
    new LengthFormatter(pair),
    computePairBounds(pair),
  ];
  const backgroundMarks = createDifferenceMarks(difference, getLongestSide(pairBounds));
  const [a, b] = [toOutline(pair.a), toOutline(pair.b)];
  const figures = [
    createFigure('Origin', contact ? 'inside' : 'not inside'),
    ...createContactFigures(contact, lengths),
    createFigure('Corners', String(difference.points.length)),
  ];

  const [fromA, fromB] = [a.points[0], b.points[b.points.length >> 1]];
  const example = subtractVectors(fromA, fromB);
  const onePoint: Step = {
    caption:
      'Draw an arrow from any point of B to any point of A, then start it at the origin. All such arrows fill A − B.',
    marks: [
      addLegendLabel('Arrow from b to a', createLine('text', 'arrow', fromB, fromA)),
      createDot('a', fromA),
      createDot('b', fromB),
      createLabel('a', 'a', fromA, example),
      createLabel('b', 'b', fromB, subtractVectors(ORIGIN, example)),
    ],
    differenceMarks: [
      ...backgroundMarks,
      createLine('text', 'arrow', ORIGIN, example),
      createLabel('text', 'a − b', example, example),
    ],
    figures,
  };

  const corners = a.points.filter((_, n) => n % Math.ceil(a.points.length / MAX_COPIES) === 0);
  const reflectAt = (corner: Point): Point[] => b.points.map((point) => subtractVectors(corner, point));
  const movedA = a.points.map((point) => subtractVectors(point, fromB));
  const outline: Step = {
    caption: 'So A − B is A grown by B: flip B, carry it around A, and take all that it covers.',
    marks: [createDot('b', fromB), ...corners.map((corner) => createDot('a', corner))],
    differenceMarks: [
      ...backgroundMarks,
      createArea('a', 'filled', movedA, a.radius),
      ...corners.map((corner) => addLegendLabel('Flipped B', createArea('b', 'dashed', reflectAt(corner), b.radius))),
      ...corners.map((corner) => createDot('a', subtractVectors(corner, fromB))),
    ],
    figures,
  };

  const conclusion: Step = {
    caption: contact
      ? 'The origin is inside: some a − b is zero, so the shapes share a point. Its shortest vector to the boundary is the MTV for B.'
      : 'The origin is not inside A − B, so the shapes do not overlap. It is as far from the boundary as they are from each other.',
    marks: contact ? createMtvMarks(pair.b, contact, lengths, computeFocusPoint(pair)) : [],
    differenceMarks: [...backgroundMarks, ...(contact ? createPenetrationMarks(contact, lengths) : [])],
    figures,
  };

  const steps = [onePoint, outline, conclusion];
  return {
    ...createVerdict(contact, lengths),
    bounds: expandBounds(pairBounds, getLongestSide(pairBounds) / 5),
    differenceBounds: computeDifferenceBounds(pair, difference),
    stepCount: steps.length,
    step: (index) => steps[index],
  };
}
