/** Swept AABB, step by step: the move, the inflated target, each slab, the hit and the slide. */
import { overlapsBox } from '../kit/geometry/boxes.ts';
import { computeShapeBounds, translateShape, mergeBounds, type Bounds, type Point } from '../kit/geometry/shapes.ts';
import { addLegendLabel, createArea, createDot, createLabel, createLine, removeLabels } from './marks.ts';
import type { Bars, Explanation } from './explanation.ts';
import type { Mark } from '../drawing/mark.ts';
import { createFigure } from './figures.ts';
import { computePairBounds, type Pair } from './pair.ts';
import { toBoundingBox, createShapeMark, describeBoundingBoxes } from './shared-marks.ts';
import { toBoxArray, traceSweep, type Slab } from './traces.ts';
import {
  getPerpendicular,
  computeDotProduct,
  getCenter,
  getCorners,
  clampBounds,
  expandBounds,
  subtractVectors,
  addScaledVector,
  scaleVector,
  getLongestSide,
  normalizeVector,
} from '../drawing/vectors.ts';
import { formatFixed, LengthFormatter, formatNormal } from './format.ts';

const AXES = ['x', 'y'] as const;
const SLAB_COLORS = { x: 'difference', y: 'good' } as const;
/** In screen pixels, from the ray. */
const BAR_OFFSET = 6;
const formatTime = (time: number): string => formatFixed(time, 2);

/** The centre of the AABB of `a`. */
export function getRayOrigin({ a }: Pair): Point {
  return getCenter(computeShapeBounds(a));
}

export function explainSweep(pair: Pair): Explanation {
  const { slabs, hit } = traceSweep(pair);
  const { move } = pair;
  const [lengths, start, boxes] = [new LengthFormatter(pair), getRayOrigin(pair), toBoxArray(pair)];
  const getRayPoint = (time: number): Point => addScaledVector(start, move, time);
  const createGhostMark = (center: Point): Mark =>
    addLegendLabel(
      'A along its move',
      createShapeMark('a', 'dashed', translateShape(toBoundingBox(pair.a), ...subtractVectors(center, start))),
    );
  const inflated: Bounds = [
    ...addScaledVector(start, [slabs[0].low, slabs[1].low]),
    ...addScaledVector(start, [slabs[0].high, slabs[1].high]),
  ];
  const sweptBounds = mergeBounds(computePairBounds(pair), computeShapeBounds(translateShape(pair.a, ...move)));
  const size = getLongestSide(sweptBounds);
  const visibleBounds = mergeBounds(sweptBounds, clampBounds(inflated, expandBounds(sweptBounds, size / 2)));

  const { marks: outlines, note } = describeBoundingBoxes(pair, 'the swept AABB test');
  const ray = [
    ...outlines,
    addLegendLabel('Move in one tick', createLine('text', 'arrow', start, getRayPoint(1))),
    createDot('text', start),
  ];
  const target = [
    createArea('b', 'shaded', getCorners(inflated)),
    addLegendLabel('B, inflated by A', createArea('b', 'dashed', getCorners(inflated))),
    createLabel('b', 'B, inflated by A', [getCenter(clampBounds(inflated, visibleBounds))[0], inflated[1]], [0, -1]),
  ];
  const [slabX, slabY] = AXES.map((name, axis) => createSlabMarks(name, slabs[axis], inflated, visibleBounds, pair));

  const steps = [
    {
      caption: 'A makes this whole move in one tick. A test of only where it ends would miss whatever lies between.',
      marks: [...ray, createGhostMark(getRayPoint(1)), createLabel('text', 't = 1', getRayPoint(1), move)],
    },
    {
      caption: 'Inflate B by half of A on every side, and A can shrink to its centre. Its move is now a ray.',
      marks: [...target, ...ray],
    },
    { caption: formatSlabCaption('x', slabs[0]), marks: [...slabX, ...removeLabels(target), ...ray] },
    { caption: formatSlabCaption('y', slabs[1]), marks: [...slabY, ...removeLabels(target), ...ray] },
  ];

  const both = [...slabX, ...slabY, ...target, ...ray];
  const startsInside = overlapsBox(boxes, 0, boxes, 1);
  let slide: Point | undefined;
  if (hit) {
    const [hitPosition, remainingMove] = [getRayPoint(hit.time), scaleVector(move, 1 - hit.time)];
    slide = addScaledVector(remainingMove, hit.normal, -computeDotProduct(remainingMove, hit.normal));
    const [tip, end] = [addScaledVector(hitPosition, hit.normal, size / 7), addScaledVector(hitPosition, slide)];
    const hitMarks = [
      createGhostMark(hitPosition),
      createLine('bad', 'arrow', hitPosition, tip),
      addLegendLabel('Hit', createDot('bad', hitPosition)),
      createLabel('bad', 'normal', tip, hit.normal),
    ];
    steps.push(
      {
        caption: `A hit needs both slabs at once, so it comes at the later entry: t = ${formatTime(hit.time)}, on ${hit.normal[0] ? 'x' : 'y'}. That face gives the normal.`,
        marks: [...both, ...hitMarks],
      },
      {
        caption: 'Of the rest of the move, the part that points into the face is dropped. A slides by what is left.',
        marks: [
          ...both,
          createGhostMark(end),
          addLegendLabel('Slide', createLine('a', 'arrow', hitPosition, end)),
          ...hitMarks,
          createLabel('a', 'slide', end, slide),
        ],
      },
    );
  } else {
    steps.push({ caption: formatMissCaption(slabs, startsInside), marks: [...both, createGhostMark(getRayPoint(1))] });
  }

  const figures = [
    createFigure('Move', lengths.formatPoint(move)),
    createFigure('Time of hit', hit && `t = ${formatFixed(hit.time, 3)}`),
    createFigure('Normal', hit && formatNormal(hit.normal), 'The way that the face which was hit points.'),
    createFigure('Slide', slide && lengths.formatPoint(slide)),
  ];
  return {
    verdict: hit ? `Hit at t = ${formatTime(hit.time)}` : startsInside ? 'Overlapping from the start' : 'No hit',
    collides: hit !== null || startsInside,
    note,
    bounds: expandBounds(visibleBounds, size / 12),
    stepCount: steps.length,
    step: (index) => ({ ...steps[index], figures, bars: createIntervalBars(slabs) }),
  };
}

/** The slab as a band across the picture, and the ray's interval inside it as a bar beside the ray. */
function createSlabMarks(
  name: 'x' | 'y',
  { enter, exit }: Slab,
  inflated: Bounds,
  visibleBounds: Bounds,
  pair: Pair,
): Mark[] {
  const size = getLongestSide(visibleBounds);
  const color = SLAB_COLORS[name];
  const band = name === 'x' ? expandBounds(inflated, 0, 20 * size) : expandBounds(inflated, 20 * size, 0);
  const [middleX, middleY] = getCenter(clampBounds(inflated, visibleBounds));
  const marks = [
    createArea(color, 'shaded', getCorners(band)),
    name === 'x'
      ? createLabel(color, 'x slab', [middleX, visibleBounds[3]], [0, 1])
      : createLabel(color, 'y slab', [visibleBounds[0], middleY], [1, 0]),
  ];
  if (!Number.isFinite(enter) || !Number.isFinite(exit)) return marks;
  const getRayPoint = (time: number): Point => addScaledVector(getRayOrigin(pair), pair.move, time);
  const side = scaleVector(getPerpendicular(normalizeVector(pair.move)), name === 'x' ? -1 : 1);
  return [
    ...marks,
    createLine('body', 'dashed', getRayPoint(Math.min(0, enter)), getRayPoint(Math.max(1, exit))),
    addLegendLabel(
      `Time inside the ${name} slab`,
      createLine(color, 'bar', getRayPoint(enter), getRayPoint(exit), scaleVector(side, BAR_OFFSET)),
    ),
    createLabel(color, `in ${formatTime(enter)}`, getRayPoint(enter), side),
    createLabel(color, `out ${formatTime(exit)}`, getRayPoint(exit), side),
  ];
}

function formatSlabCaption(name: string, { enter, exit }: Slab): string {
  const slab = `On ${name} alone, the inflated box is a slab.`;
  if (Number.isFinite(enter))
    return `${slab} The ray enters it at t = ${formatTime(enter)} and leaves at t = ${formatTime(exit)}.`;
  return `${slab} The ray does not move on ${name}, so it is ${enter < 0 ? 'always' : 'never'} inside.`;
}

function formatMissCaption([x, y]: Slab[], startsInside: boolean): string {
  const [enter, exit] = [Math.max(x.enter, y.enter), Math.min(x.exit, y.exit)];
  if (startsInside)
    return 'The ray starts inside both slabs: the boxes already overlap, and must be pushed apart first.';
  if (enter >= exit) return 'The ray is never inside both slabs at once, so there is no hit.';
  if (enter < 0) return 'The ray was inside both slabs only before t = 0: A is moving away, so there is no hit.';
  return `The ray would be inside both slabs at t = ${formatTime(enter)}, but the move ends at t = 1: no hit in this tick.`;
}

function createIntervalBars(slabs: Slab[]): Bars {
  const [enter, exit] = [Math.max(slabs[0].enter, slabs[1].enter), Math.min(slabs[0].exit, slabs[1].exit)];
  const clampToUnit = (time: number): number => Math.max(0, Math.min(1, time));
  const formatInterval = ({ enter, exit }: { enter: number; exit: number }): string =>
    enter >= exit ? 'never' : enter === -Infinity ? 'always' : `${formatTime(enter)} to ${formatTime(exit)}`;
  const rows = [...slabs, { enter, exit }].map((span, n): Bars['rows'][number] => ({
    name: n < 2 ? `${AXES[n]} slab` : 'Both',
    value: formatInterval(span),
    from: clampToUnit(span.enter),
    to: clampToUnit(Math.max(span.enter, span.exit)),
    color: n < 2 ? SLAB_COLORS[AXES[n]] : 'bad',
  }));
  return { title: 'Time inside, from 0 to 1', rows };
}
