/** The AABB test: both boxes projected on x and on y, and four comparisons between the intervals' ends. */
import { computeIou } from '../kit/geometry/iou.ts';
import { computeShapeBounds, type Point } from '../kit/geometry/shapes.ts';
import { collideAabbs } from '../kit/narrowphase/aabb.ts';
import { Manifold } from '../kit/narrowphase/manifold.ts';
import { addLegendLabel, createArea, createLabel, createLine } from './marks.ts';
import type { Explanation, Figure } from './explanation.ts';
import type { Mark } from '../drawing/mark.ts';
import { createFigure } from './figures.ts';
import { computePairBounds, type Pair } from './pair.ts';
import {
  toBoundingBox,
  createMtvMarks,
  createProjectionMarks,
  projectShape,
  describeBoundingBoxes,
  type Axis,
} from './shared-marks.ts';
import { toBoxArray, readContact } from './traces.ts';
import {
  getCenter,
  getCorners,
  clampBounds,
  expandBounds,
  getMidpoint,
  addScaledVector,
  scaleVector,
  getLongestSide,
} from '../drawing/vectors.ts';
import { formatFixed, LengthFormatter, createVerdict } from './format.ts';

/** The distance from the shapes to the axes, as a fraction of the pair's size. */
const AXIS_DISTANCE = 0.16;

export function explainAabb(pair: Pair): Explanation {
  const [boxes, out, lengths] = [toBoxArray(pair), new Manifold(), new LengthFormatter(pair)];
  const contact = collideAabbs(boxes, 0, boxes, 1, out) ? readContact(out) : null;
  const pairBounds = computePairBounds(pair);
  const margin = AXIS_DISTANCE * getLongestSide(pairBounds);
  const [left, , , bottom] = expandBounds(pairBounds, margin);
  const [middleX, middleY] = getCenter(pairBounds);
  const { marks: outlines, note } = describeBoundingBoxes(pair, 'the test');
  const marks = [
    ...createAxisMarks(pair, 'x', { origin: [middleX, bottom], direction: [1, 0], outward: [0, 1] }, lengths),
    ...createAxisMarks(pair, 'y', { origin: [left, middleY], direction: [0, 1], outward: [-1, 0] }, lengths),
    ...outlines,
  ];

  let caption =
    'The projections do not overlap on both axes. One failed comparison is enough: the boxes do not overlap.';
  if (contact) {
    const intersection = clampBounds(computeShapeBounds(pair.a), computeShapeBounds(pair.b));
    marks.push(
      addLegendLabel('Intersection', createArea('bad', 'shaded', getCorners(intersection))),
      ...createMtvMarks(toBoundingBox(pair.b), contact, lengths, getCenter(intersection)),
    );
    caption = `The projections overlap on x and on y, so the boxes do. The MTV moves B ${lengths.formatLength(contact.depth)} ${formatDirection(contact.normal)}.`;
  }

  const figures: Figure[] = [
    ...createComparisonFigures(boxes, lengths),
    createFigure('Translation', contact && lengths.formatPoint(scaleVector(contact.normal, contact.depth))),
    createFigure('IoU', formatFixed(computeIou(boxes, 0, 1), 3)),
  ];
  const bounds = expandBounds(pairBounds, 1.5 * margin);
  return { ...createVerdict(contact, lengths), note, bounds, stepCount: 1, step: () => ({ caption, marks, figures }) };
}

function formatDirection([x, y]: Point): string {
  return x > 0 ? 'to the right' : x < 0 ? 'to the left' : y > 0 ? 'down' : 'up';
}

function createAxisMarks(pair: Pair, name: string, axis: Axis, lengths: LengthFormatter): Mark[] {
  const boxes = { a: toBoundingBox(pair.a), b: toBoundingBox(pair.b) };
  const [a, b] = [projectShape(boxes.a, axis), projectShape(boxes.b, axis)];
  const [start, end] = [Math.max(a.min, b.min), Math.min(a.max, b.max)];
  const [from, to] = [start, end].map((coordinate) => addScaledVector(axis.origin, axis.direction, coordinate));
  const overlaps = a.min < b.max && a.max > b.min;
  const size = getLongestSide(computePairBounds(pair));
  const color = overlaps ? 'bad' : 'good';
  const text = `${name}: ${overlaps ? 'overlap' : 'gap'} ${lengths.formatLength(Math.abs(lengths.roundGap(end - start)))}`;
  return [
    ...createProjectionMarks(boxes, axis, 0.75 * size),
    addLegendLabel(overlaps ? 'Overlap' : 'Gap', createLine(color, 'bar', from, to, scaleVector(axis.outward, 4))),
    // A label fits below the x axis, but not to the left of the y axis.
    createLabel(
      color,
      text,
      addScaledVector(getMidpoint(from, to), [name === 'y' ? size / 60 : 0, 0]),
      axis.outward.map(Math.abs) as Point,
    ),
  ];
}

function createComparisonFigures(boxes: Float64Array, lengths: LengthFormatter): Figure[] {
  const names = ['A left < B right', 'B left < A right', 'A top < B bottom', 'B top < A bottom'];
  return names.map((name, n) => {
    const [axis, first] = [n >> 1, n & 1];
    const [min, max] = [boxes[4 * first + axis], boxes[4 * (1 - first) + 2 + axis]];
    return {
      name,
      help: 'Coordinates in px. The boxes overlap only if all four comparisons hold.',
      value: `${lengths.formatNumber(min)} < ${lengths.formatNumber(max)} ${min < max ? '✓' : '✗'}`,
      color: min < max ? undefined : 'good',
    };
  });
}
