/** SAT: one step per axis, and a final step for the result. */
import { toOutline } from '../kit/geometry/polygon.ts';
import { mergeBounds, type Bounds, type Point } from '../kit/geometry/shapes.ts';
import { MISSING, pluralizeNoun } from '../support/format.ts';
import { addLegendLabel, createLabel, createLine, removeLabels } from './marks.ts';
import type { Bars, Explanation, Step } from './explanation.ts';
import type { Mark } from '../drawing/mark.ts';
import { createContactFigures, createFigure, createWorkFigure } from './figures.ts';
import { computePairBounds, computeFocusPoint, SIDES, type Pair, type Side } from './pair.ts';
import { LETTERS, createMtvMarks, createProjectionMarks, projectShape, type Axis } from './shared-marks.ts';
import { traceSat, type AxisStep } from './traces.ts';
import {
  getPerpendicular,
  computeDotProduct,
  computeBounds,
  getCenter,
  expandBounds,
  getMidpoint,
  subtractVectors,
  addScaledVector,
  scaleVector,
  getLongestSide,
} from '../drawing/vectors.ts';
import { LengthFormatter, createVerdict } from './format.ts';

/** The distance from the shapes to the axis, as a fraction of the pair's size. */
const AXIS_DISTANCE = 0.14;
const MAX_BARS = 10;
const MAX_SAMPLED_AXES = 24;

export function explainSat(pair: Pair): Explanation {
  const { steps, contact, projections } = traceSat(pair);
  const lengths = new LengthFormatter(pair);

  function step(index: number): Step {
    const isConclusion = index === steps.length;
    const tried = steps.slice(0, index + 1);
    const minDepthIndex = tried.reduce((best, { depth }, n) => (depth < tried[best].depth ? n : best), 0);
    const shown = isConclusion ? minDepthIndex : index;
    const figures = [
      createFigure('Axes tried', `${tried.length} of ${steps.length}`),
      ...createContactFigures(contact, lengths),
      createWorkFigure(projections),
    ];
    if (steps.length === 0)
      return { caption: 'These shapes give no axis to try, and do not overlap.', marks: [], figures };

    const marks = createAxisMarks(pair, steps[shown], lengths);
    let caption = formatAxisCaption(pair, steps[shown], lengths);
    if (isConclusion && contact) {
      marks.push(...removeLabels(createMtvMarks(pair.b, contact, lengths, computeFocusPoint(pair))));
      caption = `No axis shows a gap, so the shapes overlap. Axis ${shown + 1} has the least depth, ${lengths.formatLength(contact.depth)}: that gives the minimum translation vector (MTV).`;
    } else if (isConclusion) {
      caption = `A straight line fits between the shapes, so they do not overlap. SAT stopped after ${pluralizeNoun(steps.length, 'axis', 'axes')}.`;
    }
    return { caption, marks, figures, bars: createDepthBars(steps, tried.length, shown, lengths) };
  }

  const bounds = computeBoundsWithProjections(pair, steps);
  return { ...createVerdict(contact, lengths), bounds, stepCount: steps.length + 1, step };
}

/** Bounds that fit every step, so that stepping never moves the view. At most `MAX_SAMPLED_AXES` axes are sampled. */
function computeBoundsWithProjections(pair: Pair, steps: AxisStep[]): Bounds {
  const pairBounds = computePairBounds(pair);
  const size = getLongestSide(pairBounds);
  const sample = steps.filter((_, n) => n % Math.ceil(steps.length / MAX_SAMPLED_AXES) === 0);
  const ends = sample.flatMap(({ normal }) => {
    const axis = positionAxis(pair, normal);
    const coordinates = SIDES.map((side) => projectShape(pair[side], axis)).flatMap(({ min, max }) => [min, max]);
    return coordinates.map((coordinate) =>
      addScaledVector(axis.origin, normal, Math.max(-0.6 * size, Math.min(0.6 * size, coordinate))),
    );
  });
  return expandBounds(mergeBounds(expandBounds(pairBounds, AXIS_DISTANCE * size), computeBounds(ends)), size / 12);
}

/** Only an axis's direction matters, so it is drawn clear of the shapes, on their lower side. */
function positionAxis(pair: Pair, direction: Point): Axis {
  const pairBounds = computePairBounds(pair);
  const [origin, size] = [getCenter(pairBounds), getLongestSide(pairBounds)];
  const outward = scaleVector(
    getPerpendicular(direction),
    direction[0] > 0 || (direction[0] === 0 && direction[1] < 0) ? 1 : -1,
  );
  const extent = Math.max(...SIDES.map((side) => projectShape(pair[side], { origin, direction: outward }).max));
  return {
    origin: addScaledVector(origin, outward, Math.min(extent, 0.6 * size) + AXIS_DISTANCE * size),
    direction,
    outward,
  };
}

function createAxisMarks(
  pair: Pair,
  { source, owner, from, to, normal, depth }: AxisStep,
  lengths: LengthFormatter,
): Mark[] {
  const axis = positionAxis(pair, normal);
  const size = getLongestSide(computePairBounds(pair));
  const getAxisPoint = (coordinate: number): Point => addScaledVector(axis.origin, normal, coordinate);
  const intervals = { a: projectShape(pair.a, axis), b: projectShape(pair.b, axis) };
  const [start, end] = [getAxisPoint(intervals.b.min), getAxisPoint(intervals.a.max)];
  const color = depth > 0 ? 'bad' : 'good';
  const { radius } = toOutline(pair[owner]);
  const cornerLabel = radius > 0 ? 'nearest endpoint' : 'nearest corner';
  const sourceLabel = { edge: 'this edge', corner: cornerLabel, centres: 'centre to centre' }[source];
  // The edge of a capsule lies one radius outside its segment.
  const edgeOffset = source === 'edge' ? radius * (owner === 'a' ? 1 : -1) : 0;
  const [lineStart, lineEnd] = [from, to].map((point) => addScaledVector(point, normal, edgeOffset));
  const marks = [
    ...createProjectionMarks(pair, axis, 2 * size),
    ...createLightMarks(pair, axis),
    addLegendLabel(
      source === 'edge' ? 'Edge that gives the axis' : 'Line that gives the axis',
      createLine('text', 'bold', lineStart, lineEnd),
    ),
    addLegendLabel(
      depth > 0 ? 'Depth on this axis' : 'Gap',
      createLine(color, depth > 0 ? 'arrow' : 'bar', start, end, scaleVector(axis.outward, 8)),
    ),
    createLabel(
      color,
      `${depth > 0 ? 'depth' : 'gap'} ${lengths.formatLength(Math.abs(lengths.roundGap(depth)))}`,
      getMidpoint(start, end),
      axis.outward,
    ),
    createLabel(
      'text',
      sourceLabel,
      source === 'corner' ? from : getMidpoint(lineStart, lineEnd),
      scaleVector(normal, owner === 'a' ? 1 : -1),
    ),
  ];
  for (const side of SIDES) {
    // Label the end of the interval that the other interval does not cover.
    const [own, other] = [intervals[side], intervals[side === 'a' ? 'b' : 'a']];
    const sign = Math.sign(own.min + own.max - other.min - other.max) || (side === 'a' ? -1 : 1);
    const tip = addScaledVector(getAxisPoint(sign > 0 ? own.max : own.min), axis.outward, -size / 40);
    marks.push(
      createLabel(
        side,
        `${LETTERS[side]}’s projection`,
        tip,
        subtractVectors(scaleVector(normal, sign), scaleVector(axis.outward, 0.6)),
      ),
    );
  }
  if (depth > 0) return marks;
  const [gap, far] = [getMidpoint(start, end), scaleVector(axis.outward, -size)];
  const beyond = addScaledVector(
    gap,
    axis.outward,
    2.1 * computeDotProduct(subtractVectors(getCenter(computePairBounds(pair)), gap), axis.outward),
  );
  return [
    ...marks,
    addLegendLabel('Separating line', createLine('good', 'bold', gap, addScaledVector(gap, far, 4))),
    createLabel('good', 'separating line', beyond, normal),
  ];
}

/** Arrows along the direction of projection, on the side of the shapes opposite the axis. */
function createLightMarks(pair: Pair, { direction, outward }: Axis): Mark[] {
  const pairBounds = computePairBounds(pair);
  const [origin, size] = [getCenter(pairBounds), getLongestSide(pairBounds)];
  const back = Math.min(...SIDES.map((side) => projectShape(pair[side], { origin, direction: outward }).min));
  const lightOrigin = addScaledVector(origin, outward, Math.max(back, -0.6 * size) - AXIS_DISTANCE * size);
  const rays = [-2, -1, 0, 1, 2].map((n) => addScaledVector(lightOrigin, direction, (n * size) / 9));
  return [
    ...rays.map((from) => createLine('body', 'arrow', from, addScaledVector(from, outward, size / 12))),
    createLabel('faint', 'projection direction', lightOrigin, scaleVector(outward, -1)),
  ];
}

function formatVertexAxisIntroduction(pair: Pair, owner: Side): string {
  const vertex = `the nearest ${pair[owner].type === 'capsule' ? 'endpoint' : 'corner'} of ${LETTERS[owner]}`;
  return pair[owner === 'a' ? 'b' : 'a'].type === 'capsule'
    ? `A capsule has round ends, so one more axis runs from the centre of an end to ${vertex}.`
    : `A circle has no edges, so its axis runs to ${vertex}.`;
}

function formatAxisCaption(
  pair: Pair,
  { source, owner, from, normal, depth }: AxisStep,
  lengths: LengthFormatter,
): string {
  const introduction = {
    edge: `Project both shapes onto the normal of this edge of ${LETTERS[owner]}.`,
    corner: formatVertexAxisIntroduction(pair, owner),
    centres: 'Two circles have one axis, through their centres.',
  }[source];
  if (lengths.roundGap(depth) === 0)
    return `${introduction} The projections only touch, which is no overlap: the test can stop.`;
  if (depth < 0)
    return `${introduction} There is a gap of ${lengths.formatLength(-depth)} between the projections: the test can stop.`;
  const axis = { origin: from, direction: normal };
  const [a, b] = [projectShape(pair.a, axis), projectShape(pair.b, axis)];
  if (b.max <= a.min) {
    return `${introduction} The gap is behind ${LETTERS[owner]}, and SAT looks only in front of each edge. Another edge will find one.`;
  }
  if (b.max - a.min < a.max - b.min) {
    return `${introduction} The projections overlap, and this way B’s would have to cross A’s: a depth of ${lengths.formatLength(depth)}.`;
  }
  return `${introduction} The projections overlap: B would have to move ${lengths.formatLength(depth)} this way to get clear.`;
}

function createDepthBars(steps: AxisStep[], tried: number, shown: number, lengths: LengthFormatter): Bars {
  const longest = Math.max(...steps.map(({ depth }) => Math.abs(depth))) || 1;
  const first = Math.max(0, shown + 1 - MAX_BARS);
  const rows = steps.slice(first, first + MAX_BARS).map(({ depth }, row): Bars['rows'][number] => {
    const n = first + row;
    const name = `Axis ${n + 1}`;
    if (n >= tried) return { name, value: MISSING, from: 0, to: 0, color: 'body' };
    const color = depth <= 0 ? 'good' : n === shown ? 'bad' : 'body';
    return {
      name,
      value: depth <= 0 ? 'none' : lengths.formatLength(depth),
      from: 0,
      to: Math.max(0, depth) / longest,
      color,
    };
  });
  return { title: 'Depth by axis', rows };
}
